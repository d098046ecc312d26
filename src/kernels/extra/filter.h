// Filtering along one axis, where each output is a weighted sum of neighbouring inputs.
#pragma once

#include <stddef.h>
#include <stdint.h>

// The `count` inputs from `first` that make one output.
typedef struct {
  int32_t first, count;
  float *weights;
} Taps;

void add_weighted(float *restrict to, const float *restrict from, float weight, size_t count);
// Makes `width` pixels from a row.
// It reads up to three floats past the row.
void filter_row(float *to, const float *row, const Taps *columns, size_t width, size_t channels);
// Its transpose: adds each of the `width` pixels of `from` to those of `row` that it would be made from.
void filter_row_back(float *row, const float *from, const Taps *columns, size_t width, size_t channels);
