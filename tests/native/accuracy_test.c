// Sweeps each vectorised float32 function against float64, and prints its worst error in units of the last
// place. It visits one float in 4099; `ULP_STRIDE=1` visits them all, and `ULP_ONLY=name` keeps one function.
#include <float.h>

#include "check.h"
#include "kernels/elementwise.h"

static double sigmoid(double x) { return 1 / (1 + exp(-x)); }
static double softplus(double x) { return x > 40 ? x : log1p(exp(x)); }
static double elu(double x) { return x < 0 ? expm1(x) : x; }
static double selu(double x) { return 1.0507009873554805 * (x < 0 ? 1.6732632423543772 * expm1(x) : x); }
static double rsqrt(double x) { return 1 / sqrt(x); }

static const struct {
  const char *name;
  const Loops *loops;
  double (*exact)(double);
  double bound;
} functions[] = {
    {"exp", &exp_loops, exp, 4},
    {"tanh", &tanh_loops, tanh, 4},
    {"log", &log_loops, log, 2},
    {"log1p", &log1p_loops, log1p, 2},
    {"sin", &sin_loops, sin, 4},
    {"cos", &cos_loops, cos, 4},
    {"expm1", &expm1_loops, expm1, 1},
    {"tan", &tan_loops, tan, 1},
    {"asin", &asin_loops, asin, 4},
    {"acos", &acos_loops, acos, 4},
    {"atan", &atan_loops, atan, 3},
    {"sinh", &sinh_loops, sinh, 1},
    {"cosh", &cosh_loops, cosh, 1},
    {"asinh", &asinh_loops, asinh, 1},
    {"acosh", &acosh_loops, acosh, 1},
    {"atanh", &atanh_loops, atanh, 1},
    {"erf", &erf_loops, erf, 3},
    {"erfc", &erfc_loops, erfc, 8},
    {"sqrt", &sqrt_loops, sqrt, 0.5},
    {"rsqrt", &rsqrt_loops, rsqrt, 2},
    {"sigmoid", &sigmoid_loops, sigmoid, 4},
    {"softplus", &softplus_loops, softplus, 4},
    {"elu", &elu_loops, elu, 2},
    {"selu", &selu_loops, selu, 4},
};

static double capped(double x) { return fmax(-0x1p128, fmin(x, 0x1p128)); }

// A wrong NaN or sign of zero is infinitely far off. An infinity lies one place past the largest float.
static double ulp_error(float got, double exact) {
  if (isnan(exact) || isnan(got)) return isnan(exact) && isnan(got) ? 0 : INFINITY;
  if (exact == 0) return got == 0 && !signbit(got) == !signbit(exact) ? 0 : INFINITY;
  return fabs(capped(got) - capped(exact)) / ldexp(1, ilogb(fmin(fmax(fabs(exact), FLT_MIN), FLT_MAX)) - 23);
}

typedef struct {
  double error;
  float at;
} Worst;

static void measure(int function, const float *x, size_t count, Worst *worst) {
  float *y = malloc(count * sizeof *y);
  functions[function].loops->float32(count, y, x, NULL, NULL);
  for (size_t i = 0; i < count; i++) {
    double exact = functions[function].exact(x[i]);
    if (worst->error >= 0.5 && exact != 0 && y[i] == (float)exact) continue;  // the nearest float is no worse
    double error = ulp_error(y[i], exact);
    if (error > worst->error) *worst = (Worst){error, x[i]};
  }
  free(y);
}

static Worst sweep(int function, uint64_t stride) {
  enum { BATCH = 1023 };  // not a multiple of the vectors' length
  // With the places where a result overflows or vanishes, or the method changes.
  const float edges[] = {0,           INFINITY,    NAN,        FLT_MAX,   FLT_MIN,       FLT_TRUE_MIN, 1,
                         0.99999994F, 88.722832F,  88.722839F, 87.4F,     103.97F,       104,          10.06F,
                         3.14159274F, 1.57079637F, 6000,       6000.001F, 3.23862215e38F};
  Worst worst = {0};
  for (size_t i = 0; i < sizeof edges / sizeof *edges; i++)
    measure(function, (float[]){edges[i], -edges[i]}, 2, &worst);
  for (uint64_t bits = 0; bits <= UINT32_MAX;) {
    float x[BATCH];
    size_t count = 0;
    for (; count < BATCH && bits <= UINT32_MAX; bits += stride)
      memcpy(&x[count++], &(uint32_t){bits}, sizeof *x);
    measure(function, x, count, &worst);
  }
  return worst;
}

int main(void) {
  const char *only = getenv("ULP_ONLY");
  long stride = getenv("ULP_STRIDE") ? atol(getenv("ULP_STRIDE")) : 4099;
  CHECK(stride > 0);
  int swept = 0;
  int beyond_bound = 0;
  for (int i = 0; i < (int)(sizeof functions / sizeof *functions); i++) {
    if (only && strcmp(only, functions[i].name) != 0) continue;
    Worst worst = sweep(i, stride);
    printf("%-9s %.2f ULP at %.9g (bound %g)\n", functions[i].name, worst.error, worst.at,
           functions[i].bound);
    swept++;
    beyond_bound += worst.error > functions[i].bound;
  }
  fflush(stdout);
  CHECK(swept > 0);
  CHECK(beyond_bound == 0);
}
