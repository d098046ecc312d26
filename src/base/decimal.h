// The exact decimal digits of a binary float, and their rounding.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { MAX_EXACT_DIGITS = 772 };  // of a 56-bit mantissa times 2^-1076

// A magnitude.
typedef struct {
  int count;
  int exponent;                       // the power of ten of the first digit
  char digits[MAX_EXACT_DIGITS + 1];  // no trailing zero, but zero itself is "0"; ends in a NUL
} Decimal;

// mantissa * 2^power
void decimal_of(Decimal *decimal, uint64_t mantissa, int power);

// Keeps `count` significant digits, which may be none, and with `up` adds one in the last place kept.
// Nothing changes if there are no more digits than that.
void decimal_cut(Decimal *decimal, int count, bool up);
// Rounds to nearest, ties to even. `count` may be negative.
void decimal_round(Decimal *decimal, int count);

// Below, at or above 0, as strcmp is. Neither is zero.
int decimal_compare(const Decimal *a, const Decimal *b);

// Writes the digits around a point that comes after the digit for 10^point, with zeros up to `decimals`
// places. Gives the end, and writes no NUL.
char *decimal_write(char *out, const Decimal *decimal, int point, int decimals);
