// What the ops that fold elements together share: reductions, scans and segments.
#pragma once

#include "kernels/fold.h"
#include "op/op.h"

static inline Fold fold_of(const OpCall *call) { return call->op->detail.fold; }

// For an op that folds away the axes of input 0 that input 1 lists, and has the attribute keep_dims.
bool infer_reduction(OpCall *call);

// The axis of input 0 that the scalar input 1 names, or UNKNOWN.
bool read_lone_axis(const OpCall *call, int *axis);
AxisSpan span_around(const Shape *shape, int axis);

// The result of folding no elements. Cast to an integer, an infinity becomes its most extreme value.
double fold_identity(Fold fold);

// Integers are cut towards zero.
void divide_elements(DType wide_dtype, void *elements, size_t count, int64_t divisor);
