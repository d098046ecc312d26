// Vector loops in place of the core's scalar tests for NaN and infinity in float64.
#include <math.h>

#include "kernels/loop_makers.h"

#define CLASS_TEST(name, expression) \
  SHARED_LOOP_HEAD(name##_float64) LOOP_BODY(VECTORISED_FOR, 1, double, uint8_t, expression)

CLASS_TEST(is_nan, x != x)
CLASS_TEST(is_inf, fabs(x) == INFINITY)
CLASS_TEST(is_finite, fabs(x) < INFINITY)
