// Rows of a few elements, for which a call of a vector loop would cost more than the work.
#include "kernels/move.h"
#include "kernels/scatter.h"
#include "kernels/vector.h"

enum { SHORT_ROW = 8 };

#define FOLD_SHORT_ROWS(T)                                                   \
  COMPACT_FOR (const T *values = from; rows < end; rows++, values += step) { \
    if ((uint32_t)*rows >= limit) continue;                                  \
    T *results = (T *)to + *rows * width;                                    \
    size_t i = 0;                                                            \
    COMPACT_DO {                                                             \
      T a = results[i], b = values[i];                                       \
      if (fold == FOLD_SUM) {                                                \
        results[i] = a + b;                                                  \
      } else if (fold == FOLD_PRODUCT) {                                     \
        results[i] = a * b;                                                  \
      } else if ((fold == FOLD_MAX ? b > a : b < a) || b != b) {             \
        results[i] = b;                                                      \
      }                                                                      \
    }                                                                        \
    while (++i < width)                                                      \
      ;                                                                      \
  }

bool fold_short_rows(Fold fold, DType dtype, void *to, const void *from, RowTargets targets) {
  const int32_t *rows = targets.rows, *end = rows + targets.count;
  size_t width = targets.width, step = targets.repeats ? 0 : width;
  uint32_t limit = targets.limit;
  if (width >= SHORT_ROW) return false;
  // NOLINTBEGIN(misc-redundant-expression): b != b finds NaN
  if (dtype == DT_FLOAT32) {
    FOLD_SHORT_ROWS(float)
  } else if (dtype == DT_FLOAT64) {
    FOLD_SHORT_ROWS(double)
  } else if (dtype == DT_INT32) {
    FOLD_SHORT_ROWS(int32_t)
  } else {
    return false;
  }
  // NOLINTEND(misc-redundant-expression)
  return true;
}

static void reverse_words(char *to, const char *last, size_t count) {
  size_t i = 0;
  COMPACT_FOR (u32x4 words; i + 4 <= count; i += 4) {
    memcpy(&words, last - 4 * (i + 3), sizeof words);
    words = __builtin_shufflevector(words, words, 3, 2, 1, 0);
    memcpy(to + 4 * i, &words, sizeof words);
  }
  COMPACT_FOR (; i < count; i++) memcpy(to + 4 * i, last - 4 * i, 4);
}

bool copy_short_rows(CopyLoop outer, CopyLoop inner, size_t run, char *to, const char *from) {
  enum { BAND = 128, FEW = 12 };
  if (run == 4 && inner.to_step == 4 && inner.from_step == -4 && inner.count >= 4) {
    COMPACT_FOR (; outer.count--; to += outer.to_step, from += outer.from_step)
      reverse_words(to, from, inner.count);
    return true;
  }
  if (run > 8 || inner.count > FEW || outer.count <= inner.count) return false;
  // The loops change places, within a band that stays in the cache.
  COMPACT_FOR (size_t left = outer.count; left; left -= outer.count) {
    outer.count = left < BAND ? left : BAND;
    COMPACT_FOR (ptrdiff_t i = 0; i < (ptrdiff_t)inner.count; i++)
      copy_rows(to + i * inner.to_step, from + i * inner.from_step, run, outer);
    to += outer.to_step * (ptrdiff_t)outer.count;
    from += outer.from_step * (ptrdiff_t)outer.count;
  }
  return true;
}
