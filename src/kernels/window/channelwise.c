// Depthwise convolution and max pooling, on four channels of four pixels at a time.
#include <float.h>
#include <math.h>

#include "kernels/gemm_tile.h"
#include "kernels/vector.h"
#include "kernels/window/window.h"

enum { CACHE_LINE = 16, LONG_LINE = 4096 };  // floats

// Up to four neighbouring outputs in one row.
typedef struct {
  const Quad *taps, *taps_end;  // of the filter's rows that fall inside the image
  const float *weights;         // of the first of those taps
  ptrdiff_t tap_step;
  size_t shift;  // bytes to add to each of the taps' pointers
  const float *bias;
  float *y;
  size_t channels, count;
  float low, high;
} Run;

// Neighbours share the inputs under a row of `width` taps. All but `run` are constants at each call.
ALWAYS_INLINE void filter_run(const Run *run, size_t width, size_t stride, bool takes_maxima) {
  size_t channels = run->channels;
  ptrdiff_t tap_step = run->tap_step;
  COMPACT_FOR (size_t next = 0; next < channels; next += 4) {
    size_t c = gemm_min(next, channels - 4);  // the last vector may overlap the one before
    f32x4 start = takes_maxima ? f32x4_load_splat(&run->low) : (f32x4){0};
    f32x4 sums[4] = {start, start, start, start};
    size_t at = run->shift + c * sizeof(float);
    KEEP_OFFSETS(at);
    uintptr_t weights = (uintptr_t)run->weights + c * sizeof(float);
    const Quad *taps = run->taps, *end = run->taps_end;
    COMPACT_DO {
      KEEP_OFFSETS(taps);
      UNROLLED_FOR (size_t tap = 0; tap < width; tap++) {
        f32x4 weight = takes_maxima ? start : f32x4_load((const float *)weights);
        weights += tap_step * sizeof(float);
        UNROLLED_FOR (size_t i = 0; i < 4; i++) {
          // Each column is read through the same entry whichever output wants it, so it is loaded once.
          size_t column = i * stride + tap, lane = gemm_min(column / stride, 3);
          f32x4 x = f32x4_load((const float *)((const char *)taps[column - lane * stride].at[lane] + at));
          sums[i] = takes_maxima ? f32x4_pmax(sums[i], x) : f32x4_madd(x, weight, sums[i]);
        }
      }
      taps += width;
    }
    while (taps != end)
      ;
    f32x4 low = f32x4_load_splat(&run->low), high = f32x4_load_splat(&run->high);
    // The bias comes last, as it does unfused: terms that cancel would round it away.
    f32x4 bias = f32x4_load(run->bias + c);
    float *y = run->y + c;
    size_t count = run->count;
    UNROLLED_FOR (size_t i = 0; i < 4; i++, y += channels) {
      if (i && i == count) break;
      f32x4_store(y, takes_maxima ? sums[i] : f32x4_pmin(f32x4_pmax(sums[i] + bias, low), high));
    }
  }
}

static void maxima_any(const Run *run) { filter_run(run, 1, 1, true); }
static void maxima_3_by_2(const Run *run) { filter_run(run, 3, 2, true); }
static void filter_any(const Run *run) { filter_run(run, 1, 1, false); }
static void filter_3(const Run *run) { filter_run(run, 3, 1, false); }
static void filter_5(const Run *run) { filter_run(run, 5, 1, false); }
static void filter_3_by_2(const Run *run) { filter_run(run, 3, 2, false); }
static void filter_5_by_2(const Run *run) { filter_run(run, 5, 2, false); }

static void pad_below_all(const WindowJob *job, const Workspace *space) {
  COMPACT_FOR (size_t c = 0; c < job->x_step; c++) space->padding[c] = -INFINITY;
}

// With strides, a large image is read faster than the processor fetches it unasked. So this asks for `span`
// floats from each of the two lines below the run, which the next row of the result needs.
static void fetch_below(const Run *run, size_t line, size_t span, const float *images_end) {
  const float *from = run->taps_end[-1].at[0] + run->shift / sizeof(float);
  if (line < LONG_LINE || (size_t)(images_end - from) < 2 * line + span) return;
  COMPACT_FOR (const float *end = from + span; from < end; from += CACHE_LINE) {
    prefetch(from + line);
    prefetch(from + 2 * line);
  }
}

