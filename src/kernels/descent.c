#include "kernels/descent.h"

#include <float.h>
#include <math.h>

#include "kernels/vector.h"

#ifdef __wasm_simd128__
#define f32x4_root(x) ((f32x4)wasm_f32x4_sqrt((v128_t)(x)))
#define f64x2_root(x) ((f64x2)wasm_f64x2_sqrt((v128_t)(x)))
#else
#define f32x4_root(x) ((f32x4){sqrtf((x)[0]), sqrtf((x)[1]), sqrtf((x)[2]), sqrtf((x)[3])})
#define f64x2_root(x) ((f64x2){sqrt((x)[0]), sqrt((x)[1])})
#endif

// A slot whose gradient stays zero decays into the denormals and sticks there, and x86 is many times slower
// on those. So slots are flushed to zero: squares where TensorFlow flushes them, and signed ones eight digits
// sooner, since they are multiplied by the learning rate.
#define FLUSH(V, x, least) ((V)((i32x4)(x) & ~(i32x4)(((x) < (least)) & ((x) > -(least)))))

enum { ARRAYS = 1 + DESCENT_SLOTS, VECTOR = sizeof(f32x4) };

// Steps the whole vectors in `bytes`. One loop serves every rule: its branches are always predicted.
#define DEFINE_DESCENT(V, T, SMALLEST)                                                                      \
  typedef V unaligned_##V __attribute__((aligned(1), may_alias));                                           \
  __attribute__((noinline)) static void descend_##V(const Descent *step, size_t bytes, void *const *state,  \
                                                    const void *gradient) {                                 \
    unaligned_##V *weights = state[0], *firsts = state[1], *squares = state[2], *thirds = state[3];         \
    const DescentRule rule = step->rule;                                                                    \
    const bool nesterov = step->nesterov;                                                                   \
    const V zero = {0}, rate = zero + (T)step->rate, epsilon = zero + (T)step->epsilon;                     \
    const V momentum = zero + (T)step->momentum, fresh = 1 - momentum;                                      \
    const V fresh_square = zero + (1 - (T)step->rho);                                                       \
    const V least_square = zero + (T)(opaque_zero + 1) * (SMALLEST), least = least_square * (T)1e8;         \
    COMPACT_FOR (size_t i = 0; i < bytes / VECTOR; i++) {                                                   \
      V g = ((const unaligned_##V *)gradient)[i];                                                           \
      if (rule == DESCENT_PLAIN) {                                                                          \
        weights[i] -= g * rate;                                                                             \
        continue;                                                                                           \
      }                                                                                                     \
      V first = firsts[i], change;                                                                          \
      if (rule == DESCENT_MOMENTUM) {                                                                       \
        first = first * momentum + g;                                                                       \
        change = nesterov ? g * rate + first * momentum * rate : first * rate;                              \
      } else if (rule == DESCENT_KERAS_MOMENTUM) {                                                          \
        first = first * momentum - g * rate;                                                                \
        change = nesterov ? g * rate - first * momentum : -first;                                           \
      } else {                                                                                              \
        V square = squares[i] + (g * g - squares[i]) * fresh_square;                                        \
        squares[i] = FLUSH(V, square, least_square);                                                        \
        if (rule == DESCENT_ADAM) {                                                                         \
          if (thirds) {                                                                                     \
            i32x4 keeps = (i32x4)(thirds[i] > square);                                                      \
            thirds[i] = square = (V)f32x4_select(keeps, (f32x4)thirds[i], (f32x4)square);                   \
          }                                                                                                 \
          first += (g - first) * fresh;                                                                     \
          change = (nesterov ? g * fresh + first * momentum : first) * rate / (V##_root(square) + epsilon); \
        } else {                                                                                            \
          if (thirds) {                                                                                     \
            V mean = thirds[i] + (g - thirds[i]) * fresh_square;                                            \
            thirds[i] = mean = FLUSH(V, mean, least);                                                       \
            square -= mean * mean;                                                                          \
          }                                                                                                 \
          square += epsilon;                                                                                \
          change = first = first * momentum + g * rate / V##_root(square);                                  \
        }                                                                                                   \
      }                                                                                                     \
      firsts[i] = FLUSH(V, first, least);                                                                   \
      weights[i] -= change;                                                                                 \
    }                                                                                                       \
  }

DEFINE_DESCENT(f32x4, float, FLT_MIN)
DEFINE_DESCENT(f64x2, double, DBL_MIN)

void descend(const Descent *step, DType dtype, size_t count, void *const state[ARRAYS],
             const void *gradient) {
  void (*loop)(const Descent *, size_t, void *const *, const void *) =
      dtype == DT_FLOAT32 ? descend_f32x4 : descend_f64x2;
  size_t bytes = count * dtype_size(dtype), rest = bytes % VECTOR, whole = bytes - rest;
  loop(step, whole, state, gradient);
  if (!rest) return;
  // The last elements are stepped in padded copies.
  f32x4 copies[ARRAYS + 1] = {0};
  void *padded[ARRAYS] = {0};
  COMPACT_FOR (int i = 0; i < ARRAYS; i++) {
    if (state[i]) padded[i] = memcpy(&copies[i], (char *)state[i] + whole, rest);
  }
  loop(step, VECTOR, padded, memcpy(&copies[ARRAYS], (const char *)gradient + whole, rest));
  COMPACT_FOR (int i = 0; i < ARRAYS; i++) {
    if (state[i]) memcpy((char *)state[i] + whole, &copies[i], rest);
  }
}
