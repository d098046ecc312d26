// The tuned float32 sum. Its error does not grow with the number of terms as a running sum's does.
#pragma once

#include <stddef.h>

// Sums the middle axis of `x`, laid out as [outer, count, inner], into [outer, inner]. No size is zero.
void sum_f32(float *out, const float *x, size_t outer, size_t count, size_t inner);
