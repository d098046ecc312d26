// Winograd's F(2×2, 3×3) (Lavin and Gray, 2015): a 2×2 tile of outputs from 16 multiplications in place
// of 36. Larger tiles save more, but this one only adds and halves, and no output sees an input outside its
// own window. So small whole numbers, zeros and ties come out exact, which ReLU and max pooling depend on.
// docs/convolution.md gives the error bound.
#include "kernels/gemm_tile.h"
#include "kernels/vector.h"
#include "kernels/window/window.h"

static WindowAxis tiled(int32_t size, int32_t outputs, int32_t taps, int32_t padding) {
  return (WindowAxis){size, (outputs + 1) / 2, taps, 2, 1, padding};
}

static size_t tile_count(const WindowJob *job) {
  return job->batch * ((job->window.rows.outputs + 1) / 2) * ((job->window.columns.outputs + 1) / 2);
}

static bool is_plain_3(const WindowAxis *a) {
  return a->taps == 3 && a->stride == 1 && a->dilation == 1 && a->outputs > 2;
}

bool winograd_pays(const WindowJob *job) {
  return is_plain_3(&job->window.rows) && is_plain_3(&job->window.columns) && job->channels == job->x_step &&
         job->channels >= 8 && job->filters >= 8 && tile_count(job) >= (job->channels >= 128 ? 16 : 32);
}

// Three vectors, `step` floats apart, become four.
__attribute__((noinline)) static void expand_taps(float *g, size_t step, size_t count) {
  f32x4 half = f32x4_constant(0.5F);
  COMPACT_FOR (const float *end = g + count; g != end; g += 4) {
    f32x4 middle = f32x4_load(g + step), last = f32x4_load(g + 2 * step), ends = f32x4_load(g) + last;
    f32x4_store(g + step, (ends + middle) * half);
    f32x4_store(g + 2 * step, (ends - middle) * half);
    f32x4_store(g + 3 * step, last);
  }
}

void winograd_filter(float *transformed, const WindowJob *job, GemmMatrix tap) {
  size_t count = gemm_f32_packed_count(job->channels, job->filters);
  const float *first = tap.data;
  COMPACT_FOR (ptrdiff_t i = 0; i < 9; i++) {
    float *row = transformed + i / 3 * 4 * count;
    tap.data = first + i * job->tap_step;
    gemm_f32_pack_b(row + i % 3 * count, tap, job->channels, job->filters);
    if (i % 3 == 2) expand_taps(row, count, count);
  }
  expand_taps(transformed, 4 * count, 4 * count);
}

// In place, on the 16 panels of four 4×4 patches.
__attribute__((noinline)) static void transform_patches(float *panels, size_t step) {
  COMPACT_FOR (const float *end = panels + step; panels != end; panels += 4) {
    f32x4 rows[4][4];
    // Rows 1 and 2 serve every result, so they come first, and the others pass through the spare registers.
    UNROLLED_FOR (size_t turn = 0; turn < 4; turn++) {
      size_t i = turn < 2 ? turn + 1 : turn == 2 ? 0 : 3;
      float *row = panels + 4 * i * step;
      f32x4 d[4];
      UNROLLED_FOR (size_t j = 0; j < 4; j++) d[j] = f32x4_load(row + j * step);
      rows[i][0] = d[0] - d[2];
      rows[i][1] = d[1] + d[2];
      rows[i][2] = d[2] - d[1];
      rows[i][3] = d[1] - d[3];
      UNROLLED_FOR (size_t j = 0; j < 4; j++) {
        if (i == 0) f32x4_store(row + j * step, rows[0][j] - rows[2][j]);
        if (i == 2) f32x4_store(row - 4 * step + j * step, rows[1][j] + rows[2][j]);
        if (i == 2) f32x4_store(row + j * step, rows[2][j] - rows[1][j]);
        if (i == 3) f32x4_store(row + j * step, rows[1][j] - rows[3][j]);
      }
    }
  }
}

