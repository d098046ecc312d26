#include "kernels/fold.h"

#include <float.h>

#include "kernels/sum.h"
#include "kernels/transpose.h"

typedef int32_t Locate(const void *x, size_t stride, size_t count);

typedef struct {
  FoldPairs *pairs;
  FoldLine *line;
  Locate *locate;
} Loops;

#define SUM(a, b) ((a) + (b))
#define PRODUCT(a, b) ((a) * (b))
#define LARGER(a, b) ((((b) > (a)) | ((b) != (b))) ? (b) : (a))
#define SMALLER(a, b) ((((b) < (a)) | ((b) != (b))) ? (b) : (a))

#define DEFINE_FOLD(name, T, FOLD)                                                                          \
  static void name##_pairs(void *out, const void *a, const void *b, size_t count) {                         \
    VECTORISED_FOR (size_t i = 0; i < count; i++) {                                                         \
      T left = ((const T *)a)[i], right = ((const T *)b)[i];                                                \
      ((T *)out)[i] = FOLD(left, right);                                                                    \
    }                                                                                                       \
  }                                                                                                         \
  static void name##_line(void *out, ptrdiff_t out_stride, const void *x, ptrdiff_t stride, size_t count) { \
    const T *from = x;                                                                                      \
    T *to = out;                                                                                            \
    T result = *to = *from;                                                                                 \
    COMPACT_FOR (; count > 1; count--) {                                                                    \
      from += stride;                                                                                       \
      to += out_stride;                                                                                     \
      *to = result = FOLD(result, *from);                                                                   \
    }                                                                                                       \
  }

// The larger or smaller of two, which is `a` if `b` is NaN. Floats take a vector's lane, since a scalar
// choice would be a branch.
#define PMAX(a, b)                                          \
  _Generic(a, float                                         \
           : f32x4_pmax((f32x4){a}, (f32x4){b})[0], double  \
           : f64x2_pmax((f64x2){a}, (f64x2){b})[0], default \
           : (b) > (a) ? (b) : (a))
#define PMIN(a, b)                                          \
  _Generic(a, float                                         \
           : f32x4_pmin((f32x4){a}, (f32x4){b})[0], double  \
           : f64x2_pmin((f64x2){a}, (f64x2){b})[0], default \
           : (b) < (a) ? (b) : (a))

// The search starts from the most extreme finite value, as TensorFlow's does.
#define DEFINE_LOCATE(name, T, BEATS, BETTER, start)                         \
  static int32_t name##_locate(const void *x, size_t stride, size_t count) { \
    T best = start;                                                          \
    size_t found = 0;                                                        \
    COMPACT_FOR (size_t i = 0; i < count; i++) {                             \
      T value = ((const T *)x)[i * stride];                                  \
      found = value BEATS best ? i : found;                                  \
      best = BETTER(best, value);                                            \
    }                                                                        \
    return (int32_t)found;                                                   \
  }

