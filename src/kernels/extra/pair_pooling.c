// Windows that do not overlap need no table of pointers, and write each element of DX once. A window that is
// only one wide or high reads its pixels twice.
#include <float.h>

#include "kernels/extra/special_windows.h"
#include "kernels/gemm_tile.h"
#include "kernels/vector.h"

// Items are rows of Y. `routes` is a constant at each call.
ALWAYS_INLINE void pool_rows(WindowJob *job, size_t first, size_t end, bool routes) {
  WindowAxis rows = job->window.rows, columns = job->window.columns;
  size_t channels = job->x_step, line = columns.size * channels, advance = columns.taps * channels;
  size_t right = advance - channels, down = (rows.taps - 1) * line,
         offsets[4] = {0, right, down, down + right};
  const float *x = job->at[X], *dy = job->at[DY];
  float *y = job->at[Y], *dx = job->at[DX];
  f32x4 lowest = f32x4_constant(-FLT_MAX), total = {0};  // NaN sticks to the total
  i32x4 unclaimed = {0};
  COMPACT_FOR (size_t row = first; row < end; row++) {
    size_t in = (row / rows.outputs * rows.size + row % rows.outputs * rows.taps) * line;
    size_t out = row * columns.outputs * channels, out_end = out + columns.outputs * channels;
    COMPACT_FOR (; out != out_end; out += channels, in += advance) {
      COMPACT_FOR (size_t next = 0; next < channels; next += 4) {
        size_t c = gemm_min(next, channels - 4);  // the last vector may overlap the one before
        f32x4 v[4], best = lowest;
        UNROLLED_FOR (size_t i = 0; i < 4; i++) {
          v[i] = f32x4_load(x + in + c + offsets[i]);
          best = f32x4_pmax(best, v[i]);
        }
        if (!routes) {
          f32x4_store(y + out + c, best);
          continue;
        }
        total += v[0] + v[1] + v[2] + v[3];
        i32x4 left = (i32x4)f32x4_load(dy + out + c), shares[4];
        UNROLLED_FOR (size_t i = 0; i < 4; i++) {
          shares[i] = left & (v[i] == best);
          left ^= shares[i];
        }
        unclaimed |= left;
        // Backwards, so that a pixel that was read twice keeps its first share.
        UNROLLED_FOR (size_t i = 4; i--;) f32x4_store(dx + in + c + offsets[i], (f32x4)shares[i]);
      }
    }
  }
  if (i32x4_any(unclaimed | f32x4_is_nan(total))) job->needs_care = true;
}

static void take_maxima(WindowJob *job, size_t first, size_t end, const Workspace *space) {
  (void)space;
  pool_rows(job, first, end, false);
}

static void route_gradient(WindowJob *job, size_t first, size_t end, const Workspace *space) {
  (void)space;
  pool_rows(job, first, end, true);
}

WindowTask pair_pooling_task(const WindowJob *job) {
  return (WindowTask){job->result == Y ? take_maxima : route_gradient, job->batch * job->window.rows.outputs};
}
