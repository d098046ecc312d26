// The shortest decimal digits of a float, which printf cannot give.
#pragma once

#include "base/decimal.h"
#include "base/dtype.h"

enum { MAX_DIGITS = 17 };

typedef struct {
  int at_least;  // significant digits: past the shortest, they go on with the float's exact value
  int at_most;
  int at_most_decimals;  // places after the point; the value must be zero or show in them
} DigitLimits;

extern const DigitLimits SHORTEST_DIGITS;

// The fewest digits within `limits` that tell `value` from its neighbours in `dtype`, which is float16,
// float32 or float64. `value` is finite, and its sign is ignored.
Decimal float_digits(double value, DType dtype, DigitLimits limits);
