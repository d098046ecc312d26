// Index tensors, checked and turned into row numbers. The results last until the op's `run` returns, and are
// NULL, with an error, if any index is out of range.
#pragma once

#include "op/op.h"

// Unchecked. One that int32 cannot hold becomes -1 or INT32_MAX, which are as far out of range.
const int32_t *narrow_indices(const Tensor *indices);

// Each element of the input is a row number below `limit`.
const int32_t *checked_rows(const OpCall *call, int input, int32_t limit);

// The last axis of the input holds positions in the first `depth` axes of `target`, which gives `count` rows.
const int32_t *checked_positions(const OpCall *call, int input, const Shape *target, int depth, size_t count);

// The shape of what such positions pick from `target`. It is unknown until their depth is.
bool picked_shape(const Shape *indices, const Shape *target, Shape *picked);
