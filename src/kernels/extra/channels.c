#include "kernels/extra/channels.h"

#include "kernels/gemm_tile.h"
#include "kernels/vector.h"

static size_t rows_before(const ChannelRows *r, size_t band) {
  return gemm_min(band * BAND_ROWS, (r->count - 1) / r->width + 1);
}

void sum_deviations(const void *rows, size_t first, size_t end, int worker) {
  const ChannelRows r = *(const ChannelRows *)rows;
  (void)worker;
  memset(r.result + first * r.width, 0, (end - first) * r.width * sizeof(float));
  COMPACT_FOR (size_t row = first * BAND_ROWS, last = rows_before(&r, end); row < last; row++) {
    const float *x = r.x + row * r.width;
    float *sums = r.result + row / BAND_ROWS * r.width;
    size_t count = gemm_min(r.width, r.count - row * r.width);
    if (r.weights) {
      const float *weights = r.weights + row * r.width;
      VECTORISED_FOR (size_t i = 0; i < count; i++) sums[i] += (x[i] - r.means[i]) * weights[i];
    } else {
      VECTORISED_FOR (size_t i = 0; i < count; i++) sums[i] += (x[i] - r.means[i]) * (x[i] - r.means[i]);
    }
  }
}

void normalise_rows(const void *rows, size_t first, size_t end, int worker) {
  const ChannelRows r = *(const ChannelRows *)rows;
  (void)worker;
  COMPACT_FOR (size_t row = first * BAND_ROWS, last = rows_before(&r, end); row < last; row++) {
    const float *x = r.x + row * r.width;
    float *y = r.result + row * r.width;
    VECTORISED_FOR (size_t i = 0, count = gemm_min(r.width, r.count - row * r.width); i < count; i++)
      y[i] = (x[i] - r.means[i]) * r.factors[i] + r.offsets[i];
  }
}
