// Combines rows of numbers into chosen rows of an array.
#pragma once

#include "base/dtype.h"

// The minimum and the maximum keep the old element when either is NaN.
typedef enum { SCATTER_UPDATE, SCATTER_ADD, SCATTER_SUB, SCATTER_MIN, SCATTER_MAX } ScatterMode;

// Combines row i of `from` into row `rows[i]` of `to`, in order. A row has `width` elements. SCATTER_UPDATE
// takes every dtype, and the other modes numbers and bool.
void scatter_combine(ScatterMode mode, DType dtype, void *to, const void *from, size_t width,
                     const int32_t *rows, size_t count);
