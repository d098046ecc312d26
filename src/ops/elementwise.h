// What the elementwise ops share. An op with the flag OP_ELEMENTWISE has `detail.loops`, and when all
// its tensors are float32, running it is exactly running `float32` over its broadcast inputs.
#pragma once

#include "kernels/broadcast.h"
#include "op/gradient.h"
#include "op/infer.h"

// The rest of a descriptor, after its name and signature.
#define ELEMENTWISE_WITH(run, name, gradient, keeps) \
  infer_broadcast, run, gradient, keeps, OP_ELEMENTWISE | OP_WIDENS, .detail.loops = &name##_loops
#define ELEMENTWISE(...) ELEMENTWISE_WITH(run_elementwise, __VA_ARGS__)

#define UNARY(dtypes) "x:T -> y:T; T:" dtypes
#define BINARY(dtypes) "x:T y:T -> z:T; T:" dtypes

// The loop for a wide dtype, or NULL with an error.
ElementLoop *loop_for(const Loops *loops, DType dtype);

// Fills `output`, which is not empty, from wide inputs that broadcast to its shape.
bool apply_loop(ElementLoop *loop, Tensor *output, Tensor *const *inputs, int count);
bool apply_loops(const Loops *loops, Tensor *output, Tensor *const *inputs, int count);
bool run_elementwise(OpCall *call);

// Gives an input the formula's value, summed down to its shape. An unwanted formula is not built.
#define BROADCAST_GRADIENT(g, input, formula) \
  ((g)->dx[input] = (g)->wanted[input] ? unbroadcast(formula, (g)->x[input]) : NULL)

Tensor *square(Tensor *x);
Tensor *plus(Tensor *x, double term);
// `value` where `condition` holds, and 0 elsewhere; then the reverse.
Tensor *only_where(Tensor *condition, Tensor *value);
Tensor *except_where(Tensor *condition, Tensor *value);
// `type` is a comparison, such as "Less".
Tensor *compare(const char *type, Tensor *x, double bound);
