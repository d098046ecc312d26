// Matmul (GEMM), C = A B, with A of m×k, B of k×n and C of m×n. Any size may be zero. Strides count
// elements. Nothing here allocates, fails or touches memory outside the operands and the workspace.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Scratch bytes that one call needs, whatever the sizes. Align to 64 for speed. Each thread needs its own.
enum { GEMM_WORKSPACE_BYTES = 1088 * 1024 };

// Element (i, j) is data[i * row_stride + j * column_stride]. One of the two strides must be 1.
typedef struct {
  const void *data;
  size_t row_stride, column_stride;
} GemmMatrix;

static inline GemmMatrix gemm_transposed(GemmMatrix x) {
  return (GemmMatrix){x.data, x.column_stride, x.row_stride};
}

// Applied to each part of C while it is still in cache: C = clamp(A B + bias + residual). NaN stays NaN.
typedef struct {
  const float *bias;      // n values, or NULL
  const float *residual;  // laid out like C and apart from it, or NULL
  float low, high;        // infinities for no clamp
} GemmEpilogue;

typedef struct {
  size_t m, n, k;
  GemmMatrix a, b;
  void *c;  // row-major, apart from A and B; what it held is ignored
  size_t c_stride;
  const float *packed_b;         // float32 only: from gemm_f32_pack_b, and then `b` is not read; or NULL
  const GemmEpilogue *epilogue;  // float32 only; or NULL
} Gemm;

// A rectangle of C, ends excluded. Its first column must be a multiple of GEMM_COLUMN_GRAIN.
typedef struct {
  size_t row, row_end, column, column_end;
} GemmRange;

enum { GEMM_COLUMN_GRAIN = 8 };

// Up to this many rows, B may be read in place, and long sums are rounded in another order than with more.
enum { GEMM_FEW_ROWS = 64 };

void gemm_f32(const Gemm *g, void *workspace);

// Writes only `range`. The method depends on the whole matmul, so any division of C gives the same bits.
void gemm_f32_range(const Gemm *g, GemmRange range, void *workspace);

// How many bytes apart the operands of two matmuls lie.
typedef struct {
  size_t a, b, c;
} GemmSteps;

// Runs `count` matmuls, from `g` on, if they are so tiny that setting each up would cost more than its
// arithmetic. Otherwise it returns false.
bool gemm_f32_tiny_batch(const Gemm *g, size_t count, const GemmSteps *steps);

// For a B that outlives one matmul: whether packing it once would save time and give the same bits, how many
// floats that takes, and the packing.
bool gemm_f32_gains_from_packing(const Gemm *g);
size_t gemm_f32_packed_count(size_t k, size_t n);
void gemm_f32_pack_b(float *packed, GemmMatrix b, size_t k, size_t n);

void gemm_f64(const Gemm *g, void *workspace);

// Integer matmuls wrap around, so they serve signed and unsigned elements alike.
void gemm_i32(const Gemm *g, void *workspace);
void gemm_i64(const Gemm *g, void *workspace);
