// Matmul of float64, int32 and int64. One driver moves elements by size; only the inner loops know their
// type.
#include "kernels/gemm_thin.h"
#include "kernels/gemm_tile.h"
#include "kernels/vector.h"

typedef uint64_t Bits __attribute__((vector_size(16)));
typedef enum { FLOAT64, INT32, INT64 } Element;

// A row of a tile or of a panel of B: two vectors.
typedef struct {
  Bits left, right;
} Row;

enum { DEPTH = 256, PANELS = 32 };  // a block of B takes 256 KB of the second cache

_Static_assert(sizeof(Row) * DEPTH * PANELS <= GEMM_WORKSPACE_BYTES, "a block of B must fit");

ALWAYS_INLINE Bits multiply_add(Bits a, Bits b, Bits sum, Element element) {
  if (element == FLOAT64) return (Bits)((f64x2)a * (f64x2)b + (f64x2)sum);
  return element == INT32 ? (Bits)((u32x4)a * (u32x4)b + (u32x4)sum) : a * b + sum;
}

ALWAYS_INLINE Bits load_splat(const char *from, Element element) {
  uint32_t narrow = 0;
  uint64_t wide = 0;
  if (element == INT32) {
    memcpy(&narrow, from, sizeof narrow);
    return (Bits)(u32x4){narrow, narrow, narrow, narrow};
  }
  memcpy(&wide, from, sizeof wide);
  return (Bits){wide, wide};
}

// Rows of A, read where they lie: they are used too few times to repay packing them one element at a time.
typedef struct {
  const char *rows[TILE_ROWS];
  size_t step, depth;  // the step is in bytes
} Band;

// Adds a band of A times a packed panel of B to `tile`.
ALWAYS_INLINE void add_tile(Row *tile, const Band *band, const char *b, Element element) {
  Band a = *band;
  Row sums[TILE_ROWS];
  for (size_t i = 0; i < TILE_ROWS; i++) sums[i] = tile[i];
  COMPACT_FOR (size_t at = 0; a.depth; a.depth--, at += a.step) {
    KEEP_OFFSETS(at);
    KEEP_OFFSETS(b);
    Bits left, right;
    memcpy(&left, b, sizeof left);
    memcpy(&right, b + sizeof left, sizeof right);
    UNROLLED_FOR (size_t i = 0; i < TILE_ROWS; i++) {
      Bits x = load_splat(a.rows[i] + at, element);
      sums[i].left = multiply_add(x, left, sums[i].left, element);
      sums[i].right = multiply_add(x, right, sums[i].right, element);
    }
    b += sizeof(Row);
  }
  for (size_t i = 0; i < TILE_ROWS; i++) tile[i] = sums[i];
}

typedef void AddTile(Row *tile, const Band *a, const char *b);

static void add_f64(Row *tile, const Band *a, const char *b) { add_tile(tile, a, b, FLOAT64); }
static void add_i32(Row *tile, const Band *a, const char *b) { add_tile(tile, a, b, INT32); }
static void add_i64(Row *tile, const Band *a, const char *b) { add_tile(tile, a, b, INT64); }

// Copies the part `range` of `x` to rows that are `to_stride` bytes apart.
__attribute__((noinline)) static void copy_part(char *to, size_t to_stride, GemmMatrix x, GemmRange range,
                                                size_t size) {
  size_t count = range.column_end - range.column;
  for (size_t i = range.row; i < range.row_end; i++) {
    const char *from = (const char *)x.data + (i * x.row_stride + range.column * x.column_stride) * size;
    char *row = to + (i - range.row) * to_stride;
    if (x.column_stride == 1 && count * size == sizeof(Row)) {
      memcpy(row, from, sizeof(Row));
      continue;
    }
    COMPACT_FOR (size_t j = 0; j < count; j++) {
      if (size == 4) {
        memcpy(row + j * 4, from + j * x.column_stride * 4, 4);
      } else {
        memcpy(row + j * 8, from + j * x.column_stride * 8, 8);
      }
    }
  }
}

// Adds to the part `block` of C the products at the depths from `start` to `end`.
static void multiply_block(const Gemm *g, GemmRange block, size_t start, size_t end, char *panels,
                           size_t size, AddTile *add) {
  size_t width = sizeof(Row) / size, depth = end - start;
  // Lanes past an edge are computed and dropped. Zeros keep leftover bits from being slow denormals.
  for (size_t j = block.column; j < block.column_end; j += width) {
    char *panel = panels + (j - block.column) * size * depth;
    if (j + width > g->n) memset(panel, 0, depth * sizeof(Row));
    copy_part(panel, sizeof(Row), g->b, (GemmRange){start, end, j, gemm_min(j + width, g->n)}, size);
  }
  for (size_t i = block.row; i < block.row_end; i += TILE_ROWS) {
    size_t row_end = gemm_min(i + TILE_ROWS, block.row_end);
    Band a = {.step = g->a.column_stride * size, .depth = depth};
    // Rows past the edge repeat the last.
    COMPACT_FOR (size_t row = 0; row < TILE_ROWS; row++)
      a.rows[row] =
          (const char *)g->a.data + gemm_min(i + row, row_end - 1) * g->a.row_stride * size + start * a.step;
    for (size_t j = block.column; j < block.column_end; j += width) {
      size_t column_end = gemm_min(j + width, g->n);
      Row tile[TILE_ROWS] = {0};
      if (start)
        copy_part((char *)tile, sizeof(Row), (GemmMatrix){g->c, g->c_stride, 1},
                  (GemmRange){i, row_end, j, column_end}, size);
      add(tile, &a, panels + (j - block.column) * size * depth);
      copy_part((char *)g->c + (i * g->c_stride + j) * size, g->c_stride * size, (GemmMatrix){tile, width, 1},
                (GemmRange){0, row_end - i, 0, column_end - j}, size);
    }
  }
}

__attribute__((noinline)) static void multiply(const Gemm *g, char *workspace, Element element,
                                               AddTile *add) {
  size_t size = element == INT32 ? 4 : 8;
  if (element != INT64 && gemm_with_vector && gemm_with_vector(g, element == FLOAT64)) return;
  // Only B is packed, so a vector had better be B.
  Gemm flipped = gemm_flipped(g);
  if (g->m == 1) g = &flipped;
  size_t width = PANELS * sizeof(Row) / size;
  for (size_t j = 0; j < g->n; j += width) {
    GemmRange block = {0, g->m, j, gemm_min(j + width, g->n)};
    size_t start = 0;
    do {  // once even when k is zero, which clears C
      multiply_block(g, block, start, gemm_min(start + DEPTH, g->k), workspace, size, add);
      start += DEPTH;
    } while (start < g->k);
  }
}

void gemm_f64(const Gemm *g, void *workspace) { multiply(g, workspace, FLOAT64, add_f64); }
void gemm_i32(const Gemm *g, void *workspace) { multiply(g, workspace, INT32, add_i32); }
void gemm_i64(const Gemm *g, void *workspace) { multiply(g, workspace, INT64, add_i64); }
