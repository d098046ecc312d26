// For a convolution, a block of patches is copied to the rows of a matrix, or added back from them.
#include <float.h>

#include "kernels/extra/special_windows.h"
#include "kernels/gemm_tile.h"
#include "kernels/vector.h"

enum { BLOCK = 128 };  // pixels

static size_t patch_size(const WindowJob *job) { return window_taps(&job->window) * job->channels; }

__attribute__((noinline)) static void add_to(double *to, const double *from, size_t count) {
  VECTORISED_FOR (size_t i = 0; i < count; i++) to[i] += from[i];
}

static void move_patches(const WindowJob *job, double *patches, size_t first, size_t count, Quad *taps) {
  bool gathers = job->result != DX;
  if (gathers) memset(patches, 0, count * patch_size(job) * sizeof(double));
  COMPACT_FOR (size_t i = 0; i < count; i++) {
    if (i % 4 == 0)
      window_locate(taps, &job->window, job->at[gathers ? X : DX], 2 * job->x_step, NULL, first + i,
                    first + count);
    COMPACT_FOR (size_t tap = 0; tap < window_taps(&job->window); tap++, patches += job->channels) {
      double *pixel = (double *)taps[tap].at[i % 4];
      if (pixel) add_to(gathers ? patches : pixel, gathers ? pixel : patches, job->channels);
    }
  }
}

// Items are images, but the filter's gradient is one item.
__attribute__((minsize)) static void convolve(WindowJob *job, size_t first, size_t end,
                                              const Workspace *space) {
  Role result = job->result;
  size_t size = patch_size(job), filters = job->filters, step = job->y_step;
  size_t item = window_pixels(&job->window) * (result == DW ? job->batch : 1);
  double *patches = (double *)space->floats + GEMM_WORKSPACE_BYTES / sizeof(double),
         *sums = patches + BLOCK * size;
  COMPACT_FOR (size_t start = first * item; start < end * item; start += BLOCK) {
    size_t count = gemm_min(BLOCK, end * item - start);
    double *y = (double *)job->at[result == Y ? Y : DY] + start * step;
    GemmMatrix x = {patches, size, 1}, w = {job->at[W], step, 1}, dy = {y, step, 1};
    Gemm g = {count, filters, size, x, w, y, step};
    if (result == DX) g = (Gemm){count, size, filters, dy, gemm_transposed(w), patches, size};
    if (result == DW) g = (Gemm){size, filters, count, gemm_transposed(x), dy, sums, filters};
    if (result != DX) move_patches(job, patches, start, count, space->taps);
    gemm_f64(&g, space->floats);
    if (result == DX) move_patches(job, patches, start, count, space->taps);
    COMPACT_FOR (size_t i = 0; result == DW && i < size; i++)
      add_to((double *)job->at[DW] + i * step, sums + i * filters, filters);
  }
}

WindowTask float64_convolution_task(const WindowJob *job) {
  uint64_t doubles = (uint64_t)patch_size(job) * (BLOCK + (job->result == DW ? job->filters : 0));
  return (WindowTask){convolve, job->result == DW ? 1 : job->batch, window_taps(&job->window),
                      2 * doubles + GEMM_WORKSPACE_BYTES / sizeof(float)};
}

// Each pass of a depthwise convolution adds to one of x, w and y the product of the other two. As in
// TensorFlow, a maximum ignores NaN and is not below the lowest number.
static void run_channels(WindowJob *job, size_t first, size_t end, const Workspace *space) {
  Role result = job->result;
  size_t channels = job->x_step, pixels = job->batch * window_pixels(&job->window);
  COMPACT_FOR (size_t p = 0; first < end && p < pixels; p++) {
    if (p % 4 == 0)
      window_locate(space->taps, &job->window, job->at[result == DX ? DX : X], 2 * channels, NULL, p, pixels);
    double *y = (double *)job->at[result == Y ? Y : DY] + p * channels;
    COMPACT_FOR (size_t c = 0; job->is_max_pool && c < channels; c++) y[c] = -DBL_MAX;
    COMPACT_FOR (size_t tap = 0; tap < window_taps(&job->window); tap++) {
      double *x = (double *)space->taps[tap].at[p % 4];
      if (!x) continue;
      if (job->is_max_pool) {
        VECTORISED_FOR (size_t c = 0; c < channels; c++) y[c] = y[c] < x[c] ? x[c] : y[c];
        continue;
      }
      double *w = (double *)job->at[result == DW ? DW : W] + tap * job->tap_step;
      double *to = result == Y ? y : result == DX ? x : w;
      const double *a = result == DX ? y : x, *b = result == DW ? y : w;
      VECTORISED_FOR (size_t c = 0; c < channels; c++) to[c] += a[c] * b[c];
    }
  }
}

WindowTask float64_channelwise_task(const WindowJob *job) {
  return (WindowTask){run_channels, 1, window_taps(&job->window)};
}
