// Vector loops in place of those that call libm for each element (see MAPPED_LOOP). The float32 ones compute
// in float64, so their results are nearly always the nearest float.
#include "kernels/extra/wide_math.h"
#include "kernels/loop_makers.h"

static f64x2 f64x2_sin(f64x2 x) { return f64x2_sin_cos(x, &x); }

static f64x2 f64x2_cos(f64x2 x) {
  f64x2_sin_cos(x, &x);
  return x;
}

static f64x2 f64x2_tan(f64x2 x) {
  f64x2 sine = f64x2_sin_cos(x, &x);
  return sine / x;
}

static f64x2 f64x2_atan(f64x2 x) { return f64x2_atan2(x, f64x2_splat(1)); }

// Past 20 it is 1.
static f64x2 f64x2_tanh(f64x2 x) {
  f64x2 grown = f64x2_expm1(2 * f64x2_pmin(f64x2_abs(x), f64x2_splat(20)));
  return f64x2_with_sign_of(x, grown / (grown + 2));
}

// These five are for float32's range only, in which no square overflows.
static f64x2 f64x2_sinh(f64x2 x) {
  f64x2 grown = f64x2_expm1(f64x2_pmin(f64x2_abs(x), f64x2_splat(100)));
  return f64x2_with_sign_of(x, (grown + grown / (grown + 1)) / 2);
}

static f64x2 f64x2_cosh(f64x2 x) {
  f64x2 power = f64x2_exp(x);
  return (power + 1 / power) / 2;
}

static f64x2 f64x2_asinh(f64x2 x) {
  f64x2 size = f64x2_abs(x);
  return f64x2_with_sign_of(x, f64x2_select(size < 1e-4, size, f64x2_log(size + f64x2_sqrt(x * x + 1))));
}

static f64x2 f64x2_acosh(f64x2 x) { return f64x2_log(x + f64x2_sqrt(x * f64x2_abs(x) - 1)); }

static f64x2 f64x2_atanh(f64x2 x) {
  return f64x2_select(f64x2_abs(x) < 1e-4, x, f64x2_log((1 + x) / (1 - x)) / 2);
}

ALWAYS_INLINE f64x2 below_zero(f64x2 x) { return f64x2_pmin(x, f64x2_splat(0)); }
ALWAYS_INLINE f64x2 above_zero(f64x2 x) { return f64x2_pmax(x, f64x2_splat(0)); }

static f64x2 f64x2_elu(f64x2 x) { return f64x2_select(x < 0, f64x2_expm1(below_zero(x)), x); }

static f64x2 f64x2_selu(f64x2 x) {
  return f64x2_elu(x) * f64x2_select(x < 0, f64x2_splat(SELU_DEPTH), f64x2_splat(SELU_SCALE));
}

static f64x2 f64x2_sigmoid(f64x2 x) {
  f64x2 decay = f64x2_exp(-f64x2_abs(x));
  return f64x2_select(x < 0, decay, f64x2_splat(1)) / (decay + 1);
}

static f64x2 f64x2_softplus(f64x2 x) { return above_zero(x) + f64x2_log1p(f64x2_exp(-f64x2_abs(x))); }

// An odd count's last element fills both lanes.
#define PAIRWISE(count, out, Type, pair)              \
  do {                                                \
    COMPACT_FOR (size_t i = 0; i < (count); i += 2) { \
      size_t next = i + (i + 1 < (count));            \
      f64x2 y = pair;                                 \
      (out)[i] = (Type)y[0];                          \
      (out)[next] = (Type)y[1];                       \
    }                                                 \
  } while (0)
#define PAIR_AT(in) ((f64x2){(in)[i], (in)[next]})

__attribute__((noinline)) static void map_narrow(size_t count, float *out, const float *in,
                                                 f64x2 (*function)(f64x2)) {
  PAIRWISE(count, out, float, function(PAIR_AT(in)));
}

__attribute__((noinline)) static void map_wide(size_t count, double *out, const double *in,
                                               f64x2 (*function)(f64x2)) {
  PAIRWISE(count, out, double, function(PAIR_AT(in)));
}

SHARED_LOOP_HEAD(atan2_float64) {
  const double *ys = a, *xs = b;
  PAIRWISE(count, (double *)out, double, f64x2_atan2(PAIR_AT(ys), PAIR_AT(xs)));
}

SHARED_LOOP_HEAD(expm1_float32) { map_narrow(count, out, a, f64x2_expm1); }
SHARED_LOOP_HEAD(tan_float32) { map_narrow(count, out, a, f64x2_tan); }
SHARED_LOOP_HEAD(sinh_float32) { map_narrow(count, out, a, f64x2_sinh); }
SHARED_LOOP_HEAD(cosh_float32) { map_narrow(count, out, a, f64x2_cosh); }
SHARED_LOOP_HEAD(asinh_float32) { map_narrow(count, out, a, f64x2_asinh); }
SHARED_LOOP_HEAD(acosh_float32) { map_narrow(count, out, a, f64x2_acosh); }
SHARED_LOOP_HEAD(atanh_float32) { map_narrow(count, out, a, f64x2_atanh); }

SHARED_LOOP_HEAD(exp_float64) { map_wide(count, out, a, f64x2_exp); }
SHARED_LOOP_HEAD(expm1_float64) { map_wide(count, out, a, f64x2_expm1); }
SHARED_LOOP_HEAD(log_float64) { map_wide(count, out, a, f64x2_log); }
SHARED_LOOP_HEAD(log1p_float64) { map_wide(count, out, a, f64x2_log1p); }
SHARED_LOOP_HEAD(sin_float64) { map_wide(count, out, a, f64x2_sin); }
SHARED_LOOP_HEAD(cos_float64) { map_wide(count, out, a, f64x2_cos); }
SHARED_LOOP_HEAD(atan_float64) { map_wide(count, out, a, f64x2_atan); }
SHARED_LOOP_HEAD(tanh_float64) { map_wide(count, out, a, f64x2_tanh); }
SHARED_LOOP_HEAD(elu_float64) { map_wide(count, out, a, f64x2_elu); }
SHARED_LOOP_HEAD(selu_float64) { map_wide(count, out, a, f64x2_selu); }
SHARED_LOOP_HEAD(sigmoid_float64) { map_wide(count, out, a, f64x2_sigmoid); }
SHARED_LOOP_HEAD(softplus_float64) { map_wide(count, out, a, f64x2_softplus); }
