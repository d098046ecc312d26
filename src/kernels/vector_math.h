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

#define ALL(x) f32x4_constant(x)

// c0 + c1 x
ALWAYS_INLINE f32x4 f32x4_line(f32x4 x, float c0, float c1) { return f32x4_madd(x, ALL(c1), ALL(c0)); }

// c0 + rest x
ALWAYS_INLINE f32x4 f32x4_horner(f32x4 x, float c0, f32x4 rest) { return f32x4_madd(x, rest, ALL(c0)); }

// NaN stays.
ALWAYS_INLINE f32x4 f32x4_at_least(f32x4 x, float bound) { return f32x4_pmax(x, ALL(bound)); }
ALWAYS_INLINE f32x4 f32x4_at_most(f32x4 x, float bound) { return f32x4_pmin(x, ALL(bound)); }

// The power of two whose biased exponent is the low bits of `rounded`.
ALWAYS_INLINE f32x4 f32x4_power_of_two(u32x4 rounded) { return (f32x4)(rounded << 23); }

// An argument split as n ln 2 + r, with r within ln 2 / 2 of zero. The hot functions come in two halves,
// `_start` and `_finish`, with this between them: a pass over a block for each half makes the chains of
// dependent instructions short enough for a processor to overlap.
typedef struct {
  f32x4 r;
  u32x4 n;  // in the low bits, with a bias
} Reduced;

ALWAYS_INLINE Reduced f32x4_reduce(f32x4 x, float bias) {
  f32x4 rounded = f32x4_line(x, ROUNDER + bias, LOG2_E);
  f32x4 n = rounded - ALL(ROUNDER + bias);
  return (Reduced){f32x4_madd(n, ALL(-LN2_LOW), f32x4_madd(n, ALL(-LN2_HIGH), x)), (u32x4)rounded};
}

// exp(r)
ALWAYS_INLINE f32x4 f32x4_exp_near_zero(f32x4 r) {
  f32x4 r2 = r * r;
  f32x4 p =
      f32x4_madd(r2, f32x4_line(r, 0.041890617F, 0.008312677F), f32x4_line(r, 0.49999228F, 0.16667114F));
  return f32x4_madd(r2, p, r) + ALL(1);
}

ALWAYS_INLINE Reduced f32x4_exp_start(f32x4 x) {
  return f32x4_reduce(f32x4_at_most(f32x4_at_least(x, -104), 89), 2 * EXPONENT_BIAS);
}

// Towards exp(-|x|).
ALWAYS_INLINE Reduced f32x4_decay_start(f32x4 x) {
  return f32x4_reduce(f32x4_at_least((f32x4)((u32x4)x | u32x4_constant(0x80000000)), -104),
                      2 * EXPONENT_BIAS);
}

// 2^n comes in two halves, so that the last product overflows, or rounds to a denormal, as it should.
ALWAYS_INLINE f32x4 f32x4_exp_finish(Reduced x) {
  u32x4 half = x.n >> 1;
  return f32x4_exp_near_zero(x.r) * f32x4_power_of_two(half) * f32x4_power_of_two(x.n - half);
}

ALWAYS_INLINE f32x4 f32x4_exp(f32x4 x) { return f32x4_exp_finish(f32x4_exp_start(x)); }

// exp(x) for x up to 0, with results below the normal floats flushed to 0. It is cheaper than f32x4_exp
// because it scales x in one rounded product: x, such as a difference of logits, carries an error of that
// size already.
ALWAYS_INLINE Reduced exp_of_gap_start(f32x4 x) {
  f32x4 exponent = f32x4_at_least(x * ALL(LOG2_E), -EXPONENT_BIAS);
  f32x4 rounded = exponent + ALL(ROUNDER + EXPONENT_BIAS);
  return (Reduced){exponent - (rounded - ALL(ROUNDER + EXPONENT_BIAS)), (u32x4)rounded};
}

ALWAYS_INLINE f32x4 exp_of_gap_finish(Reduced x) {
  f32x4 r = x.r;
  f32x4 r2 = r * r;
  f32x4 p =
      f32x4_madd(r2, f32x4_line(r, 0.009671294F, 0.0013269406F), f32x4_line(r, 0.24022247F, 0.055507112F));
  return f32x4_madd(r2, p, f32x4_line(r, 1, 0.693147F)) * f32x4_power_of_two(x.n);
}

