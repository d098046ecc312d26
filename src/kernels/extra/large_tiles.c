// The points are 0, 1, -1, 2, -2 and infinity. A tile and a filter are polynomials, and are evaluated there;
// the input's patch goes through the transpose of interpolation. The fractions of that are left to one last
// division, so small whole numbers come out exact. docs/convolution.md gives the error bound.
#include "kernels/extra/large_tiles.h"

#include "kernels/gemm_tile.h"
#include "kernels/vector.h"

enum {
  POINTS = 6,
  DENOMINATOR = 24,
  BLOCK = 64,  // tiles
  SKEW = 16,   // floats between the points of a block, which would otherwise share the cache's sets
};

typedef struct {
  size_t rows, columns;
} Sides;

// `patches` finds the inputs of each tile and `tiles` its outputs. An axis with one tap has one point.
typedef struct {
  Window patches, tiles;
  Sides points, tile, taps;
  size_t point_count, count;
  size_t width;  // the filters, in whole panels
} Tiling;

static void tile_axis(WindowAxis a, WindowAxis *patches, WindowAxis *tiles) {
  int32_t points = a.taps == 1 ? 1 : POINTS, side = points + 1 - a.taps, count = (a.outputs - 1) / side + 1;
  *patches = (WindowAxis){a.size, count, points, side, 1, a.padding};
  *tiles = (WindowAxis){a.outputs, count, side, side, 1, 0};
}

static Sides sides_of(const Window *w) { return (Sides){w->rows.taps, w->columns.taps}; }

__attribute__((noinline, minsize)) static Tiling tiling_of(const WindowJob *job) {
  Tiling t;
  tile_axis(job->window.rows, &t.patches.rows, &t.tiles.rows);
  tile_axis(job->window.columns, &t.patches.columns, &t.tiles.columns);
  t.points = sides_of(&t.patches);
  t.tile = sides_of(&t.tiles);
  t.taps = sides_of(&job->window);
  t.point_count = window_taps(&t.patches);
  t.count = job->batch * window_pixels(&t.tiles);
  t.width = gemm_round_up(job->filters, TILE_COLUMNS);
  return t;
}

static bool suits(const WindowAxis *a) { return a->taps < POINTS && a->stride == 1 && a->dilation == 1; }

__attribute__((minsize)) bool large_tiles_pay(const WindowJob *job) {
  const Window *w = &job->window;
  if (!suits(&w->rows) || !suits(&w->columns) || job->channels != job->x_step) return false;
  if (job->channels < 8 || job->filters < 8 || (uint64_t)job->channels * job->filters > 512 * 512)
    return false;
  Tiling t = tiling_of(job);
  return t.count >= 64 &&
         3.0F * t.point_count * window_pixels(&t.tiles) < 2.0F * window_taps(w) * window_pixels(w);
}

// In place, on `count` floats at each of six places that are `step` apart. A polynomial has `terms`.
typedef void Transform(float *v, size_t step, size_t count, size_t terms);

static void evaluate(float *v, size_t step, size_t count, size_t terms) {
  f32x4 four = f32x4_constant(4);
  COMPACT_FOR (const float *end = v + count; v != end; v += 4) {
    f32x4 c[5] = {f32x4_load(v), f32x4_load(v + step)}, last = f32x4_load(v + (terms - 1) * step);
    if (terms > 2) c[2] = f32x4_load(v + 2 * step);
    if (terms > 3) c[3] = f32x4_load(v + 3 * step);
    if (terms > 4) c[4] = last;
    f32x4 even = c[0] + c[2] + c[4], odd = c[1] + c[3];
    f32x4 even_at_2 = c[0] + four * (c[2] + four * c[4]), odd_at_2 = 2 * (c[1] + four * c[3]);
    f32x4_store(v + step, even + odd);
    f32x4_store(v + 2 * step, even - odd);
    f32x4_store(v + 3 * step, even_at_2 + odd_at_2);
    f32x4_store(v + 4 * step, even_at_2 - odd_at_2);
    f32x4_store(v + 5 * step, last);
  }
}

