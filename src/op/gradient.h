// What an op's gradient function is given, and the vocabulary that formulas are written in. They build ops
// (see builder.h), so they serve tapes and graphs alike and can be differentiated again. In a graph, sizes
// and even ranks may be unknown: ask shape_of, not `->shape`, unless a check has shown that it is known.
#pragma once

#include "op/builder.h"

struct Gradient {
  const OpCall *call;  // the forward op
  Tensor *const *x;    // its inputs
  Tensor *const *y;    // its outputs
  Tensor *const *dy;   // the gradient of each output, or NULL; at least one is set
  const bool *wanted;  // for each input
  Tensor **dx;         // to be set for the wanted inputs; NULL means that none flows
};

// Zeros where the output has no gradient.
Tensor *dy_or_zeros(const Gradient *g, int output);
// The gradient of an op that passes input 0 through unchanged.
void pass_gradient(Gradient *g);
// The gradient of an op that only changes the shape of input 0.
void reshape_gradient(Gradient *g);

// Takes over the reference to `value`.
Tensor *constant(Tensor *value);
Tensor *scalar(DType dtype, double value);
Tensor *scalar_like(const Tensor *x, double value);
Tensor *int_scalar(int32_t value);
Tensor *int_vector(const int32_t *values, int count);
#define INT_VECTOR(...) \
  int_vector((const int32_t[]){__VA_ARGS__}, (int)(sizeof((const int32_t[]){__VA_ARGS__}) / sizeof(int32_t)))

// Both int32, and constants when the answer is known.
Tensor *shape_of(Tensor *x);
Tensor *rank_of(Tensor *x);

Tensor *add(Tensor *a, Tensor *b);
Tensor *subtract(Tensor *a, Tensor *b);
Tensor *multiply(Tensor *a, Tensor *b);
Tensor *divide(Tensor *a, Tensor *b);
Tensor *negate(Tensor *x);
Tensor *scale(Tensor *x, double factor);
Tensor *cast(Tensor *x, DType dtype);
Tensor *zeros_like(Tensor *x);
Tensor *reshape_like(Tensor *value, Tensor *x);
Tensor *flatten(Tensor *x);
// In the dtype of `a`, with zeros elsewhere.
Tensor *ones_where_equal(Tensor *a, Tensor *b);
// `type` is a reduction, such as "Sum".
Tensor *reduce_keeping_axes(const char *type, Tensor *x, Tensor *axes);

// Sums `value`, which has a shape that `x` was broadcast to, back down to the shape of `x`.
Tensor *unbroadcast(Tensor *value, Tensor *x);
