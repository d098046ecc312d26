// Defines ElementLoops from expressions in x, y and z, the elements of the three operands.
#pragma once

#include "kernels/elementwise.h"
#include "kernels/vector.h"

#define UNUSED __attribute__((unused))
#define SHARED_LOOP_HEAD(name) \
  void name(size_t count, void *out, const void *a, UNUSED const void *b, UNUSED const void *c)
#define LOOP_HEAD(name) static SHARED_LOOP_HEAD(name)
// A small, slow loop for the core's engine. The full one links a loop of the same name from kernels/extra in
// its place, if there is one.
#define REPLACEABLE_LOOP_HEAD(name) __attribute__((weak)) SHARED_LOOP_HEAD(name)

// pow and fmod, which are replaced in the same way by ones with shortcuts.
double quick_pow(double x, double y);
double quick_fmod(double x, double y);

// Elements that a loop of several passes takes at a time.
enum { LOOP_BLOCK = 256 };

// Operands past `arity` are never read.
#define LOOP_BODY(FOR, arity, In, Out, expression)        \
  {                                                       \
    FOR (size_t i = 0; i < count; i++) {                  \
      In x = ((const In *)a)[i];                          \
      UNUSED In y = (arity) > 1 ? ((const In *)b)[i] : 0; \
      UNUSED In z = (arity) > 2 ? ((const In *)c)[i] : 0; \
      ((Out *)out)[i] = (Out)(expression);                \
    }                                                     \
  }
#define LOOP_WITH(FOR, name, ...) LOOP_HEAD(name) LOOP_BODY(FOR, __VA_ARGS__)

// The compiler vectorises a FAST_LOOP, at about three times the size of a SMALL_LOOP. A choice between floats
// that depends on the data needs one: in scalar code V8 makes it a branch, which is ten times as slow.
#define FAST_LOOP(name, arity, Type, expression) \
  LOOP_WITH(VECTORISED_FOR, name, arity, Type, Type, expression)
#define SMALL_LOOP(name, arity, Type, expression) LOOP_WITH(COMPACT_FOR, name, arity, Type, Type, expression)

// Each of these defines name_loops, with one expression for all its dtypes.
#define FLOAT_LOOPS_WITH(FLOAT64_LOOP, name, arity, expression) \
  FAST_LOOP(name##_float32, arity, float, expression)           \
  FLOAT64_LOOP(name##_float64, arity, double, expression)       \
  const Loops name##_loops = {name##_float32, name##_float64}
#define FLOAT_LOOPS(...) FLOAT_LOOPS_WITH(SMALL_LOOP, __VA_ARGS__)
#define CHOOSING_FLOAT_LOOPS(...) FLOAT_LOOPS_WITH(FAST_LOOP, __VA_ARGS__)

#define NUMBER_LOOPS(name, arity, expression)            \
  FAST_LOOP(name##_float32, arity, float, expression)    \
  FAST_LOOP(name##_float64, arity, double, expression)   \
  FAST_LOOP(name##_int32, arity, int32_t, expression)    \
  SMALL_LOOP(name##_int64, arity, int64_t, expression)   \
  SMALL_LOOP(name##_uint64, arity, uint64_t, expression) \
  const Loops name##_loops = {name##_float32, name##_float64, name##_int32, name##_int64, name##_uint64}

// Runs `loop` on a padded copy of the last few elements, so that they get the same arithmetic as the rest.
void finish_vector_loop(ElementLoop *loop, size_t count, float *out, const float *a, const float *b);

// A float32 loop of one operand around a function of four lanes.
#define VECTOR_LOOP(name, function)                              \
  __attribute__((noinline)) LOOP_HEAD(name) {                    \
    float *to = out;                                             \
    const float *from = a;                                       \
    COMPACT_FOR (; count >= 4; count -= 4, from += 4, to += 4) { \
      f32x4_store(to, function(f32x4_load(from)));               \
    }                                                            \
    if (count) finish_vector_loop(name, count, to, from, from);  \
  }

// The same for a function in two halves (see Reduced in vector_math.h): `finish(x, start(x))`.
enum { STAGED_VECTORS = 64 };
#define STAGED_LOOP(name, start, finish)                                                         \
  LOOP_HEAD(name) {                                                                              \
    float *to = out;                                                                             \
    const float *from = a;                                                                       \
    Reduced halfway[STAGED_VECTORS];                                                             \
    COMPACT_FOR (size_t vectors; count >= 4; count -= vectors * 4) {                             \
      vectors = count / 4 < STAGED_VECTORS ? count / 4 : STAGED_VECTORS;                         \
      COMPACT_FOR (size_t i = 0; i < vectors; i++) halfway[i] = start(f32x4_load(from + i * 4)); \
      COMPACT_FOR (size_t i = 0; i < vectors; i++, from += 4, to += 4) {                         \
        f32x4_store(to, finish(f32x4_load(from), halfway[i]));                                   \
      }                                                                                          \
    }                                                                                            \
    if (count) finish_vector_loop(name, count, to, from, from);                                  \
  }

// The loops of a function too rare for code of its own: float32 borrows the float64 function.
void map_float32(size_t count, float *out, const float *in, double (*function)(double));
void map_float64(size_t count, double *out, const double *in, double (*function)(double));

#define MAPPED_LOOP(name, map, function) \
  REPLACEABLE_LOOP_HEAD(name) { map(count, out, a, function); }

#define MAPPED_LOOPS(name, function)                 \
  MAPPED_LOOP(name##_float32, map_float32, function) \
  MAPPED_LOOP(name##_float64, map_float64, function) \
  const Loops name##_loops = {name##_float32, name##_float64}

// The same for a function of two floats.
#define REPLACEABLE_PAIR_LOOPS(name, expression)      \
  REPLACEABLE_LOOP_HEAD(name##_float32)               \
  LOOP_BODY(COMPACT_FOR, 2, float, float, expression) \
  REPLACEABLE_LOOP_HEAD(name##_float64) LOOP_BODY(COMPACT_FOR, 2, double, double, expression)

// outer(inner(y), x), from the loops of those two.
void compose_loops(ElementLoop *outer, ElementLoop *inner, size_t size, size_t count, char *out,
                   const char *a, const char *b);

#define COMPOSED_LOOP(name, outer, inner, Type) \
  LOOP_HEAD(name) { compose_loops(outer, inner, sizeof(Type), count, out, a, b); }
#define COMPOSED_LOOPS(name, outer, inner)                                            \
  COMPOSED_LOOP(name##_float32, outer##_loops.float32, inner##_loops.float32, float)  \
  COMPOSED_LOOP(name##_float64, outer##_loops.float64, inner##_loops.float64, double) \
  const Loops name##_loops = {name##_float32, name##_float64}

// Vectorised in float32 by f32x4_name.
#define VECTOR_LOOPS(name, float64_function)                 \
  VECTOR_LOOP(name##_float32, f32x4_##name)                  \
  MAPPED_LOOP(name##_float64, map_float64, float64_function) \
  const Loops name##_loops = {name##_float32, name##_float64}

#define STAGED_LOOPS(name, start, float64_function)          \
  STAGED_LOOP(name##_float32, start, f32x4_##name##_finish)  \
  MAPPED_LOOP(name##_float64, map_float64, float64_function) \
  const Loops name##_loops = {name##_float32, name##_float64}
