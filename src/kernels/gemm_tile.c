#include "kernels/gemm_tile.h"

#include "kernels/vector.h"

// Four columns, each contiguous, become four lanes of a panel.
static void pack_transposing(float *to, const float *from, size_t stride, size_t depth, size_t width) {
  const float *end = from + depth;
  for (size_t left = depth / 4; left; left--, from += 4, to += 4 * width) {
    f32x4 v0 = f32x4_load(from), v1 = f32x4_load(from + stride);
    f32x4 v2 = f32x4_load(from + 2 * stride), v3 = f32x4_load(from + 3 * stride);
    f32x4 low01 = __builtin_shufflevector(v0, v1, 0, 4, 1, 5),
          high01 = __builtin_shufflevector(v0, v1, 2, 6, 3, 7);
    f32x4 low23 = __builtin_shufflevector(v2, v3, 0, 4, 1, 5),
          high23 = __builtin_shufflevector(v2, v3, 2, 6, 3, 7);
    f32x4_store(to, __builtin_shufflevector(low01, low23, 0, 1, 4, 5));
    f32x4_store(to + width, __builtin_shufflevector(low01, low23, 2, 3, 6, 7));
    f32x4_store(to + 2 * width, __builtin_shufflevector(high01, high23, 0, 1, 4, 5));
    f32x4_store(to + 3 * width, __builtin_shufflevector(high01, high23, 2, 3, 6, 7));
  }
  COMPACT_FOR (; from != end; from++, to += width) {
    f32x4_store(to, (f32x4){from[0], from[stride], from[2 * stride], from[3 * stride]});
  }
}

static void pack_edge(float *to, GemmMatrix x, size_t depth, size_t count, size_t width) {
  COMPACT_FOR (size_t p = 0; p < depth; p++) {
    const float *from = gemm_from(x, p, 0).data;
    f32x4_store(to + p * width, (f32x4){count > 0 ? from[0] : 0, count > 1 ? from[x.column_stride] : 0,
                                        count > 2 ? from[2 * x.column_stride] : 0, 0});
  }
}

void gemm_pack_rows(float *panel, const float *first, size_t stride, size_t depth) {
  pack_transposing(panel, first, stride, depth, TILE_ROWS);
}

// The first `count` columns, a multiple of 4, of contiguous rows. Rows are taken four at a time, and read to
// their ends: walking down a long column would evict each cache line before its next use.
__attribute__((noinline)) static void pack_copying(float *panels, GemmMatrix x, size_t depth, size_t count,
                                                   size_t width) {
  size_t stride = x.row_stride, panel_size = depth * width;
  COMPACT_FOR (size_t p = 0; p < depth; p += 4) {
    // Rows past the end repeat the last.
    size_t second = gemm_min(1, depth - 1 - p), third = gemm_min(2, depth - 1 - p),
           fourth = gemm_min(3, depth - 1 - p);
    const float *from = gemm_from(x, p, 0).data;
    float *to = panels + p * width;
    COMPACT_FOR (size_t j = 4; j <= count; j += 4, from += 4) {
      f32x4 v0 = f32x4_load(from), v1 = f32x4_load(from + second * stride);
      f32x4 v2 = f32x4_load(from + third * stride), v3 = f32x4_load(from + fourth * stride);
      f32x4_store(to, v0);
      f32x4_store(to + second * width, v1);
      f32x4_store(to + third * width, v2);
      f32x4_store(to + fourth * width, v3);
      to += j & (width - 1) ? 4 : panel_size + 4 - width;
    }
  }
}

void gemm_pack(float *panels, GemmMatrix x, size_t depth, size_t count, size_t width) {
  size_t copied = x.column_stride == 1 ? count / 4 * 4 : 0;
  if (copied) pack_copying(panels, x, depth, copied, width);
  COMPACT_FOR (size_t j = copied, end = gemm_round_up(count, width); j < end; j += 4) {
    size_t lane = j & (width - 1);
    float *to = panels + (j - lane) * depth + lane;
    GemmMatrix from = gemm_from(x, 0, j < count ? j : 0);
    if (j + 4 > count) {
      pack_edge(to, from, depth, j < count ? count - j : 0, width);
    } else {
      pack_transposing(to, from.data, x.column_stride, depth, width);
    }
  }
}

// Adds the rows at `from`, which are `offsets` bytes on, to a tile.
ALWAYS_INLINE void add_rows(f32x4 *left, f32x4 *right, const float *from, const size_t *offsets) {
  UNROLLED_FOR (size_t i = 0; i < TILE_ROWS; i++) {
    const float *row = (const float *)((const char *)from + offsets[i]);
    left[i] += f32x4_load(row);
    right[i] += f32x4_load(row + 4);
  }
}

