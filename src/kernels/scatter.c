#include "kernels/scatter.h"

#include "kernels/cast.h"
#include "kernels/move.h"
#include "kernels/vector.h"

// Adding is what gradients do, so only it is given a vector loop.
#define COMBINE(Type)                                                     \
  do {                                                                    \
    Type *a = to;                                                         \
    const Type *b = from;                                                 \
    if (mode == SCATTER_ADD) {                                            \
      VECTORISED_FOR (size_t i = 0; i < width; i++) a[i] += b[i];         \
    } else if (mode == SCATTER_SUB) {                                     \
      COMPACT_FOR (size_t i = 0; i < width; i++) a[i] -= b[i];            \
    } else {                                                              \
      COMPACT_FOR (size_t i = 0; i < width; i++) {                        \
        if (mode == SCATTER_MIN ? b[i] < a[i] : b[i] > a[i]) a[i] = b[i]; \
      }                                                                   \
    }                                                                     \
  } while (0)

__attribute__((noinline)) static void combine_wide(ScatterMode mode, DType dtype, void *to, const void *from,
                                                   size_t width) {
  if (dtype == DT_FLOAT32) {
    COMBINE(float);
  } else if (dtype == DT_FLOAT64) {
    COMBINE(double);
  } else if (dtype == DT_INT32) {
    COMBINE(int32_t);
  } else if (dtype == DT_INT64) {
    COMBINE(int64_t);
  } else {
    COMBINE(uint64_t);
  }
}

static void combine_narrow(ScatterMode mode, DType dtype, DType wide, char *to, const char *from,
                           size_t width) {
  enum { BLOCK = 64 };
  int64_t a[BLOCK];
  int64_t b[BLOCK];
  for (size_t done = 0; done < width; done += BLOCK) {
    size_t count = width - done < BLOCK ? width - done : BLOCK;
    size_t offset = done * dtype_size(dtype);
    cast_elements(count, a, wide, to + offset, dtype);
    cast_elements(count, b, wide, from + offset, dtype);
    combine_wide(mode, wide, a, b, count);
    cast_elements(count, to + offset, dtype, a, wide);
  }
}

void scatter_combine(ScatterMode mode, DType dtype, void *to, const void *from, size_t width,
                     const int32_t *rows, size_t count) {
  size_t row_bytes = width * dtype_size(dtype);
  if (mode == SCATTER_UPDATE) {
    scatter_rows(to, from, row_bytes, rows, count);
    return;
  }
  DType wide = dtype == DT_BOOL ? DT_INT32 : dtype_wide(dtype);
  COMPACT_FOR (size_t i = 0; i < count; i++) {
    char *target = (char *)to + rows[i] * row_bytes;
    const char *source = (const char *)from + i * row_bytes;
    if (wide == dtype) {
      combine_wide(mode, dtype, target, source, width);
    } else {
      combine_narrow(mode, dtype, wide, target, source, width);
    }
  }
}
