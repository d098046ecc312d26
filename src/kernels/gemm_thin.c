#include "kernels/gemm_thin.h"

#include "kernels/gemm_tile.h"
#include "kernels/vector.h"

enum {
  BAND = 4,          // rows of B read side by side
  ROW_CHUNK = 4096,  // columns of C that stay in the first cache while B streams past
  DOT_ROWS = 4,
  DOT_DEPTH = 2048,  // bounds the copy of the vectors, and the rounding error of one running sum
};

_Static_assert(sizeof(float) * DOT_DEPTH * GEMM_MAX_DOT_VECTORS <= GEMM_WORKSPACE_BYTES,
               "the vectors must fit");

// Up to four rows and columns of each C. Rows and columns past an edge repeat the last one, and are stored
// over it. `whole` says that there are four columns, adjacent in B, and is a constant at each call.
ALWAYS_INLINE void tiny_tiles(const Gemm *g, GemmRange part, size_t count, GemmSteps steps, bool whole) {
  const char *first_a = gemm_from(g->a, part.row, 0).data, *first_b = gemm_from(g->b, 0, part.column).data;
  char *c = (char *)((float *)g->c + part.row * g->c_stride + part.column);
  size_t a_at[4], b_at[4], c_row[4], c_column[4], k = g->k, a_step = g->a.column_stride,
                                                  b_step = g->b.row_stride;
  UNROLLED_FOR (size_t i = 0; i < 4; i++) {
    size_t row = gemm_min(i, part.row_end - part.row - 1);
    a_at[i] = row * g->a.row_stride;
    c_row[i] = row * g->c_stride;
    c_column[i] = gemm_min(i, part.column_end - part.column - 1);
    b_at[i] = c_column[i] * g->b.column_stride;
  }
  COMPACT_FOR (; count; count--, first_a += steps.a, first_b += steps.b, c += steps.c) {
    const float *a = (const float *)first_a, *b = (const float *)first_b;
    f32x4 sums[4] = {0};
    COMPACT_FOR (size_t left = k; left; left--, a += a_step, b += b_step) {
      f32x4 v = whole ? f32x4_load(b) : (f32x4){b[0], b[b_at[1]], b[b_at[2]], b[b_at[3]]};
      UNROLLED_FOR (size_t i = 0; i < 4; i++) sums[i] += f32x4_load_splat(a + a_at[i]) * v;
    }
    UNROLLED_FOR (size_t i = 0; i < 4; i++) {
      float *row = (float *)c + c_row[i];
      if (whole) f32x4_store(row, sums[i]);
      UNROLLED_FOR (size_t j = 0; !whole && j < 4; j++) row[c_column[j]] = sums[i][j];
    }
  }
}

void gemm_tiny(const Gemm *g, GemmRange range, size_t count, const GemmSteps *steps) {
  COMPACT_FOR (GemmRange part = range; part.row < range.row_end; part.row += 4) {
    COMPACT_FOR (part.column = range.column; part.column < range.column_end; part.column += 4) {
      if (range.column_end - part.column >= 4 && g->b.column_stride == 1) {
        tiny_tiles(g, part, count, *steps, true);
      } else {
        tiny_tiles(g, part, count, *steps, false);
      }
    }
  }
}

// Adds to c[0..n) `band` rows of b, weighted by a. `band` is a constant at each call.
ALWAYS_INLINE void add_rows(float *c, size_t n, GemmMatrix a, GemmMatrix b, size_t band) {
  f32x4 weights[BAND];
  const float *rows[BAND];
  UNROLLED_FOR (size_t p = 0; p < band; p++) {
    weights[p] = f32x4_load_splat(gemm_from(a, 0, p).data);
    rows[p] = gemm_from(b, p, 0).data;
  }
  COMPACT_FOR (const float *end = c + n / 8 * 8; c != end; c += 8) {
    KEEP_OFFSETS(c);
    f32x4 left = f32x4_load(c), right = f32x4_load(c + 4);
    UNROLLED_FOR (size_t p = 0; p < band; p++) {
      KEEP_OFFSETS(rows[p]);
      left = f32x4_madd(weights[p], f32x4_load(rows[p]), left);
      right = f32x4_madd(weights[p], f32x4_load(rows[p] + 4), right);
      rows[p] += 8;
    }
    f32x4_store(c, left);
    f32x4_store(c + 4, right);
  }
  COMPACT_FOR (size_t j = 0; j < n % 8; j++) {
    float sum = c[j];
    UNROLLED_FOR (size_t p = 0; p < band; p++) sum += weights[p][0] * rows[p][j];
    c[j] = sum;
  }
}