// Items are rows of the result.
static void filter_rows(WindowJob *job, size_t first, size_t end, const Workspace *space) {
  static void (*const shared[2][2])(const Run *) = {{filter_3, filter_3_by_2}, {filter_5, filter_5_by_2}};
  Window window = job->window;
  WindowAxis rows = window.rows, columns = window.columns;
  bool shares = (columns.taps == 3 || columns.taps == 5) && columns.stride <= 2 && columns.dilation == 1;
  void (*filter)(const Run *) = shares ? shared[columns.taps / 4][columns.stride - 1] : filter_any;
  size_t channels = job->x_step, width = columns.outputs;
  window.columns.outputs = (int32_t)gemm_round_up(width, 4);  // so that no Quad spans two rows
  int64_t reach = 3LL * columns.stride + (int64_t)(columns.taps - 1) * columns.dilation;
  size_t line = columns.size * channels;
  const float *images_end = job->at[X] + job->batch * rows.size * line;
  GemmEpilogue after = job->epilogue;
  Run run = {.tap_step = job->tap_step,
             .bias = after.bias ? after.bias : space->padding,
             .channels = channels,
             .low = after.residual ? -INFINITY : after.low,
             .high = after.residual ? INFINITY : after.high};
  after.bias = NULL;
  if (job->is_max_pool) {
    // As in TensorFlow, NaN is ignored and no maximum is below the lowest float.
    pad_below_all(job, space);
    run.low = -FLT_MAX;
    filter = filter == filter_3_by_2 ? maxima_3_by_2 : maxima_any;
  }
  Gemm result = {.c = job->at[Y], .c_stride = channels, .epilogue = after.residual ? &after : NULL};
  COMPACT_FOR (size_t row = first; row < end; row++) {
    int32_t top = (int32_t)(row % rows.outputs) * rows.stride - rows.padding, from = 0, to = rows.taps;
    COMPACT_FOR (; from < to - 1 && top + from * rows.dilation < 0;) from++;
    COMPACT_FOR (; to - 1 > from && top + (to - 1) * rows.dilation >= rows.size;) to--;
    bool meets_image = (uint32_t)(top + from * rows.dilation) < (uint32_t)rows.size, was_inside = false;
    run.taps = space->taps + (size_t)from * columns.taps;
    run.taps_end = space->taps + (size_t)to * columns.taps;
    if (!job->is_max_pool) run.weights = job->at[W] + (ptrdiff_t)from * columns.taps * job->tap_step;
    COMPACT_FOR (size_t x = 0; x < width; x += 4) {
      // Away from the edges, the previous pointer table is reused with an offset.
      int32_t left = (int32_t)x * columns.stride - columns.padding;
      bool is_inside = meets_image && left >= 0 && left + reach < columns.size;
      run.shift = is_inside && was_inside ? run.shift + 4 * sizeof(float) * channels * columns.stride : 0;
      if (!run.shift) {
        window_locate(space->taps, &window, job->at[X], channels, space->padding,
                      row * window.columns.outputs + x, SIZE_MAX);
      }
      was_inside = is_inside;
      if (is_inside && rows.stride == 2) fetch_below(&run, line, 8 * channels, images_end);
      run.y = job->at[Y] + (row * width + x) * channels;
      run.count = width - x;
      filter(&run);
    }
    gemm_finish(&result, (GemmRange){row * width, (row + 1) * width, 0, channels});
  }
}

WindowTask channelwise_task(const WindowJob *job) {
  return (WindowTask){filter_rows, job->batch * job->window.rows.outputs, window_taps(&job->window)};
}

// Four pixels of Y or DY from `pixel` on, with `spare` for those from `end` on.
__attribute__((noinline)) static Quad outputs_at(const WindowJob *job, Role role, size_t pixel, size_t end,
                                                 float *spare) {
  Quad quad;
  COMPACT_FOR (size_t i = 0; i < 4; i++, pixel++)
    quad.at[i] = pixel < end ? job->at[role] + pixel * job->y_step : spare;
  return quad;
}

ALWAYS_INLINE void add_to(float *to, f32x4 v) { f32x4_store(to, f32x4_load(to) + v); }

// Items are images.
static void spread_gradient(WindowJob *job, size_t first, size_t end, const Workspace *space) {
  size_t channels = job->x_step, pixels = window_pixels(&job->window);
  const Quad *taps_end = space->taps + window_taps(&job->window);
  COMPACT_FOR (size_t p = first * pixels; p < end * pixels; p += 4) {
    window_locate(space->taps, &job->window, job->at[DX], channels, space->discard, p, end * pixels);
    const Quad dy = outputs_at(job, DY, p, end * pixels, space->padding);
    COMPACT_FOR (size_t c = 0; c < channels; c += 4) {
      f32x4 v[4];
      UNROLLED_FOR (size_t i = 0; i < 4; i++) v[i] = f32x4_load(dy.at[i] + c);
      const float *weights = job->at[W] + c;
      COMPACT_FOR (const Quad *tap = space->taps; tap != taps_end; tap++, weights += job->tap_step) {
        KEEP_OFFSETS(tap);
        f32x4 weight = f32x4_load(weights);
        UNROLLED_FOR (size_t i = 0; i < 4; i++) add_to(tap->at[i] + c, v[i] * weight);
      }
    }
  }
}

WindowTask depthwise_input_task(const WindowJob *job) {
  return (WindowTask){spread_gradient, job->batch, window_taps(&job->window)};
}

