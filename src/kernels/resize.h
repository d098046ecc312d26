// Bilinear interpolation, a row of the resized image at a time.
#pragma once

#include <stddef.h>
#include <stdint.h>

// A position between two pixels: `weight` of the way from `low` to `high`.
typedef struct {
  int32_t low, high;
  float weight;
} Sample;

typedef struct {
  float *resized;
  float *top, *bottom;  // the original's rows on either side, which may be the same
  float weight;         // of `bottom`
  const Sample *columns;
  size_t width, channels;
} BilinearRow;

void bilinear_row(const BilinearRow *row);
// Adds `resized` to the pixels that it would be made from.
void bilinear_row_gradient(const BilinearRow *row);
