// Batch norm's loops, as tasks for parallel_for. Their items are bands of rows.
#pragma once

#include <stddef.h>

enum { BAND_ROWS = 32 };

// `x` has `count` elements in rows of `width`, of which the last may be short. The others are one row.
typedef struct {
  const float *x, *means;
  size_t count, width;
  const float *factors, *offsets;
  float *result;
} ChannelRows;

static inline size_t channel_bands(const ChannelRows *rows) {
  return (rows->count - 1) / rows->width / BAND_ROWS + 1;
}

// The result has a row for each band.
void sum_squared_deviations(const void *rows, size_t first, size_t end, int worker);
void normalise_rows(const void *rows, size_t first, size_t end, int worker);
