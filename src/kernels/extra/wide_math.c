// The polynomials are Chebyshev fits. tests/native/wide_accuracy_test.c holds each function to its bound.
#include "kernels/extra/wide_math.h"

#include <float.h>
#include <math.h>

// Constants in parts. All but the last are short enough that their products with a count are exact.
static const double LN2[] = {0x1.62e42fefa4p-1, -0x1.8432a1b0e2634p-43};
static const double HALF_PI[] = {0x1.921fb544p0, 0x1.0b4611a6p-34, 0x1.3198a2e037073p-69};
static const double QUARTER_PI = 0.7853981633974483;

__attribute__((noinline)) static f64x2 redo_lanes(f64x2 y, i64x2 is_usual, f64x2 x, double (*exact)(double)) {
  return (f64x2){is_usual[0] ? y[0] : exact(x[0]), is_usual[1] ? y[1] : exact(x[1])};
}

// `y` where the argument is usual, and elsewhere exact(x).
ALWAYS_INLINE f64x2 or_exactly(f64x2 y, i64x2 is_usual, f64x2 x, double (*exact)(double)) {
  return __builtin_expect(i32x4_any((i32x4)~is_usual), 0) ? redo_lanes(y, is_usual, x, exact) : y;
}

// exp(x) = scale (1 + head + rest), where the scale is a power of two and the rest is small.
typedef struct {
  f64x2 scale, head, rest;
} Power;

ALWAYS_INLINE Power power_of_e(f64x2 x) {
  static const double terms[] = {0.5000000000000001,     0.16666666666666669,    0.041666666666624136,
                                 0.008333333333330063,   0.001388888891720967,   0.00019841269863050495,
                                 2.4801521302241085e-05, 2.7557268464843672e-06, 2.762008545501698e-07,
                                 2.510038319123285e-08};
  f64x2 rounded = x * 1.4426950408889634 + (WIDE_ROUNDER + 1023), n = rounded - (WIDE_ROUNDER + 1023);
  f64x2 head = x - n * LN2[0], tail = n * LN2[1], r = head - tail;
  return (Power){(f64x2)((u64x2)rounded << 52), head, r * r * POLYNOMIAL(r, terms) - tail};
}

// Up to this, 2^n is a normal number.
static const double LARGEST_EXPONENT = 708;

__attribute__((noinline)) f64x2 f64x2_exp(f64x2 x) {
  Power power = power_of_e(x);
  // What the first sum loses is added back, so that most results are the nearest double.
  f64x2 sum = 1 + power.head, lost = (1 - sum) + power.head;
  return or_exactly((sum + (lost + power.rest)) * power.scale, f64x2_abs(x) < LARGEST_EXPONENT, x, exp);
}

__attribute__((noinline)) f64x2 f64x2_expm1(f64x2 x) {
  Power power = power_of_e(x);
  f64x2 y =
      f64x2_select(x == 0, x, (power.head * power.scale + (power.scale - 1)) + power.rest * power.scale);
  return or_exactly(y, f64x2_abs(x) < LARGEST_EXPONENT, x, expm1);
}

// With x = 2^n (1 + f): n ln 2 + 2 atanh(f / (2 + f)).
__attribute__((noinline)) f64x2 f64x2_log(f64x2 x) {
  static const double terms[] = {0.6666666666666666,  0.4000000000000088, 0.28571428570803253,
                                 0.22222222391794727, 0.1818179563149832, 0.15386240172444085,
                                 0.13268760562129045, 0.13086757666055523};
  f64x2 n, f = f64x2_split(x, &n) - 1;
  f64x2 s = f / (f + 2), z = s * s;
  f64x2 y = n * LN2[0] + (f + (s * (z * POLYNOMIAL(z, terms) - f) + n * LN2[1]));
  return or_exactly(y, (x >= DBL_MIN) & (x <= DBL_MAX), x, log);
}

// The second term makes up for the rounding of 1 + x.
__attribute__((noinline)) f64x2 f64x2_log1p(f64x2 x) {
  f64x2 sum = x + 1;
  f64x2 y = f64x2_select(sum == 1, x, f64x2_log(sum) + (x - (sum - 1)) / sum);
  return or_exactly(y, (sum > 0) & (sum <= DBL_MAX), x, log1p);
}

// With |x| = n pi / 2 + r, n's last two bits say which of r's sine and cosine is which, and their signs.
__attribute__((noinline)) f64x2 f64x2_sin_cos(f64x2 x, f64x2 *cosine) {
  static const double odd_terms[] = {-0.16666666666666666, 0.008333333333330948,    -0.0001984126983675712,
                                     2.75573161017991e-06, -2.5051131688001693e-08, 1.591811798393923e-10};
  static const double even_terms[] = {0.041666666666666664,   -0.0013888888888887398,
                                      2.4801587298764778e-05, -2.7557317271258515e-07,
                                      2.087614617018485e-09,  -1.1382625349504153e-11};
  f64x2 size = f64x2_abs(x), rounded = size * (0.5 / QUARTER_PI) + WIDE_ROUNDER, n = rounded - WIDE_ROUNDER;
  f64x2 head = size - n * HALF_PI[0], r = head - n * HALF_PI[1];
  f64x2 lost = ((head - r) - n * HALF_PI[1]) - n * HALF_PI[2], z = r * r;
  f64x2 half = z * 0.5, roughly = 1 - half;
  f64x2 odd = r + (r * z * POLYNOMIAL(z, odd_terms) + lost * roughly);
  f64x2 even = roughly + (((1 - roughly) - half) + (z * z * POLYNOMIAL(z, even_terms) - r * lost));
  u64x2 quarters = (u64x2)rounded;
  i64x2 swaps = (i64x2) - (quarters & 1), is_usual = size < 1e5;
  f64x2 sine = f64x2_with_sign_of((f64x2)((quarters << 62) ^ (u64x2)x), f64x2_select(swaps, even, odd));
  f64x2 other = f64x2_with_sign_of((f64x2)((quarters + 1) << 62), f64x2_select(swaps, odd, even));
  *cosine = or_exactly(other, is_usual, x, cos);
  return or_exactly(sine, is_usual, x, sin);
}

// The slope is folded into the first eighth of a turn, and then to within a sixteenth of the axis or the
// diagonal.
__attribute__((noinline)) f64x2 f64x2_atan2(f64x2 y, f64x2 x) {
  static const double terms[] = {-0.3333333333333333,  0.19999999999999804,   -0.14285714285659806,
                                 0.11111111105153429,  -0.09090908753400502,  0.07692296372130031,
                                 -0.06666424833614658, 0.05878928398529088,   -0.052304498567913395,
                                 0.04551573087018373,  -0.034570044194751445, 0.01628518303901751};
  f64x2 rise = f64x2_abs(y), run = f64x2_abs(x);
  i64x2 is_steep = rise > run;
  f64x2 slope = f64x2_select(is_steep, run, rise) / f64x2_select(is_steep, rise, run);
  slope = f64x2_select(rise == run, (f64x2)((run > 0) & (i64x2)f64x2_splat(1)), slope);
  i64x2 is_diagonal = slope > 0.41421356237309503;
  f64x2 t = f64x2_select(is_diagonal, (slope - 1) / (slope + 1), slope), z = t * t;
  f64x2 angle = (f64x2)(is_diagonal & (i64x2)f64x2_splat(QUARTER_PI)) + (t + t * z * POLYNOMIAL(z, terms));
  angle = f64x2_select(is_steep, 2 * QUARTER_PI - angle, angle);
  return f64x2_with_sign_of(y, f64x2_select((i64x2)x < 0, 4 * QUARTER_PI - angle, angle));
}
