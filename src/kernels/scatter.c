#include "kernels/scatter.h"

#include "kernels/cast.h"
#include "kernels/move.h"
#include "kernels/vector.h"

#define COMBINE(Type, result)                              \
  VECTORISED_FOR (size_t i = 0; i < width; i++) {          \
    Type a = ((Type *)to)[i], b = ((const Type *)from)[i]; \
    ((Type *)to)[i] = (result);                            \
  }

#define COMBINE_FLOATS(Type)        \
  if (mode == SCATTER_SUB) {        \
    COMBINE(Type, a - b)            \
  } else if (mode == SCATTER_MIN) { \
    COMBINE(Type, b < a ? b : a)    \
  } else {                          \
    COMBINE(Type, a < b ? b : a)    \
  }

// A fold serves, but for subtraction, and for the extremes of floats, where it would let NaN through.
static bool is_fold(ScatterMode mode, DType dtype) {
  return mode == SCATTER_ADD || (mode != SCATTER_SUB && dtype != DT_FLOAT32 && dtype != DT_FLOAT64);
}

static Fold fold_for(ScatterMode mode) {
  return mode == SCATTER_ADD ? FOLD_SUM : mode == SCATTER_MIN ? FOLD_MIN : FOLD_MAX;
}

__attribute__((noinline)) static void combine_wide(ScatterMode mode, DType dtype, void *to, const void *from,
                                                   size_t width) {
  if (is_fold(mode, dtype)) {
    fold_pairs(fold_for(mode), dtype)(to, to, from, width);
  } else if (dtype == DT_FLOAT32) {
    COMBINE_FLOATS(float)
  } else if (dtype == DT_FLOAT64) {
    COMBINE_FLOATS(double)
  } else if (dtype == DT_INT32) {
    COMPACT_FOR (size_t i = 0; i < width; i++) ((uint32_t *)to)[i] -= ((const uint32_t *)from)[i];
  } else {
    COMPACT_FOR (size_t i = 0; i < width; i++) ((uint64_t *)to)[i] -= ((const uint64_t *)from)[i];
  }
}

__attribute__((noinline)) void fold_into_rows(Fold fold, DType dtype, void *to, const void *from,
                                              RowTargets targets) {
  if (fold_short_rows && fold_short_rows(fold, dtype, to, from, targets)) return;
  FoldPairs *pairs = fold_pairs(fold, dtype);
  size_t bytes = targets.width * dtype_size(dtype), step = targets.repeats ? 0 : bytes;
  COMPACT_FOR (size_t i = 0; i < targets.count; i++) {
    if ((uint32_t)targets.rows[i] >= targets.limit) continue;
    char *result = (char *)to + targets.rows[i] * bytes;
    pairs(result, result, (const char *)from + i * step, targets.width);
  }
}

static void combine_narrow(ScatterMode mode, DType dtype, DType wide, char *to, const char *from,
                           size_t width) {
  enum { BLOCK = 64 };
  int64_t a[BLOCK];
  int64_t b[BLOCK];
  for (size_t done = 0; done < width; done += BLOCK) {
    size_t count = width - done < BLOCK ? width - done : BLOCK;
    size_t offset = done * dtype_size(dtype);
    cast_elements(count, a, wide, to + offset, dtype);
    cast_elements(count, b, wide, from + offset, dtype);
    combine_wide(mode, wide, a, b, count);
    cast_elements(count, to + offset, dtype, a, wide);
  }
}

void scatter_combine(ScatterMode mode, DType dtype, void *to, const void *from, size_t width,
                     const int32_t *rows, size_t count) {
  size_t row_bytes = width * dtype_size(dtype);
  if (mode == SCATTER_UPDATE) {
    scatter_rows(to, from, row_bytes, rows, count);
    return;
  }
  DType wide = dtype == DT_BOOL ? DT_INT32 : dtype_wide(dtype);
  if (wide == dtype && is_fold(mode, dtype)) {
    fold_into_rows(fold_for(mode), dtype, to, from, (RowTargets){rows, count, INT32_MAX, width});
    return;
  }
  COMPACT_FOR (size_t i = 0; i < count; i++) {
    char *target = (char *)to + rows[i] * row_bytes;
    const char *source = (const char *)from + i * row_bytes;
    if (wide == dtype) {
      combine_wide(mode, dtype, target, source, width);
    } else {
      combine_narrow(mode, dtype, wide, target, source, width);
    }
  }
}
