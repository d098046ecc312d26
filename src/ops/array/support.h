// What the array ops share: reading parameters that may be unknown, and pieces of gradients.
#pragma once

#include "op/gradient.h"
#include "op/infer.h"

// Whether an element of an integer tensor is known; if so it is put in `value`.
bool read_int(const Tensor *tensor, size_t index, int64_t *value);

// An input that holds one axis of a tensor of `rank`. It is UNKNOWN while the input or the rank is.
bool axis_from_input(const OpCall *call, int input, int rank, int *axis);

// Checks that an input is a vector of `*length` elements, and learns that length if it is UNKNOWN.
bool require_vector(const OpCall *call, int input, int32_t *length);
// Checks that an input has the shape `pairs`, (axes, 2), and learns the number of axes if it is UNKNOWN.
bool require_pairs(const OpCall *call, int input, Shape *pairs);
// Checks that the shape of the input `data` starts with that of the input `labels`.
bool require_leading(const OpCall *call, int data, int labels);

// For messages: the leading elements of an integer tensor, as `[2, -1, ?]`, in a message_piece.
const char *ints_text(const Tensor *tensor, size_t first, size_t count);

// Sets every element, which need not be of a wide dtype.
void fill_number(Tensor *tensor, double value);

// Element `index` (from the end if negative) of a vector.
Tensor *element_of(Tensor *vector, Tensor *index);
// 0, 1, 2 and so on, in the shape of `x`.
Tensor *element_positions(Tensor *x);
// The op again, with `first` in place of its input 0. It has at most four inputs.
Tensor *reapply(const OpCall *call, Tensor *first);
// The gradient of an op that does to a gradient just what it does to input 0.
void self_adjoint_gradient(Gradient *g);
// Zeros in the shape of `x`, with each value added at its position among the flattened elements.
Tensor *sum_at_positions(Tensor *values, Tensor *positions, Tensor *x);
// The gradient of any op that only copies elements of input 0, however it picks them.
void copied_elements_gradient(Gradient *g);
