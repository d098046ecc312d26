// The building blocks of a float32 matmul: packing, the microkernel and the epilogue. An operation whose
// A is not a plain matrix, such as a convolution, fills A panels its own way and calls the other two.
#pragma once

#include "kernels/gemm.h"

// 8 accumulators, 6 operands and a product fill the 15 vector registers that V8 has on x86-64. V8 issues all
// of an iteration's loads first, so a larger tile, or unrolling by hand, spills.
enum { TILE_ROWS = 4, TILE_COLUMNS = GEMM_COLUMN_GRAIN };

// A panel is `width` columns of a matrix, stored row after row with no gaps. This cuts the depth×count matrix
// `x` into consecutive panels, filling the last with zeros. B is packed with a width of TILE_COLUMNS, and the
// transpose of A with a width of TILE_ROWS.
void gemm_pack(float *panels, GemmMatrix x, size_t depth, size_t count, size_t width);

// The same for one panel of A, from TILE_ROWS contiguous rows that are `stride` apart.
void gemm_pack_rows(float *panel, const float *first, size_t stride, size_t depth);

// How a strip's sums meet what C holds.
typedef enum {
  SUMS_OVERWRITE,
  SUMS_ADD,     // sum from zero, and add that to C
  SUMS_RESUME,  // sum on from C, so that it makes no difference where the depth is cut
} GemmSums;

// A strip of C: one panel of A times a run of panels of B.
typedef struct {
  size_t rows;     // 1 to TILE_ROWS
  size_t columns;  // at least 1
  size_t depth;    // at least 1
  const float *a;  // A(i, p) is a[p * TILE_ROWS + i]; all TILE_ROWS rows are read
  // B(p, j) is b[j / TILE_COLUMNS * b_panel_stride + p * b_row_stride + j % TILE_COLUMNS]. Whole panels are
  // read, so B can be used unpacked only where `columns` is a multiple of TILE_COLUMNS.
  const float *b;
  size_t b_row_stride, b_panel_stride;
  float *c;  // only rows×columns elements are touched
  size_t c_stride;
  GemmSums sums;
  // When this completes the sums: the matmul whose epilogue to apply, and where in its C the strip starts.
  const Gemm *completes;
  size_t row, column;
} GemmStrip;

// The microkernel. Each element's products are summed in order of depth.
void gemm_strip(const GemmStrip *strip);

// Applies the matmul's epilogue, if it has one, to a finished part of C.
void gemm_finish(const Gemm *g, GemmRange range);

static inline size_t gemm_min(size_t a, size_t b) { return a < b ? a : b; }
static inline size_t gemm_round_up(size_t x, size_t step) { return (x + step - 1) / step * step; }

// The float32 matrix that starts at an element of `x`.
static inline GemmMatrix gemm_from(GemmMatrix x, size_t row, size_t column) {
  x.data = (const float *)x.data + row * x.row_stride + column * x.column_stride;
  return x;
}

// For a loop of constant length over values that must stay in registers.
#define UNROLLED_FOR _Pragma("clang loop unroll(full)") for
