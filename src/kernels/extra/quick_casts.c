// Quicker forms of some of cast.c's loops.
#include <math.h>

#include "base/complex.h"
#include "kernels/cast.h"
#include "kernels/move.h"
#include "kernels/vector.h"

enum { BLOCK = 256 };

// In a form that can be vectorised. 2^31 - 128 is the largest float that fits.
ALWAYS_INLINE int32_t saturate_narrow(float x) {
  float fitting = x >= 0x1p31F ? 0x1p31F - 128 : x > -0x1p31F ? x : isnan(x) ? 0 : -0x1p31F;
  return (int32_t)fitting | (x >= 0x1p31F ? 127 : 0);
}

bool convert_vectors(size_t count, void *to, DType to_dtype, const void *from, DType from_dtype) {
  const float *floats = from;
  const int32_t *integers = from;
  uint8_t *bytes = to;
  if (from_dtype == DT_FLOAT32 && to_dtype == DT_INT32) {
    VECTORISED_FOR (size_t i = 0; i < count; i++) ((int32_t *)to)[i] = saturate_narrow(floats[i]);
  } else if (from_dtype == DT_FLOAT32 && to_dtype == DT_BOOL) {
    VECTORISED_FOR (size_t i = 0; i < count; i++) bytes[i] = floats[i] != 0;
  } else if (from_dtype == DT_INT32 && to_dtype == DT_BOOL) {
    VECTORISED_FOR (size_t i = 0; i < count; i++) bytes[i] = integers[i] != 0;
  } else if (from_dtype == DT_INT32 && to_dtype == DT_INT8) {
    VECTORISED_FOR (size_t i = 0; i < count; i++) bytes[i] = (uint8_t)integers[i];
  } else {
    return false;
  }
  return true;
}

void cast_real_parts(size_t count, char *to, DType to_dtype, const char *from, DType from_dtype) {
  uint64_t parts[BLOCK];
  size_t to_size = dtype_size(to_dtype), from_size = dtype_size(from_dtype);
  COMPACT_FOR (size_t length; count; count -= length, to += length * to_size, from += length * from_size) {
    length = count < BLOCK ? count : BLOCK;
    if (is_complex(from_dtype)) {
      copy_rows(parts, from, from_size / 2,
                (CopyLoop){length, (ptrdiff_t)from_size / 2, (ptrdiff_t)from_size});
      cast_elements(length, to, to_dtype, parts, dtype_part(from_dtype));
    } else {
      cast_elements(length, parts, dtype_part(to_dtype), from, from_dtype);
      memset(to, 0, length * to_size);
      copy_rows(to, parts, to_size / 2, (CopyLoop){length, (ptrdiff_t)to_size, (ptrdiff_t)to_size / 2});
    }
  }
}
