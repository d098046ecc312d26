#include <tgmath.h>

#include "kernels/loop_makers.h"

// The most common loops are cheap enough for loop overhead to matter, so they are unrolled to 16 floats.
#define UNROLLED_LOOP(name, y_moves, SYMBOL)                                                       \
  LOOP_HEAD(name) {                                                                                \
    float *to = out;                                                                               \
    const float *xs = a, *ys = b;                                                                  \
    f32x4 only = y_moves ? f32x4_splat(0) : f32x4_load_splat(ys);                                  \
    COMPACT_FOR (; count >= 16; count -= 16, to += 16, xs += 16, ys += y_moves ? 16 : 0) {         \
      KEEP_OFFSETS(to);                                                                            \
      KEEP_OFFSETS(xs);                                                                            \
      KEEP_OFFSETS(ys);                                                                            \
      for (int i = 0; i < 16; i += 4) {                                                            \
        f32x4_store(to + i, f32x4_load(xs + i) SYMBOL(y_moves ? f32x4_load(ys + i) : only));       \
      }                                                                                            \
    }                                                                                              \
    VECTORISED_FOR (size_t i = 0; i < count; i++) to[i] = xs[i] SYMBOL(y_moves ? ys[i] : only[0]); \
  }

#define OPERATOR_LOOPS(name, SYMBOL, int32_loop, int64_loop, uint64_loop) \
  UNROLLED_LOOP(name##_float32, true, SYMBOL)                             \
  UNROLLED_LOOP(name##_by_scalar, false, SYMBOL)                          \
  FAST_LOOP(name##_float64, 2, double, x SYMBOL y)                        \
  const Loops name##_loops = {name##_float32, name##_float64, int32_loop, \
                              int64_loop,     uint64_loop,    .float32_by_scalar = name##_by_scalar}

// Wrapping arithmetic is the same for signed and unsigned integers.
#define WRAPPING_OPERATOR_LOOPS(name, SYMBOL)      \
  FAST_LOOP(name##_int32, 2, int32_t, x SYMBOL y)  \
  SMALL_LOOP(name##_int64, 2, int64_t, x SYMBOL y) \
  OPERATOR_LOOPS(name, SYMBOL, name##_int32, name##_int64, name##_int64)

#define WRAPPING_LOOPS(name, arity, expression)         \
  FAST_LOOP(name##_float32, arity, float, expression)   \
  SMALL_LOOP(name##_float64, arity, double, expression) \
  FAST_LOOP(name##_int32, arity, int32_t, expression)   \
  SMALL_LOOP(name##_int64, arity, int64_t, expression)  \
  const Loops name##_loops = {name##_float32, name##_float64, name##_int32, name##_int64, name##_int64}

WRAPPING_OPERATOR_LOOPS(add, +);
WRAPPING_OPERATOR_LOOPS(subtract, -);
WRAPPING_OPERATOR_LOOPS(multiply, *);
WRAPPING_LOOPS(squared_difference, 2, (x - y) * (x - y));
WRAPPING_LOOPS(negate, 1, -x);
WRAPPING_LOOPS(square, 1, (x)*x);

// A NaN on either side wins.
#define LARGER(x, y) ((x) > (y) || (x) != (x) ? (x) : (y))
#define SMALLER(x, y) ((x) < (y) || (x) != (x) ? (x) : (y))
// NOLINTBEGIN(misc-redundant-expression): x != x is the NaN test that integers take too.
NUMBER_LOOPS(maximum, 2, LARGER(x, y));
NUMBER_LOOPS(minimum, 2, SMALLER(x, y));
// NOLINTEND(misc-redundant-expression)
NUMBER_LOOPS(clip, 3, (z < x ? z : x) < y ? y : z < x ? z : x);
NUMBER_LOOPS(sign, 1, x > 0 ? 1 : x == 0 ? 0 : x < 1 ? -1 : x);

FLOAT_LOOPS(divide_no_nan, 2, y == 0 ? 0 : x / y);
FLOAT_LOOPS(multiply_no_nan, 2, y == 0 ? 0 : x * y);
FLOAT_LOOPS(xdivy, 2, x == 0 ? 0 : x / y);
FLOAT_LOOPS(reciprocal, 1, 1 / x);
FLOAT_LOOPS(sqrt, 1, sqrt(x));
FLOAT_LOOPS(rsqrt, 1, 1 / sqrt(x));
FLOAT_LOOPS(floor, 1, floor(x));
FLOAT_LOOPS(ceil, 1, ceil(x));

LOOP_HEAD(copy_int32) { memmove(out, a, count * sizeof(int32_t)); }
LOOP_HEAD(copy_int64) { memmove(out, a, count * sizeof(int64_t)); }

FAST_LOOP(round_float32, 1, float, rint(x))
SMALL_LOOP(round_float64, 1, double, rint(x))
const Loops round_loops = {round_float32, round_float64, copy_int32, copy_int64, copy_int64};

FAST_LOOP(abs_float32, 1, float, fabs(x))
SMALL_LOOP(abs_float64, 1, double, fabs(x))
FAST_LOOP(abs_int32, 1, int32_t, x < 0 ? -x : x)
SMALL_LOOP(abs_int64, 1, int64_t, x < 0 ? -x : x)
const Loops abs_loops = {abs_float32, abs_float64, abs_int32, abs_int64, copy_int64};

// The lowest integer divided by -1 would trap. It wraps instead.
#define QUOTIENT (y == -1 ? -x : x / y)
#define REMAINDER (y == -1 ? 0 : x % y)
// Whether rounding the quotient down differs from truncating it.
#define ROUNDS_DOWN(remainder) (((remainder) != 0) & (((remainder) < 0) != (y < 0)))

#define SIGNED_LOOPS(name, expression)             \
  SMALL_LOOP(name##_int32, 2, int32_t, expression) \
  SMALL_LOOP(name##_int64, 2, int64_t, expression)

SIGNED_LOOPS(quotient, QUOTIENT)
SIGNED_LOOPS(remainder, REMAINDER)
SIGNED_LOOPS(floor_divide, QUOTIENT - ROUNDS_DOWN(REMAINDER))
SIGNED_LOOPS(floor_mod, REMAINDER + (ROUNDS_DOWN(REMAINDER) ? y : 0))
SMALL_LOOP(quotient_uint64, 2, uint64_t, x / y)
SMALL_LOOP(remainder_uint64, 2, uint64_t, x % y)

OPERATOR_LOOPS(divide, /, quotient_int32, quotient_int64, quotient_uint64);

#define DIVISION_LOOPS(FLOAT32_LOOP, name, expression, signed_name, unsigned_name)                      \
  FLOAT32_LOOP(name##_float32, 2, float, expression)                                                    \
  SMALL_LOOP(name##_float64, 2, double, expression)                                                     \
  const Loops name##_loops = {name##_float32, name##_float64, signed_name##_int32, signed_name##_int64, \
                              unsigned_name##_uint64}

__attribute__((weak)) double quick_fmod(double x, double y) { return fmod(x, y); }

// Adding -0 changes nothing, and indexing takes no branch.
static double floor_mod(double x, double y) {
  double rest = quick_fmod(x, y);
  return rest + (const double[]){-0.0, y}[ROUNDS_DOWN(rest)];
}

DIVISION_LOOPS(FAST_LOOP, floor_divide, floor(x / y), floor_divide, quotient);
DIVISION_LOOPS(FAST_LOOP, truncate_divide, trunc(x / y), quotient, quotient);
DIVISION_LOOPS(SMALL_LOOP, floor_mod, floor_mod(x, y), floor_mod, remainder);
DIVISION_LOOPS(SMALL_LOOP, truncate_mod, quick_fmod(x, y), remainder, remainder);

static uint64_t integer_power(uint64_t base, uint64_t exponent) {
  uint64_t result = 1;
  for (; exponent; exponent >>= 1, base *= base) result *= exponent & 1 ? base : 1;
  return result;
}

// Fast paths for the most common powers: squares and their gradients.
REPLACEABLE_PAIR_LOOPS(pow, y == 2 ? x * x : y == 1 ? x : pow((double)x, y))
SIGNED_LOOPS(pow, integer_power(x, y))
REPLACEABLE_LOOP_HEAD(pow_by_scalar);  // NULL in the core's engine
const Loops pow_loops = {pow_float32, pow_float64, pow_int32,
                         pow_int64,   pow_int64,   .float32_by_scalar = pow_by_scalar};
