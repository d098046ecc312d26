#include "base/decimal.h"

#include <string.h>

// Pads are dropped from the end, and the NUL is put there.
static void end_at(Decimal *decimal, int count, char pad) {
  while (count > 0 && decimal->digits[count - 1] == pad) count--;
  decimal->digits[decimal->count = count] = 0;
}

static void set_digit(Decimal *decimal, char digit, int exponent) {
  decimal->digits[0] = digit;
  decimal->digits[decimal->count = 1] = 0;
  decimal->exponent = exponent;
}

// Halving is multiplying by 5 and moving the point, so either way the digits are those of a whole number.
void decimal_of(Decimal *decimal, uint64_t mantissa, int power) {
  enum { MOST_FACTORS = 25 };  // 10 * 5^25 fits in 64 bits
  set_digit(decimal, '0', 0);
  if (!mantissa) return;
  for (; !(mantissa & 1); mantissa >>= 1) power++;
  char *end = decimal->digits + MAX_EXACT_DIGITS, *first = end;
  int left = power < 0 ? -power : power;
  do {
    uint64_t factor = 1, carry = mantissa;
    for (int i = 0; !mantissa && left && i < MOST_FACTORS; i++, left--) factor *= power < 0 ? 5 : 2;
    for (char *at = end; at > first || carry; carry /= 10) {
      if (--at < first) *(first = at) = '0';
      carry += (uint64_t)(*at - '0') * factor;
      *at = (char)('0' + carry % 10);
    }
    mantissa = 0;
  } while (left);
  int count = (int)(end - first);
  memmove(decimal->digits, first, count);
  decimal->exponent = count - 1 + (power < 0 ? power : 0);
  end_at(decimal, count, '0');
}

void decimal_cut(Decimal *decimal, int count, bool up) {
  if (count >= decimal->count) return;
  end_at(decimal, count, up ? '9' : '0');
  if (decimal->count) {
    decimal->digits[decimal->count - 1] += up;  // NOLINT(bugprone-narrowing-conversions): a digit below 9
  } else {
    set_digit(decimal, up ? '1' : '0', up ? decimal->exponent + 1 : 0);
  }
}

void decimal_round(Decimal *decimal, int count) {
  if (count >= decimal->count) return;
  int from_half = count < 0 ? -1 : strcmp(decimal->digits + count, "5");
  decimal_cut(decimal, count < 0 ? 0 : count,
              from_half ? from_half > 0 : count && decimal->digits[count - 1] & 1);
}

int decimal_compare(const Decimal *a, const Decimal *b) {
  return a->exponent == b->exponent ? strcmp(a->digits, b->digits) : a->exponent - b->exponent;
}

char *decimal_write(char *out, const Decimal *decimal, int point, int decimals) {
  int first = decimal->exponent - point;
  for (int place = first > 0 ? first : 0; place >= -decimals || first - place < decimal->count; place--) {
    int at = first - place;
    *out++ = at >= 0 && at < decimal->count ? decimal->digits[at] : '0';
    if (place == 0) *out++ = '.';
  }
  return out;
}
