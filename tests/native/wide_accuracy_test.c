// Holds the float64 vector functions, and the loops of two operands that have a quick way, to libm's long
// doubles. `ULP_STRIDE=1` also tries every input of the normal numbers' transform.
#include <float.h>

#include "check.h"
#include "kernels/elementwise.h"
#include "kernels/extra/special.h"
#include "kernels/philox.h"

enum { COUNT = 20001 };  // not a multiple of the vectors' length

static const double EDGES[] = {0,
                               1,
                               2,
                               3,
                               0.5,
                               1.5,
                               10,
                               17,
                               708,
                               709.7,
                               745,
                               1e6,
                               1e30,
                               1e-30,
                               1.5707963267948966,
                               3.141592653589793,
                               FLT_MAX,
                               FLT_TRUE_MIN,
                               DBL_MAX,
                               DBL_MIN,
                               DBL_TRUE_MIN,
                               INFINITY,
                               NAN};
enum { SIGNED_EDGES = 2 * sizeof EDGES / sizeof *EDGES };

static double edge(size_t i) { return i % 2 ? -EDGES[i % SIGNED_EDGES / 2] : EDGES[i % SIGNED_EDGES / 2]; }

// Every pair of edges, and then numbers of ordinary and of any size, some of them halves.
static void draw(double *x, double *y) {
  static double units[2 * COUNT];
  philox_uniform_f64((Philox){1}, units, 2 * COUNT);
  for (size_t i = 0; i < COUNT; i++) {
    double u = 2 * units[2 * i] - 1, v = 2 * units[2 * i + 1] - 1;
    bool is_edge = i < SIGNED_EDGES * SIGNED_EDGES;
    x[i] = is_edge ? edge(i) : i % 3 == 0 ? u : i % 3 == 1 ? 30 * u : ldexp(u, (int)(i % 140) - 70);
    y[i] = is_edge ? edge(i / SIGNED_EDGES) : i % 4 ? v * (double)(i % 50) : rint(40 * v) / 2;
  }
}

// A wrong NaN, infinity or sign of zero is infinitely far off.
static double ulp_error(double got, long double exact, bool is_narrow) {
  double nearest = is_narrow ? (float)exact : (double)exact;
  if (isnan(exact) || isnan(got)) return isnan(exact) && isnan(got) ? 0 : INFINITY;
  if (exact == 0 || isinf(nearest)) return got == nearest && !signbit(got) == !signbit(exact) ? 0 : INFINITY;
  int exponent = ilogb(fmax(fabs(nearest), is_narrow ? FLT_MIN : DBL_MIN));
  return (double)(fabsl(got - exact) / ldexpl(1, exponent - (is_narrow ? 23 : 52)));
}

#define EXACT(name, expression) \
  static long double exact_##name(long double x, __attribute__((unused)) long double y) { return expression; }
EXACT(exp, expl(x))
EXACT(expm1, expm1l(x))
EXACT(log, logl(x))
EXACT(log1p, log1pl(x))
EXACT(sin, sinl(x))
EXACT(cos, cosl(x))
EXACT(atan, atanl(x))
EXACT(tanh, tanhl(x))
EXACT(elu, x < 0 ? expm1l(x) : x)
EXACT(selu, x < 0 ? SELU_DEPTH * expm1l(x) : SELU_SCALE * x)
EXACT(sigmoid, 1 / (1 + expl(-x)))
EXACT(softplus, x > 50 ? x : log1pl(expl(x)))
EXACT(atan2, atan2l(x, y))
EXACT(pow, powl(x, y))
EXACT(truncate_mod, fmodl(x, y))
EXACT(xlogy, x == 0 ? 0 : x * logl(y))

