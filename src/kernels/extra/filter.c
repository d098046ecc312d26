#include "kernels/extra/filter.h"

#include "kernels/vector.h"

void add_weighted(float *restrict to, const float *restrict from, float weight, size_t count) {
  for (size_t i = 0; i < count; i++) to[i] += weight * from[i];
}

void filter_row(float *to, const float *row, const Taps *columns, size_t width, size_t channels) {
  for (const Taps *taps = columns; taps < columns + width; taps++) {
    COMPACT_FOR (size_t c = 0; c < channels; c += 4) {
      f32x4 sums = {0};
      const float *from = row + taps->first * channels + c;
      COMPACT_FOR (int32_t i = 0; i < taps->count; i++, from += channels)
        sums += taps->weights[i] * f32x4_load(from);
      for (size_t lane = 0; lane < 4; lane++) {
        if (c + lane < channels) *to++ = sums[lane];
      }
    }
  }
}

void filter_row_back(float *row, const float *from, const Taps *columns, size_t width, size_t channels) {
  for (const Taps *taps = columns; taps < columns + width; taps++) {
    for (size_t c = 0; c < channels; c++, from++) {
      for (int32_t i = 0; i < taps->count; i++)
        row[(taps->first + i) * channels + c] += taps->weights[i] * *from;
    }
  }
}
