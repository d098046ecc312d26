// Methods for convolution and pooling that ops/window tries before its own.
#include <string.h>

#include "kernels/extra/large_tiles.h"
#include "kernels/extra/special_windows.h"
#include "kernels/move.h"
#include "op/execute.h"
#include "ops/weights.h"
#include "ops/window/window.h"

bool try_large_tiles(const OpCall *call, WindowJob job, GemmMatrix tap) {
  bool is_allowed = job.result == DW || (job.result == Y && attrs_find(call->attrs, LARGE_TILES));
  if (!is_allowed || !large_tiles_pay(&job)) return false;
  // Training changes the filter at each step, so caching it would gain nothing.
  job.at[W] = scratch(large_tiles_filter_count(&job) * sizeof(float));
  if (!job.at[W]) return true;
  if (job.result == Y) large_tiles_filter(job.at[W], &job, tap);
  return !run_task(&job, (job.result == Y ? large_tiles_task : large_tiles_filter_task)(&job)) ||
         !job.needs_care;
}

// The job's result must hold zeros.
static bool try_float64_convolution(WindowJob job) {
  size_t groups = job.x_step / job.channels;
  if (job.is_max_pool && job.result != Y) return false;
  if (job.channels == 1 && job.filters == 1) {
    run_task(&job, float64_channelwise_task(&job));
    return true;
  }
  if (job.channels * job.filters < 4) return false;
  int mark = scratch_mark();
  for (size_t group = 0; group < groups && run_task(&job, float64_convolution_task(&job)); group++) {
    scratch_release_to(mark);  // each group takes over a megabyte
    for (Role role = X; role < ROLE_COUNT; role++) {
      if (job.at[role]) job.at[role] += 2 * (role_kind(role) == X ? job.channels : job.filters);
    }
  }
  return true;
}

static bool is_in_pairs(const WindowAxis *a) {
  return a->taps <= 2 && a->taps == a->stride && !a->padding && a->outputs * a->taps <= a->size;
}

static bool try_pair_pooling(WindowJob job) {
  const Window *w = &job.window;
  if (!is_in_pairs(&w->rows) || !is_in_pairs(&w->columns)) return false;
  size_t pixels = (size_t)w->rows.size * w->columns.size;
  if (job.result == DX && pixels != window_pixels(w) * window_taps(w))
    memset(job.at[DX], 0, job.batch * pixels * job.x_step * sizeof(float));
  return !run_task(&job, pair_pooling_task(&job)) || !job.needs_care;
}

bool try_line_pooling(const OpCall *call, WindowJob job) {
  const WindowAxis *columns = &job.window.columns;
  bool pays = job.x_step < 4 ? columns->stride <= 4 : columns->stride == 1 && columns->taps > 1;
  if (!pays || job.result != Y || columns->size * job.x_step < POOLED_BLOCK) return false;
  if (call->outputs[0]->dtype != DT_FLOAT32 || is_channels_first(call)) return false;
  job.at[X] = call->inputs[0]->data;
  job.at[Y] = call->outputs[0]->data;
  run_task(&job, line_pooling_task(&job));
  return true;
}

// The axis with its padding made part of the image.
static WindowAxis padded(WindowAxis a) {
  int32_t reach = (a.outputs - 1) * a.stride + (a.taps - 1) * a.dilation + 1;
  a.size += a.padding;
  if (reach > a.size) a.size = reach;
  a.padding = 0;
  return a;
}

// Gives the job a copy of X that needs no padding, unless that would be most of it.
static bool pad_images(WindowJob *job) {
  Window given = job->window, whole = {padded(given.rows), padded(given.columns)};
  uint64_t pixels = (uint64_t)whole.rows.size * whole.columns.size,
           own = (uint64_t)given.rows.size * given.columns.size;
  if (pixels > 4 * own) return false;
  job->window = whole;
  if (pixels == own) return true;
  size_t pixel = job->x_step * sizeof(float), line = whole.columns.size * pixel,
         own_line = given.columns.size * pixel;
  char *images = zeroed_scratch(job->batch * pixels * pixel);
  for (size_t n = 0; images && n < job->batch; n++) {
    copy_rows(images + (n * whole.rows.size + given.rows.padding) * line + given.columns.padding * pixel,
              (char *)job->at[X] + n * own * pixel, own_line,
              (CopyLoop){given.rows.size, (ptrdiff_t)line, (ptrdiff_t)own_line});
  }
  job->at[X] = (float *)images;
  return true;
}

// The filter of a reversed job, as a plain matrix.
static float *straightened_filter(const WindowJob *job) {
  size_t rows = window_taps(&job->window) * job->channels;
  float *filter = scratch((uint64_t)rows * job->filters * sizeof(float));
  for (size_t row = 0; filter && row < rows; row++) {
    const float *from = job->at[W] + (ptrdiff_t)(row / job->channels) * job->tap_step + row % job->channels;
    for (size_t k = 0; k < job->filters; k++) filter[row * job->filters + k] = from[k * job->channels];
  }
  return filter;
}

// For the input's gradient, it is the filters that must be few.
static bool try_few_channels(const OpCall *call, WindowJob job) {
  bool reverses = job.result == DX;
  if (job.channels != job.x_step || (reverses && !has_no_strides(&job.window))) return false;
  if (reverses) reverse_job(&job);
  size_t taps = window_taps(&job.window), size = taps * job.channels;
  if (job.channels > 3 || taps == 1 || taps > MOST_FEW_ELEMENTS / job.channels) return false;
  if (job.window.rows.padding < 0 || job.window.columns.padding < 0 || !pad_images(&job)) return false;
  if (job.result == Y) {
    GemmMatrix filter = {reverses ? straightened_filter(&job) : job.at[W], job.filters, 1};
    bool is_ready;
    job.at[W] = packed_weights(call, (Packing){reverses ? PACK_REVERSED : PACK_PLAIN, 1, size, job.filters},
                               &is_ready);
    if (!failed() && !is_ready) gemm_f32_pack_b(job.at[W], filter, size, job.filters);
  }
  if (!failed()) run_task(&job, few_channels_task(&job));
  return true;
}

bool try_special_method(const OpCall *call, WindowJob job, DType dtype) {
  if (dtype == DT_FLOAT64) return try_float64_convolution(job);
  if (job.is_max_pool) return try_pair_pooling(job);
  return window_op(call)->family == CONVOLUTION && try_few_channels(call, job);
}
