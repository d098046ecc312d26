#include "tensor/print_digits.h"

#include <limits.h>
#include <math.h>

const DigitLimits SHORTEST_DIGITS = {1, MAX_DIGITS, INT_MAX};

Decimal float_digits(double value, DType dtype, DigitLimits limits) {
  int precision = dtype == DT_FLOAT64 ? 53 : dtype == DT_FLOAT32 ? 24 : 11;
  int lowest_power = dtype == DT_FLOAT64 ? -1074 : dtype == DT_FLOAT32 ? -149 : -24;
  int power;
  bool power_of_two = frexp(fabs(value), &power) == 0.5;
  power = power - precision > lowest_power ? power - precision : lowest_power;
  uint64_t mantissa = (uint64_t)ldexp(fabs(value), -power);
  Decimal exact, low, high;
  decimal_of(&exact, mantissa, power);
  if (exact.count <= limits.at_least) return exact;

  // Any number between `low` and `high` reads back as the value. Under a power of two the floats lie twice as
  // close, and a tie reads back as the even mantissa.
  decimal_of(&low, 4 * mantissa - (power_of_two && power > lowest_power ? 1 : 2), power - 2);
  decimal_of(&high, 4 * mantissa + 2, power - 2);
  int ends_count = mantissa % 2 == 0;

  for (int count = 1;; count++) {
    Decimal down = exact, up = exact;
    decimal_cut(&down, count, false);
    decimal_cut(&up, count, true);
    bool down_fits = decimal_compare(&low, &down) < ends_count;
    bool up_fits = decimal_compare(&up, &high) < ends_count;
    bool full = count == limits.at_most || count - 1 - exact.exponent >= limits.at_most_decimals;
    if (!full && !((down_fits || up_fits) && count >= limits.at_least)) continue;
    if (down_fits != up_fits) return up_fits ? up : down;
    decimal_round(&exact, count);
    return exact;
  }
}
