#include "kernels/softmax.h"

#include "base/parallel.h"
#include "kernels/elementwise.h"
#include "kernels/vector_math.h"

// Terms that are added in float32 before their sum moves to a float64, so that long rows stay accurate.
enum { RUN = 512 };
// Rows up to this long are too short to fill vectors well, and are done side by side.
enum { SHORT_ROW = 32 };

// Up to four elements that lie `step` apart, as the lanes of a vector. Spare lanes repeat the last element.
typedef struct {
  size_t second, third, fourth;
} Lanes;

ALWAYS_INLINE Lanes lanes_of(size_t count, size_t step) {
  size_t second = count > 1 ? step : 0, third = count > 2 ? 2 * step : second;
  return (Lanes){second, third, count > 3 ? 3 * step : third};
}

ALWAYS_INLINE f32x4 gather(const float *from, Lanes at) {
  return (f32x4){from[0], from[at.second], from[at.third], from[at.fourth]};
}

ALWAYS_INLINE void scatter(float *to, Lanes at, f32x4 v) {
  to[0] = v[0];
  to[at.second] = v[1];
  to[at.third] = v[2];
  to[at.fourth] = v[3];
}

// A NaN may be missed here. It still reaches the whole row, through the sum.
static float row_max(size_t count, const float *x) {
  const float *end = x + count;
  f32x4 a = f32x4_splat(-INFINITY), b = a, c = a, d = a;
  COMPACT_FOR (; end - x >= 16; x += 16) {
    KEEP_OFFSETS(x);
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

// Stores exp(x - max) for `pairs` pairs of vectors, and returns their sum. Meanwhile it fetches as much from
// `next`, so that the next row does not wait for memory.
__attribute__((noinline)) static float exp_of_run(size_t pairs, float *out, const float *x, float max,
                                                  const float *next) {
  Reduced halfway[RUN / 4];
  const Reduced *end = halfway + pairs * 2;
  COMPACT_FOR (Reduced *at = halfway; at < end; at += 2, x += 8) {
    KEEP_OFFSETS(at);
    KEEP_OFFSETS(x);
    f32x4 first = f32x4_load(x), second = f32x4_load(x + 4);
    at[0] = exp_of_gap_start(first - max);
    at[1] = exp_of_gap_start(second - max);
  }
  f32x4 sum = {0};
  COMPACT_FOR (const Reduced *at = halfway; at < end; at += 2, out += 8, next += 8) {
    KEEP_OFFSETS(at);
    KEEP_OFFSETS(out);
    prefetch(next);
    f32x4 first = exp_of_gap_finish(at[0]), second = exp_of_gap_finish(at[1]);
    f32x4_store(out, first);
    f32x4_store(out + 4, second);
    sum += first + second;
  }
  return (sum[0] + sum[1]) + (sum[2] + sum[3]);
}

// Stores exp(x - max), and returns the sum.
static double row_exp(size_t count, float *out, const float *x, float max, size_t to_next) {
  double total = 0;
  COMPACT_FOR (size_t length; count >= 8; count -= length, out += length, x += length) {
    length = count < RUN ? count & ~(size_t)7 : RUN;
    total += exp_of_run(length / 8, out, x, max, x + to_next);
  }
  COMPACT_FOR (size_t length; count; count -= length, out += length, x += length) {
    length = count < 4 ? count : 4;
    Lanes lanes = lanes_of(length, 1);
    f32x4 y = exp_of_gap_finish(exp_of_gap_start(gather(x, lanes) - max));
    scatter(out, lanes, y);
    total += (y[0] + (length > 1 ? y[1] : 0)) + ((length > 2 ? y[2] : 0) + (length > 3 ? y[3] : 0));
  }
  return total;
}

// `terms` is `logs` itself when only those are wanted.
static void row_float32(size_t count, float *terms, float *logs, const float *x, bool is_last) {
  float max = row_max(count, x);
  double total = row_exp(count, terms, x, max, is_last ? 0 : count);
  if (terms != logs)
    multiply_loops.float32_by_scalar(count, terms, terms, &(float){(float)(1 / total)}, NULL);
  if (!logs) return;
  float log_total = (float)log(total);
  VECTORISED_FOR (size_t i = 0; i < count; i++) logs[i] = x[i] - max - log_total;
}

// Probabilities for up to four short rows, one in each lane.
__attribute__((noinline)) static void four_rows(size_t rows, size_t count, float *out, const float *x) {
  Lanes lanes = lanes_of(rows, count);
  f32x4 terms[SHORT_ROW + 1], max = f32x4_splat(-INFINITY), total = {0};
  COMPACT_FOR (size_t i = 0; i < count; i++, x++) {
    terms[i] = gather(x, lanes);
    max = f32x4_pmax(max, terms[i]);
  }
  COMPACT_FOR (size_t i = 0; i < count; i++) terms[i] -= max;
  terms[count] = (f32x4){0};
  exp_of_run((count + 1) / 2, (float *)terms, (float *)terms, 0, (float *)terms);
  COMPACT_FOR (size_t i = 0; i < count; i++) total += terms[i];
  f32x4 scale = 1 / total;
  COMPACT_FOR (size_t i = 0; i < count; i++, out++) scatter(out, lanes, terms[i] * scale);
}

static void row_float64(size_t count, double *terms, double *logs, const double *x) {
  double max = -INFINITY;
  COMPACT_FOR (size_t i = 0; i < count; i++) max = x[i] > max ? x[i] : max;
  COMPACT_FOR (size_t i = 0; i < count; i++) terms[i] = x[i] - max;
  exp_loops.float64(count, terms, terms, NULL, NULL);
  double total = 0;
  COMPACT_FOR (size_t i = 0; i < count; i++) total += terms[i];
  double log_total = log(total);
  COMPACT_FOR (size_t i = 0; i < count; i++) {
    terms[i] /= total;
    if (logs) logs[i] = x[i] - max - log_total;
  }
}

typedef struct {
  DType dtype;
  size_t columns;
  char *terms, *logs;
  const void *logits;
} Job;

static void run_rows(const void *data, size_t first, size_t end, int worker) {
  (void)worker;
  const Job *job = data;
  DType dtype = job->dtype;
  size_t columns = job->columns;
  char *terms = job->terms, *logs = job->logs;
  __builtin_assume(terms);
  COMPACT_FOR (size_t row = first; row < end; row++) {
    size_t offset = row * columns * dtype_size(dtype);
    void *row_terms = terms + offset;
    void *row_logs = logs ? logs + offset : NULL;
    const void *x = (const char *)job->logits + offset;
    if (dtype == DT_FLOAT32 && columns <= SHORT_ROW && !logs) {
      four_rows(end - row, columns, row_terms, x);
      row += 3;
    } else if (dtype == DT_FLOAT32) {
      row_float32(columns, row_terms, row_logs, x, row + 1 == end);
    } else {
      row_float64(columns, row_terms, row_logs, x);
    }
  }
}

void softmax_rows(DType dtype, size_t rows, size_t columns, void *probabilities, void *logs,
                  const void *logits) {
  Job job = {dtype, columns, probabilities ? probabilities : logs, logs, logits};
  parallel_for(run_rows, &job, rows, 1, parallel_workers((uint64_t)rows * (columns + 16)));
}
