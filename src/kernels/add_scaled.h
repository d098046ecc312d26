// The arithmetic of sparse ops.
#pragma once

#include "base/dtype.h"

// to[i] += *factor * from[i * stride], for elements of a wide number dtype. A NULL factor is 1.
void add_scaled(DType dtype, size_t count, void *to, const void *from, size_t stride, const void *factor);