// The transpose of `evaluate`.
static void collect(float *v, size_t step, size_t count, size_t terms) {
  f32x4 four = f32x4_constant(4);
  COMPACT_FOR (const float *end = v + count; v != end; v += 4) {
    f32x4 m[POINTS];
    UNROLLED_FOR (size_t i = 0; i < POINTS; i++) m[i] = f32x4_load(v + i * step);
    f32x4 even = m[1] + m[2], odd = m[1] - m[2], even_at_2 = m[3] + m[4], odd_at_2 = 2 * (m[3] - m[4]);
    f32x4_store(v, m[0] + even + even_at_2);
    f32x4 last = odd + odd_at_2;
    UNROLLED_FOR (size_t i = 2; i < 5; i++) {
      if (i == terms) break;
      f32x4_store(v + (i - 1) * step, last);
      last = i % 2 ? odd + (odd_at_2 *= four) : even + (even_at_2 *= four);
    }
    f32x4_store(v + (terms - 1) * step, last + m[5]);
  }
}

// The transpose of interpolation, times DENOMINATOR.
static void weigh(float *v, size_t step, size_t count, size_t terms) {
  (void)terms;
  f32x4 four = f32x4_constant(4), six = f32x4_constant(6), all = f32x4_constant(DENOMINATOR);
  COMPACT_FOR (const float *end = v + count; v != end; v += 4) {
    f32x4 d[POINTS];
    UNROLLED_FOR (size_t i = 0; i < POINTS; i++) d[i] = f32x4_load(v + i * step);
    f32x4 even = four * (four * d[2] - d[4]), odd = four * (four * d[1] - d[3]);
    f32x4 even_at_2 = d[4] - d[2], half_odd = d[3] - d[1], odd_at_2 = half_odd + half_odd;
    f32x4_store(v, all * (d[0] - d[2]) + six * even_at_2);
    f32x4_store(v + step, even + odd);
    f32x4_store(v + 2 * step, even - odd);
    f32x4_store(v + 3 * step, even_at_2 + odd_at_2);
    f32x4_store(v + 4 * step, even_at_2 - odd_at_2);
    f32x4_store(v + 5 * step, all * (d[5] - d[3] - four * half_odd));
  }
}

// Takes the corner `from` of a grid of points to the corner `to`, along the rows and then the columns.
__attribute__((noinline)) static void transform_grid(Transform *transform, const Tiling *t, float *grid,
                                                     size_t step, size_t count, const Sides *from,
                                                     const Sides *to) {
  size_t row_step = t->points.columns * step;
  COMPACT_FOR (size_t i = 0; t->points.columns > 1 && i < from->rows; i++)
    transform(grid + i * row_step, step, count, gemm_min(from->columns, to->columns));
  COMPACT_FOR (size_t j = 0; t->points.rows > 1 && j < to->columns; j++)
    transform(grid + j * step, row_step, count, gemm_min(from->rows, to->rows));
}

// The point of a grid that holds element `i` of a corner.
static size_t place(const Tiling *t, const Sides *corner, size_t i) {
  return i / corner->columns * t->points.columns + i % corner->columns;
}

__attribute__((minsize)) size_t large_tiles_filter_count(const WindowJob *job) {
  Tiling t = tiling_of(job);
  return t.point_count * gemm_round_up(job->channels, 4) * t.width;
}

__attribute__((minsize)) void large_tiles_filter(float *transformed, const WindowJob *job, GemmMatrix tap) {
  Tiling t = tiling_of(job);
  size_t count = job->channels * t.width;
  const float *first = tap.data;
  COMPACT_FOR (size_t i = 0; i < window_taps(&job->window); i++) {
    tap.data = first + (ptrdiff_t)i * job->tap_step;
    gemm_f32_pack_b(transformed + place(&t, &t.taps, i) * count, tap, job->channels, job->filters);
  }
  transform_grid(evaluate, &t, transformed, count, count, &t.taps, &t.points);
}

