// The search for NaN, which a debugger makes in every value that a program computes.
#pragma once

#include <stdbool.h>
#include <stddef.h>

bool f32_any_nan(size_t count, const float *x);