// exp(x) - 1, for x up to 0.
ALWAYS_INLINE f32x4 f32x4_expm1_negative(f32x4 x) {
  Reduced reduced = f32x4_reduce(f32x4_at_least(x, -18), EXPONENT_BIAS);
  f32x4 r = reduced.r;
  f32x4 r2 = r * r;
  f32x4 high = f32x4_horner(r, 0.041667435F, f32x4_line(r, 0.008366272F, 0.0013870696F));
  f32x4 p = f32x4_madd(r2, high, f32x4_line(r, 0.49999997F, 0.16666546F));
  f32x4 scale = f32x4_power_of_two(reduced.n);
  return f32x4_madd(scale, f32x4_madd(r2, p, r), scale - ALL(1));
}

// With |x| = n ln 2 / 2 + r, the addition formula needs only 2^n and the tanh of a small r. One constant for
// ln 2 is enough, because tanh flattens as fast as the error in r grows.
ALWAYS_INLINE Reduced f32x4_tanh_start(f32x4 x) {
  f32x4 size = f32x4_at_most(f32x4_abs(x), 10);
  f32x4 rounded = f32x4_line(size, ROUNDER + EXPONENT_BIAS, 2 * LOG2_E);
  f32x4 r = f32x4_madd(rounded - ALL(ROUNDER + EXPONENT_BIAS), ALL(-(LN2_HIGH + LN2_LOW) / 2), size);
  return (Reduced){r, (u32x4)rounded};
}

ALWAYS_INLINE f32x4 f32x4_tanh_finish(f32x4 x, Reduced size) {
  f32x4 r2 = size.r * size.r;
  f32x4 small = f32x4_madd(size.r * r2, f32x4_line(r2, -0.33331266F, 0.13110282F), size.r);
  f32x4 below = f32x4_power_of_two(size.n) - ALL(1);
  f32x4 above = f32x4_power_of_two(size.n) + ALL(1);
  return f32x4_flip(f32x4_madd(above, small, below) / f32x4_madd(below, small, above), f32x4_sign_bit(x));
}

// After f32x4_decay_start, as is softplus.
ALWAYS_INLINE f32x4 f32x4_sigmoid_finish(f32x4 x, Reduced reduced) {
  f32x4 decay = f32x4_exp_finish(reduced);
  return f32x4_select(x < 0, decay, ALL(1)) / (decay + ALL(1));
}

// max(x, 0) + log(1 + d), where d = exp(-|x|) and the logarithm is 2 atanh(d / (2 + d)).
ALWAYS_INLINE f32x4 f32x4_softplus_finish(f32x4 x, Reduced reduced) {
  f32x4 decay = f32x4_exp_finish(reduced);
  f32x4 s = decay / (decay + ALL(2));
  f32x4 z = s * s;
  f32x4 p = f32x4_madd(z * z, f32x4_line(z, 0.27998558F, 0.2802711F), f32x4_line(z, 0.6666641F, 0.40021738F));
  return f32x4_at_least(x, 0) + f32x4_madd(s, z * p - decay, decay);
}

// With x = 2^n (1 + f), and 1 + f within a factor of sqrt 2 of 1: n ln 2 + 2 atanh(f / (2 + f)).
ALWAYS_INLINE f32x4 f32x4_log(f32x4 x) {
  u32x4 sqrt_half = u32x4_constant(0x3f3504f3);
  i32x4 is_denormal = x < ALL(0x1p-126F);
  u32x4 offset = (u32x4)f32x4_select(is_denormal, x * ALL(0x1p23F), x) - sqrt_half;
  f32x4 n = __builtin_convertvector(((i32x4)offset >> 23) - (is_denormal & (i32x4)u32x4_constant(23)), f32x4);
  f32x4 f = (f32x4)((offset & u32x4_constant(0x7fffff)) + sqrt_half) - ALL(1);
  f32x4 s = f / (f + ALL(2));
  f32x4 z = s * s;
  f32x4 p = f32x4_horner(z, 0.66666776F, f32x4_line(z, 0.3997758F, 0.29870942F));
  f32x4 y = f32x4_madd(n, ALL(LN2_HIGH), f + f32x4_madd(s, z * p - f, n * ALL(LN2_LOW)));
  y = f32x4_select(x == 0, ALL(-INFINITY), f32x4_select(x < ALL(INFINITY), y, x));
  return (f32x4)((i32x4)y | (x < 0));  // all ones is a NaN
}

