// Convolution as a matmul with a row for each patch. Patches go from the image straight into the
// panels that the microkernel reads, so that matrix never exists.
#include "kernels/gemm_tile.h"
#include "kernels/transpose.h"
#include "kernels/window/window.h"

enum {
  MAX_DEPTH = 288,          // a panel stays in the first cache, and 3×3×32 needs only one
  LONE_FILTER_DEPTH = 128,  // TensorFlow too sums a lone filter's products in parts, which rounds less
  BLOCK = 32,               // pixels that take turns with one part of the filter
  LONG_BLOCK = 128          // pixels summed in registers for the filter's gradient
};

__attribute__((noinline)) void pack_patches(float *panel, const Quad *taps, size_t channels, size_t start,
                                            size_t depth) {
  taps += start / channels;
  COMPACT_FOR (size_t c = start % channels; depth; c = 0) {
    Quad from = *taps++;
    size_t end = gemm_min(channels, c + depth);
    depth -= end - c;
    COMPACT_FOR (; c + 4 <= end; c += 4, panel += 16) {
      KEEP_OFFSETS(panel);
      f32x4 v[4];
      UNROLLED_FOR (size_t i = 0; i < 4; i++) v[i] = f32x4_load(from.at[i] + c);
      f32x4_transpose(v);
      UNROLLED_FOR (size_t i = 0; i < 4; i++) f32x4_store(panel + 4 * i, v[i]);
    }
    COMPACT_FOR (; c < end; c++, panel += 4) {
      f32x4_store(panel, (f32x4){from.at[0][c], from.at[1][c], from.at[2][c], from.at[3][c]});
    }
  }
}

static size_t pixel_count(const WindowJob *job) { return job->batch * window_pixels(&job->window); }
static size_t patch_size(const WindowJob *job) { return window_taps(&job->window) * job->channels; }

static void convolve(WindowJob *job, size_t first, size_t end, const Workspace *space) {
  size_t pixels = pixel_count(job), taps = window_taps(&job->window), size = patch_size(job);
  size_t most = job->filters == 1 ? LONE_FILTER_DEPTH : MAX_DEPTH;
  size_t parts = (size + most - 1) / most, depth = gemm_round_up((size + parts - 1) / parts, 4);
  Gemm result = {
      .c = job->at[Y], .c_stride = job->y_step, .epilogue = job->has_epilogue ? &job->epilogue : NULL};
  GemmStrip strip = {.columns = job->filters,
                     .a = space->floats,
                     .b_row_stride = TILE_COLUMNS,
                     .b_panel_stride = size * TILE_COLUMNS,
                     .c_stride = job->y_step};
  COMPACT_FOR (size_t block = first * BLOCK; block < end * BLOCK; block += BLOCK) {
    COMPACT_FOR (size_t start = 0; start < size; start += depth) {
      strip.depth = gemm_min(depth, size - start);
      strip.b = job->at[W] + start * TILE_COLUMNS;
      strip.sums = start ? SUMS_ADD : SUMS_OVERWRITE;
      strip.completes = start + depth >= size ? &result : NULL;
      Quad *located = space->taps;
      COMPACT_FOR (size_t p = block; p < gemm_min(block + BLOCK, pixels); p += 4, located += taps) {
        if (!start) window_locate(located, &job->window, job->at[X], job->x_step, space->padding, p, pixels);
        pack_patches(space->floats, located, job->channels, start, strip.depth);
        strip.rows = gemm_min(4, pixels - p);
        strip.c = job->at[Y] + p * job->y_step;
        strip.row = p;
        gemm_strip(&strip);
      }
    }
  }
}

WindowTask convolution_task(const WindowJob *job) {
  return (WindowTask){convolve, (pixel_count(job) + BLOCK - 1) / BLOCK,
                      (uint64_t)window_taps(&job->window) * (BLOCK / 4), (uint64_t)MAX_DEPTH * TILE_ROWS};
}

_Static_assert((int)BLOCK <= (int)GEMM_FEW_ROWS,
               "whole and partial blocks must sum in one order, or the bits would depend on the threads");

