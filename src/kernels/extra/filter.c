#include "kernels/extra/filter.h"

void add_weighted(float *restrict to, const float *restrict from, float weight, size_t count) {
  for (size_t i = 0; i < count; i++) to[i] += weight * from[i];
}

void filter_row(float *to, const float *row, const Taps *columns, size_t width, size_t channels) {
  for (const Taps *taps = columns; taps < columns + width; taps++) {
    for (size_t c = 0; c < channels; c++) {
      float sum = 0;
      for (int32_t i = 0; i < taps->count; i++)
        sum += taps->weights[i] * row[(taps->first + i) * channels + c];
      *to++ = sum;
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
