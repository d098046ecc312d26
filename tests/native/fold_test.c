// The folding and transposing kernels against plain loops, at sizes around each of their thresholds.
#include "kernels/fold.h"

#include "check.h"
#include "kernels/cast.h"
#include "kernels/transpose.h"

static uint32_t random_below(uint32_t limit) {
  static uint64_t state = 1;
  state = state * 6364136223846793005U + 1442695040888963407U;
  return (state >> 33) % limit;
}

static size_t random_size(void) {
  static const size_t around[] = {1, 1, 3, 6, 15, 31, 63, 127, 255, 511, 1023, 2047};
  return around[random_below(12)] + random_below(3);
}

static void *converted(const void *from, DType from_dtype, DType dtype, size_t count) {
  void *to = malloc(count * dtype_size(dtype));
  cast_elements(count, to, dtype, from, from_dtype);
  return to;
}

static double fold_two(Fold fold, double a, double b) {
  return fold == FOLD_SUM ? a + b : fold == FOLD_PRODUCT ? a * b : fold == FOLD_MAX ? fmax(a, b) : fmin(a, b);
}

// Small whole numbers keep every result exact, whatever the order of the terms.
static void check_fold_and_scan(Fold fold, DType dtype, AxisSpan span) {
  size_t results = span.outer * span.inner, total = results * span.count;
  double *values = malloc(total * sizeof *values);
  for (size_t i = 0; i < total; i++)
    values[i] = fold == FOLD_PRODUCT ? random_below(2) * 2.0 - 1 : random_below(2001) - 1000.0;
  void *x = converted(values, DT_FLOAT64, dtype, total);
  void *folded = malloc(results * dtype_size(dtype)), *scanned = malloc(total * dtype_size(dtype));
  bool reverse = random_below(2), exclusive = fold == FOLD_SUM && random_below(2);
  fold_axis(fold, dtype, folded, x, span);
  scan_axis(fold, dtype, scanned, x, span, reverse, exclusive ? &(uint64_t){0} : NULL);
  double *folds = converted(folded, dtype, DT_FLOAT64, results),
         *scans = converted(scanned, dtype, DT_FLOAT64, total);
  for (size_t i = 0; i < results; i++) {
    double result = 0;
    for (size_t j = 0; j < span.count; j++) {
      size_t at =
          (i / span.inner * span.count + (reverse ? span.count - 1 - j : j)) * span.inner + i % span.inner;
      double before = result;
      result = j ? fold_two(fold, result, values[at]) : values[at];
      CHECK_NEAR(scans[at], exclusive ? before : result, 0);
    }
    CHECK_THAT(folds[i] == result, "fold %d of [%zu, %zu, %zu]", fold, span.outer, span.count, span.inner);
  }
  free(values), free(x), free(folded), free(scanned), free(folds), free(scans);
}

static void check_transpose(size_t size, int rank) {
  int32_t dims[5], order[5];
  size_t total = 1;
  for (int i = 0; i < rank; i++) {
    total *= dims[i] = rank < 3 && total < 200 ? random_size() : 1 + random_below(9);
    int other = random_below(i + 1);
    order[i] = i;
    order[i] = order[other];
    order[other] = i;
  }
  char *from = malloc(total * size), *to = malloc(total * size);
  for (size_t i = 0; i < total * size; i++) from[i] = random_below(256);
  transpose(to, from, size, rank, dims, order);
  for (size_t i = 0; i < total; i++) {
    size_t position[5], rest = i, source = 0;
    for (int axis = rank; axis--; rest /= dims[order[axis]]) position[order[axis]] = rest % dims[order[axis]];
    for (int axis = 0; axis < rank; axis++) source = source * dims[axis] + position[axis];
    CHECK(!memcmp(to + i * size, from + source * size, size));
  }
  free(from), free(to);
}

int main(void) {
  static const DType dtypes[] = {DT_FLOAT32, DT_FLOAT64, DT_INT32, DT_INT64};
  for (int trial = 0; trial < 1500; trial++) {
    AxisSpan span = {1 + random_below(14), random_size(), random_size()};
    if (span.outer * span.count * span.inner > 30000) span.outer = 1;
    if (span.count * span.inner > 300000 || (span.count * span.inner > 30000 && trial % 16)) continue;
    check_fold_and_scan(trial % 2 ? random_below(4) : FOLD_SUM, dtypes[trial % 2 ? random_below(4) : 0],
                        span);
  }
  for (int trial = 0; trial < 600; trial++)
    check_transpose(trial % 2 ? 4 : 1 << random_below(4), random_below(6));
}
