// Without padding, element e of pixel p's patch is X[corners[p] + elements[e]]. So one loop packs the matrix
// of patches for Y, and its transpose for DW.
#include "kernels/extra/special_windows.h"
#include "kernels/gemm_tile.h"
#include "kernels/vector.h"

enum { BLOCK = 128 };  // pixels

static size_t pixel_count(const WindowJob *job) { return job->batch * window_pixels(&job->window); }
static size_t patch_size(const WindowJob *job) { return window_taps(&job->window) * job->channels; }

// Lists `count` places of a three-dimensional array, from number `first` on, and then the last three more
// times. `sizes` and `steps` start with the innermost axis.
__attribute__((noinline)) static void list_offsets(uint32_t *offsets, size_t first, size_t count,
                                                   const size_t sizes[2], const size_t steps[3]) {
  uint32_t *end = offsets + count;
  COMPACT_FOR (size_t line = first / sizes[0], i = first % sizes[0]; offsets != end; line++, i = 0) {
    size_t start = line / sizes[1] * steps[2] + line % sizes[1] * steps[1];
    COMPACT_FOR (; i < sizes[0] && offsets != end; i++) *offsets++ = (start + i * steps[0]) * sizeof(float);
  }
  end[0] = end[1] = end[2] = end[-1];
}

__attribute__((noinline)) static void pack(float *panel, const float *x, const uint32_t *lanes,
                                           const uint32_t *offsets, size_t depth) {
  const char *from[4];
  UNROLLED_FOR (size_t i = 0; i < 4; i++) from[i] = (const char *)x + lanes[i];
  const uint32_t *end = offsets + depth;
  if (lanes[1] == lanes[0] + 4 && lanes[2] == lanes[0] + 8 && lanes[3] == lanes[0] + 12) {
    COMPACT_FOR (; offsets != end; offsets++, panel += 4)
      f32x4_store(panel, f32x4_load((const float *)(from[0] + *offsets)));
  }
  COMPACT_FOR (; offsets != end; offsets++, panel += 4) {
    f32x4 v;
    UNROLLED_FOR (size_t i = 0; i < 4; i++) v[i] = *(const float *)(from[i] + *offsets);
    f32x4_store(panel, v);
  }
}

// Items are blocks of pixels for Y, and fours of rows for DW.
static void convolve(WindowJob *job, size_t first, size_t end, const Workspace *space) {
  WindowAxis rows = job->window.rows, columns = job->window.columns;
  size_t channels = job->channels, filters = job->filters, line = columns.size * channels;
  size_t size = patch_size(job), pixels = pixel_count(job);
  bool is_forward = job->result == Y;
  uint32_t elements[MOST_FEW_ELEMENTS + 3], corners[BLOCK + 3];
  float *a = space->floats, *b = a + (size_t)MOST_FEW_ELEMENTS * TILE_ROWS;
  list_offsets(elements, 0, size, (size_t[]){channels, columns.taps},
               (size_t[]){1, columns.dilation * channels, rows.dilation * line});
  Gemm result = {.c = job->at[Y], .c_stride = filters, .epilogue = job->has_epilogue ? &job->epilogue : NULL};
  GemmStrip strip = {.columns = filters,
                     .depth = size,
                     .a = a,
                     .b = job->at[W],
                     .b_row_stride = TILE_COLUMNS,
                     .b_panel_stride = size * TILE_COLUMNS,
                     .c_stride = filters,
                     .completes = is_forward ? &result : NULL};
  COMPACT_FOR (size_t start = is_forward ? first * BLOCK : 0; start < (is_forward ? end * BLOCK : pixels);
               start += BLOCK) {
    size_t count = gemm_min(BLOCK, pixels - start);
    list_offsets(corners, start, count, (size_t[]){columns.outputs, rows.outputs},
                 (size_t[]){columns.stride * channels, rows.stride * line, rows.size * line});
    if (is_forward) {
      COMPACT_FOR (size_t i = 0; i < count; i += 4) {
        pack(a, job->at[X], corners + i, elements, size);
        strip.rows = gemm_min(4, count - i);
        strip.row = start + i;
        strip.c = job->at[Y] + strip.row * filters;
        gemm_strip(&strip);
      }
      continue;
    }
    strip.depth = count;
    strip.sums = start ? SUMS_ADD : SUMS_OVERWRITE;
    strip.b = job->at[DY] + start * filters;
    strip.b_row_stride = filters;
    strip.b_panel_stride = TILE_COLUMNS;
    if (filters > 64 || filters % TILE_COLUMNS) {  // else it is read where it lies
      gemm_f32_pack_b(b, (GemmMatrix){strip.b, filters, 1}, count, filters);
      strip.b = b;
      strip.b_row_stride = TILE_COLUMNS;
      strip.b_panel_stride = count * TILE_COLUMNS;
    }
    COMPACT_FOR (size_t row = 4 * first; row < 4 * end; row += 4) {
      pack(a, job->at[X], elements + row, corners, count);
      strip.rows = gemm_min(4, size - row);
      strip.c = job->at[DW] + row * filters;
      gemm_strip(&strip);
    }
  }
}

WindowTask few_channels_task(const WindowJob *job) {
  return (WindowTask){
      convolve, job->result == Y ? (pixel_count(job) + BLOCK - 1) / BLOCK : (patch_size(job) + 3) / 4, 0,
      (uint64_t)MOST_FEW_ELEMENTS * TILE_ROWS + ((uint64_t)job->filters + TILE_COLUMNS) * BLOCK};
}
