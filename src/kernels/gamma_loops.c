// The logarithm of the gamma function, and its derivatives of every order.
#include <math.h>

#include "kernels/loop_makers.h"

static double sign_of_power(double n) { return n / 2 == floor(n / 2) ? 1 : -1; }

__attribute__((weak)) double quick_pow(double x, double y) { return pow(x, y); }

// The sum of (q + k)^-s over k from 0, for q above 0: some terms, then the Euler-Maclaurin formula for the
// rest. For s = 1 the sum diverges, and what is left of it is -digamma(q).
static double power_sum(double s, double q) {
  static const double bernoulli_by_factorial[] = {1.0 / 12,       -1.0 / 720,     1.0 / 30240,
                                                  -1.0 / 1209600, 1.0 / 47900160, -691.0 / 1307674368000};
  double sum = 0;
  COMPACT_FOR (int k = 0; k < 16; k++) sum += s == 1 ? 1 / (q + k) : quick_pow(q + k, -s);
  q += 16;
  double term = quick_pow(q, -s);
  sum += term / 2 + (s == 1 ? -log(q) : quick_pow(q, 1 - s) / (s - 1));
  term *= s / q;
  COMPACT_FOR (int k = 0; k < 6; k++) {
    sum += term * bernoulli_by_factorial[k];
    term *= (s + 2 * k + 1) * (s + 2 * k + 2) / (q * q);
  }
  return sum;
}

static double polygamma(double order, double x) {
  if (order < 0 || order != floor(order)) return NAN;
  if (x <= 0 && x == floor(x)) return sign_of_power(order) < 0 ? INFINITY : NAN;
  double s = order + 1;
  double sum = power_sum(s, x > 0 ? x : x - floor(x));
  // The terms below 0 mirror those from ceil(x) - x up to -x.
  if (x < 0) sum += sign_of_power(s) * (power_sum(s, ceil(x) - x) - power_sum(s, 1 - x));
  return sign_of_power(s) * (order > 1 ? exp(lgamma(s)) : 1) * sum;
}

static double digamma(double x) { return polygamma(0, x); }

MAPPED_LOOPS(lgamma, lgamma);
MAPPED_LOOPS(digamma, digamma);
REPLACEABLE_PAIR_LOOPS(polygamma, polygamma(x, y))
const Loops polygamma_loops = {polygamma_float32, polygamma_float64};
