#include "kernels/decompose.h"

#include <math.h>

#include "kernels/vector.h"

static __attribute__((noinline)) void subtract_multiple(double *row, const double *other, double factor,
                                                        size_t count) {
  VECTORISED_FOR (size_t i = 0; i < count; i++) row[i] -= factor * other[i];
}

static __attribute__((noinline)) void swap_rows(double *matrix, size_t columns, size_t i, size_t j) {
  COMPACT_FOR (size_t c = 0; c < columns; c++) {
    double kept = matrix[i * columns + c];
    matrix[i * columns + c] = matrix[j * columns + c];
    matrix[j * columns + c] = kept;
  }
}

int eliminate(double *a, size_t n, double *b, size_t columns) {
  int sign = 1;
  for (size_t k = 0; k < n; k++) {
    size_t pivot = k;
    COMPACT_FOR (size_t i = k + 1; i < n; i++) {
      if (fabs(a[i * n + k]) > fabs(a[pivot * n + k])) pivot = i;
    }
    if (pivot != k) {
      swap_rows(a, n, k, pivot);
      swap_rows(b, columns, k, pivot);
      sign = -sign;
    }
    double divisor = a[k * n + k] == 0 ? 1 : a[k * n + k];
    COMPACT_FOR (size_t i = k + 1; i < n; i++) {
      double factor = a[i * n + k] / divisor;
      subtract_multiple(a + i * n + k + 1, a + k * n + k + 1, factor, n - k - 1);
      subtract_multiple(b + i * columns, b + k * columns, factor, columns);
    }
  }
  return sign;
}

void solve_triangular(const double *a, size_t n, bool lower, double *b, size_t columns) {
  for (size_t step = 0; step < n; step++) {
    size_t i = lower ? step : n - 1 - step, first_solved = lower ? 0 : i + 1;
    double *row = b + i * columns;
    COMPACT_FOR (size_t j = first_solved; j < first_solved + step; j++) {
      subtract_multiple(row, b + j * columns, a[i * n + j], columns);
    }
    COMPACT_FOR (size_t c = 0; c < columns; c++) row[c] /= a[i * n + i];
  }
}

void cholesky(double *a, size_t n) {
  bool is_definite = true;
  // Step k copies its column into the unused upper triangle, so that the updates run along rows.
  for (size_t k = 0; k < n && is_definite; k++) {
    double *column = a + k * n;
    is_definite = !(column[k] <= 0);
    column[k] = sqrt(column[k]);
    COMPACT_FOR (size_t i = k + 1; i < n; i++) {
      column[i] = a[i * n + k] /= column[k];
      subtract_multiple(a + i * n + k + 1, column + k + 1, column[i], i - k);
    }
  }
  for (size_t i = 0; i < n; i++) {
    COMPACT_FOR (size_t j = 0; j < n; j++) a[i * n + j] = j > i ? 0 : is_definite ? a[i * n + j] : NAN;
  }
}
