// The core's formatter against the C library's.
#include "base/format.h"

#include <float.h>
#include <stdint.h>

#include "check.h"

static char ours[2 * MAX_PRECISION], theirs[2 * MAX_PRECISION];

#define CHECK_FORMAT(room, format, ...)                                                              \
  do {                                                                                               \
    size_t length = format_into(ours, room, format, __VA_ARGS__);                                    \
    size_t expected = snprintf(theirs, room, format, __VA_ARGS__);                                   \
    CHECK_THAT(length == expected && !strcmp(ours, theirs), "%s gives '%s', not '%s'", format, ours, \
               theirs);                                                                              \
  } while (0)

static uint64_t random_bits(void) {
  static uint64_t state = 1;
  state = state * 6364136223846793005U + 1442695040888963407U;
  return state ^ state >> 32;
}

static const char *const flags[] = {"", "-", "0", "+", " ", "#", "+0", "-0"};

static void check_float(double value, int precision) {
  for (const char *kind = "efg"; *kind; kind++) {
    const char *flag = flags[random_bits() % 8];
    // glibc drops the zeros that # keeps when rounding is what makes %g scientific. C's standard does not.
    snprintf(theirs, sizeof theirs, "%.*g", precision, fabs(value));
    if (*kind == 'g' && *flag == '#' && !strncmp(theirs, "1e+", 3)) continue;
    char format[16];
    snprintf(format, sizeof format, "%%%s*.*%c", flag, *kind);
    int width = (int)(random_bits() % 24);
    CHECK_FORMAT(sizeof ours, format, width, precision, value);
  }
}

static void test_floats(void) {
  const double edges[] = {0,    0.5,  1.5,  2.5,      0.05,     0.95,    0.125,   9.5,          999999.5,
                          1e-4, 1e-5, 1e15, 0.000099, INFINITY, DBL_MAX, DBL_MIN, DBL_TRUE_MIN, NAN};
  for (size_t i = 0; i < sizeof edges / sizeof *edges; i++) {
    for (int precision = -1; precision < 20; precision++) {
      check_float(edges[i], precision);
      check_float(-edges[i], precision);
    }
    check_float(edges[i], MAX_PRECISION);
  }
  check_float(nextafter(2 * DBL_MIN, 0), 800);
  for (int i = 0; i < 20000; i++) {
    uint64_t bits = random_bits();
    double any;
    memcpy(&any, &bits, sizeof any);
    check_float(i % 8 ? ldexp((int16_t)bits, i % 32 - 24) : any, (int)(random_bits() % 22) - 1);
  }
}

static void test_integers_and_strings(void) {
  for (int i = 0; i < 4000; i++) {
    long long value = i < 8 ? INT64_MIN : (long long)random_bits() >> i % 64;
    const char *flag = flags[i % 8];
    int width = i % 23;
    char format[64];
    snprintf(format, sizeof format, "%%%s*lld|%%%s*llu|%%%s*d|%%%s*.*s", flag, flag, flag, flag);
    CHECK_FORMAT(sizeof ours, format, width, value, width, value, width, (int)value, width, i % 7 - 1,
                 "text");
    CHECK_FORMAT(1 + i % 40, "%zu%% %03o %02x %c %.2s", (size_t)value, (unsigned)value, i, 'a' + i % 26,
                 "text");
  }
  CHECK(format_into(NULL, 0, "%d", -12) == 3);
  snprintf(theirs, sizeof theirs, "%zx", (size_t)ours);
  format_into(ours, sizeof ours, "%p", (void *)ours);
  CHECK(!strcmp(ours, theirs));
}

int main(void) {
  test_floats();
  test_integers_and_strings();
  return 0;
}
