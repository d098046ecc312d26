#include "kernels/loop_makers.h"
#include "kernels/vector_math.h"

// Large angles need more of pi than the vector code has, and go one by one.
__attribute__((noinline)) static f32x4 redo_large_angles(f32x4 x, f32x4 y, double (*exact)(double)) {
  COMPACT_FOR (int lane = 0; lane < 4; lane++) {
    if (fabsf(x[lane]) > MAX_QUICK_ANGLE) y[lane] = (float)exact(x[lane]);
  }
  return y;
}

ALWAYS_INLINE f32x4 with_large_angles(f32x4 x, f32x4 y, double (*exact)(double)) {
  return __builtin_expect(i32x4_any(f32x4_abs(x) > MAX_QUICK_ANGLE), 0) ? redo_large_angles(x, y, exact) : y;
}

ALWAYS_INLINE f32x4 f32x4_sin(f32x4 x) {
  return with_large_angles(x, (f32x4)((u32x4)f32x4_sine_wave(f32x4_abs(x), 0) ^ ((u32x4)x & 0x80000000)),
                           sin);
}

ALWAYS_INLINE f32x4 f32x4_cos(f32x4 x) {
  return with_large_angles(x, f32x4_sine_wave(f32x4_abs(x), 0.5F), cos);
}

VECTOR_LOOPS(exp, exp);
VECTOR_LOOPS(log, log);
VECTOR_LOOPS(log1p, log1p);
VECTOR_LOOPS(sin, sin);
VECTOR_LOOPS(cos, cos);
VECTOR_LOOPS(tanh, tanh);
VECTOR_LOOPS(erf, erf);
VECTOR_LOOPS(erfc, erfc);

MAPPED_LOOPS(expm1, expm1);
MAPPED_LOOPS(tan, tan);
MAPPED_LOOPS(asin, asin);
MAPPED_LOOPS(acos, acos);
MAPPED_LOOPS(atan, atan);
MAPPED_LOOPS(sinh, sinh);
MAPPED_LOOPS(cosh, cosh);
MAPPED_LOOPS(asinh, asinh);
MAPPED_LOOPS(acosh, acosh);
MAPPED_LOOPS(atanh, atanh);

#define PAIR_LOOPS(name, expression)                \
  SMALL_LOOP(name##_float32, 2, float, expression)  \
  SMALL_LOOP(name##_float64, 2, double, expression) \
  const Loops name##_loops = {name##_float32, name##_float64}

PAIR_LOOPS(atan2, atan2((double)x, y));
PAIR_LOOPS(xlogy, x == 0 ? 0 : x * log((double)y));
PAIR_LOOPS(xlog1py, x == 0 ? 0 : x * log1p((double)y));
