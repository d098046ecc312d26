// Elementary functions of four float32 lanes. The polynomials are minimax fits for relative error, and
// tests/native/accuracy_test.c holds each function to its bound in units of the last place (ULP).
#pragma once

#include <math.h>

#include "kernels/vector.h"

#define LOG2_E 0x1.715476p0F
// ln 2 in two parts. The first is short enough that its product with any exponent is exact.
#define LN2_HIGH 0x1.62e4p-1F
#define LN2_LOW 0x1.7f7d1cp-20F
// Adding this to a small float rounds it to an integer, which is then the low bits of the sum.
#define ROUNDER 0x1.8p23F
#define EXPONENT_BIAS 127

// c0 + c1 x
ALWAYS_INLINE f32x4 f32x4_line(f32x4 x, float c0, float c1) {
  return f32x4_madd(x, f32x4_splat(c1), f32x4_splat(c0));
}

// c0 + rest x
ALWAYS_INLINE f32x4 f32x4_horner(f32x4 x, float c0, f32x4 rest) {
  return f32x4_madd(x, rest, f32x4_splat(c0));
}

// NaN stays.
ALWAYS_INLINE f32x4 f32x4_at_least(f32x4 x, float bound) { return f32x4_pmax(x, f32x4_splat(bound)); }
ALWAYS_INLINE f32x4 f32x4_at_most(f32x4 x, float bound) { return f32x4_pmin(x, f32x4_splat(bound)); }

// The power of two whose biased exponent is the low bits of `rounded`.
ALWAYS_INLINE f32x4 f32x4_power_of_two(u32x4 rounded) { return (f32x4)(rounded << 23); }

// x - n ln 2
ALWAYS_INLINE f32x4 f32x4_less_ln2s(f32x4 x, f32x4 n) {
  return f32x4_madd(n, f32x4_splat(-LN2_LOW), f32x4_madd(n, f32x4_splat(-LN2_HIGH), x));
}

// exp(x - tail), for x from -104 to 89 and a small tail: 2^n exp(r), with r within ln 2 / 2 of zero.
ALWAYS_INLINE f32x4 f32x4_exp_in_range(f32x4 x, f32x4 tail) {
  f32x4 rounded = f32x4_line(x, ROUNDER + 2 * EXPONENT_BIAS, LOG2_E);
  f32x4 r = f32x4_less_ln2s(x, rounded - (ROUNDER + 2 * EXPONENT_BIAS)) - tail;
  f32x4 r2 = r * r;
  f32x4 p =
      f32x4_madd(r2, f32x4_line(r, 0.041890617F, 0.008312677F), f32x4_line(r, 0.49999228F, 0.16667114F));
  // 2^n comes in two halves, so that the last product overflows, or rounds to a denormal, as it should.
  u32x4 half = (u32x4)rounded >> 1;
  return (f32x4_madd(r2, p, r) + 1) * f32x4_power_of_two(half) * f32x4_power_of_two((u32x4)rounded - half);
}

ALWAYS_INLINE f32x4 f32x4_exp(f32x4 x) {
  return f32x4_exp_in_range(f32x4_at_most(f32x4_at_least(x, -104), 89), f32x4_splat(0));
}

// exp(-|x|)
ALWAYS_INLINE f32x4 f32x4_decay(f32x4 x) {
  return f32x4_exp_in_range(f32x4_at_least(-f32x4_abs(x), -104), f32x4_splat(0));
}

// exp(x) - 1, for x up to 0.
ALWAYS_INLINE f32x4 f32x4_expm1_negative(f32x4 x) {
  x = f32x4_at_least(x, -18);
  f32x4 rounded = f32x4_line(x, ROUNDER + EXPONENT_BIAS, LOG2_E);
  f32x4 r = f32x4_less_ln2s(x, rounded - (ROUNDER + EXPONENT_BIAS));
  f32x4 r2 = r * r;
  f32x4 high = f32x4_horner(r, 0.041667435F, f32x4_line(r, 0.008366272F, 0.0013870696F));
  f32x4 p = f32x4_madd(r2, high, f32x4_line(r, 0.49999997F, 0.16666546F));
  f32x4 scale = f32x4_power_of_two((u32x4)rounded);
  return f32x4_madd(scale, f32x4_madd(r2, p, r), scale - 1);
}

// With |x| = n ln 2 / 2 + r, the addition formula needs only 2^n and the tanh of a small r. One constant for
// ln 2 is enough, because tanh flattens as fast as the error in r grows.
ALWAYS_INLINE f32x4 f32x4_tanh(f32x4 x) {
  f32x4 size = f32x4_at_most(f32x4_abs(x), 10);
  f32x4 rounded = f32x4_line(size, ROUNDER + EXPONENT_BIAS, 2 * LOG2_E);
  f32x4 r = f32x4_madd(rounded - (ROUNDER + EXPONENT_BIAS), f32x4_splat(-(LN2_HIGH + LN2_LOW) / 2), size);
  f32x4 r2 = r * r;
  f32x4 small = f32x4_madd(r * r2, f32x4_line(r2, -0.33331266F, 0.13110282F), r);
  f32x4 below = f32x4_power_of_two((u32x4)rounded) - 1;
  f32x4 above = f32x4_power_of_two((u32x4)rounded) + 1;
  return f32x4_with_sign(f32x4_madd(above, small, below) / f32x4_madd(below, small, above), x);
}

ALWAYS_INLINE f32x4 f32x4_sigmoid(f32x4 x) {
  f32x4 decay = f32x4_decay(x);
  return f32x4_select(x < 0, decay, f32x4_splat(1)) / (decay + 1);
}

