#include "kernels/resize.h"

#include "kernels/vector.h"

ALWAYS_INLINE f32x4 blend(f32x4 low, f32x4 high, f32x4 weight) { return low + (high - low) * weight; }

__attribute__((noinline)) void blend_rows(float *to, const float *top, const float *bottom, float weight,
                                          size_t count) {
  f32x4 weights = f32x4_splat(weight);
  COMPACT_FOR (const float *end = to + count / 8 * 8; to != end; to += 8, top += 8, bottom += 8) {
    KEEP_OFFSETS(to);
    KEEP_OFFSETS(top);
    KEEP_OFFSETS(bottom);
    f32x4_store(to, blend(f32x4_load(top), f32x4_load(bottom), weights));
    f32x4_store(to + 4, blend(f32x4_load(top + 4), f32x4_load(bottom + 4), weights));
  }
  COMPACT_FOR (size_t i = 0; i < count % 8; i++) to[i] = top[i] + (bottom[i] - top[i]) * weight;
}

void resample_row(float *to, const float *row, const Sample *columns, size_t width, size_t channels) {
  // A vector may cover a small pixel and spill into the next ones, as long as both rows have them.
  const Sample *x = columns, *end = columns + width;
  int32_t last = end[-1].high;
  COMPACT_FOR (; channels <= 4 && end - x > 3 && last - x->high >= 3; x++, to += channels) {
    f32x4_store(to, blend(f32x4_load(row + x->low * channels), f32x4_load(row + x->high * channels),
                          f32x4_load_splat(&x->weight)));
  }
  COMPACT_FOR (; x != end; x++, to += channels) {
    blend_rows(to, row + x->low * channels, row + x->high * channels, x->weight, channels);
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
