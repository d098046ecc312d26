#include "kernels/extra/special.h"

#include <float.h>
#include <math.h>

#include "kernels/extra/wide_math.h"

enum { MOST_TERMS = 100000 };

static const double ROOT_PI = 1.772453850905516, ROOT_TWO = 1.4142135623730951;

// The x for which erf(x) = y and erfc(x) = rest, for y from 0 to 1. Up to about 0.9987, x / y is a polynomial
// in log(1 - y^2). Beyond, Newton's method works on the logarithm of erfc, which is nearly a parabola.
static double solve_erf(double y, double rest) {
  static const double terms[] = {
      1.6235420064648298,      0.24163040416615836,     -0.0057381352210020805,  -0.000836181776911097,
      0.00019506132439626908,  -1.2716422630835254e-05, -1.7480020661806534e-06, 4.499854118294833e-07,
      -2.3688753590213463e-08, -5.467166901483432e-09,  1.1108116776707655e-09,  -3.1431802520860104e-11,
      -1.733317014027344e-11,  2.700981896250284e-12,   7.156444903263095e-15,   -5.3347597093755625e-14,
      6.209741008718493e-15,   3.2969039465216694e-16,  -1.5180882914110522e-16, 8.275158154064508e-18,
      1.5371942464300652e-18,  -1.7671402296365986e-19};
  if (!(rest > 0)) return rest == 0 ? INFINITY : NAN;
  f64x2 depth = -f64x2_log(f64x2_splat(rest * (1 + y)));
  if (depth[0] < 6) return y * POLYNOMIAL(depth - 3, terms)[0];
  double x = sqrt(-log(fmax(rest, DBL_MIN))) - 0.2;
  COMPACT_FOR (int step = 0; step < 6; step++) {
    x += log(erfc(x) / fmax(rest, DBL_MIN)) * erfc(x) / (2 / ROOT_PI * exp(-x * x));
  }
  return x;
}

double inverse_erf(double y) { return copysign(solve_erf(fabs(y), 1 - fabs(y)), y); }

double normal_quantile(double p) {
  return copysign(
      ROOT_TWO * solve_erf(fabs(2 * p - 1), 2 * f64x2_pmin(f64x2_splat(p), f64x2_splat(1 - p))[0]), p - 0.5);
}

// The power series, or far out the asymptotic one.
double scaled_bessel(int order, double x) {
  double size = fabs(x), sum = 0;
  int is_near = size < 25;
  double term = is_near ? exp(-size) * (order ? size / 2 : 1) : 1 / (ROOT_PI * sqrt(2 * size));
  for (int k = 1; k < (is_near ? 60 : 30) && sum + term != sum; k++) {
    sum += term;
    term *= is_near ? size * size / (4.0 * k * (k + order))
                    : ((2 * k - 1) * (2 * k - 1) - 4 * order) / (8 * k * size);
  }
  return order ? copysign(sum, x) : sum;
}

// A continued fraction, evaluated forwards by Lentz's method.
typedef struct {
  double value, upper, lower;
} Fraction;

static double off_zero(double x) { return fabs(x) < 1e-300 ? 1e-300 : x; }

// 1 / denominator, to be continued.
static Fraction fraction_start(double denominator) {
  return (Fraction){1 / off_zero(denominator), 1e300, 1 / off_zero(denominator)};
}

// Gives how much the value changed.
static double fraction_extend(Fraction *f, double numerator, double denominator) {
  f->lower = 1 / off_zero(denominator + numerator * f->lower);
  f->upper = off_zero(denominator + numerator / f->upper);
  f->value *= f->upper * f->lower;
  return fabs(f->upper * f->lower - 1);
}

// The lower function if x < a + 1, and else the upper.
static double nearer_gamma(double a, double x) {
  if (!(a > 0 && x >= 0)) return NAN;
  if (isinf(x) || isinf(a)) return 0;
  double front = exp(a * log(x) - x - lgamma(a));
  if (x < a + 1) {
    double term = 1 / a, sum = term;
    for (int k = 1; k < MOST_TERMS && term > sum * DBL_EPSILON; k++) sum += term *= x / (a + k);
    return front * sum;
  }
  Fraction f = fraction_start(x + 1 - a);
  for (int k = 1; k < MOST_TERMS && fraction_extend(&f, k * (a - k), x + 2 * k + 1 - a) > DBL_EPSILON;) k++;
  return front * f.value;
}

double lower_gamma(double a, double x) { return x < a + 1 ? nearer_gamma(a, x) : 1 - nearer_gamma(a, x); }
double upper_gamma(double a, double x) { return x < a + 1 ? 1 - nearer_gamma(a, x) : nearer_gamma(a, x); }

static double beta_fraction(double a, double b, double x) {
  Fraction f = fraction_start(1);
  fraction_extend(&f, -(a + b) * x / (a + 1), 1);
  for (int k = 1; k < MOST_TERMS; k++) {
    double even = a + 2 * k;
    fraction_extend(&f, k * (b - k) * x / ((even - 1) * even), 1);
    if (!(fraction_extend(&f, -(a + k) * (a + b + k) * x / (even * (even + 1)), 1) > DBL_EPSILON)) break;
  }
  return exp(lgamma(a + b) - lgamma(a) - lgamma(b) + a * log(x) + b * log1p(-x)) * f.value / a;
}

double incomplete_beta(double a, double b, double x) {
  if (!(a > 0 && b > 0 && x >= 0 && x <= 1)) return NAN;
  return x < (a + 1) / (a + b + 2) ? beta_fraction(a, b, x) : 1 - beta_fraction(b, a, 1 - x);
}