// max(x, 0) + log(1 + d), where d = exp(-|x|) and the logarithm is 2 atanh(d / (2 + d)).
ALWAYS_INLINE f32x4 f32x4_softplus(f32x4 x) {
  f32x4 decay = f32x4_decay(x);
  f32x4 s = decay / (decay + 2);
  f32x4 z = s * s;
  f32x4 p = f32x4_madd(z * z, f32x4_line(z, 0.27998558F, 0.2802711F), f32x4_line(z, 0.6666641F, 0.40021738F));
  return f32x4_at_least(x, 0) + f32x4_madd(s, z * p - decay, decay);
}

// With x = 2^n (1 + f), and 1 + f within a factor of sqrt 2 of 1: n ln 2 + 2 atanh(f / (2 + f)).
ALWAYS_INLINE f32x4 f32x4_log(f32x4 x) {
  const uint32_t sqrt_half = 0x3f3504f3;
  i32x4 is_denormal = x < 0x1p-126F;
  u32x4 offset = (u32x4)f32x4_select(is_denormal, x * 0x1p23F, x) - sqrt_half;
  f32x4 n = __builtin_convertvector(((i32x4)offset >> 23) - (is_denormal & 23), f32x4);
  f32x4 f = (f32x4)((offset & 0x7fffff) + sqrt_half) - 1;
  f32x4 s = f / (f + 2);
  f32x4 z = s * s;
  f32x4 p = f32x4_horner(z, 0.66666776F, f32x4_line(z, 0.3997758F, 0.29870942F));
  f32x4 y = f32x4_madd(n, f32x4_splat(LN2_HIGH), f + f32x4_madd(s, z * p - f, n * LN2_LOW));
  y = f32x4_select(x == 0, f32x4_splat(-INFINITY), f32x4_select(x < INFINITY, y, x));
  return (f32x4)((i32x4)y | (x < 0));  // all ones is a NaN
}

// The second term makes up for the rounding of 1 + x.
ALWAYS_INLINE f32x4 f32x4_log1p(f32x4 x) {
  f32x4 sum = x + 1;
  f32x4 correction = (f32x4)((i32x4)((x - (sum - 1)) / sum) & (sum > 0) & (sum < INFINITY));
  return f32x4_select(sum == 1, x, f32x4_log(sum) + correction);
}

// erfc(size) (1 + 2 size) exp(size^2) stays near 1, and is smooth in (size - 2) / (size + 2).
ALWAYS_INLINE f32x4 f32x4_erfc_positive(f32x4 size) {
  size = f32x4_at_most(size, 10.1F);
  f32x4 q = (size - 2) / (size + 2);
  f32x4 q2 = q * q;
  f32x4 p = f32x4_line(q, -0.0012365393F, -0.00040228353F);
  p = f32x4_madd(q2, p, f32x4_line(q, 0.008636892F, 0.0013089365F));
  p = f32x4_madd(q2, p, f32x4_line(q, -0.05420538F, -0.008054563F));
  p = f32x4_madd(q2, p, f32x4_line(q, -0.16603142F, 0.16405372F));
  p = f32x4_madd(q2, p, f32x4_line(q, 0.2769784F, -0.09276384F));
  // The leading 12 bits have an exact square.
  f32x4 head = (f32x4)((u32x4)size & 0xfffff000);
  f32x4 square = size * size;
  f32x4 lost = (head * head - square) + (size - head) * (size + head);
  return (p + 1) / f32x4_line(size, 1, 2) * f32x4_exp_in_range(-square, lost);
}

ALWAYS_INLINE f32x4 f32x4_erfc(f32x4 x) {
  f32x4 tail = f32x4_erfc_positive(f32x4_abs(x));
  return f32x4_select(x < 0, 2 - tail, tail);
}

ALWAYS_INLINE f32x4 f32x4_erf(f32x4 x) {
  f32x4 size = f32x4_abs(x);
  f32x4 z = x * x;
  f32x4 p = f32x4_horner(z, 0.005187162F, f32x4_line(z, -0.0007997853F, 7.806903e-05F));
  p = f32x4_madd(z * z, p, f32x4_line(z, 0.11283579F, -0.026853347F));
  p = f32x4_madd(z * z, p, f32x4_line(z, 0.12837917F, -0.37612626F));
  return f32x4_with_sign(f32x4_select(size < 1, f32x4_madd(size, p, size), 1 - f32x4_erfc_positive(size)), x);
}

// sin(size + phase pi), for a phase of 0 or 1/2 and a size up to MAX_QUICK_ANGLE. Pi comes in parts of 12
// bits, whose products with the number of half turns are then exact.
#define MAX_QUICK_ANGLE 6000.0F
ALWAYS_INLINE f32x4 f32x4_sine_wave(f32x4 size, float phase) {
  f32x4 rounded = f32x4_line(size, phase, 0.31830987F) + ROUNDER;
  f32x4 n = rounded - ROUNDER - phase;
  f32x4 r = f32x4_madd(n, f32x4_splat(0x1.2aep-17F), f32x4_madd(n, f32x4_splat(-0x1.922p1F), size));
  r = f32x4_madd(n, f32x4_splat(-0x1.184698p-43F), f32x4_madd(n, f32x4_splat(0x1.deap-30F), r));
  f32x4 z = r * r;
  f32x4 p = f32x4_madd(z * z, f32x4_line(z, -0.00019809768F, 2.6060538e-06F),
                       f32x4_line(z, -0.1666666F, 0.008333069F));
  f32x4 y = f32x4_at_least(f32x4_at_most(f32x4_madd(r * z, p, r), 1), -1);
  return (f32x4)((u32x4)y ^ (u32x4)rounded << 31);
}
