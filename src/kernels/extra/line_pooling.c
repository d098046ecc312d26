// Pooling in two passes for each row of Y: the window's rows are folded into one line, and then its columns.
// So overlapping windows share the first pass, and a vector is filled however few the channels are.
#include <float.h>

#include "kernels/extra/special_windows.h"
#include "kernels/gemm_tile.h"
#include "kernels/vector.h"

// Each of `count` floats, or of POOLED_BLOCK if that is more, folds `taps` floats that lie `step` apart. As
// in TensorFlow, a maximum ignores NaN and is not below the lowest float.
__attribute__((noinline)) static void fold_taps(float *to, const float *from, size_t count, size_t taps,
                                                size_t step, bool is_max, size_t divisor) {
  f32x4 start = f32x4_splat(is_max ? -FLT_MAX : 0), divisors = f32x4_splat((float)divisor);
  size_t last = count - gemm_min(count, POOLED_BLOCK);
  COMPACT_FOR (size_t next = 0; next < count; next += POOLED_BLOCK) {
    size_t at = gemm_min(next, last);  // the last block may overlap the one before
    f32x4 v[4] = {start, start, start, start};
    const float *tap = from + at;
    COMPACT_FOR (size_t left = taps; left; left--, tap += step) {
      KEEP_OFFSETS(tap);
      if (is_max) {
        UNROLLED_FOR (size_t i = 0; i < 4; i++) v[i] = f32x4_pmax(v[i], f32x4_load(tap + 4 * i));
      } else {
        UNROLLED_FOR (size_t i = 0; i < 4; i++) v[i] += f32x4_load(tap + 4 * i);
      }
    }
    if (divisor > 1) {
      KEEP_OFFSETS(at);  // also keeps this a branch
      UNROLLED_FOR (size_t i = 0; i < 4; i++) v[i] /= divisors;
    }
    UNROLLED_FOR (size_t i = 0; i < 4; i++) f32x4_store(to + at + 4 * i, v[i]);
  }
}

// How many taps of an output fall inside the image, and where the first of them lies.
__attribute__((noinline)) static size_t clip(const WindowAxis *a, size_t output, size_t *first) {
  int32_t start = (int32_t)output * a->stride - a->padding, end = start + a->taps;
  *first = gemm_min(start < 0 ? 0 : start, a->size);
  return gemm_min(end < 0 ? 0 : end, a->size) - *first;
}

// Items are rows of Y. Each line of the workspace has a block to spare, for what runs past its end.
__attribute__((minsize)) static void pool_rows(WindowJob *job, size_t first, size_t end,
                                               const Workspace *space) {
  const WindowAxis *rows = &job->window.rows, *columns = &job->window.columns;
  size_t channels = job->x_step, line = columns->size * channels, width = columns->outputs,
         stride = columns->stride;
  float *folded = space->floats, *sliding = folded + line + POOLED_BLOCK,
        *pooled = sliding + line + POOLED_BLOCK;
  bool is_max = job->is_max_pool;
  COMPACT_FOR (size_t row = first, top, left; row < end; row++) {
    size_t height = clip(rows, row % rows->outputs, &top);
    fold_taps(folded, job->at[X] + (row / rows->outputs * rows->size + top) * line, line, height, line,
              is_max, 1);
    COMPACT_FOR (size_t x = 0, count; x < width; x += count) {
      // The windows that no edge cuts go together. With strides, those in between are computed and dropped.
      size_t taps = clip(columns, x, &left);
      count =
          taps == (size_t)columns->taps ? gemm_min((columns->size - left - taps) / stride + 1, width - x) : 1;
      float *to = pooled + x * channels;
      fold_taps(stride > 1 ? sliding : to, folded + left * channels, ((count - 1) * stride + 1) * channels,
                taps, channels, is_max, is_max ? 1 : height * taps);
      COMPACT_FOR (size_t i = 0; stride > 1 && i < count * channels; i += channels)
        f32x4_store(to + i, f32x4_load(sliding + i * stride));
    }
    memcpy(job->at[Y] + row * width * channels, pooled, width * channels * sizeof(float));
  }
}

WindowTask line_pooling_task(const WindowJob *job) {
  const Window *w = &job->window;
  return (WindowTask){pool_rows, job->batch * w->rows.outputs, 0,
                      (2ULL * w->columns.size + w->columns.outputs) * job->x_step + 3ULL * POOLED_BLOCK};
}
