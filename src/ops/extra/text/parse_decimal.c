// Reads the usual decimal numbers without a call to the host.
#include "base/host.h"

// Up to 15 digits and their power of ten are both exact, so that one division rounds as it should. Anything
// else is left to the host.
double parse_decimal(const char *text, size_t length) {
  enum { EXACT_DIGITS = 15 };
  double digits = 0, divisor = 0;
  for (size_t i = 0; i < length && i < EXACT_DIGITS; i++) {
    unsigned digit = text[i] - '0';
    if (digit <= 9) {
      digits = digits * 10 + digit;
      divisor *= 10;
      if (i + 1 == length) return divisor ? digits / divisor : digits;
    } else if (text[i] == '.' && !divisor) {
      divisor = 1;
    } else {
      break;
    }
  }
  return host_parse_number(text, length);
}
