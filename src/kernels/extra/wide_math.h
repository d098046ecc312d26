// Elementary functions of two float64 lanes, within about a unit of the last place. They never fuse a
// multiplication with an addition, so both engines agree. A lane outside a function's usual range is handed
// to libm.
#pragma once

#include "kernels/vector.h"

// Adding this to a small double rounds it to an integer, which is then the low bits of the sum.
#define WIDE_ROUNDER 0x1.8p52
#define WIDE_SIGN (UINT64_C(1) << 63)
#define WIDE_SQRT_HALF_BITS UINT64_C(0x3fe6a09e667f3bcd)

ALWAYS_INLINE f64x2 f64x2_splat(double x) { return (f64x2){x, x}; }

// Each lane of `mask` is all ones or all zeros.
ALWAYS_INLINE f64x2 f64x2_select(i64x2 mask, f64x2 yes, f64x2 no) {
  return (f64x2)((mask & (i64x2)yes) | (~mask & (i64x2)no));
}

ALWAYS_INLINE f64x2 f64x2_abs(f64x2 x) { return __builtin_elementwise_abs(x); }
ALWAYS_INLINE f64x2 f64x2_with_sign_of(f64x2 x, f64x2 size) {
  return (f64x2)((u64x2)size ^ ((u64x2)x & WIDE_SIGN));
}

#ifdef __wasm_simd128__
ALWAYS_INLINE f64x2 f64x2_sqrt(f64x2 x) { return (f64x2)wasm_f64x2_sqrt((v128_t)x); }
ALWAYS_INLINE f64x2 f64x2_from_low(f32x4 x) { return (f64x2)wasm_f64x2_promote_low_f32x4((v128_t)x); }
ALWAYS_INLINE f32x4 f64x2_to_low(f64x2 x) { return (f32x4)wasm_f32x4_demote_f64x2_zero((v128_t)x); }
#else
ALWAYS_INLINE f64x2 f64x2_sqrt(f64x2 x) { return (f64x2){__builtin_sqrt(x[0]), __builtin_sqrt(x[1])}; }
ALWAYS_INLINE f64x2 f64x2_from_low(f32x4 x) { return (f64x2){x[0], x[1]}; }
ALWAYS_INLINE f32x4 f64x2_to_low(f64x2 x) { return (f32x4){(float)x[0], (float)x[1]}; }
#endif

// Two floats.
ALWAYS_INLINE f64x2 f64x2_load_narrow(const float *from) {
  uint64_t both;
  memcpy(&both, from, sizeof both);
  return f64x2_from_low((f32x4)(u64x2){both, 0});
}

ALWAYS_INLINE f32x4 f64x2_join(f64x2 low, f64x2 high) {
  return __builtin_shufflevector(f64x2_to_low(low), f64x2_to_low(high), 0, 1, 4, 5);
}

// Takes a positive, normal x apart as 2^n m, with m within a factor of sqrt 2 of 1. Gives m.
ALWAYS_INLINE f64x2 f64x2_split(f64x2 x, f64x2 *n) {
  const uint64_t bias = UINT64_C(1023) << 52;
  u64x2 exponent = ((u64x2)x + (bias - WIDE_SQRT_HALF_BITS)) >> 52;
  *n = (f64x2)(exponent | (u64x2)f64x2_splat(0x1p52)) - (0x1p52 + 1023);
  return (f64x2)((u64x2)x - (exponent << 52) + bias);
}

// The sum of terms[i] x^i, for an even count. The terms are read from memory, which costs less than building
// a constant vector does.
ALWAYS_INLINE f64x2 f64x2_polynomial(f64x2 x, const double *terms, int count) {
  KEEP_OFFSETS(terms);
  f64x2 square = x * x, sum = terms[count - 1] * x + terms[count - 2];
  for (int i = count - 4; i >= 0; i -= 2) sum = sum * square + (terms[i + 1] * x + terms[i]);
  return sum;
}
#define POLYNOMIAL(x, terms) f64x2_polynomial(x, terms, sizeof(terms) / sizeof *(terms))

f64x2 f64x2_exp(f64x2 x);
f64x2 f64x2_expm1(f64x2 x);
f64x2 f64x2_log(f64x2 x);
f64x2 f64x2_log1p(f64x2 x);
// Gives the sine, and stores the cosine.
f64x2 f64x2_sin_cos(f64x2 x, f64x2 *cosine);
f64x2 f64x2_atan2(f64x2 y, f64x2 x);