#define DEFINE_ARITHMETIC(suffix, T) \
  DEFINE_FOLD(add_##suffix, T, SUM) DEFINE_FOLD(multiply_##suffix, T, PRODUCT)
#define DEFINE_ORDER(suffix, T, lowest, highest) \
  DEFINE_FOLD(max_##suffix, T, LARGER)           \
  DEFINE_FOLD(min_##suffix, T, SMALLER)          \
  DEFINE_LOCATE(max_##suffix, T, >, PMAX, lowest) DEFINE_LOCATE(min_##suffix, T, <, PMIN, highest)

DEFINE_ARITHMETIC(f32, float)
DEFINE_ARITHMETIC(f64, double)
DEFINE_ARITHMETIC(u32, uint32_t)
DEFINE_ARITHMETIC(u64, uint64_t)
// NOLINTBEGIN(misc-redundant-expression): b != b finds NaN
DEFINE_ORDER(f32, float, -FLT_MAX, FLT_MAX)
DEFINE_ORDER(f64, double, -DBL_MAX, DBL_MAX)
DEFINE_ORDER(i32, int32_t, INT32_MIN, INT32_MAX)
DEFINE_ORDER(i64, int64_t, INT64_MIN, INT64_MAX)
DEFINE_ORDER(u64, uint64_t, 0, UINT64_MAX)
DEFINE_ORDER(u8, uint8_t, 0, 1)
// NOLINTEND(misc-redundant-expression)

#define ARITHMETIC(suffix) \
  {add_##suffix##_pairs, add_##suffix##_line}, { multiply_##suffix##_pairs, multiply_##suffix##_line }
#define ORDER(suffix)                                                                \
  [FOLD_MAX] = {max_##suffix##_pairs, max_##suffix##_line, max_##suffix##_locate}, { \
    min_##suffix##_pairs, min_##suffix##_line, min_##suffix##_locate                 \
  }

static const Loops *loops_for(Fold fold, DType dtype) {
  static const Loops loops[DT_COUNT][4] = {
      [DT_FLOAT32] = {ARITHMETIC(f32), ORDER(f32)}, [DT_FLOAT64] = {ARITHMETIC(f64), ORDER(f64)},
      [DT_INT32] = {ARITHMETIC(u32), ORDER(i32)},   [DT_INT64] = {ARITHMETIC(u64), ORDER(i64)},
      [DT_UINT64] = {ARITHMETIC(u64), ORDER(u64)},  [DT_BOOL] = {ORDER(u8)},
  };
  return &loops[dtype][fold];
}

FoldPairs *fold_pairs(Fold fold, DType dtype) { return loops_for(fold, dtype)->pairs; }
FoldLine *fold_line(Fold fold, DType dtype) { return loops_for(fold, dtype)->line; }

// Rows narrower than this many bytes are joined before they are folded, or else folded a column at a time.
enum { NARROW = 32, JOINED = 256, TURNED = 12288 };

__attribute__((noinline)) static void fold_rows(const Loops *loops, size_t size, void *out, const char *x,
                                                size_t rows, size_t width) {
  if (rows == 1) {
    memcpy(out, x, width * size);
  } else if (width * size < NARROW) {
    for (size_t i = 0; i < width; i++) loops->line((char *)out + i * size, 0, x + i * size, width, rows);
  } else {
    for (size_t r = 1; r < rows; r++) loops->pairs(out, r == 1 ? x : out, x + r * width * size, width);
  }
}

// Many small blocks are turned, a batch at a time, so that each step of the fold takes a row from all of
// them.
static void fold_small_blocks(const Loops *loops, size_t size, char *out, const char *x, AxisSpan span) {
  uint64_t turned[TURNED / sizeof(uint64_t)];
  size_t row = span.inner * size, most = TURNED / (span.count * row);
  for (size_t batch; span.outer; span.outer -= batch, out += batch * row, x += batch * span.count * row) {
    batch = span.outer < most ? span.outer : most;
    transpose(turned, x, row, 2, (const int32_t[]){(int32_t)batch, (int32_t)span.count},
              (const int32_t[]){1, 0});
    fold_rows(loops, size, out, (const char *)turned, span.count, batch * span.inner);
  }
}

void fold_axis(Fold fold, DType dtype, void *out, const void *x, AxisSpan span) {
  if (fold == FOLD_SUM && dtype == DT_FLOAT32) {
    sum_f32(out, x, span.outer, span.count, span.inner);
    return;
  }
  const Loops *loops = loops_for(fold, dtype);
  size_t size = dtype_size(dtype), row = span.inner * size;
  size_t joined = row < NARROW ? JOINED / row / 4 * 4 : 0;
  if (joined > span.count / 2) {
    fold_small_blocks(loops, size, out, x, span);
    return;
  }
  for (size_t i = 0; i < span.outer; i++) {
    const char *block = (const char *)x + i * span.count * row;
    uint64_t partial[JOINED / sizeof(uint64_t)];
    size_t rows = span.count;
    if (joined) {
      size_t done = rows / joined * joined;
      fold_rows(loops, size, partial, block, rows / joined, joined * span.inner);
      loops->pairs(partial, partial, block + done * row, (rows - done) * span.inner);
      rows = joined / 4;
      block = (const char *)partial;
      for (size_t part = 1; part < 4; part++)
        loops->pairs(partial, partial, block + part * rows * row, rows * span.inner);
    }
    fold_rows(loops, size, (char *)out + i * row, block, rows, span.inner);
  }
}

void scan_axis(Fold fold, DType dtype, void *out, const void *x, AxisSpan span, bool reverse,
               const void *first) {
  const Loops *loops = loops_for(fold, dtype);
  ptrdiff_t size = dtype_size(dtype), stride = reverse ? -span.inner : span.inner, step = stride * size;
  size_t count = span.count - (first != NULL), row = span.inner * size;
  for (size_t i = 0; i < span.outer; i++) {
    size_t start = (i * span.count + (reverse ? span.count - 1 : 0)) * row;
    const char *from = (const char *)x + start;
    char *to = (char *)out + start;
    if (first) {
      COMPACT_FOR (size_t at = 0; at < row; at += size) memcpy(to + at, first, size);
      if (!count) continue;
      to += step;
    }
    if (row < NARROW) {
      for (size_t at = 0; at < row; at += size) loops->line(to + at, stride, from + at, stride, count);
      continue;
    }
    memcpy(to, from, row);
    for (size_t r = 1; r < count; r++, to += step, from += step)
      loops->pairs(to + step, to, from + step, span.inner);
  }
}

void locate_extremes(Fold fold, DType dtype, int32_t *out, const void *x, AxisSpan span) {
  Locate *locate = loops_for(fold, dtype)->locate;
  for (size_t i = 0; i < span.outer; i++) {
    for (size_t j = 0; j < span.inner; j++) {
      *out++ = locate((const char *)x + (i * span.count * span.inner + j) * dtype_size(dtype), span.inner,
                      span.count);
    }
  }
}
