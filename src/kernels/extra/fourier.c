#include "kernels/extra/fourier.h"

#include <math.h>

#include "kernels/vector.h"

// A pass costs as much as its radix, so a length with a larger prime factor is better off padded.
enum { LARGEST_RADIX = 13 };

static const double QUARTER_TURN = 1.5707963267948966;

// exp(-2πi · part / whole), exact at the quarter turns.
static Complex root_of_unity(uint64_t part, uint64_t whole) {
  double angle = QUARTER_TURN * (double)(4 * part % whole) / (double)whole;
  Complex root = {cos(angle), -sin(angle)};
  for (uint64_t quarters = 4 * part / whole % 4; quarters; quarters--)
    root = (Complex){root.imag, -root.real};
  return root;
}

// 0 if the length has no small factor.
static size_t radix_for(size_t length) {
  if (length % 4 == 0) return 4;
  COMPACT_FOR (size_t radix = 2; radix <= LARGEST_RADIX; radix++) {
    if (length % radix == 0) return radix;
  }
  return 0;
}

__attribute__((noinline)) static uint64_t padded_length(size_t length) {
  size_t rest = length;
  while (rest > 1 && radix_for(rest)) rest /= radix_for(rest);
  if (rest <= 1) return length;
  uint64_t padded = 1;
  while (padded < 2 * (uint64_t)length - 1) padded *= 2;
  return padded;
}

ALWAYS_INLINE f64x2 load(const Complex *z) {
  f64x2 v;
  memcpy(&v, z, sizeof v);
  return v;
}

ALWAYS_INLINE void store(Complex *z, f64x2 v) { memcpy(z, &v, sizeof v); }

// The product with i.
ALWAYS_INLINE f64x2 turned(f64x2 z) { return __builtin_shufflevector(-z, z, 1, 2); }

// Root 0 is 1 + 0i, whose product with an infinity would hold a NaN.
ALWAYS_INLINE f64x2 times_root(f64x2 z, const Complex *roots, size_t index) {
  return index ? z * roots[index].real + turned(z) * roots[index].imag : z;
}

// One pass of Stockham's algorithm, which needs no reordering afterwards. `from` holds `stride` interleaved
// signals, and each becomes `radix` shorter ones.
static void split(const Fourier *plan, Complex *to, const Complex *from, size_t stride, size_t radix) {
  const Complex *roots = plan->roots;
  size_t part = plan->padded / radix;
  COMPACT_FOR (size_t start = 0; start < part; start += stride, to += (radix - 1) * stride) {
    COMPACT_FOR (const Complex *end = from + stride; from < end; from++, to++) {
      if (radix == 4) {
        f64x2 a = load(from), b = load(from + part), c = load(from + 2 * part), d = load(from + 3 * part);
        store(to, (a + c) + (b + d));
        store(to + stride, times_root((a - c) - turned(b - d), roots, start));
        store(to + 2 * stride, times_root((a + c) - (b + d), roots, 2 * start));
        store(to + 3 * stride, times_root((a - c) + turned(b - d), roots, 3 * start));
        continue;
      }
      COMPACT_FOR (size_t bin = 0; bin < radix; bin++) {
        f64x2 sum = load(from);
        COMPACT_FOR (size_t k = 1, power = bin; k < radix; k++) {
          sum += times_root(load(from + k * part), roots, power * part);
          power += power + bin < radix ? bin : bin - radix;
        }
        store(to + bin * stride, times_root(sum, roots, bin * start));
      }
    }
  }
}

// `x` has room for twice the padded length. Gives the half that the result is in.
__attribute__((noinline)) static Complex *transform_padded(const Fourier *plan, Complex *x) {
  Complex *from = x, *to = x + plan->padded;
  for (size_t stride = 1, radix; stride < plan->padded; stride *= radix) {
    radix = radix_for(plan->padded / stride);
    split(plan, to, from, stride, radix);
    Complex *spare = from;
    from = to;
    to = spare;
  }
  return from;
}

uint64_t fourier_room(size_t length) {
  uint64_t padded = padded_length(length);
  return 3 * padded + (padded == length ? 0 : length + 2 * padded);
}

Fourier fourier_plan(size_t length, Complex *room) {
  size_t padded = (size_t)padded_length(length);
  Fourier plan = {length, padded, room, room + padded};
  for (size_t k = 0; k < padded; k++) plan.roots[k] = root_of_unity(k, padded);
  if (padded == length) return plan;
  plan.chirp = plan.line + 2 * padded;
  plan.filter = plan.chirp + length;
  for (size_t k = 0; k < padded; k++) plan.filter[k] = (Complex){0};
  for (size_t k = 0; k < length; k++) {
    uint64_t whole = 2 * (uint64_t)length;
    Complex chirp = plan.chirp[k] = root_of_unity((uint64_t)k * k % whole, whole);
    plan.filter[k] = plan.filter[k ? padded - k : 0] =
        (Complex){chirp.real / (double)padded, -chirp.imag / (double)padded};
  }
  plan.filter = transform_padded(&plan, plan.filter);
  return plan;
}

static Complex *transform_by_chirp(const Fourier *plan, Complex *x) {
  COMPACT_FOR (size_t k = 0; k < plan->padded; k++)
    x[k] = k < plan->length ? complex_times(x[k], plan->chirp[k]) : (Complex){0};
  Complex *y = transform_padded(plan, x);
  COMPACT_FOR (size_t k = 0; k < plan->padded; k++)
    x[k] = complex_mirrored(complex_times(y[k], plan->filter[k]));
  y = transform_padded(plan, x);
  COMPACT_FOR (size_t k = 0; k < plan->length; k++)
    y[k] = complex_times(complex_mirrored(y[k]), plan->chirp[k]);
  return y;
}

// The inverse is the transform between two conjugations. Adding 0 turns a -0 into 0.
void fourier_transform(const Fourier *plan, Complex *x, size_t stride, bool inverse) {
  size_t length = plan->length;
  f64x2 signs = {1, inverse ? -1 : 1}, divisors = signs * (inverse ? (double)length : 1);
  COMPACT_FOR (size_t k = 0; k < length; k++) store(plan->line + k, load(x + k * stride) * signs);
  const Complex *line = (plan->chirp ? transform_by_chirp : transform_padded)(plan, plan->line);
  COMPACT_FOR (size_t k = 0; k < length; k++) store(x + k * stride, load(line + k) / divisors + 0);
}
