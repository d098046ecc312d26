// Conversion between any two dtypes that are numbers or bool.
#pragma once

#include "base/dtype.h"

// Integers wrap. A float is truncated and saturates at the integer's range, with NaN giving 0.
void cast_elements(size_t count, void *to, DType to_dtype, const void *from, DType from_dtype);

// Its case between a real dtype and a complex one, whose imaginary part is zero or is dropped.
void cast_real_parts(size_t count, char *to, DType to_dtype, const char *from, DType from_dtype);

// Its steps to labels, pixels and masks, if this is one. In kernels/extra, and so NULL in the core's engine.
__attribute__((weak)) bool convert_vectors(size_t count, void *to, DType to_dtype, const void *from,
                                           DType from_dtype);
