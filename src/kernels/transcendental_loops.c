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
  return __builtin_expect(i32x4_any(f32x4_abs(x) > ALL(MAX_QUICK_ANGLE)), 0) ? redo_large_angles(x, y, exact)
                                                                             : y;
}

ALWAYS_INLINE f32x4 f32x4_sin(f32x4 x) {
  return with_large_angles(x, f32x4_flip(f32x4_sine_wave(f32x4_abs(x), 0), f32x4_sign_bit(x)), sin);
}

ALWAYS_INLINE f32x4 f32x4_cos(f32x4 x) {
  return with_large_angles(x, f32x4_sine_wave(f32x4_abs(x), 0.5F), cos);
}

VECTOR_LOOP(exp_of_any_size, f32x4_exp)

// While every result in a block is a normal float, 2^n is one too. Leaving out the clamps and the second
// factor then saves time and changes no bit.
LOOP_HEAD(exp_float32) {
  float *to = out;
  const float *from = a;
  Reduced halfway[STAGED_VECTORS];
  COMPACT_FOR (size_t vectors; count >= 4; count -= vectors * 4, from += vectors * 4, to += vectors * 4) {
    vectors = count / 4 < STAGED_VECTORS ? count / 4 : STAGED_VECTORS;
    f32x4 largest = {0};
    COMPACT_FOR (size_t i = 0; i < vectors; i++) {
      f32x4 x = f32x4_load(from + i * 4);
      largest = f32x4_pmax(largest, f32x4_abs(x));
      halfway[i] = f32x4_reduce(x, EXPONENT_BIAS);
    }
    if (i32x4_any(largest > 87)) {
      exp_of_any_size(vectors * 4, to, from, NULL, NULL);
      continue;
    }
    COMPACT_FOR (size_t i = 0; i < vectors; i++) {
      f32x4_store(to + i * 4, f32x4_exp_near_zero(halfway[i].r) * f32x4_power_of_two(halfway[i].n));
    }
  }
  if (count) finish_vector_loop(exp_of_any_size, count, to, from, from);
}
MAPPED_LOOP(exp_float64, map_float64, exp)
const Loops exp_loops = {exp_float32, exp_float64};

VECTOR_LOOPS(log, log);
VECTOR_LOOPS(log1p, log1p);
VECTOR_LOOPS(sin, sin);
VECTOR_LOOPS(cos, cos);
STAGED_LOOPS(tanh, f32x4_tanh_start, tanh);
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

REPLACEABLE_PAIR_LOOPS(atan2, atan2((double)x, y))
const Loops atan2_loops = {atan2_float32, atan2_float64};

COMPOSED_LOOPS(xlogy, multiply_no_nan, log);
COMPOSED_LOOPS(xlog1py, multiply_no_nan, log1p);
