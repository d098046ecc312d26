// What the ways of running one program share. Where `allocator.sweeps` is on, each stage first meets a
// failure at each of its allocations, and must then give the right answer from the same objects.
#pragma once

#include "../allocator.h"
#include "../check.h"
#include "bindings/boundary.h"
#include "program.h"
#include "values.h"

// The tensors that stand for a program's values in one mode, followed by the gradients of its leaves. Each is
// a reference of its own, or NULL.
typedef struct {
  Tensor *at[2 * MOST_VALUES];
} Tensors;

extern Program program;
extern Tensors expected;                 // as the tape gave them
extern bool is_wanted[2 * MOST_VALUES];  // fetched; and of the program's results, differentiated
extern bool has_gradients;
extern const char *mode;

#define EXPECT(condition, ...) CHECK_THAT((condition) || (print_program(), false), __VA_ARGS__)

void print_program(void);
void tensors_free(Tensors *tensors);
void check_value(int index, const Tensor *actual);
// Through the facade's own entry point. The outputs, up to `room` of them, are new references.
bool apply(Graph *graph, const OpDef *op, const char *name, Attrs attrs, Tensor *const *inputs, int count,
           Tensor **outputs, int room);
// False, with the error, at the first step that is refused.
bool play(Graph *graph, Tensors *tensors);
bool is_source(int index);
bool take_all_gradients(Tape *tape, Graph *graph, Tensors *tensors);
void run_in_graph(void);
void run_in_function(void);
