// Powers, in place of the loops in arithmetic_loops.c that call libm for each element.
//
// A small whole exponent, or half of one, is reached by multiplying. Any other float32 power is 2^(y log2 x),
// in float64 to about 32 bits: it is the nearest float nearly always, and exact where it can be.
#include <math.h>

#include "kernels/extra/wide_math.h"
#include "kernels/loop_makers.h"

// Of multiplications, which each round. Float32 has bits to spare in float64.
enum { MOST_NARROW_FACTORS = 16, MOST_WIDE_FACTORS = 4 };

typedef struct {
  int factors;  // 0 if the exponent is not simple
  bool of_root, is_inverse;
} Recipe;

ALWAYS_INLINE Recipe recipe_for(double y, int most_factors) {
  bool of_root = y != rint(y);
  double factors = fabs(y) * (1 + of_root);
  return (Recipe){factors <= most_factors && factors == rint(factors) ? (int)factors : 0, of_root, y < 0};
}

// Raises one or two vectors in place.
ALWAYS_INLINE void follow(Recipe recipe, f64x2 *x, int count) {
  if (recipe.of_root) {
    // The roots of -0 and -inf count as positive.
    for (int i = 0; i < count; i++)
      x[i] = f64x2_sqrt(f64x2_select(x[i] == -(double)INFINITY, -x[i], x[i] + 0));
  }
  const f64x2 bases[] = {x[0], x[count - 1]};
  COMPACT_FOR (int left = recipe.factors; --left;) {
    for (int i = 0; i < count; i++) x[i] *= bases[i];
  }
  for (int i = 0; recipe.is_inverse && i < count; i++) x[i] = 1 / x[i];
}

__attribute__((noinline)) static double one_power(double x, double y, int most_factors) {
  Recipe recipe = recipe_for(y, most_factors);
  if (!recipe.factors) return pow(x, y);
  f64x2 power = f64x2_splat(x);
  follow(recipe, &power, 1);
  return power[0];
}

double quick_pow(double x, double y) { return one_power(x, y, MOST_WIDE_FACTORS); }

// Squares and cubes are most of them.
SHARED_LOOP_HEAD(pow_float64)
LOOP_BODY(COMPACT_FOR, 2, double, double,
          y == 2   ? x * x
          : y == 3 ? x * x * x
                   : one_power(x, y, MOST_WIDE_FACTORS))

// Right for a finite x above 0 and a finite y. A zero counts as 2^-1023.
ALWAYS_INLINE f64x2 exponent_of_two(f64x2 x, f64x2 y) {
  static const double terms[] = {0.9617966734437803, 0.5770835675907992, 0.4116736655544511,
                                 0.3407139976771825};
  f64x2 n, m = f64x2_split(x, &n), s = (m - 1) / (m + 1), z = s * s;
  return y * (n + s * (z * POLYNOMIAL(z, terms) + 2.8853900817899927));
}

ALWAYS_INLINE f64x2 power_of_two(f64x2 exponent) {
  static const double terms[] = {1,
                                 0.6931471805599453,
                                 0.24022650922288757,
                                 0.055504108839096095,
                                 0.009618056678524644,
                                 0.0013333502386173271,
                                 0.00015461444698567186,
                                 1.529732375772329e-05};
  exponent = f64x2_pmax(f64x2_pmin(exponent, f64x2_splat(200)), f64x2_splat(-200));
  f64x2 rounded = exponent + WIDE_ROUNDER;
  return (f64x2)((u64x2)POLYNOMIAL(exponent - (rounded - WIDE_ROUNDER), terms) + ((u64x2)rounded << 52));
}

// The lanes that the formula is wrong for, or that may have a recipe.
ALWAYS_INLINE i32x4 is_unusual(f32x4 x, f32x4 y) {
  f32x4 size = f32x4_abs(y), halves = size + size;
  i32x4 has_logarithm = ((x > 0) | (((i32x4)x == 0) & (y > 0.25F))) & (x + size < INFINITY);
  return ~has_logarithm |
         ((halves == __builtin_elementwise_roundeven(halves)) & (size <= (float)MOST_NARROW_FACTORS));
}

// In passes over a block, so that the chains of dependent instructions are short enough to overlap.
__attribute__((noinline)) LOOP_HEAD(any_powers) {
  float *to = out;
  const float *xs = a, *ys = b;
  f64x2 halfway[LOOP_BLOCK / 2];
  COMPACT_FOR (size_t length; count >= 4; count -= length, to += length, xs += length, ys += length) {
    length = count < LOOP_BLOCK ? count / 4 * 4 : LOOP_BLOCK;
    COMPACT_FOR (size_t i = 0; i < length; i += 2) {
      halfway[i / 2] = exponent_of_two(f64x2_load_narrow(xs + i), f64x2_load_narrow(ys + i));
    }
    COMPACT_FOR (size_t i = 0; i < length / 2; i++) halfway[i] = power_of_two(halfway[i]);
    COMPACT_FOR (size_t i = 0; i < length; i += 4) {
      f32x4 powers = f64x2_join(halfway[i / 2], halfway[i / 2 + 1]);
      i32x4 redoes = is_unusual(f32x4_load(xs + i), f32x4_load(ys + i));
      COMPACT_FOR (int lane = 0; __builtin_expect(i32x4_any(redoes), 0) && lane < 4; lane++) {
        if (redoes[lane]) powers[lane] = (float)one_power(xs[i + lane], ys[i + lane], MOST_NARROW_FACTORS);
      }
      f32x4_store(to + i, powers);
    }
  }
  if (count) finish_vector_loop(any_powers, count, to, xs, ys);
}

__attribute__((noinline)) SHARED_LOOP_HEAD(pow_by_scalar) {
  float *to = out, ys[LOOP_BLOCK];
  const float *xs = a, y = *(const float *)b;
  Recipe recipe = recipe_for(y, MOST_NARROW_FACTORS);
  COMPACT_FOR (; recipe.factors && count >= 4; count -= 4, to += 4, xs += 4) {
    f64x2 pairs[] = {f64x2_load_narrow(xs), f64x2_load_narrow(xs + 2)};
    follow(recipe, pairs, 2);
    f32x4_store(to, f64x2_join(pairs[0], pairs[1]));
  }
  COMPACT_FOR (size_t i = 0; i < count && i < LOOP_BLOCK; i++) ys[i] = y;
  COMPACT_FOR (size_t length; count; count -= length, to += length, xs += length) {
    length = count < LOOP_BLOCK ? count : LOOP_BLOCK;
    any_powers(length, to, xs, ys, NULL);
  }
}

// A chain lays one exponent out many times.
SHARED_LOOP_HEAD(pow_float32) {
  const float *ys = b;
  int differs = 0;
  VECTORISED_FOR (size_t i = 0; i < count; i++) differs |= ys[i] != ys[0];
  (differs || !count ? any_powers : pow_by_scalar)(count, out, a, b, NULL);
}