#define ROW(name, ...) \
  { #name, &name##_loops, exact_##name, __VA_ARGS__ }
static const struct {
  const char *name;
  const Loops *loops;
  long double (*exact)(long double, long double);
  double bound;
  bool is_narrow;
} functions[] = {
    ROW(exp, 1),
    ROW(expm1, 2),
    ROW(log, 1),
    ROW(log1p, 2),
    ROW(sin, 1),
    ROW(cos, 1),
    ROW(atan, 3),
    ROW(tanh, 3),
    ROW(elu, 2),
    ROW(selu, 3),
    ROW(sigmoid, 3),
    ROW(softplus, 3),
    ROW(atan2, 3),
    ROW(pow, 4),
    ROW(truncate_mod, 0),
    ROW(xlogy, 2),
    ROW(atan2, 3, true),
    ROW(pow, 0.55, true),
    ROW(truncate_mod, 0, true),
    ROW(xlogy, 3, true),
};

static void test_bounds(const double *x, const double *y) {
  static double wide[COUNT];
  static float narrow[COUNT], narrow_y[COUNT];
  int beyond_bound = 0;
  for (size_t f = 0; f < sizeof functions / sizeof *functions; f++) {
    bool is_narrow = functions[f].is_narrow;
    for (size_t i = 0; i < COUNT; i++) narrow[i] = (float)(wide[i] = x[i]), narrow_y[i] = (float)y[i];
    if (is_narrow) {
      functions[f].loops->float32(COUNT, narrow, narrow, narrow_y, NULL);
    } else {
      functions[f].loops->float64(COUNT, wide, wide, y, NULL);
    }
    double worst = 0;
    size_t at = 0;
    for (size_t i = 0; i < COUNT; i++) {
      long double exact = functions[f].exact(is_narrow ? (float)x[i] : x[i], is_narrow ? narrow_y[i] : y[i]);
      double error = ulp_error(is_narrow ? narrow[i] : wide[i], exact, is_narrow);
      if (error > worst) worst = error, at = i;
    }
    printf("%-12s float%d %.2f ULP at %.17g, %.17g (bound %g)\n", functions[f].name, is_narrow ? 32 : 64,
           worst, x[at], y[at], functions[f].bound);
    beyond_bound += worst > functions[f].bound;
  }
  fflush(stdout);
  CHECK(beyond_bound == 0);
}

static void test_a_power_ignores_its_neighbours(const double *x, const double *y) {
  enum { RUN = 301 };
  for (size_t start = 0; start + RUN < COUNT; start += 97) {
    float bases[RUN], exponents[RUN], by_scalar[RUN], mixed[RUN], exponent = (float)y[start];
    for (size_t i = 0; i < RUN; i++) bases[i] = (float)x[start + i], exponents[i] = i == 1 ? 0.3F : exponent;
    pow_loops.float32_by_scalar(RUN, by_scalar, bases, &exponent, NULL);
    pow_loops.float32(RUN, mixed, bases, exponents, NULL);
    for (size_t i = 2; i < RUN; i++) {
      CHECK_THAT(ulp_error(by_scalar[i], mixed[i], true) == 0, "%.9g to the %.9g", bases[i], exponent);
    }
  }
}

static void test_erf_undoes_its_inverse(const double *x) {
  for (size_t i = 0; i < COUNT; i++) {
    if (fabs(x[i]) < 1) CHECK_THAT(ulp_error(x[i], erfl(inverse_erf(x[i])), false) < 6, "%.17g", x[i]);
  }
}

static void test_normal_numbers_keep_their_bits(uint32_t stride) {
  for (uint32_t bits = 0; bits < 1 << 23; bits += stride) {
    uint32_t words[PHILOX_WORDS] = {bits, bits, ~bits, bits};
    float expected[PHILOX_WORDS], angle = (float)(TURN * ldexp(bits, -23));
    for (int i = 0; i < PHILOX_WORDS; i += 2) {
      float unit = fmaxf(ldexpf((float)(words[i] & 0x7FFFFF), -23), (float)LEAST_UNIT);
      float radius = sqrtf(-2 * (float)log(unit));
      expected[i] = (float)sin(angle) * radius;
      expected[i + 1] = (float)cos(angle) * radius;
    }
    box_muller_f32(words, 1);
    CHECK_THAT(!memcmp(words, expected, sizeof words), "bits %x", bits);
  }
}

int main(void) {
  static double x[COUNT], y[COUNT];
  draw(x, y);
  test_bounds(x, y);
  test_a_power_ignores_its_neighbours(x, y);
  test_erf_undoes_its_inverse(x);
  test_normal_numbers_keep_their_bits(getenv("ULP_STRIDE") ? atol(getenv("ULP_STRIDE")) : 257);
}
