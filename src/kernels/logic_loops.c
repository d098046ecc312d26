#include <tgmath.h>

#include "kernels/loop_makers.h"

#define FLOAT_TESTS(name, arity, expression)                                   \
  LOOP_WITH(VECTORISED_FOR, name##_float32, arity, float, uint8_t, expression) \
  LOOP_WITH(COMPACT_FOR, name##_float64, arity, double, uint8_t, expression)

#define COMPARISONS(name, expression)                                      \
  FLOAT_TESTS(name, 2, expression)                                         \
  LOOP_WITH(VECTORISED_FOR, name##_int32, 2, int32_t, uint8_t, expression) \
  LOOP_WITH(COMPACT_FOR, name##_int64, 2, int64_t, uint8_t, expression)

#define EQUALITY_LOOPS(name, expression)                                    \
  COMPARISONS(name, expression)                                             \
  SMALL_LOOP(name##_bool, 2, uint8_t, expression)                           \
  const Loops name##_loops = {name##_float32, name##_float64, name##_int32, \
                              name##_int64,   name##_int64,   name##_bool}

EQUALITY_LOOPS(equal, x == y);
EQUALITY_LOOPS(not_equal, x != y);

#define SWAPPED_LOOP(name, loop) \
  LOOP_HEAD(name) { loop(count, out, b, a, c); }

// Also the mirrored comparison, which runs the same loops with the operands swapped.
#define ORDER_LOOPS(name, mirror, expression)                                                             \
  COMPARISONS(name, expression)                                                                           \
  LOOP_WITH(COMPACT_FOR, name##_uint64, 2, uint64_t, uint8_t, expression)                                 \
  SWAPPED_LOOP(mirror##_float32, name##_float32)                                                          \
  SWAPPED_LOOP(mirror##_float64, name##_float64)                                                          \
  SWAPPED_LOOP(mirror##_int32, name##_int32)                                                              \
  SWAPPED_LOOP(mirror##_int64, name##_int64)                                                              \
  SWAPPED_LOOP(mirror##_uint64, name##_uint64)                                                            \
  const Loops name##_loops = {name##_float32, name##_float64, name##_int32, name##_int64, name##_uint64}; \
  const Loops mirror##_loops = {mirror##_float32, mirror##_float64, mirror##_int32, mirror##_int64,       \
                                mirror##_uint64}

ORDER_LOOPS(less, greater, x < y);
ORDER_LOOPS(less_equal, greater_equal, x <= y);

#define CLASS_TESTS(name, expression)                                      \
  LOOP_WITH(VECTORISED_FOR, name##_float32, 1, float, uint8_t, expression) \
  REPLACEABLE_LOOP_HEAD(name##_float64) LOOP_BODY(COMPACT_FOR, 1, double, uint8_t, expression)

CLASS_TESTS(is_nan, x != x)
CLASS_TESTS(is_inf, fabs(x) == INFINITY)
CLASS_TESTS(is_finite, fabs(x) < INFINITY)
const Loops is_nan_loops = {is_nan_float32, is_nan_float64};
const Loops is_inf_loops = {is_inf_float32, is_inf_float64};
const Loops is_finite_loops = {is_finite_float32, is_finite_float64};

// Bits are alike in every width, so the wider loops run the one for bytes.
#define BIT_LOOPS(name, arity, expression, bool_loop)                                                     \
  __attribute__((noinline)) FAST_LOOP(name##_bytes, arity, uint8_t, expression) LOOP_HEAD(name##_int32) { \
    name##_bytes(count * 4, out, a, b, c);                                                                \
  }                                                                                                       \
  LOOP_HEAD(name##_int64) { name##_bytes(count * 8, out, a, b, c); }                                      \
  const Loops name##_loops = {.int32 = name##_int32, name##_int64, name##_int64, bool_loop}

FAST_LOOP(not_bool, 1, uint8_t, x ^ 1)
BIT_LOOPS(and, 2, (x)&y, and_bytes);
BIT_LOOPS(or, 2, x | y, or_bytes);
BIT_LOOPS(xor, 2, x ^ y, xor_bytes);
BIT_LOOPS(not, 1, ~x, not_bool);

SMALL_LOOP(left_shift, 2, uint64_t, x << y)
SMALL_LOOP(right_shift_int64, 2, int64_t, x >> y)
SMALL_LOOP(right_shift_uint64, 2, uint64_t, x >> y)
const Loops left_shift_loops = {.int64 = left_shift, left_shift};
const Loops right_shift_loops = {.int64 = right_shift_int64, right_shift_uint64};

// A mask and not a branch, since conditions are often unpredictable.
#define SELECT_LOOP(FOR, name, Bits)                                                     \
  LOOP_HEAD(name) {                                                                      \
    FOR (size_t i = 0; i < count; i++) {                                                 \
      Bits mask = -(Bits)((const uint8_t *)a)[i];                                        \
      ((Bits *)out)[i] = (((const Bits *)b)[i] & mask) | (((const Bits *)c)[i] & ~mask); \
    }                                                                                    \
  }

typedef uint32_t __attribute__((may_alias)) Bits32;
typedef uint64_t __attribute__((may_alias)) Bits64;
SELECT_LOOP(COMPACT_FOR, select_8, uint8_t)
SELECT_LOOP(VECTORISED_FOR, select_32, Bits32)
SELECT_LOOP(COMPACT_FOR, select_64, Bits64)
const Loops select_loops = {select_32,
                            select_64,
                            select_32,
                            select_64,
                            select_64,
                            select_8,
                            sizeof(void *) == 4 ? select_32 : select_64};
