// Householder's reduction to a tridiagonal matrix, and then implicit QR steps with Wilkinson's shift.
#include <math.h>

#include "kernels/extra/orthogonal.h"

enum { MOST_STEPS_PER_VALUE = 30 };

// Applies the reflection from both sides to the square that it spans.
static void reflect_both_sides(Matrix a, Reflection by, double *work) {
  size_t count = a.rows - by.first;
  double *v = work, *w = work + count, overlap = 0;
  for (size_t i = 0; i < count; i++) v[i] = i ? by.tail[i - 1] : 1;
  for (size_t i = 0; i < count; i++) {
    const double *row = matrix_row(a, by.first + i) + by.first;
    double sum = 0;
    for (size_t j = 0; j < count; j++) sum += row[j] * v[j];
    w[i] = by.tau * sum;
    overlap += w[i] * v[i];
  }
  for (size_t i = 0; i < count; i++) w[i] -= by.tau * overlap / 2 * v[i];
  for (size_t i = 0; i < count; i++) {
    double *row = matrix_row(a, by.first + i) + by.first;
    for (size_t j = 0; j < count; j++) row[j] -= v[i] * w[j] + w[i] * v[j];
  }
}

// `d` is the diagonal and `e` lies beside it.
SMALL static void qr_step(double *d, double *e, size_t start, size_t end, Matrix vectors) {
  double half = (d[end - 1] - d[end]) / 2, last = e[end - 1];
  double shift = d[end] - last * last / (half + sqrt(half * half + last * last) * (half < 0 ? -1 : 1));
  double x = d[start] - shift, bulge = e[start];
  for (size_t k = start; k < end && bulge != 0; k++) {
    Rotation by = rotation_onto_axis(x, bulge);
    double c = by.c, s = by.s, upper = c * e[k] - s * d[k], lower = c * d[k + 1] - s * e[k];
    d[k] = c * (c * d[k] + s * e[k]) + s * (c * e[k] + s * d[k + 1]);
    d[k + 1] = c * lower - s * upper;
    x = e[k] = c * upper + s * lower;
    if (k > start) e[k - 1] = c * e[k - 1] + s * bulge;
    if (k + 1 < end) {
      bulge = s * e[k + 1];
      e[k + 1] *= c;
    }
    rotate_rows(vectors, k, k + 1, by);
  }
}

SMALL bool symmetric_eigen(Matrix a, double epsilon, double *values, Matrix vectors, Reflection *reflections,
                           double *work) {
  size_t n = a.rows;
  for (size_t k = 0; k + 1 < n; k++) {
    reflections[k] = reflection_clearing(a, k, k + 1);
    reflect_both_sides(a, reflections[k], work);
  }
  matrix_set_identity(vectors);
  apply_reflections(vectors, reflections, n - 1);
  double *beside = work;
  for (size_t k = 0; k < n; k++) {
    values[k] = matrix_row(a, k)[k];
    beside[k] = k + 1 < n ? matrix_row(a, k)[k + 1] : 0;
  }
  for (size_t end = n - 1, steps = 0;; steps++) {
    for (size_t k = 0; k < end; k++) {
      double scaled = beside[k] / epsilon;
      if (scaled * scaled <= fabs(values[k]) + fabs(values[k + 1])) beside[k] = 0;
    }
    while (end && beside[end - 1] == 0) end--;
    if (!end) break;
    if (steps > MOST_STEPS_PER_VALUE * n) return false;
    size_t start = end - 1;
    while (start && beside[start - 1] != 0) start--;
    qr_step(values, beside, start, end, vectors);
  }
  sort_with_rows(values, n, false, vectors, (Matrix){values});
  return true;
}
