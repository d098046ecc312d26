#include "kernels/softmax.h"

#include "kernels/vector_math.h"

// Terms that are added in float32 before their sum moves to a float64, so that long rows stay accurate.
enum { RUN = 512 };

// exp(x) for x up to 0, with results below the normal floats flushed to 0. It is cheaper than f32x4_exp
// because it scales x in one rounded product: x is a difference of logits, and carries an error of that size
// already.
ALWAYS_INLINE Reduced exp_of_gap_start(f32x4 x) {
  f32x4 exponent = f32x4_at_least(x * ALL(LOG2_E), -EXPONENT_BIAS);
  f32x4 rounded = exponent + ALL(ROUNDER + EXPONENT_BIAS);
  return (Reduced){exponent - (rounded - ALL(ROUNDER + EXPONENT_BIAS)), (u32x4)rounded};
}

ALWAYS_INLINE f32x4 exp_of_gap_finish(Reduced x) {
  f32x4 r = x.r;
  f32x4 r2 = r * r;
  f32x4 p =
      f32x4_madd(r2, f32x4_line(r, 0.009671294F, 0.0013269406F), f32x4_line(r, 0.24022247F, 0.055507112F));
  return f32x4_madd(r2, p, f32x4_line(r, 1, 0.693147F)) * f32x4_power_of_two(x.n);
}

// A NaN may be missed here. It still reaches the whole row, through the sum.
static float row_max(size_t count, const float *x) {
  const float *end = x + count;
  f32x4 a = f32x4_splat(-INFINITY), b = a, c = a, d = a;
  COMPACT_FOR (; end - x >= 16; x += 16) {
    a = f32x4_pmax(a, f32x4_load(x));
    b = f32x4_pmax(b, f32x4_load(x + 4));
    c = f32x4_pmax(c, f32x4_load(x + 8));
    d = f32x4_pmax(d, f32x4_load(x + 12));
  }
  COMPACT_FOR (; end - x >= 4; x += 4) a = f32x4_pmax(a, f32x4_load(x));
  COMPACT_FOR (; x < end; x++) b = f32x4_pmax(b, f32x4_load_splat(x));
  a = f32x4_pmax(f32x4_pmax(a, b), f32x4_pmax(c, d));
  a = f32x4_pmax(a, __builtin_shufflevector(a, a, 2, 3, 0, 1));
  return f32x4_pmax(a, __builtin_shufflevector(a, a, 1, 0, 3, 2))[0];
}

// Stores exp(x - max), and returns the sum.
static double row_exp(size_t count, float *out, const float *x, float max) {
  double total = 0;
  Reduced halfway[RUN / 4];
  while (count >= 4) {
    size_t vectors = (count < RUN ? count : RUN) / 4;
    COMPACT_FOR (size_t i = 0; i < vectors; i++, x += 4) halfway[i] = exp_of_gap_start(f32x4_load(x) - max);
    f32x4 sum = {0};
    COMPACT_FOR (size_t i = 0; i < vectors; i++, out += 4) {
      f32x4 y = exp_of_gap_finish(halfway[i]);
      f32x4_store(out, y);
      sum += y;
    }
    total += (sum[0] + sum[1]) + (sum[2] + sum[3]);
    count -= vectors * 4;
  }
  if (!count) return total;
  f32x4 y = exp_of_gap_finish(exp_of_gap_start((f32x4){x[0], x[count / 2], x[count - 1], max} - max));
  out[0] = y[0];
  out[count / 2] = y[1];
  out[count - 1] = y[2];
  return total + (y[0] + (count > 1 ? y[1] : 0) + (count > 2 ? y[2] : 0));
}

static void row_float32(size_t count, float *probabilities, float *logs, const float *x) {
  float max = row_max(count, x);
  double total = row_exp(count, probabilities ? probabilities : logs, x, max);
  if (probabilities) {
    float share = (float)(1 / total);
    VECTORISED_FOR (size_t i = 0; i < count; i++) probabilities[i] *= share;
  }
  if (logs) {
    float log_total = (float)log(total);
    VECTORISED_FOR (size_t i = 0; i < count; i++) logs[i] = x[i] - max - log_total;
  }
}

static void row_float64(size_t count, double *probabilities, double *logs, const double *x) {
  double max = -INFINITY;
  COMPACT_FOR (size_t i = 0; i < count; i++) max = x[i] > max ? x[i] : max;
  double *terms = probabilities ? probabilities : logs;
  double total = 0;
  COMPACT_FOR (size_t i = 0; i < count; i++) total += terms[i] = exp(x[i] - max);
  double log_total = log(total);
  COMPACT_FOR (size_t i = 0; i < count; i++) {
    if (probabilities) probabilities[i] /= total;
    if (logs) logs[i] = x[i] - max - log_total;
  }
}

void softmax_rows(DType dtype, size_t rows, size_t columns, void *probabilities, void *logs,
                  const void *logits) {
  if (!probabilities && !logs) return;
  COMPACT_FOR (size_t row = 0; row < rows; row++) {
    size_t offset = row * columns * dtype_size(dtype);
    void *row_probabilities = probabilities ? (char *)probabilities + offset : NULL;
    void *row_logs = logs ? (char *)logs + offset : NULL;
    const void *x = (const char *)logits + offset;
    if (dtype == DT_FLOAT32) {
      row_float32(columns, row_probabilities, row_logs, x);
    } else {
      row_float64(columns, row_probabilities, row_logs, x);
    }
  }
}