// Makes the outputs of one tile from its 16 rows of products. `outputs` is read at `lane`.
__attribute__((noinline)) static void finish_tile(WindowJob *job, const float *products, const Quad *outputs,
                                                  size_t lane, const float *bias) {
  size_t filters = job->filters;
  const float *residual = job->epilogue.residual, *y = job->at[Y];
  f32x4 low = f32x4_splat(job->epilogue.low), high = f32x4_splat(job->epilogue.high), total = {0};
  COMPACT_FOR (size_t next = 0; next < filters; next += 4) {
    size_t k = gemm_min(next, filters - 4);  // the last vector may overlap the one before
    const float *from = products + k;
    f32x4 left[4], right[4];
    UNROLLED_FOR (size_t i = 0; i < 4; i++, from += 4 * filters) {
      f32x4 second = f32x4_load(from + filters), third = f32x4_load(from + 2 * filters);
      left[i] = f32x4_load(from) + second + third;
      right[i] = second - third - f32x4_load(from + 3 * filters);
    }
    f32x4 tile[4] = {left[0] + left[1] + left[2], right[0] + right[1] + right[2], left[1] - left[2] - left[3],
                     right[1] - right[2] - right[3]};
    UNROLLED_FOR (size_t i = 0; i < 4; i++) {
      float *to = outputs[i].at[lane];
      if (!to) continue;
      total += tile[i];
      f32x4 v = tile[i] + f32x4_load(bias + k);
      if (residual) v += f32x4_load(residual + (to - y) + k);
      f32x4_store(to + k, f32x4_pmin(f32x4_pmax(v, low), high));
    }
  }
  if (i32x4_any(f32x4_is_nan(total * 0))) job->needs_care = true;
}

// Tiles that take turns with each matrix of the filter. With few, they stay in the L1 cache while a small
// filter streams from the second.
static size_t block_size(const WindowJob *job) { return job->channels * job->filters <= 4096 ? 4 : 32; }

static void convolve(WindowJob *job, size_t first, size_t end, const Workspace *space) {
  WindowAxis rows = job->window.rows, columns = job->window.columns;
  Window patches = {tiled(rows.size, rows.outputs, 4, rows.padding),
                    tiled(columns.size, columns.outputs, 4, columns.padding)};
  Window outputs = {tiled(rows.outputs, rows.outputs, 2, 0), tiled(columns.outputs, columns.outputs, 2, 0)};
  size_t channels = job->channels, filters = job->filters, block = block_size(job), tiles = tile_count(job);
  size_t patch_step = WINOGRAD_POINTS * channels, product_step = WINOGRAD_POINTS * filters;
  size_t matrix_size = gemm_f32_packed_count(channels, filters);
  float *panels = space->floats, *products = panels + block * patch_step;
  const float *bias = job->epilogue.bias ? job->epilogue.bias : space->padding;
  GemmStrip strip = {.rows = 4,
                     .columns = filters,
                     .depth = channels,
                     .b_row_stride = TILE_COLUMNS,
                     .b_panel_stride = channels * TILE_COLUMNS,
                     .c_stride = product_step};
  COMPACT_FOR (size_t start = first * block; start < end * block; start += block) {
    size_t count = gemm_min(block, tiles - start);
    COMPACT_FOR (size_t i = 0; i < count; i += 4) {
      window_locate(space->taps, &patches, job->at[X], channels, space->padding, start + i, tiles);
      pack_patches(panels + i * patch_step, space->taps, channels, 0, patch_step);
      transform_patches(panels + i * patch_step, 4 * channels);
    }
    COMPACT_FOR (size_t point = 0; point < WINOGRAD_POINTS; point++) {
      strip.b = job->at[W] + point * matrix_size;
      COMPACT_FOR (size_t i = 0; i < count; i += 4) {
        strip.a = panels + i * patch_step + point * 4 * channels;
        strip.c = products + i * product_step + point * filters;
        gemm_strip(&strip);
      }
    }
    COMPACT_FOR (size_t i = 0; i < count; i++) {
      if (i % 4 == 0) window_locate(space->taps, &outputs, job->at[Y], filters, NULL, start + i, tiles);
      finish_tile(job, products + i * product_step, space->taps, i % 4, bias);
    }
  }
}

WindowTask winograd_task(const WindowJob *job) {
  size_t block = block_size(job);
  return (WindowTask){convolve, (tile_count(job) + block - 1) / block, WINOGRAD_POINTS,
                      ((uint64_t)job->channels + job->filters) * WINOGRAD_POINTS * block};
}