// The gradient of each patch is a row of DY Wᵀ, and is added where the patch came from. Items are images.
static void convolve_back(WindowJob *job, size_t first, size_t end, const Workspace *space) {
  size_t taps = window_taps(&job->window), size = patch_size(job), channels = job->channels;
  float *patches = space->floats + GEMM_WORKSPACE_BYTES / sizeof(float);
  Gemm g = {.n = size, .k = job->filters, .c = patches, .c_stride = size, .packed_b = job->at[W]};
  end *= window_pixels(&job->window);
  COMPACT_FOR (size_t block = first * window_pixels(&job->window); block < end; block += BLOCK) {
    g.m = gemm_min(BLOCK, end - block);
    g.a = (GemmMatrix){job->at[DY] + block * job->y_step, job->y_step, 1};
    gemm_f32(&g, space->floats);
    const float *from = patches;
    COMPACT_FOR (size_t i = 0; i < g.m; i++) {
      if (i % 4 == 0)
        window_locate(space->taps, &job->window, job->at[DX], job->x_step, space->discard, block + i, end);
      COMPACT_FOR (size_t tap = 0; tap < taps; tap++, from += channels) {
        float *to = space->taps[tap].at[i % 4];
        size_t c = 0;
        COMPACT_FOR (; c + 4 <= channels; c += 4)
          f32x4_store(to + c, f32x4_load(to + c) + f32x4_load(from + c));
        COMPACT_FOR (; c < channels; c++) to[c] += from[c];
      }
    }
  }
}

WindowTask convolution_input_task(const WindowJob *job) {
  return (WindowTask){convolve_back, job->batch, window_taps(&job->window),
                      (uint64_t)patch_size(job) * BLOCK + GEMM_WORKSPACE_BYTES / sizeof(float)};
}

// Elements [start, start + 4) of the patches of `quads` fours of pixels, as a panel of the transposed matrix.
__attribute__((noinline)) static void pack_elements(float *panel, const WindowJob *job, const Quad *located,
                                                    size_t quads, size_t start) {
  size_t channels = job->channels, taps = window_taps(&job->window), c = start % channels;
  if (c + 4 <= channels) {
    located += start / channels;
    COMPACT_FOR (; quads; quads--, located += taps, panel += 16) {
      KEEP_OFFSETS(panel);
      UNROLLED_FOR (size_t i = 0; i < 4; i++) f32x4_store(panel + 4 * i, f32x4_load(located->at[i] + c));
    }
    return;
  }
  COMPACT_FOR (size_t lane = 0; lane < 4; lane++) {
    size_t element = gemm_min(start + lane, taps * channels - 1);
    const Quad *from = located + element / channels;
    c = element % channels;
    COMPACT_FOR (float *to = panel + lane, *end = to + 16 * quads; to != end; to += 16, from += taps) {
      KEEP_OFFSETS(to);
      UNROLLED_FOR (size_t i = 0; i < 4; i++) to[4 * i] = from->at[i][c];
    }
  }
}

// DW = patchesᵀ DY. Items are fours of its rows.
static void correlate(WindowJob *job, size_t first, size_t end, const Workspace *space) {
  size_t pixels = pixel_count(job), taps = window_taps(&job->window), size = patch_size(job);
  float *a = space->floats, *b = a + (size_t)LONG_BLOCK * TILE_ROWS;
  GemmStrip strip = {
      .columns = job->filters, .a = a, .b = b, .b_row_stride = TILE_COLUMNS, .c_stride = job->y_step};
  COMPACT_FOR (size_t block = 0; block < pixels; block += LONG_BLOCK) {
    strip.depth = gemm_min(LONG_BLOCK, pixels - block);
    strip.b_panel_stride = strip.depth * TILE_COLUMNS;
    strip.sums = block ? SUMS_ADD : SUMS_OVERWRITE;
    size_t quads = (strip.depth + 3) / 4;
    const float *dy = job->at[DY] + block * job->y_step;
    if (job->y_step <= 32 && job->filters % TILE_COLUMNS == 0) {  // small enough to read where it lies
      strip.b = dy;
      strip.b_row_stride = job->y_step;
      strip.b_panel_stride = TILE_COLUMNS;
    } else {
      gemm_f32_pack_b(b, (GemmMatrix){dy, job->y_step, 1}, strip.depth, job->filters);
    }
    COMPACT_FOR (size_t i = 0; i < quads; i++) {
      window_locate(space->taps + i * taps, &job->window, job->at[X], job->x_step, space->padding,
                    block + 4 * i, pixels);
    }
    COMPACT_FOR (size_t row = 4 * first; row < 4 * end; row += 4) {
      pack_elements(a, job, space->taps, quads, row);
      strip.rows = gemm_min(4, size - row);
      strip.c = job->at[DW] + row * job->y_step;
      gemm_strip(&strip);
    }
  }
}

WindowTask convolution_filter_task(const WindowJob *job) {
  return (WindowTask){correlate, (patch_size(job) + 3) / 4,
                      (uint64_t)window_taps(&job->window) * (LONG_BLOCK / 4),
                      ((uint64_t)job->filters + TILE_COLUMNS + TILE_ROWS) * LONG_BLOCK};
}
