// Factorisations of square, row-major float64 matrices, and the solving of triangular systems.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Gaussian elimination with partial pivoting. Afterwards `a` is upper triangular, with junk below the
// diagonal, and `b`, of n×columns, has been through the same row operations. Returns 1, or -1 after an odd
// number of row swaps.
int eliminate(double *a, size_t n, double *b, size_t columns);

// Replaces `b`, of n×columns, with the X for which A X = B. Reads one triangle of `a`.
void solve_triangular(const double *a, size_t n, bool lower, double *b, size_t columns);

// Reads the lower triangle, and replaces `a` with the lower triangular L for which A = L Lᵀ. If A is not
// positive definite, the triangle is NaN.
void cholesky(double *a, size_t n);
