// Conversion between any two dtypes that are numbers or bool.
#pragma once

#include "base/dtype.h"

// Integers wrap. A float is truncated and saturates at the integer's range, with NaN giving 0.
void cast_elements(size_t count, void *to, DType to_dtype, const void *from, DType from_dtype);
