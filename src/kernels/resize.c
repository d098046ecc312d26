#include "kernels/resize.h"

#include "kernels/vector.h"

ALWAYS_INLINE void blend(float *to, const float *low, const float *high, float weight, size_t count) {
  VECTORISED_FOR (size_t i = 0; i < count; i++) to[i] = low[i] + (high[i] - low[i]) * weight;
}

void resample_row(float *to, const float *row, const Sample *columns, size_t width, size_t channels) {
  COMPACT_FOR (const Sample *x = columns; x != columns + width; x++, to += channels) {
    blend(to, row + x->low * channels, row + x->high * channels, x->weight, channels);
  }
}

void resample_row_back(float *row, const float *from, const Sample *columns, size_t width, size_t channels,
                       float share) {
  COMPACT_FOR (size_t side = 0; side < 2 * width; side++) {
    Sample x = columns[side / 2];
    float *to = row + (side % 2 ? x.high : x.low) * channels,
          weight = share * (side % 2 ? x.weight : 1 - x.weight);
    VECTORISED_FOR (size_t c = 0; c < channels; c++) to[c] += from[side / 2 * channels + c] * weight;
  }
}

void blend_rows(float *to, const float *top, const float *bottom, float weight, size_t count) {
  blend(to, top, bottom, weight, count);
}
