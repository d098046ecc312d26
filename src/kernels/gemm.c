// Chooses a method for a float32 matmul, and holds the blocking loops around the microkernel.
#include "kernels/gemm.h"

#include <stdint.h>
#include <string.h>

#include "kernels/gemm_thin.h"
#include "kernels/gemm_tile.h"

enum {
  MAX_DEPTH = 512,       // a panel of A, 8 KB, stays in the first cache
  B_BLOCK = 256 * 1024,  // floats of packed B: streaming them costs less than packing A more often
  LONGEST_SUM = 2048,    // past this depth, one running sum would round too much
  A_BLOCK_ROWS = 32,     // of a transposed A, at the full depth
  SMALL_C = 64 * 1024,   // floats that stay in the second cache
};

_Static_assert(sizeof(float) * (A_BLOCK_ROWS * MAX_DEPTH + B_BLOCK) <= GEMM_WORKSPACE_BYTES,
               "the blocks must fit");

typedef enum {
  PACKED,               // both operands packed
  B_IN_PLACE,           // few rows: B is used too few times to repay packing
  BY_ROWS,              // a vector or two times a matrix, or an outer product
  BY_COLUMNS,           // a transposed matrix times a vector
  DOTS_WITH_A_ROWS,     // few columns
  DOTS_WITH_B_COLUMNS,  // few rows, and B transposed
  TINY,                 // a very small B
} Method;

// Whether B fits in the first cache as it lies.
static bool b_is_small(const Gemm *g) { return (uint64_t)g->k * g->b.row_stride <= 8192; }

// How many rows of an unpacked B to read side by side. The prefetcher follows only so many long ones.
static size_t in_place_depth(const Gemm *g) {
  return b_is_small(g) ? MAX_DEPTH : g->b.row_stride < 512 ? 32 : 12;
}

// A weight's gradient, Xᵀ dY, is small and deep. Shallow blocks read X in long runs, and keep dY's in cache.
static size_t packed_depth(const Gemm *g) {
  return g->a.column_stride != 1 && (uint64_t)g->m * g->n <= SMALL_C ? MAX_DEPTH / 4 : MAX_DEPTH;
}

// Up to how many rows of A it is faster not to pack B. Rows of B that are a multiple of 2 KB apart evict each
// other.
static size_t in_place_rows(const Gemm *g) {
  return b_is_small(g) ? GEMM_FEW_ROWS : g->b.row_stride % 512 ? 16 : 8;
}

// Whether sums carry over from one block of depth to the next. Then B gives the same bits in place and
// packed, whose blocks differ. Otherwise each block is summed separately, and waiting for C overlaps with the
// next tile.
static bool sums_run_on(const Gemm *g) { return g->m <= GEMM_FEW_ROWS && g->k <= LONGEST_SUM; }

static bool is_tiny(const Gemm *g) {
  return g->k <= 8 && (g->n == 3 || g->n == 4 || (g->n <= 8 && g->m <= 8));
}

// The thresholds are near the methods' crossover points in V8 on x86-64.
static Method choose_method(const Gemm *g) {
  if (g->packed_b) return PACKED;
  size_t m = g->m, n = g->n, k = g->k;
  bool a_by_rows = g->a.column_stride == 1, b_by_rows = g->b.column_stride == 1;
  if (is_tiny(g)) return TINY;
  if (n == 1 && m > 1 && !a_by_rows && g->c_stride == 1) return BY_COLUMNS;
  if (b_by_rows && ((m <= 2 && n >= 4) || (k == 1 && n >= 256))) return BY_ROWS;
  if (a_by_rows && (n <= 4 || (n <= 12 && n != TILE_COLUMNS && k >= 64 && m >= 16))) return DOTS_WITH_A_ROWS;
  if (!b_by_rows) return m <= 2 || (m <= 8 && k >= 128) ? DOTS_WITH_B_COLUMNS : PACKED;
  return n >= TILE_COLUMNS && m <= in_place_rows(g) ? B_IN_PLACE : PACKED;
}

// The size of the fewest blocks of about equal size, none above `limit`, that cover `total`.
static size_t even_block(size_t total, size_t limit, size_t grain) {
  if (total <= limit || limit < grain) return total;
  size_t blocks = (total + limit - 1) / limit;
  return gemm_round_up((total + blocks - 1) / blocks, grain);
}

// Runs the rows of `block` past the part of B that `strip` describes, which starts at depth `start`.
static void multiply_block(const Gemm *g, GemmRange block, size_t start, GemmStrip *strip, float *a_panels) {
  size_t i = block.row;
  // One panel at a time stays in the first cache.
  strip->rows = TILE_ROWS;
  strip->a = a_panels;
  for (; g->a.column_stride == 1 && i + TILE_ROWS <= block.row_end; i += TILE_ROWS) {
    gemm_pack_rows(a_panels, gemm_from(g->a, i, start).data, g->a.row_stride, strip->depth);
    strip->row = i;
    strip->c = (float *)g->c + i * g->c_stride + block.column;
    gemm_strip(strip);
  }
  // A transposed A is packed by more, to use whole cache lines.
  for (size_t rows; i < block.row_end; i += rows) {
    rows = gemm_min(MAX_DEPTH / strip->depth * A_BLOCK_ROWS, block.row_end - i);
    gemm_pack(a_panels, gemm_transposed(gemm_from(g->a, i, start)), strip->depth, rows, TILE_ROWS);
    for (size_t done = 0; done < rows; done += TILE_ROWS) {
      size_t row = i + done;
      strip->rows = gemm_min(TILE_ROWS, rows - done);
      strip->a = a_panels + done * strip->depth;
      strip->c = (float *)g->c + row * g->c_stride + block.column;
      strip->row = row;
      gemm_strip(strip);
    }
  }
}

