// Small matrices take two-sided Jacobi rotations, as in TensorFlow, and so get its signs. Larger ones take
// the faster way of Golub and Kahan: a bidiagonal matrix, and then implicit QR steps.
#include <float.h>
#include <math.h>

#include "kernels/extra/orthogonal.h"

enum { MOST_SWEEPS = 100, MOST_STEPS_PER_VALUE = 60 };

// Clears the elements (p, q) and (q, p).
SMALL static void jacobi_step(Matrix a, size_t p, size_t q, Matrix left, Matrix right) {
  double *first = matrix_row(a, p), *second = matrix_row(a, q);
  Rotation to_symmetric = rotation_onto_axis(first[p] + second[q], second[p] - first[q]);
  rotate_rows(a, p, q, to_symmetric);
  rotate_rows(left, p, q, to_symmetric);
  if (fabs(first[q]) < DBL_MIN) return;
  double ratio = (first[p] - second[q]) / (2 * fabs(first[q]));
  double tangent = 1 / (ratio + sqrt(ratio * ratio + 1) * (ratio > 0 ? 1 : -1));
  Rotation by = rotation_onto_axis(1, first[q] > 0 ? tangent : -tangent);
  rotate_rows(a, p, q, by);
  for (size_t i = 0; i < a.rows; i++) rotate_rows((Matrix){matrix_row(a, i), a.columns, 1}, p, q, by);
  rotate_rows(left, p, q, by);
  rotate_rows(right, p, q, by);
}

SMALL static bool by_jacobi(Matrix a, double *values, Matrix left, Matrix right) {
  for (int sweep = 0; sweep < MOST_SWEEPS; sweep++) {
    double negligible = DBL_MIN;
    for (size_t k = 0; k < a.rows; k++) {
      values[k] = matrix_row(a, k)[k];
      negligible = fmax(negligible, 2 * DBL_EPSILON * fabs(values[k]));
    }
    bool is_diagonal = true;
    for (size_t p = 1; p < a.rows; p++) {
      for (size_t q = 0; q < p; q++) {
        if (fabs(matrix_row(a, p)[q]) <= negligible && fabs(matrix_row(a, q)[p]) <= negligible) continue;
        is_diagonal = false;
        jacobi_step(a, p, q, left, right);
      }
    }
    if (is_diagonal) return true;
  }
  return false;
}

// Reflects the columns past `corner`, a row at a time. `sums` is as long as a row.
static void reflect_columns(Matrix a, size_t corner, Reflection by, double *sums) {
  for (size_t j = corner + 1; j < a.columns; j++) sums[j] = 0;
  for (size_t i = corner; i < a.rows; i++) {
    double v = i == corner ? 1 : by.tail[i - corner - 1];
    for (size_t j = corner + 1; j < a.columns; j++) sums[j] += v * matrix_row(a, i)[j];
  }
  for (size_t i = corner; i < a.rows; i++) {
    double v = by.tau * (i == corner ? 1 : by.tail[i - corner - 1]);
    for (size_t j = corner + 1; j < a.columns; j++) matrix_row(a, i)[j] -= v * sums[j];
  }
}

// `d` is the diagonal, and `e` lies above it.
typedef struct {
  double *d, *e;
  Matrix left, right;
} Bidiagonal;

SMALL static void bidiagonalise(Matrix a, Bidiagonal b, Reflection *reflections, double *sums,
                                Matrix columns) {
  size_t n = a.rows;
  for (size_t k = 0; k < n; k++) {
    for (size_t i = k; i < n; i++) matrix_row(columns, k)[i] = matrix_row(a, i)[k];
    reflections[k] = reflection_clearing(columns, k, k);
    b.d[k] = matrix_row(columns, k)[k];
    if (k + 1 == n) break;
    reflect_columns(a, k, reflections[k], sums);
    reflections[n + k] = reflection_clearing(a, k, k + 1);
    b.e[k] = matrix_row(a, k)[k + 1];
    reflect_rows(a, k + 1, reflections[n + k]);
  }
  apply_reflections(b.left, reflections, n);
  apply_reflections(b.right, reflections + n, n - 1);
}

