// The complex dtypes. An element is its real part and then its imaginary part. Both engines can hold and move
// them, and only the full one computes with them: see src/ops/extra/complex.
#pragma once

#include "base/dtype.h"

#define DT_COMPLEX64 ((DType)8)
#define DT_COMPLEX128 ((DType)18)
#define KIND_COMPLEX ((DTypeKind)64)

static inline bool is_complex(DType dtype) { return dtype == DT_COMPLEX64 || dtype == DT_COMPLEX128; }

// The dtype of the parts. A real dtype is its own.
static inline DType dtype_part(DType dtype) {
  return dtype == DT_COMPLEX64 ? DT_FLOAT32 : dtype == DT_COMPLEX128 ? DT_FLOAT64 : dtype;
}

static inline DType dtype_complex(DType dtype) {
  return dtype_part(dtype) == DT_FLOAT64 ? DT_COMPLEX128 : DT_COMPLEX64;
}