// Turns four rows of products at each point into the `corner` that `targets` locates, skipping NULL.
__attribute__((noinline)) static void finish(WindowJob *job, const Tiling *t, float *products,
                                             const Sides *corner, const Quad *targets, const float *bias) {
  size_t step = 4 * t->width, filters = job->filters;
  // The last vector may overlap the one before. `gather` has already moved it for the filter's gradient.
  size_t last = filters - 4, last_read = job->result == DW ? SIZE_MAX : last;
  transform_grid(collect, t, products, step, step, &t->points, corner);
  f32x4 total = {0}, divisor = f32x4_splat(t->point_count > POINTS ? DENOMINATOR * DENOMINATOR : DENOMINATOR);
  COMPACT_FOR (size_t i = 0; i < corner->rows * corner->columns; i++) {
    const float *from = products + place(t, corner, i) * step;
    COMPACT_FOR (size_t lane = 0; lane < 4; lane++, from += t->width) {
      float *to = targets[i].at[lane];
      f32x4 sum = {0};
      COMPACT_FOR (size_t next = 0; to && next < filters; next += 4) {
        size_t k = gemm_min(next, last);
        f32x4 v = f32x4_load(from + gemm_min(next, last_read));
        sum += v;
        f32x4_store(to + k, v / divisor + f32x4_load(bias + k));
      }
      total += sum;
    }
  }
  if (i32x4_any(f32x4_is_nan(total * 0))) job->needs_care = true;
}

// With few tiles at a time, they stay in the first cache while a small filter streams from the second.
static size_t block_size(const WindowJob *job) { return job->channels * job->filters <= 2048 ? 8 : 32; }

static void convolve(WindowJob *job, size_t first, size_t end, const Workspace *space) {
  Tiling t = tiling_of(job);
  size_t channels = job->channels, block = block_size(job);
  size_t patch_step = t.point_count * channels, product_step = t.point_count * t.width;
  float *panels = space->floats, *products = panels + block * patch_step;
  GemmStrip strip = {.rows = 4,
                     .columns = t.width,
                     .depth = channels,
                     .b_row_stride = TILE_COLUMNS,
                     .b_panel_stride = channels * TILE_COLUMNS,
                     .c_stride = t.width};
  COMPACT_FOR (size_t start = first * block; start < end * block; start += block) {
    size_t count = gemm_min(block, t.count - start);
    COMPACT_FOR (size_t i = 0; i < count; i += 4) {
      window_locate(space->taps, &t.patches, job->at[X], channels, space->padding, start + i, t.count);
      pack_patches(panels + i * patch_step, space->taps, channels, 0, patch_step);
      transform_grid(weigh, &t, panels + i * patch_step, 4 * channels, 4 * channels, &t.points, &t.points);
    }
    COMPACT_FOR (size_t point = 0; point < t.point_count; point++) {
      strip.b = job->at[W] + point * channels * t.width;
      COMPACT_FOR (size_t i = 0; i < count; i += 4) {
        strip.a = panels + i * patch_step + point * 4 * channels;
        strip.c = products + i * product_step + point * 4 * t.width;
        gemm_strip(&strip);
      }
    }
    COMPACT_FOR (size_t i = 0; i < count; i += 4) {
      window_locate(space->taps, &t.tiles, job->at[Y], job->filters, NULL, start + i, t.count);
      finish(job, &t, products + i * product_step, &t.tile, space->taps,
             job->epilogue.bias ? job->epilogue.bias : space->padding);
    }
  }
}

__attribute__((minsize)) WindowTask large_tiles_task(const WindowJob *job) {
  Tiling t = tiling_of(job);
  size_t block = block_size(job);
  return (WindowTask){convolve, (t.count + block - 1) / block, t.point_count,
                      (job->channels + t.width) * t.point_count * block};
}