// The second term makes up for the rounding of 1 + x.
ALWAYS_INLINE f32x4 f32x4_log1p(f32x4 x) {
  f32x4 sum = x + ALL(1);
  f32x4 correction = (f32x4)((i32x4)((x - (sum - ALL(1))) / sum) & (sum > 0) & (sum < ALL(INFINITY)));
  return f32x4_select(sum == ALL(1), x, f32x4_log(sum) + correction);
}

// erfc(size) (1 + 2 size) exp(size^2) stays near 1, and is smooth in (size - 2) / (size + 2).
ALWAYS_INLINE f32x4 f32x4_erfc_positive(f32x4 size) {
  size = f32x4_at_most(size, 10.1F);
  f32x4 q = (size - ALL(2)) / (size + ALL(2));
  f32x4 q2 = q * q;
  f32x4 p = f32x4_line(q, -0.0012365393F, -0.00040228353F);
  p = f32x4_madd(q2, p, f32x4_line(q, 0.008636892F, 0.0013089365F));
  p = f32x4_madd(q2, p, f32x4_line(q, -0.05420538F, -0.008054563F));
  p = f32x4_madd(q2, p, f32x4_line(q, -0.16603142F, 0.16405372F));
  p = f32x4_madd(q2, p, f32x4_line(q, 0.2769784F, -0.09276384F));
  // The leading 12 bits have an exact square.
  f32x4 head = (f32x4)((u32x4)size & u32x4_constant(0xfffff000));
  f32x4 square = size * size;
  f32x4 lost = (head * head - square) + (size - head) * (size + head);
  Reduced exponent = f32x4_reduce(-square, 2 * EXPONENT_BIAS);
  exponent.r -= lost;
  return (p + ALL(1)) / f32x4_line(size, 1, 2) * f32x4_exp_finish(exponent);
}

ALWAYS_INLINE f32x4 f32x4_erfc(f32x4 x) {
  f32x4 tail = f32x4_erfc_positive(f32x4_abs(x));
  return f32x4_select(x < 0, ALL(2) - tail, tail);
}

// From 1 up, the logarithm of erfc is a polynomial. Past 4 the result is 1.
ALWAYS_INLINE f32x4 f32x4_erf(f32x4 x) {
  f32x4 size = f32x4_abs(x);
  f32x4 t = f32x4_at_most(size, 4) - ALL(1), t2 = t * t;
  f32x4 q = f32x4_madd(t2, f32x4_line(t, 0.00902606561F, -0.00115043949F),
                       f32x4_line(t, -0.843226944F, -0.0410259764F));
  f32x4 tail =
      exp_of_gap_finish(exp_of_gap_start(f32x4_madd(t2, q, f32x4_line(t, -1.84960561F, -2.63895853F))));
  f32x4 z = x * x;
  f32x4 p = f32x4_horner(z, 0.005187162F, f32x4_line(z, -0.0007997853F, 7.806903e-05F));
  p = f32x4_madd(z * z, p, f32x4_line(z, 0.11283579F, -0.026853347F));
  p = f32x4_madd(z * z, p, f32x4_line(z, 0.12837917F, -0.37612626F));
  return f32x4_flip(f32x4_select(size < ALL(1), f32x4_madd(size, p, size), ALL(1) - tail), f32x4_sign_bit(x));
}

// sin(size + phase pi), for a phase of 0 or 1/2 and a size up to MAX_QUICK_ANGLE. Pi comes in parts of 12
// bits, whose products with the number of half turns are then exact.
#define MAX_QUICK_ANGLE 6000.0F
ALWAYS_INLINE f32x4 f32x4_sine_wave(f32x4 size, float phase) {
  f32x4 rounded = f32x4_line(size, phase, 0.31830987F) + ALL(ROUNDER);
  f32x4 n = rounded - ALL(ROUNDER) - ALL(phase);
  f32x4 r = f32x4_madd(n, ALL(0x1.2aep-17F), f32x4_madd(n, ALL(-0x1.922p1F), size));
  r = f32x4_madd(n, ALL(-0x1.184698p-43F), f32x4_madd(n, ALL(0x1.deap-30F), r));
  f32x4 z = r * r;
  f32x4 p = f32x4_madd(z * z, f32x4_line(z, -0.00019809768F, 2.6060538e-06F),
                       f32x4_line(z, -0.1666666F, 0.008333069F));
  f32x4 y = f32x4_at_least(f32x4_at_most(f32x4_madd(r * z, p, r), 1), -1);
  return f32x4_flip(y, (u32x4)rounded << 31);
}
