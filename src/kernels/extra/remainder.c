#include <math.h>

#include "kernels/loop_makers.h"

// fmod's result, which is exact. So is a product of 29 bits and 24, which spares most calls of it.
double quick_fmod(double x, double y) {
  double times = trunc(fabs(x / y)), rest = fabs(x) - times * fabs(y);
  return times < 0x1p29 && y == (float)y && rest >= 0 ? copysign(rest, x) : fmod(x, y);
}
