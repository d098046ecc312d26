#include <tgmath.h>

#include "kernels/loop_makers.h"
#include "kernels/vector_math.h"

// A constant in the precision of x.
#define LIKE_X(constant) ((__typeof__(x))(constant))

// Written so that NaN passes through.
// Common in fused chains, so unrolled to 16 floats. NaN stays NaN.
LOOP_HEAD(relu_float32) {
  float *to = out;
  const float *xs = a;
  COMPACT_FOR (; count >= 16; count -= 16, to += 16, xs += 16) {
    KEEP_OFFSETS(to);
    KEEP_OFFSETS(xs);
    for (int i = 0; i < 16; i += 4) {
      f32x4 x = f32x4_load(xs + i);
      f32x4_store(to + i, (f32x4)((i32x4)x & ~(x <= f32x4_splat(0))));
    }
  }
  COMPACT_FOR (size_t i = 0; i < count; i++) to[i] = xs[i] <= 0 ? 0 : xs[i];
}
FAST_LOOP(relu_float64, 1, double, x <= 0 ? 0 : x)
FAST_LOOP(relu_int32, 1, int32_t, x <= 0 ? 0 : x)
SMALL_LOOP(relu_int64, 1, int64_t, x <= 0 ? 0 : x)
SMALL_LOOP(relu_uint64, 1, uint64_t, x)
const Loops relu_loops = {relu_float32, relu_float64, relu_int32, relu_int64, relu_uint64};

NUMBER_LOOPS(relu6, 1, x <= 0 ? 0 : x > 6 ? 6 : x);
CHOOSING_FLOAT_LOOPS(leaky_relu, 2, x > 0 ? x : x * y);
FLOAT_LOOPS(softsign, 1, x / (1 + fabs(x)));

ALWAYS_INLINE f32x4 f32x4_elu(f32x4 x) { return f32x4_select(x < 0, f32x4_expm1_negative(x), x); }
ALWAYS_INLINE f32x4 f32x4_selu(f32x4 x) {
  return f32x4_select(x < 0, f32x4_expm1_negative(x) * ALL(SELU_DEPTH), x * ALL(SELU_SCALE));
}

static double elu(double x) { return x < 0 ? expm1(x) : x; }
static double selu(double x) { return x < 0 ? SELU_DEPTH * expm1(x) : SELU_SCALE * x; }
static double sigmoid(double x) { return x < -40 ? exp(x) : 1 / (1 + exp(-x)); }
static double softplus(double x) { return (x > 0 ? x : 0) + log1p(exp(-fabs(x))); }

VECTOR_LOOPS(elu, elu);
VECTOR_LOOPS(selu, selu);
STAGED_LOOPS(sigmoid, f32x4_decay_start, sigmoid);
STAGED_LOOPS(softplus, f32x4_decay_start, softplus);

// x is the gradient from above, and y the activation's input or output.
CHOOSING_FLOAT_LOOPS(relu_grad, 2, y > 0 ? x : 0);
CHOOSING_FLOAT_LOOPS(relu6_grad, 2, y > 0 && y < 6 ? x : 0);
CHOOSING_FLOAT_LOOPS(leaky_relu_grad, 3, y > 0 ? x : x * z);
CHOOSING_FLOAT_LOOPS(elu_grad, 2, y < 0 ? x * (y + 1) : x);
CHOOSING_FLOAT_LOOPS(selu_grad, 2, (y < 0 ? y + LIKE_X(SELU_DEPTH) : LIKE_X(SELU_SCALE)) * x);
FLOAT_LOOPS(softsign_grad, 2, x / ((1 + fabs(y)) * (1 + fabs(y))));

COMPOSED_LOOPS(softplus_grad, multiply, sigmoid);

// x is the function's output, and y the gradient from above. As in TensorFlow, the last three give 0 where no
// gradient arrives, even at their poles.
FLOAT_LOOPS(sigmoid_grad, 2, (y * x) * (1 - x));
FLOAT_LOOPS(tanh_grad, 2, (1 - x * x) * y);
FLOAT_LOOPS(sqrt_grad, 2, y == 0 ? 0 : LIKE_X(0.5) * y / x);
FLOAT_LOOPS(rsqrt_grad, 2, y == 0 ? 0 : LIKE_X(-0.5) * (y * x) * (x * x));
FLOAT_LOOPS(reciprocal_grad, 2, y == 0 ? 0 : -y * (x * x));
