// The decimal digits of a float, by Steele and White's exact method. printf cannot give the shortest digits,
// and finding them by reading its output back would link strtod, which is several times this size.
#pragma once

#include "base/dtype.h"

enum { MAX_DIGITS = 17 };

typedef struct {
  char digits[MAX_DIGITS + 1];  // no trailing zero, but zero itself is "0"; ends in a NUL
  int count;
  int exponent;  // the power of ten of the first digit
} Decimal;

typedef struct {
  int at_least;  // significant digits: past the shortest, they go on with the float's exact value
  int at_most;
  int at_most_decimals;  // places after the point; the value must be zero or show in them
} DigitLimits;

extern const DigitLimits SHORTEST_DIGITS;

// The fewest digits within `limits` that tell `value` from its neighbours in `dtype`, which is float16,
// float32 or float64. `value` is finite, and its sign is ignored.
Decimal float_digits(double value, DType dtype, DigitLimits limits);
