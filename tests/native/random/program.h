// A short program of ops from the whole registry, made up from a string of bytes.
#pragma once

#include "op/builder.h"

enum {
  HEADER_BYTES = 16,  // these choose how the program is run
  STEP_BYTES = 32,    // and these make each step: two name its op
  MOST_STEPS = 8,
  MOST_INPUTS = 12,
  MOST_VALUES = 128,
};

typedef enum { LEAF, VARIABLE, RESULT } ValueKind;

typedef struct {
  ValueKind kind;
  Tensor *tensor;   // a leaf's elements or a variable's first ones; for a result, what it came to
  Tensor *current;  // while the program is made up: what the next op would be given
  bool is_random;   // so only its shape can be compared
  bool is_rounded;  // a plan may reorder the arithmetic behind it
} Value;

typedef struct {
  const OpDef *op;
  Attrs attrs;
  int inputs[MOST_INPUTS];
  int input_count;
  int first_output;
  int output_count;
} Instruction;

typedef struct {
  Value values[MOST_VALUES];
  int value_count;
  Instruction steps[MOST_STEPS];
  int step_count;
  bool ends_badly;  // eager execution refuses the last step
} Program;

// Whether each call is printed before it is tried. The environment variable TRACE sets it.
extern bool is_traced;

int op_count(void);
void program_make(Program *program, const uint8_t *bytes, size_t count);
void program_free(Program *program);
void instruction_print(const Program *program, const Instruction *step);

// Runs the program that the bytes spell eagerly, on a tape, in sessions and in a function, and aborts unless
// all agree. Gives the op of its first step if that ran, and else NULL.
const OpDef *check_program(const uint8_t *bytes, size_t count);
