// Matmuls, of float32 unless it is said otherwise, with so few rows or columns that packing the large operand
// would cost more than using it. Each reads that operand once, in the order that it lies in memory. k is at
// least 1.
#pragma once

#include "kernels/gemm.h"

// In 4×4 tiles with no set-up, for a B of a few dozen elements. It does that part of `count` matmuls, at
// least 1.
void gemm_tiny(const Gemm *g, GemmRange range, size_t count, const GemmSteps *steps);

// Each row of C as a weighted sum of B's rows, which must be contiguous.
void gemm_by_rows(const Gemm *g, GemmRange range);

enum { GEMM_MAX_DOT_VECTORS = 16 };

// C(i, j), at c[i * c_row_stride + j * c_column_stride], as the dot product of row i of `matrix`, which must
// be contiguous, with column j of `vectors`.
typedef struct {
  size_t rows, count, depth;  // count is at most GEMM_MAX_DOT_VECTORS
  GemmMatrix matrix, vectors;
  float *c;
  size_t c_row_stride, c_column_stride;
} GemmDots;

void gemm_by_dots(const GemmDots *dots, float *workspace);

// Cᵀ = Bᵀ Aᵀ, for a C that is one contiguous row or column.
static inline Gemm gemm_flipped(const Gemm *g) {
  return (Gemm){g->n, g->m, g->k, gemm_transposed(g->b), gemm_transposed(g->a), g->c, 1};
}

// A float64 or int32 matmul, if it is of a matrix and a vector whose layouts suit; otherwise it returns
// false. It is in kernels/extra. Being weak, it is NULL in the core's engine.
__attribute__((weak)) bool gemm_with_vector(const Gemm *g, bool is_float64);