void gemm_by_rows(const Gemm *g, GemmRange range) {
  GemmMatrix a = g->a, b = g->b;
  size_t k = g->k;
  for (size_t i = range.row; i < range.row_end; i++) {
    for (size_t j = range.column; j < range.column_end; j += ROW_CHUNK) {
      size_t n = gemm_min(ROW_CHUNK, range.column_end - j), p = 0;
      float *c = (float *)g->c + i * g->c_stride + j;
      if (k % BAND) {  // an odd row goes first, so that an outer product makes one pass
        const float weight = *(const float *)gemm_from(a, i, p++).data, *row = (const float *)b.data + j;
        VECTORISED_FOR (size_t t = 0; t < n; t++) c[t] = 0 + weight * row[t];
      } else {
        memset(c, 0, n * sizeof(float));
      }
      // A band's rows lie far apart, so B is read as a few long streams, which memory serves twice as fast.
      size_t apart = (k - p) / BAND;
      GemmMatrix spread_a = {a.data, a.row_stride, a.column_stride * apart},
                 spread_b = {b.data, b.row_stride * apart, 1};
      for (size_t end = p + apart; p < end; p++) {
        spread_a.data = gemm_from(a, i, p).data;
        spread_b.data = gemm_from(b, p, j).data;
        add_rows(c, n, spread_a, spread_b, BAND);
      }
      p += (BAND - 1) * apart;
      COMPACT_FOR (; p < k; p++) add_rows(c, n, gemm_from(a, i, p), gemm_from(b, p, j), 1);
    }
  }
}

// The sums of the lanes of each of four vectors.
ALWAYS_INLINE f32x4 lane_sums(const f32x4 v[4]) {
  f32x4 first =
      __builtin_shufflevector(v[0], v[1], 0, 4, 1, 5) + __builtin_shufflevector(v[0], v[1], 2, 6, 3, 7);
  f32x4 last =
      __builtin_shufflevector(v[2], v[3], 0, 4, 1, 5) + __builtin_shufflevector(v[2], v[3], 2, 6, 3, 7);
  return __builtin_shufflevector(first, last, 0, 1, 4, 5) + __builtin_shufflevector(first, last, 2, 3, 6, 7);
}

// Lane i of out[j] becomes rows[i] · vectors[j]. `count` is 1 or 2, a constant at each call.
ALWAYS_INLINE void dot_tile(f32x4 out[2], const float *const rows[DOT_ROWS], const float *vectors,
                            size_t stride, size_t depth, size_t count) {
  f32x4 sums[2][DOT_ROWS] = {0};
  size_t step = 8 / count, p = depth / step * step;  // either way, eight products an iteration
  const float *x[DOT_ROWS] = {rows[0], rows[1], rows[2], rows[3]};
  COMPACT_FOR (const float *v = vectors; v != vectors + p; v += step) {
    KEEP_OFFSETS(v);
    f32x4 first = f32x4_load(v), second = f32x4_load(v + (count == 1 ? 4 : stride));
    UNROLLED_FOR (size_t i = 0; i < DOT_ROWS; i++) {
      KEEP_OFFSETS(x[i]);
      sums[0][i] = f32x4_madd(f32x4_load(x[i]), first, sums[0][i]);
      sums[count - 1][i] = f32x4_madd(f32x4_load(x[i] + step - 4), second, sums[count - 1][i]);
      x[i] += step;
    }
  }
  if (count == 1 && depth - p >= 4) {  // so that a vector's terms add up in one order, alone or in a pair
    UNROLLED_FOR (size_t i = 0; i < DOT_ROWS; i++)
      sums[0][i] = f32x4_madd(f32x4_load(x[i]), f32x4_load(vectors + p), sums[0][i]);
    p += 4;
  }
  for (size_t j = 0; j < count; j++) out[j] = lane_sums(sums[j]);
  COMPACT_FOR (; p < depth; p++) {
    f32x4 column = {rows[0][p], rows[1][p], rows[2][p], rows[3][p]};
    for (size_t j = 0; j < count; j++) out[j] += column * f32x4_load_splat(vectors + j * stride + p);
  }
}

// Up to DOT_ROWS rows from `row` on, over one block of depth, against every vector.
__attribute__((noinline)) static void dot_rows(const GemmDots *d, size_t row, size_t start,
                                               GemmMatrix vectors) {
  size_t depth = gemm_min(DOT_DEPTH, d->depth - start), live = gemm_min(DOT_ROWS, d->rows - row);
  const float *rows[DOT_ROWS];
  for (size_t i = 0; i < DOT_ROWS; i++)
    rows[i] = gemm_from(d->matrix, row + gemm_min(i, live - 1), start).data;
  f32x4 out[GEMM_MAX_DOT_VECTORS];
  size_t j = 0;
  for (; j + 2 <= d->count; j += 2)
    dot_tile(out + j, rows, gemm_from(vectors, 0, j).data, vectors.column_stride, depth, 2);
  if (j < d->count) dot_tile(out + j, rows, gemm_from(vectors, 0, j).data, 0, depth, 1);
  for (j = 0; j < d->count; j++) {
    COMPACT_FOR (size_t i = 0; i < live; i++) {
      float *c = d->c + (row + i) * d->c_row_stride + j * d->c_column_stride;
      *c = start ? *c + out[j][i] : out[j][i];
    }
  }
}

void gemm_by_dots(const GemmDots *dots, float *workspace) {
  for (size_t start = 0; start < dots->depth; start += DOT_DEPTH) {
    GemmMatrix vectors = gemm_from(dots->vectors, start, 0);
    if (vectors.row_stride != 1) {
      size_t depth = gemm_min(DOT_DEPTH, dots->depth - start);
      for (size_t j = 0; j < dots->count; j++) {
        COMPACT_FOR (size_t p = 0; p < depth; p++)
          workspace[j * depth + p] = *(const float *)gemm_from(vectors, p, j).data;
      }
      vectors = (GemmMatrix){workspace, 1, depth};
    }
    for (size_t row = 0; row < dots->rows; row += DOT_ROWS) dot_rows(dots, row, start, vectors);
  }
}
