#include "kernels/extra/orthogonal.h"

#include <float.h>
#include <math.h>

SMALL void matrix_set_identity(Matrix a) {
  for (size_t i = 0; i < a.rows; i++) {
    for (size_t j = 0; j < a.columns; j++) matrix_row(a, i)[j] = i == j;
  }
}

SMALL void matrix_transpose(Matrix to, Matrix from) {
  for (size_t i = 0; i < to.rows; i++) {
    for (size_t j = 0; j < to.columns; j++) matrix_row(to, i)[j] = matrix_row(from, j)[i];
  }
}

SMALL void matrix_swap_rows(Matrix a, size_t i, size_t j) {
  double *x = matrix_row(a, i), *y = matrix_row(a, j);
  for (size_t k = 0; k < a.columns; k++) {
    double kept = x[k];
    x[k] = y[k];
    y[k] = kept;
  }
}

SMALL double matrix_normalise(Matrix a) {
  double largest = 0;
  for (size_t i = 0; i < a.rows * a.columns; i++) {
    if (!isfinite(a.at[i])) return NAN;
    if (fabs(a.at[i]) > largest) largest = fabs(a.at[i]);
  }
  if (largest == 0) return 1;
  for (size_t i = 0; i < a.rows * a.columns; i++) a.at[i] /= largest;
  return largest;
}

SMALL Rotation rotation_onto_axis(double x, double y) {
  double size = fabs(x) + fabs(y);
  if (size == 0) return (Rotation){1, 0};
  x /= size;
  y /= size;
  double length = sqrt(x * x + y * y);
  return (Rotation){x / length, y / length};
}

void rotate_rows(Matrix a, size_t i, size_t j, Rotation by) {
  double *restrict x = matrix_row(a, i), *restrict y = matrix_row(a, j);
  for (size_t k = 0; k < a.columns; k++) {
    double kept = x[k];
    x[k] = by.c * kept + by.s * y[k];
    y[k] = by.c * y[k] - by.s * kept;
  }
}

static double dot(const double *x, const double *y, size_t count) {
  double sum = 0;
  for (size_t i = 0; i < count; i++) sum += x[i] * y[i];
  return sum;
}

SMALL Reflection reflection_clearing(Matrix a, size_t row, size_t first) {
  double *head = matrix_row(a, row) + first, *tail = head + 1;
  size_t count = a.columns - first - 1;
  double squares = dot(tail, tail, count);
  if (squares <= DBL_MIN) return (Reflection){tail, first, 0};
  double image = sqrt(*head * *head + squares) * (*head >= 0 ? -1 : 1);
  for (size_t i = 0; i < count; i++) tail[i] /= *head - image;
  Reflection reflection = {tail, first, (image - *head) / image};
  *head = image;
  return reflection;
}

void reflect_rows(Matrix a, size_t row, Reflection by) {
  for (; row < a.rows && by.first < a.columns && by.tau != 0; row++) {
    double *x = matrix_row(a, row) + by.first;
    size_t count = a.columns - by.first - 1;
    double amount = by.tau * (*x + dot(x + 1, by.tail, count));
    *x -= amount;
    for (size_t i = 0; i < count; i++) x[i + 1] -= amount * by.tail[i];
  }
}

SMALL void apply_reflections(Matrix vectors, const Reflection *reflections, size_t count) {
  while (count--) reflect_rows(vectors, 0, reflections[count]);
}

SMALL static size_t longest_row(Matrix a, size_t corner) {
  size_t longest = corner;
  double most = 0;
  for (size_t i = corner; i < a.rows; i++) {
    const double *x = matrix_row(a, i) + corner;
    double squares = dot(x, x, a.columns - corner);
    if (squares <= most) continue;
    most = squares;
    longest = i;
  }
  return longest;
}

SMALL void factor_qr(Matrix transposed, Reflection *reflections, const Matrix *pivots) {
  for (size_t k = 0; k < transposed.rows && k < transposed.columns; k++) {
    if (pivots) {
      size_t longest = longest_row(transposed, k);
      matrix_swap_rows(transposed, k, longest);
      matrix_swap_rows(*pivots, k, longest);
    }
    reflections[k] = reflection_clearing(transposed, k, k);
    reflect_rows(transposed, k + 1, reflections[k]);
  }
}

SMALL void sort_with_rows(double *values, size_t count, bool descending, Matrix first, Matrix second) {
  for (size_t i = 0; i < count; i++) {
    size_t best = i;
    for (size_t j = i + 1; j < count; j++) {
      if (descending ? values[j] > values[best] : values[j] < values[best]) best = j;
    }
    matrix_swap_rows((Matrix){values, count, 1}, i, best);
    matrix_swap_rows(first, i, best);
    matrix_swap_rows(second, i, best);
  }
}
