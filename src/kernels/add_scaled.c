#include "kernels/add_scaled.h"

#include "kernels/vector.h"

#define ADD_SCALED(T)                                                                  \
  COMPACT_FOR (; i < count; i++) {                                                     \
    ((T *)to)[i] += (factor ? *(const T *)factor : 1) * ((const T *)from)[i * stride]; \
  }

void add_scaled(DType dtype, size_t count, void *to, const void *from, size_t stride, const void *factor) {
  size_t i = 0;
  if (dtype == DT_FLOAT32) {
    COMPACT_FOR (; factor && stride == 1 && i + 4 <= count; i += 4) {
      float *sums = (float *)to + i;
      f32x4_store(sums, f32x4_load(sums) + f32x4_load_splat(factor) * f32x4_load((const float *)from + i));
    }
    ADD_SCALED(float)
  } else if (dtype == DT_FLOAT64) {
    ADD_SCALED(double)
  } else if (dtype == DT_INT32) {
    ADD_SCALED(uint32_t)
  } else {
    ADD_SCALED(uint64_t)
  }
}