static void multiply_tiled(const Gemm *g, GemmRange range, size_t max_depth, bool b_in_place,
                           float *workspace) {
  float *a_panels = workspace, *b_panels = workspace + A_BLOCK_ROWS * MAX_DEPTH;
  size_t depth = even_block(g->k, max_depth, 4);
  size_t max_width = B_BLOCK / gemm_round_up(depth, 32) / TILE_COLUMNS * TILE_COLUMNS;
  size_t width = even_block(range.column_end - range.column, max_width, TILE_COLUMNS);
  for (size_t j = range.column; j < range.column_end; j += width) {
    GemmStrip strip = {.columns = gemm_min(width, range.column_end - j),
                       .b_row_stride = TILE_COLUMNS,
                       .column = j,
                       .c_stride = g->c_stride};
    for (size_t start = 0; start < g->k; start += depth) {
      strip.depth = gemm_min(depth, g->k - start);
      strip.sums = start == 0 ? SUMS_OVERWRITE : sums_run_on(g) ? SUMS_RESUME : SUMS_ADD;
      strip.completes = start + strip.depth == g->k ? g : NULL;
      if (g->packed_b) {
        strip.b = g->packed_b + j * g->k + start * TILE_COLUMNS;
        strip.b_panel_stride = g->k * TILE_COLUMNS;
      } else if (b_in_place) {
        strip.b = gemm_from(g->b, start, j).data;
        strip.b_row_stride = g->b.row_stride;
        strip.b_panel_stride = TILE_COLUMNS;
      } else {
        gemm_pack(b_panels, gemm_from(g->b, start, j), strip.depth, strip.columns, TILE_COLUMNS);
        strip.b = b_panels;
        strip.b_panel_stride = strip.depth * TILE_COLUMNS;
      }
      multiply_block(g, (GemmRange){range.row, range.row_end, j, j + strip.columns}, start, &strip, a_panels);
    }
  }
}

// Whole panels of B are read in place; the columns left over are packed, as the microkernel needs.
static void multiply_in_place(const Gemm *g, GemmRange range, float *workspace) {
  GemmRange rest = range;
  range.column_end = rest.column = range.column_end / TILE_COLUMNS * TILE_COLUMNS;
  if (range.column < range.column_end) multiply_tiled(g, range, in_place_depth(g), true, workspace);
  if (rest.column < rest.column_end) multiply_tiled(g, rest, MAX_DEPTH, false, workspace);
}

__attribute__((noinline)) static void multiply_thin(const Gemm *g, GemmRange range, Method method,
                                                    float *workspace) {
  size_t m = range.row_end - range.row, n = range.column_end - range.column;
  GemmMatrix a = gemm_from(g->a, range.row, 0), b = gemm_from(g->b, 0, range.column);
  float *c = (float *)g->c + range.row * g->c_stride + range.column;
  if (method == TINY) {
    gemm_tiny(g, range, 1, &(GemmSteps){0});
  } else if (method == BY_ROWS) {
    gemm_by_rows(g, range);
  } else if (method == BY_COLUMNS) {
    Gemm flipped = {.k = g->k, .a = gemm_transposed(b), .b = gemm_transposed(a), .c = c};
    gemm_by_rows(&flipped, (GemmRange){0, 1, 0, m});
  } else if (method == DOTS_WITH_A_ROWS) {
    gemm_by_dots(&(GemmDots){m, n, g->k, a, b, c, g->c_stride, 1}, workspace);
  } else {
    gemm_by_dots(&(GemmDots){n, m, g->k, gemm_transposed(b), gemm_transposed(a), c, 1, g->c_stride},
                 workspace);
  }
  gemm_finish(g, range);
}

__attribute__((noinline)) void gemm_f32_range(const Gemm *g, GemmRange range, void *workspace) {
  if (range.row >= range.row_end || range.column >= range.column_end) return;
  Method method = choose_method(g);
  if (g->k == 0) {
    for (size_t i = range.row; i < range.row_end; i++) {
      memset((float *)g->c + i * g->c_stride + range.column, 0,
             (range.column_end - range.column) * sizeof(float));
    }
    gemm_finish(g, range);
  } else if (method == PACKED) {
    multiply_tiled(g, range, packed_depth(g), false, workspace);
  } else if (method == B_IN_PLACE) {
    multiply_in_place(g, range, workspace);
  } else {
    multiply_thin(g, range, method, workspace);
  }
}

void gemm_f32(const Gemm *g, void *workspace) { gemm_f32_range(g, (GemmRange){0, g->m, 0, g->n}, workspace); }

bool gemm_f32_tiny_batch(const Gemm *g, size_t count, const GemmSteps *steps) {
  if (g->m > 8 || g->n > 8 || g->k > 8 || !g->k || g->epilogue || g->packed_b) return false;
  gemm_tiny(g, (GemmRange){0, g->m, 0, g->n}, count, steps);
  return true;
}

bool gemm_f32_gains_from_packing(const Gemm *g) {
  Method method = choose_method(g);
  return method == PACKED || (method == B_IN_PLACE && sums_run_on(g));
}

size_t gemm_f32_packed_count(size_t k, size_t n) { return k * gemm_round_up(n, TILE_COLUMNS); }

void gemm_f32_pack_b(float *packed, GemmMatrix b, size_t k, size_t n) {
  gemm_pack(packed, b, k, n, TILE_COLUMNS);
}