// One panel at each point: `width` channels from `first` on, with a row for each tile of a block. Vectors
// past the last of the `channels` are moved back to end there.
__attribute__((noinline)) static void gather(const Tiling *t, float *panel, size_t step, size_t width,
                                             const Sides *corner, const Quad *located, size_t first,
                                             size_t channels) {
  size_t taps = corner->rows * corner->columns;
  COMPACT_FOR (size_t i = 0; i < taps; i++) {
    COMPACT_FOR (size_t lane = 0; lane < width; lane += 4) {
      size_t c = gemm_min(first + lane, channels - 4);
      float *to = panel + place(t, corner, i) * step + lane;
      COMPACT_FOR (const Quad *from = located + i, *end = from + BLOCK / 4 * taps; from != end;
                   from += taps) {
        KEEP_OFFSETS(from);
        UNROLLED_FOR (size_t j = 0; j < 4; j++, to += width) f32x4_store(to, f32x4_load(from->at[j] + c));
      }
    }
  }
  transform_grid(width == TILE_ROWS ? weigh : evaluate, t, panel, step, BLOCK * width, corner, &t->points);
}

__attribute__((noinline)) static void locate_block(const Tiling *t, const Workspace *space,
                                                   const Window *window, const float *images, size_t step,
                                                   size_t start) {
  COMPACT_FOR (size_t i = 0; i < BLOCK / 4; i++) {
    window_locate(space->taps + i * window_taps(window), window, images, step, space->padding, start + 4 * i,
                  t->count);
  }
}

// At each point, the filter's gradient is a matmul that sums over the tiles. Items are fours of channels.
static void correlate(WindowJob *job, size_t first, size_t end, const Workspace *space) {
  Tiling t = tiling_of(job);
  size_t channels = job->channels, filters = job->filters, item_step = t.point_count * 4 * t.width;
  size_t a_step = (end - first) * 4 * BLOCK + SKEW, b_step = t.width * BLOCK + SKEW;
  float *a = space->floats, *b = a + t.point_count * a_step;
  GemmStrip strip = {.rows = 4,
                     .columns = t.width,
                     .b_row_stride = TILE_COLUMNS,
                     .b_panel_stride = (size_t)BLOCK * TILE_COLUMNS,
                     .c_stride = t.width};
  COMPACT_FOR (size_t start = 0; start < t.count; start += BLOCK) {
    locate_block(&t, space, &t.tiles, job->at[DY], filters, start);
    COMPACT_FOR (size_t k = 0; k < filters; k += TILE_COLUMNS)
      gather(&t, b + k * BLOCK, b_step, TILE_COLUMNS, &t.tile, space->taps, k, filters);
    locate_block(&t, space, &t.patches, job->at[X], channels, start);
    COMPACT_FOR (size_t item = first; item < end; item++)
      gather(&t, a + (item - first) * 4 * BLOCK, a_step, TILE_ROWS, &t.points, space->taps, 4 * item,
             channels);
    strip.depth = gemm_min(BLOCK, t.count - start);
    strip.sums = start ? SUMS_ADD : SUMS_OVERWRITE;
    COMPACT_FOR (size_t point = 0; point < t.point_count; point++) {
      strip.b = b + point * b_step;
      COMPACT_FOR (size_t item = first; item < end; item++) {
        strip.a = a + point * a_step + (item - first) * 4 * BLOCK;
        strip.c = job->at[W] + item * item_step + point * 4 * t.width;
        gemm_strip(&strip);
      }
    }
  }
  COMPACT_FOR (size_t item = first; item < end; item++) {
    COMPACT_FOR (size_t i = 0; i < 4 * window_taps(&job->window); i++) {
      size_t c = gemm_min(4 * item, channels - 4) + i % 4;
      space->taps[i / 4].at[i % 4] = c < 4 * item ? NULL : job->at[DW] + (i / 4 * channels + c) * filters;
    }
    finish(job, &t, job->at[W] + item * item_step, &t.taps, space->taps, space->padding);
  }
}

__attribute__((minsize)) WindowTask large_tiles_filter_task(const WindowJob *job) {
  Tiling t = tiling_of(job);
  size_t items = (job->channels + 3) / 4;
  return (WindowTask){correlate, items, t.point_count * (BLOCK / 4),
                      ((4 * items + t.width) * BLOCK + 2 * (size_t)SKEW) * t.point_count};
}
