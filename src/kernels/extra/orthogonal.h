// Orthogonal factorisations of row-major float64 matrices. An orthogonal factor is kept transposed, so that
// its vectors are rows. The steps are ordered as in TensorFlow's kernels, which settles the vectors' signs.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// For a function outside the cubic loops, which is compiled for size.
#define SMALL __attribute__((minsize, noinline))

typedef struct {
  double *at;
  size_t rows, columns;
} Matrix;

static inline double *matrix_row(Matrix a, size_t row) { return a.at + row * a.columns; }
void matrix_set_identity(Matrix a);
void matrix_transpose(Matrix to, Matrix from);
void matrix_swap_rows(Matrix a, size_t i, size_t j);
// Divides by the largest magnitude, so that squares stay in range, and gives it: 1 for zeros, NaN if any
// element is not finite.
double matrix_normalise(Matrix a);

typedef struct {
  double c, s;
} Rotation;

// The rotation that takes (x, y) to (length, 0).
Rotation rotation_onto_axis(double x, double y);
// Row i becomes c·i + s·j, and row j becomes c·j - s·i.
void rotate_rows(Matrix a, size_t i, size_t j, Rotation by);

// Householder's reflection I - τvvᵀ of the elements from `first` on, where v is 1 and then `tail`.
typedef struct {
  const double *tail;
  size_t first;
  double tau;
} Reflection;

// The reflection that clears a row past `first`. The cleared places keep its tail.
Reflection reflection_clearing(Matrix a, size_t row, size_t first);
// Reflects each row from `row` on.
void reflect_rows(Matrix a, size_t row, Reflection by);
// Multiplies the rows of `vectors` by the product of the reflections, last first.
void apply_reflections(Matrix vectors, const Reflection *reflections, size_t count);

// Given Aᵀ, leaves Rᵀ in its lower triangle, and as many reflections as the shorter side, whose product is Q.
// With `pivots`, the longest remaining column comes next, and that matrix's rows are swapped alike.
void factor_qr(Matrix transposed, Reflection *reflections, const Matrix *pivots);

// Of a full symmetric matrix, which is overwritten. The values ascend. `vectors` may have no columns, and
// `work` is as long as two rows. False if it does not converge.
bool symmetric_eigen(Matrix a, double epsilon, double *values, Matrix vectors, Reflection *reflections,
                     double *work);

enum { JACOBI_UNDER = 16 };

// Of a square matrix, which is overwritten. The values descend. `left` and `right` have no columns, or start
// as identities; under JACOBI_UNDER rows they may start as any rotation. `reflections` and `work` are as long
// as two rows, and `spare` is as large as the matrix.
bool singular_values(Matrix a, double *values, Matrix left, Matrix right, Reflection *reflections,
                     double *work, double *spare);

// Orders the values, and the rows of both matrices with them.
void sort_with_rows(double *values, size_t count, bool descending, Matrix first, Matrix second);
