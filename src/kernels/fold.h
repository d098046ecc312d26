// Sums, products, maxima and minima of many elements. The dtype is a wide one (see DTypeTraits) or bool, for
// which only the maximum (any) and the minimum (all) exist. Integers wrap, and NaN propagates.
#pragma once

#include "base/dtype.h"

typedef enum { FOLD_SUM, FOLD_PRODUCT, FOLD_MAX, FOLD_MIN } Fold;

// out[i] = a[i] folded with b[i]. `out` is `a` or apart from both.
typedef void FoldPairs(void *out, const void *a, const void *b, size_t count);
FoldPairs *fold_pairs(Fold fold, DType dtype);

// Folds `count` elements, `stride` apart, into one. Unless `out_stride` is 0, each partial result is kept.
typedef void FoldLine(void *out, ptrdiff_t out_stride, const void *x, ptrdiff_t stride, size_t count);
FoldLine *fold_line(Fold fold, DType dtype);

// The rest take `x` as [outer, count, inner], with no size zero, and work along its middle axis.
typedef struct {
  size_t outer, count, inner;
} AxisSpan;

// Into [outer, inner].
void fold_axis(Fold fold, DType dtype, void *out, const void *x, AxisSpan span);

// Every partial result, from the start or from the end. With `first`, the fold of no elements, each result
// leaves out the element at its own position; otherwise `first` is NULL.
void scan_axis(Fold fold, DType dtype, void *out, const void *x, AxisSpan span, bool reverse,
               const void *first);

// The position of the first largest or smallest element. NaN is ignored.
void locate_extremes(Fold fold, DType dtype, int32_t *out, const void *x, AxisSpan span);
