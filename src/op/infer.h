// Checks that many inference functions share. Each passes what is still unknown, and words its own error.
#pragma once

#include "op/op.h"

// The input's name in the signature, for messages.
const char *input_name(const OpCall *call, int input);

bool require_rank(const OpCall *call, int input, int rank);
bool require_min_rank(const OpCall *call, int input, int rank);

// Each input from `first` on must be a scalar.
bool require_scalars(const OpCall *call, int first);
// At a run, a condition must have one element.
bool require_lone_condition(const Tensor *condition);

// For an op that changes a variable: version 1's gives it back, in this shape, and version 2's gives nothing.
// Always true.
bool give_variable(OpCall *call, const Shape *shape);

// Turns an axis in [-rank, rank) into one in [0, rank). The rank must be known.
bool resolve_axis(int64_t axis, int rank, int *resolved);

// The shape that an integer vector spells, as far as it is known. Negative sizes are refused.
bool shape_from_input(const OpCall *call, int input, Shape *shape);

// The shapes that inputs 0 and 1 spell, and the one that they broadcast to.
bool broadcast_input_shapes(const OpCall *call, Shape shapes[2], Shape *both);

// An element of an integer tensor that may be unknown or partly known; else UNKNOWN_INT.
int64_t known_int(const Tensor *tensor, size_t index);

// Inference for an op whose output 0 has the broadcast shape of all its inputs.
bool infer_broadcast(OpCall *call);
// Inference for an op whose inputs and output 0 all have one shape.
bool infer_same_shape(OpCall *call);
// Inference for an op whose outputs are all scalars.
bool infer_scalars(OpCall *call);
// Inference for an op that takes two vectors, and gives vectors whose lengths are known only at run time.
bool infer_vectors(OpCall *call);
