// Batch norm's loops, as tasks for parallel_for. Their items are bands of rows.
#pragma once

#include <stddef.h>

enum { BAND_ROWS = 32 };

// `x` has `count` elements in rows of `width`, of which the last may be short. The others are one row.
typedef struct {
  const float *x, *means;
  size_t count, width;
  const float *factors, *offsets;
  const float *weights;  // laid out like `x`, or NULL
  float *result;
} ChannelRows;

static inline size_t channel_bands(const ChannelRows *rows) {
  return (rows->count - 1) / rows->width / BAND_ROWS + 1;
}

// Sums the deviations times the weights, or else squared. The result has a row for each band.
void sum_deviations(const void *rows, size_t first, size_t end, int worker);
void normalise_rows(const void *rows, size_t first, size_t end, int worker);
