#include "tensor/print_digits.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

const DigitLimits SHORTEST_DIGITS = {1, MAX_DIGITS, INT_MAX};

// Room for the mantissa and the growth of the margins, beyond the bits that the binary exponent takes.
enum { SPARE_LIMBS = 5, MAX_LIMBS = 1074 / 32 + SPARE_LIMBS };

// A natural number, lowest limb first. The numbers of one conversion all have the same count.
typedef struct {
  uint32_t limbs[MAX_LIMBS];
  int count;
} Big;

static void big_scale(Big *big, uint32_t factor) {
  uint64_t carry = 0;
  for (int i = 0; i < big->count; i++, carry >>= 32) {
    carry += (uint64_t)big->limbs[i] * factor;
    big->limbs[i] = (uint32_t)carry;
  }
}

// value * 2^shift
static Big big_new(uint64_t value, int shift, int count) {
  Big big = {.count = count};
  big.limbs[shift / 32] = (uint32_t)value;
  big.limbs[shift / 32 + 1] = (uint32_t)(value >> 32);
  big_scale(&big, 1U << shift % 32);
  return big;
}

static int big_compare(const Big *a, const Big *b) {
  for (int i = a->count - 1; i >= 0; i--) {
    if (a->limbs[i] != b->limbs[i]) return a->limbs[i] < b->limbs[i] ? -1 : 1;
  }
  return 0;
}

static void big_subtract(Big *a, const Big *b) {
  int64_t borrow = 0;
  for (int i = 0; i < a->count; i++, borrow >>= 32) {
    borrow += (int64_t)a->limbs[i] - b->limbs[i];
    a->limbs[i] = (uint32_t)borrow;
  }
}

static void round_up(Decimal *decimal) {
  while (decimal->count && decimal->digits[decimal->count - 1] == '9') decimal->count--;
  if (decimal->count) {
    decimal->digits[decimal->count - 1]++;
  } else {
    *decimal = (Decimal){"1", 1, decimal->exponent + 1};
  }
}

Decimal float_digits(double value, DType dtype, DigitLimits limits) {
  if (value == 0) return (Decimal){"0", 1, 0};
  int precision = dtype == DT_FLOAT64 ? 53 : dtype == DT_FLOAT32 ? 24 : 11;
  int lowest_power = dtype == DT_FLOAT64 ? -1074 : dtype == DT_FLOAT32 ? -149 : -24;
  int power;
  bool power_of_two = frexp(fabs(value), &power) == 0.5;
  power = power - precision > lowest_power ? power - precision : lowest_power;
  uint64_t mantissa = (uint64_t)ldexp(fabs(value), -power);

  // What is left to write is rest / unit. Any number from `below` under the value to `above` over it reads
  // back as the value. Under a power of two the floats lie twice as close.
  int limbs = abs(power) / 32 + SPARE_LIMBS, up = power > 0 ? power : 0;
  Big rest = big_new(4 * mantissa, up, limbs), unit = big_new(4, up - power, limbs);
  Big above = big_new(2, up, limbs), below = big_new(power_of_two && power > lowest_power ? 1 : 2, up, limbs);
  int ends_count = mantissa % 2 == 0;  // a tie reads back as the even mantissa

  int place = 0;
  for (; big_compare(&rest, &unit) >= 0; place++) big_scale(&unit, 10);

  Decimal decimal = {0};
  for (;;) {
    place--;
    big_scale(&rest, 10);
    big_scale(&above, 10);
    big_scale(&below, 10);
    int digit = 0;
    for (; big_compare(&rest, &unit) >= 0; digit++) big_subtract(&rest, &unit);
    if (!decimal.count && !digit) continue;
    if (!decimal.count) decimal.exponent = place;
    decimal.digits[decimal.count++] = (char)('0' + digit);

    Big to_next = unit;
    big_subtract(&to_next, &rest);
    bool down_fits = big_compare(&rest, &below) < ends_count;
    bool up_fits = big_compare(&to_next, &above) < ends_count;
    bool full = decimal.count == limits.at_most || -place >= limits.at_most_decimals;
    if (!full && !((down_fits || up_fits) && decimal.count >= limits.at_least)) continue;
    // Where both or neither fit, the nearer wins, and then the even digit.
    if (down_fits != up_fits ? up_fits : big_compare(&rest, &to_next) + digit % 2 > 0) round_up(&decimal);
    break;
  }
  while (decimal.digits[decimal.count - 1] == '0') decimal.count--;
  decimal.digits[decimal.count] = 0;
  return decimal;
}