// The strip's whole tiles. `resumes` is a constant at each call.
ALWAYS_INLINE void tiles(const GemmStrip *s, bool resumes) {
  const float *a_start = s->a, *a_end = a_start + s->depth * TILE_ROWS, *panel = s->b;
  const GemmEpilogue *epilogue = s->completes ? s->completes->epilogue : NULL;
  size_t b_row_stride = s->b_row_stride, offsets[TILE_ROWS];
  // Rows past the edge alias the last row, which is stored after them.
  UNROLLED_FOR (size_t i = 0; i < TILE_ROWS; i++)
    offsets[i] = gemm_min(i, s->rows - 1) * s->c_stride * sizeof(float);
  for (size_t j = 0; j + TILE_COLUMNS <= s->columns; j += TILE_COLUMNS, panel += s->b_panel_stride) {
    f32x4 left[TILE_ROWS] = {0}, right[TILE_ROWS] = {0};
    UNROLLED_FOR (size_t i = 0; resumes && i < TILE_ROWS; i++) {
      const float *row = (const float *)((const char *)(s->c + j) + offsets[i]);
      left[i] = f32x4_load(row);
      right[i] = f32x4_load(row + 4);
    }
    const float *a = a_start, *b = panel;
    COMPACT_DO {
      KEEP_OFFSETS(a);
      KEEP_OFFSETS(b);
      f32x4 b_left = f32x4_load(b), b_right = f32x4_load(b + 4);
      UNROLLED_FOR (int i = 0; i < TILE_ROWS; i++) {
        f32x4 x = f32x4_load_splat(a + i);
        left[i] = f32x4_madd(x, b_left, left[i]);
        right[i] = f32x4_madd(x, b_right, right[i]);
      }
      a += TILE_ROWS;
      b += b_row_stride;
    }
    while (a != a_end)
      ;
    float *c = s->c + j;
    if (!resumes && s->sums == SUMS_ADD) add_rows(left, right, c, offsets);
    if (epilogue) {
      if (epilogue->bias) add_rows(left, right, epilogue->bias + s->column + j, (size_t[TILE_ROWS]){0});
      if (epilogue->residual)
        add_rows(left, right, epilogue->residual + (c - (float *)s->completes->c), offsets);
      f32x4 low = f32x4_load_splat(&epilogue->low), high = f32x4_load_splat(&epilogue->high);
      UNROLLED_FOR (size_t i = 0; i < TILE_ROWS; i++) {
        left[i] = f32x4_pmin(f32x4_pmax(left[i], low), high);
        right[i] = f32x4_pmin(f32x4_pmax(right[i], low), high);
      }
    }
    UNROLLED_FOR (int i = TILE_ROWS - 1; i >= 0; i--) {
      float *row = (float *)((char *)c + offsets[i]);
      KEEP_OFFSETS(row);
      f32x4_store(row, left[i]);
      f32x4_store(row + 4, right[i]);
    }
  }
}

// Each is out of line so that the engine allocates registers for its loop alone. With both starts in one
// function, V8 moves every sum to another register on each turn, which costs a tenth of the speed.
__attribute__((noinline)) static void fresh_tiles(const GemmStrip *s) { tiles(s, false); }
__attribute__((noinline)) static void resumed_tiles(const GemmStrip *s) { tiles(s, true); }
static void whole_tiles(const GemmStrip *s) { (s->sums == SUMS_RESUME ? resumed_tiles : fresh_tiles)(s); }

__attribute__((noinline)) static void last_tile(const GemmStrip *strip) {
  size_t tiles = strip->columns / TILE_COLUMNS, rest = strip->columns % TILE_COLUMNS;
  float sums[TILE_ROWS][TILE_COLUMNS] = {0}, *c = strip->c + tiles * TILE_COLUMNS;
  GemmStrip edge = *strip;
  edge.columns = edge.c_stride = TILE_COLUMNS;
  edge.b += tiles * strip->b_panel_stride;
  edge.c = sums[0];
  edge.completes = NULL;
  COMPACT_FOR (size_t i = 0; edge.sums != SUMS_OVERWRITE && i < edge.rows; i++) {
    COMPACT_FOR (size_t j = 0; j < rest; j++) sums[i][j] = c[i * strip->c_stride + j];
  }
  whole_tiles(&edge);
  COMPACT_FOR (size_t i = 0; i < edge.rows; i++) {
    COMPACT_FOR (size_t j = 0; j < rest; j++) c[i * strip->c_stride + j] = sums[i][j];
  }
  size_t end = strip->column + strip->columns;
  if (strip->completes)
    gemm_finish(strip->completes, (GemmRange){strip->row, strip->row + edge.rows, end - rest, end});
}

void gemm_strip(const GemmStrip *strip) {
  whole_tiles(strip);
  if (strip->columns % TILE_COLUMNS) last_tile(strip);
}

void gemm_finish(const Gemm *g, GemmRange range) {
  if (!g->epilogue) return;
  const float *bias = g->epilogue->bias;
  f32x4 low = f32x4_splat(g->epilogue->low), high = f32x4_splat(g->epilogue->high);
  for (size_t i = range.row; i < range.row_end; i++) {
    float *c = (float *)g->c + i * g->c_stride;
    const float *residual = g->epilogue->residual ? g->epilogue->residual + i * g->c_stride : NULL;
    size_t j = range.column;
    COMPACT_FOR (; j + 4 <= range.column_end; j += 4) {
      f32x4 v = f32x4_load(c + j);
      if (bias) v += f32x4_load(bias + j);
      if (residual) v += f32x4_load(residual + j);
      f32x4_store(c + j, f32x4_pmin(f32x4_pmax(v, low), high));
    }
    COMPACT_FOR (; j < range.column_end; j++) {
      float x = c[j];
      if (bias) x += bias[j];
      if (residual) x += residual[j];
      c[j] = f32x4_pmin(f32x4_pmax(f32x4_splat(x), low), high)[0];
    }
  }
}
