#include "kernels/extra/fourier.h"

#include <math.h>

static const double QUARTER_TURN = 1.5707963267948966;

// exp(-2πi · part / whole), exact at the quarter turns.
static Complex root_of_unity(uint64_t part, uint64_t whole) {
  double angle = QUARTER_TURN * (double)(4 * part % whole) / (double)whole;
  Complex root = {cos(angle), -sin(angle)};
  for (uint64_t quarters = 4 * part / whole % 4; quarters; quarters--)
    root = (Complex){root.imag, -root.real};
  return root;
}

static uint64_t padded_length(size_t length) {
  uint64_t padded = 1, least = length & (length - 1) ? 2 * (uint64_t)length - 1 : length;
  while (padded < least) padded *= 2;
  return padded;
}

static void transform_padded(const Fourier *plan, Complex *x) {
  size_t n = plan->padded;
  for (size_t i = 1, reversed = 0; i < n; i++) {
    size_t bit = n / 2;
    for (; reversed & bit; bit /= 2) reversed ^= bit;
    reversed |= bit;
    if (i >= reversed) continue;
    Complex kept = x[i];
    x[i] = x[reversed];
    x[reversed] = kept;
  }
  for (size_t half = 1; half < n; half *= 2) {
    size_t step = n / (2 * half);
    for (Complex *low = x; low < x + n; low += 2 * half) {
      for (size_t k = 0; k < half; k++) {
        Complex a = low[k], b = k ? complex_times(low[k + half], plan->roots[k * step]) : low[half];
        low[k] = (Complex){a.real + b.real, a.imag + b.imag};
        low[k + half] = (Complex){a.real - b.real, a.imag - b.imag};
      }
    }
  }
}

uint64_t fourier_room(size_t length) {
  uint64_t padded = padded_length(length);
  return padded / 2 + padded + (padded == length ? 0 : length + padded);
}

Fourier fourier_plan(size_t length, Complex *room) {
  size_t padded = (size_t)padded_length(length);
  Fourier plan = {length, padded, room, room + padded / 2};
  for (size_t k = 0; k < padded / 2; k++) plan.roots[k] = root_of_unity(k, padded);
  if (padded == length) return plan;
  plan.chirp = plan.line + padded;
  plan.filter = plan.chirp + length;
  for (size_t k = 0; k < padded; k++) plan.filter[k] = (Complex){0};
  for (size_t k = 0; k < length; k++) {
    uint64_t whole = 2 * (uint64_t)length;
    Complex chirp = plan.chirp[k] = root_of_unity((uint64_t)k * k % whole, whole);
    plan.filter[k] = plan.filter[k ? padded - k : 0] =
        (Complex){chirp.real / (double)padded, -chirp.imag / (double)padded};
  }
  transform_padded(&plan, plan.filter);
  return plan;
}

static void transform_by_chirp(const Fourier *plan, Complex *x) {
  for (size_t k = 0; k < plan->padded; k++)
    x[k] = k < plan->length ? complex_times(x[k], plan->chirp[k]) : (Complex){0};
  transform_padded(plan, x);
  for (size_t k = 0; k < plan->padded; k++) x[k] = complex_mirrored(complex_times(x[k], plan->filter[k]));
  transform_padded(plan, x);
  for (size_t k = 0; k < plan->length; k++) x[k] = complex_times(complex_mirrored(x[k]), plan->chirp[k]);
}

// The inverse is the transform between two conjugations.
void fourier_transform(const Fourier *plan, Complex *x, size_t stride, bool inverse) {
  Complex *line = plan->line;
  for (size_t k = 0; k < plan->length; k++)
    line[k] = inverse ? complex_mirrored(x[k * stride]) : x[k * stride];
  (plan->chirp ? transform_by_chirp : transform_padded)(plan, line);
  double length = (double)plan->length;
  for (size_t k = 0; k < plan->length; k++) {
    x[k * stride] =
        inverse ? complex_mirrored((Complex){line[k].real / length, line[k].imag / length}) : line[k];
  }
}