// Items are groups of four channels. Sums go to DW a block of pixels at a time, which bounds their rounding
// error.
static void correlate(WindowJob *job, size_t first, size_t end, const Workspace *space) {
  enum { BLOCK = 256 };
  size_t channels = job->x_step, pixels = job->batch * window_pixels(&job->window),
         taps = window_taps(&job->window);
  const Quad *taps_end = space->taps + taps;
  memset(space->floats, 0, taps * channels * sizeof(float));
  COMPACT_FOR (size_t p = 0; p < pixels; p += 4) {
    window_locate(space->taps, &job->window, job->at[X], channels, space->padding, p, pixels);
    const Quad dy = outputs_at(job, DY, p, pixels, space->padding);
    COMPACT_FOR (size_t c = 4 * first; c < 4 * end; c += 4) {
      f32x4 v[4];
      UNROLLED_FOR (size_t i = 0; i < 4; i++) v[i] = f32x4_load(dy.at[i] + c);
      float *sums = space->floats + c * taps, *to = sums;
      COMPACT_FOR (const Quad *tap = space->taps; tap != taps_end; tap++, to += 4) {
        KEEP_OFFSETS(tap);
        f32x4 sum = f32x4_load(to);
        UNROLLED_FOR (size_t i = 0; i < 4; i++) sum = f32x4_madd(f32x4_load(tap->at[i] + c), v[i], sum);
        f32x4_store(to, sum);
      }
      if ((p + 4) % BLOCK && p + 4 < pixels) continue;
      COMPACT_FOR (size_t tap = 0; tap < taps; tap++, sums += 4) {
        add_to(job->at[DW] + tap * channels + c, f32x4_load(sums));
        f32x4_store(sums, (f32x4){0});
      }
    }
  }
}

WindowTask depthwise_filter_task(const WindowJob *job) {
  size_t taps = window_taps(&job->window);
  return (WindowTask){correlate, job->x_step / 4, taps, (uint64_t)taps * job->x_step};
}

// Each gradient goes to the first element of its window that equals the maximum. Items are images.
static void route_gradient(WindowJob *job, size_t first, size_t end, const Workspace *space) {
  size_t channels = job->x_step, pixels = window_pixels(&job->window), taps = window_taps(&job->window);
  Quad *targets = space->taps + taps;
  i32x4 unclaimed = {0};
  f32x4 total[2] = {0};  // NaN sticks to these
  pad_below_all(job, space);
  end *= pixels;
  COMPACT_FOR (size_t p = first * pixels; p < end; p += 4) {
    window_locate(space->taps, &job->window, job->at[X], channels, space->padding, p, end);
    window_locate(targets, &job->window, job->at[DX], channels, space->discard, p, end);
    const Quad y = outputs_at(job, Y, p, end, space->padding),
               dy = outputs_at(job, DY, p, end, space->padding);
    COMPACT_FOR (size_t c = 0; c < channels; c += 4) {
      f32x4 best[4];
      i32x4 left[4];
      UNROLLED_FOR (size_t i = 0; i < 4; i++) {
        best[i] = f32x4_load(y.at[i] + c);
        left[i] = (i32x4)f32x4_load(dy.at[i] + c);
      }
      COMPACT_FOR (const Quad *tap = space->taps, *target = targets; tap != targets; tap++, target++) {
        KEEP_OFFSETS(tap);
        KEEP_OFFSETS(target);
        UNROLLED_FOR (size_t i = 0; i < 4; i++) {
          f32x4 x = f32x4_load(tap->at[i] + c);
          total[i % 2] += x;
          i32x4 passed_on = left[i] & (x != best[i]);
          add_to(target->at[i] + c, (f32x4)(left[i] ^ passed_on));
          left[i] = passed_on;
        }
      }
      unclaimed |= left[0] | left[1] | left[2] | left[3];
    }
  }
  if (i32x4_any(unclaimed | f32x4_is_nan(total[0] + total[1]))) job->needs_care = true;
}

WindowTask max_pool_input_task(const WindowJob *job) {
  return (WindowTask){route_gradient, job->batch, 2ULL * window_taps(&job->window)};
}

void spread_channels(float *wide, size_t wide_step, float *narrow, size_t narrow_step, size_t copies,
                     size_t pixels, bool gather) {
  enum { BLOCK = 64 };  // pixels that stay in cache while each channel takes its turn
  COMPACT_FOR (size_t block = 0; block < pixels; block += BLOCK) {
    COMPACT_FOR (size_t j = 0; j < narrow_step * copies; j++) {
      float *many = wide + block * wide_step + j, *one = narrow + block * narrow_step + j / copies;
      COMPACT_FOR (size_t i = 0, count = gemm_min(BLOCK, pixels - block); i < count; i++) {
        if (gather) {
          one[i * narrow_step] += many[i * wide_step];
        } else {
          many[i * wide_step] = one[i * narrow_step];
        }
      }
    }
  }
}
