// One of the two products in a cell's step: the input or the previous output, after dropout, times a kernel,
// plus a bias. The functions take the rows of whole steps, use scratch memory, and do nothing after a
// failure.
#pragma once

#include "kernels/gemm.h"
#include "tensor/tensor.h"

enum { MAX_GATES = 4 };

typedef struct {
  size_t batch, features, width;
  const float *bias;     // or NULL
  const float *dropout;  // [parts, batch, features], or NULL
  // The kernel's columns are in parts: one for each gate if each has its own dropout, and else one for all.
  size_t parts, columns;
  Gemm products[MAX_GATES];  // by each part, or backward by its transpose. They lack A and C
  float *dropped;            // room for the rows of one call
  // The gradients so far, or NULL if unwanted. A matmul's residual must lie apart from its result, so the
  // kernel's moves to and fro between two arrays.
  float *d_kernel, *spare_kernel, *d_bias;
} Projection;

// Packs the kernel if that pays for calls of at most `rows` rows each.
Projection projection_new(const Tensor *kernel, const Tensor *bias, const Tensor *dropout, size_t batch,
                          size_t rows, bool is_backward);

// The rows of `y` are `y_stride` apart.
void project(const Projection *p, size_t rows, const float *x, float *y, size_t y_stride);

// Add to the gradient of `x`, and to those of the weights.
void add_input_gradient(const Projection *p, size_t rows, const float *dy, float *dx);
void add_weight_gradients(Projection *p, size_t rows, const float *x, const float *dy);

float *scratch_floats(uint64_t count);
