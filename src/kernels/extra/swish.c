#include "kernels/extra/swish.h"

#include "kernels/loop_makers.h"
#include "kernels/vector_math.h"

// exp(-x) is 2^n 2^r, and 2^r is (even + odd) / (even - odd), a Padé approximant whose division can be the
// sigmoid's own. The relative error grows with -x, as does the effect of rounding x.
ALWAYS_INLINE f32x4 f32x4_swish(f32x4 x) {
  f32x4 bounded = f32x4_at_most(f32x4_at_least(x, -88.7F), 88);  // where 2^n becomes infinite, and zero
  f32x4 rounded = f32x4_line(bounded, ROUNDER + EXPONENT_BIAS, -LOG2_E);
  f32x4 r = f32x4_madd(bounded, ALL(-LOG2_E), ALL(ROUNDER + EXPONENT_BIAS) - rounded), r2 = r * r;
  f32x4 even = f32x4_line(r2, 1, 0.0480453F), odd = r * f32x4_line(r2, 0.34657359F, 0.0027752F);
  f32x4 below = even - odd;
  return x * (below / f32x4_madd(even + odd, f32x4_power_of_two((u32x4)rounded), below));
}

VECTOR_LOOP(swish_float32, f32x4_swish)
const Loops swish_loops = {swish_float32};
