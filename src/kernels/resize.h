// Bilinear interpolation, a row of the resized image at a time.
#pragma once

#include <stddef.h>
#include <stdint.h>

// A position between two pixels: `weight` of the way from `low` to `high`.
typedef struct {
  int32_t low, high;
  float weight;
} Sample;

// Interpolates a row of pixels at `width` positions.
void resample_row(float *to, const float *row, const Sample *columns, size_t width, size_t channels);
// Its transpose: adds `share` of `from` to the pixels of `row` that it would be made from.
void resample_row_back(float *row, const float *from, const Sample *columns, size_t width, size_t channels,
                       float share);
void blend_rows(float *to, const float *top, const float *bottom, float weight, size_t count);
