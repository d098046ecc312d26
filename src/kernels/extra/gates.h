// What a step of one of Keras's recurrent cells does after its two matmuls, forward and backward, in float32.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum { CELL_SIMPLE, CELL_GRU, CELL_LSTM } CellKind;

typedef struct {
  size_t states;  // the output and, for an LSTM, the memory
  size_t gates;   // the columns of each kernel, in blocks of `units`
  size_t saved;   // the blocks that a step leaves for the backward pass. An LSTM's last is its memory
} CellSizes;

extern const CellSizes cell_sizes[];

// Each array has a row for each sample.
typedef struct {
  CellKind cell;
  bool rectifies;  // the activation is relu, and not tanh
  size_t batch, units;
  const bool *mask;       // a sample keeps its states where this is false; or NULL
  const float *previous;  // the output before the step
  const float *memory;    // an LSTM's before the step, with rows `memory_stride` apart
  size_t memory_stride;
  float *saved, *output;
} CellStep;

// `projected` is the input's product with its kernel, and each row of `saved` starts as the previous
// output's.
void gates_forward(const CellStep *step, const float *projected);

typedef struct {
  // Of the states after the step. They become what reaches those before it other than through the matmul.
  float *output, *memory;
  // Of the two products, which only a GRU needs apart.
  float *projected, *recurrent;
} CellGradients;

void gates_backward(const CellStep *step, const CellGradients *d);

// Adds `term` to `sum`, and rounds to zero what has all but faded away.
void add_to_carried_gradient(size_t count, float *sum, const float *term);