SMALL static void turn(double *x, double *y, Rotation by) {
  double kept = *x;
  *x = by.c * kept + by.s * *y;
  *y = by.c * *y - by.s * kept;
}

// A zero on the diagonal lets the rest of its row be chased out, which splits the matrix.
SMALL static void clear_row(Bidiagonal b, size_t row, size_t end) {
  double stray = b.e[row];
  b.e[row] = 0;
  for (size_t k = row + 1; k <= end; k++) {
    Rotation by = rotation_onto_axis(b.d[k], stray);
    turn(&b.d[k], &stray, by);
    stray = 0;
    if (k < end) turn(&b.e[k], &stray, by);
    rotate_rows(b.left, k, row, by);
  }
}

SMALL static void qr_step(Bidiagonal b, size_t start, size_t end) {
  double *d = b.d, *e = b.e;
  double above = end - 1 > start ? e[end - 2] : 0, corner = d[end] * d[end] + e[end - 1] * e[end - 1];
  double half = (d[end - 1] * d[end - 1] + above * above - corner) / 2, beside = d[end - 1] * e[end - 1];
  double shift =
      corner - beside * beside / (half + sqrt(half * half + beside * beside) * (half < 0 ? -1 : 1));
  double first = d[start] * d[start] - shift, bulge = d[start] * e[start];
  for (size_t k = start; k < end; k++) {
    double *lead = k > start ? &e[k - 1] : &first;
    Rotation by = rotation_onto_axis(*lead, bulge);
    turn(lead, &bulge, by);
    turn(&d[k], &e[k], by);
    bulge = 0;
    turn(&bulge, &d[k + 1], by);
    rotate_rows(b.right, k, k + 1, by);

    by = rotation_onto_axis(d[k], bulge);
    turn(&d[k], &bulge, by);
    turn(&e[k], &d[k + 1], by);
    bulge = 0;
    if (k + 1 < end) turn(&bulge, &e[k + 1], by);
    rotate_rows(b.left, k, k + 1, by);
  }
}

SMALL static bool diagonalise(Bidiagonal b, size_t n) {
  double negligible = 0;
  for (size_t k = 0; k + 1 < n; k++)
    negligible = fmax(negligible, DBL_EPSILON * (fabs(b.d[k]) + fabs(b.e[k])));
  for (size_t end = n - 1, steps = 0; steps < MOST_STEPS_PER_VALUE * n; steps++) {
    while (end && fabs(b.e[end - 1]) <= negligible) end--;
    if (!end) return true;
    size_t start = end;
    while (start && fabs(b.e[start - 1]) > negligible && fabs(b.d[start - 1]) > negligible) start--;
    if (start && fabs(b.e[start - 1]) > negligible) {
      clear_row(b, start - 1, end);
    } else {
      qr_step(b, start, end);
    }
  }
  return false;
}

SMALL bool singular_values(Matrix a, double *values, Matrix left, Matrix right, Reflection *reflections,
                           double *work, double *spare) {
  size_t n = a.rows;
  Bidiagonal bidiagonal = {values, work, left, right};
  if (n >= JACOBI_UNDER) bidiagonalise(a, bidiagonal, reflections, work + n, (Matrix){spare, n, n});
  if (!(n >= JACOBI_UNDER ? diagonalise(bidiagonal, n) : by_jacobi(a, values, left, right))) return false;
  for (size_t k = 0; k < n; k++) {
    for (size_t j = 0; values[k] < 0 && j < left.columns; j++) matrix_row(left, k)[j] *= -1;
    values[k] = fabs(values[k]);
  }
  sort_with_rows(values, n, true, left, right);
  return true;
}
