#include "kernels/extra/rows.h"

#include "kernels/vector.h"

// Terms that are added in float32 before their sum moves to a float64, so that long rows stay accurate.
enum { RUN = 512 };

static float dot(size_t count, const float *x, const float *y) {
  double total = 0;
  size_t i = 0;
  while (i + 8 <= count) {
    f32x4 sum = {0};
    COMPACT_DO {
      sum += f32x4_madd(f32x4_load(x + i), f32x4_load(y + i), f32x4_load(x + i + 4) * f32x4_load(y + i + 4));
      i += 8;
    }
    while (i + 8 <= count && i % RUN)
      ;
    total += (sum[0] + sum[1]) + (sum[2] + sum[3]);
  }
  COMPACT_FOR (; i < count; i++) total += x[i] * y[i];
  return (float)total;
}

void softmax_gradient_rows(const void *data, size_t first, size_t end, int worker) {
  (void)worker;
  RowsJob job = *(const RowsJob *)data;
  COMPACT_FOR (size_t at = first * job.columns; at < end * job.columns; at += job.columns) {
    const float *x = job.x + at, *y = job.y + at;
    float *out = job.out + at, mean = dot(job.columns, x, y);
    VECTORISED_FOR (size_t i = 0; i < job.columns; i++) out[i] = (y[i] - mean) * x[i];
  }
}
