// Combines rows of numbers into chosen rows of an array.
#pragma once

#include "kernels/fold.h"

// The minimum and the maximum keep the old element when either is NaN.
typedef enum { SCATTER_UPDATE, SCATTER_ADD, SCATTER_SUB, SCATTER_MIN, SCATTER_MAX } ScatterMode;

// Combines row i of `from` into row `rows[i]` of `to`, in order. A row has `width` elements. SCATTER_UPDATE
// takes every dtype, and the other modes numbers and bool.
void scatter_combine(ScatterMode mode, DType dtype, void *to, const void *from, size_t width,
                     const int32_t *rows, size_t count);

// Where each of `count` rows goes. One whose target is negative, or not below `limit`, is left out.
typedef struct {
  const int32_t *rows;
  size_t count;
  uint32_t limit;
  size_t width;  // not zero
  bool repeats;  // the source has one row, which stands for all
} RowTargets;

// Folds each row of `from` into its target in `to`, in order. The dtype is a wide one.
void fold_into_rows(Fold fold, DType dtype, void *to, const void *from, RowTargets targets);
// In kernels/extra, and so NULL in the core's engine. False if it has nothing quicker for these rows.
__attribute__((weak)) bool fold_short_rows(Fold fold, DType dtype, void *to, const void *from,
                                           RowTargets targets);
