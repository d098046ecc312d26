// Reordering the axes of an array.
#pragma once

#include <stddef.h>

#include "kernels/vector.h"

// Axis i of `to` is axis order[i] of `from`, whose sizes are `dims`. The rank is at most MAX_RANK.
void transpose(void *to, const void *from, size_t element_size, int rank, const int32_t *dims,
               const int32_t *order);

// Transposes most of a dense matrix of four-byte elements in two or three columns, and gives the number of
// rows done. It is in kernels/extra, and so NULL in the core's engine.
__attribute__((weak)) size_t transpose_thin(char *to, size_t to_stride, const char *from, size_t rows,
                                            size_t columns);

ALWAYS_INLINE void f32x4_transpose(f32x4 rows[4]) {
  f32x4 low01 = __builtin_shufflevector(rows[0], rows[1], 0, 4, 1, 5);
  f32x4 low23 = __builtin_shufflevector(rows[2], rows[3], 0, 4, 1, 5);
  f32x4 high01 = __builtin_shufflevector(rows[0], rows[1], 2, 6, 3, 7);
  f32x4 high23 = __builtin_shufflevector(rows[2], rows[3], 2, 6, 3, 7);
  rows[0] = __builtin_shufflevector(low01, low23, 0, 1, 4, 5);
  rows[1] = __builtin_shufflevector(low01, low23, 2, 3, 6, 7);
  rows[2] = __builtin_shufflevector(high01, high23, 0, 1, 4, 5);
  rows[3] = __builtin_shufflevector(high01, high23, 2, 3, 6, 7);
}
