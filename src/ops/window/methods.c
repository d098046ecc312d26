// Chooses the float32 kernel for a pass, and prepares the filter for it.
#include <string.h>

#include "base/parallel.h"
#include "kernels/move.h"
#include "ops/product.h"
#include "ops/weights.h"
#include "ops/window/window.h"

typedef struct {
  WindowJob *job;
  WindowTask task;
  Workspace spaces[MAX_WORKERS];
} SharedTask;

static void run_part(const void *data, size_t first, size_t end, int worker) {
  const SharedTask *shared = data;
  shared->task.run(shared->job, first, end, shared->spaces + worker);
}

bool run_task(WindowJob *job, WindowTask task) {
  uint64_t taps = (uint64_t)job->batch * window_pixels(&job->window) * window_taps(&job->window);
  int workers = parallel_workers(job->channels == 1 ? taps * job->y_step / 12
                                                    : taps * job->channels * job->filters / 24);
  uint64_t pixel = ((job->x_step | job->y_step | job->channels) + 15ULL) / 16 * 16;  // at least each of them
  SharedTask shared = {job, task};
  for (int i = 0; i < workers; i++) {
    float *memory = scratch((2 * pixel + task.floats) * sizeof(float));
    Quad *quads = scratch(task.quads * sizeof(Quad));
    if (!memory || !quads) return false;
    memset(memory, 0, 2 * (size_t)pixel * sizeof(float));
    shared.spaces[i] = (Workspace){memory, memory + pixel, quads, memory + 2 * pixel};
  }
  // Each part of a filter's gradient walks all the pixels.
  parallel_for(run_part, &shared, task.items, job->result == DW ? parallel_share(task.items, workers) : 1,
               workers);
  return true;
}

static void clear_input_gradient(const WindowJob *job) {
  memset(job->at[DX], 0,
         job->batch * job->window.rows.size * job->window.columns.size * job->x_step * sizeof(float));
}

void reverse_job(WindowJob *job) {
  WindowJob back = *job;
  job->window = window_reversed(&back.window);
  job->channels = back.filters;
  job->filters = back.channels;
  job->x_step = back.y_step;
  job->y_step = back.x_step;
  job->at[X] = back.at[DY];
  job->at[Y] = back.at[DX];
  job->at[W] += (window_taps(&back.window) - 1) * back.tap_step;
  job->tap_step = -back.tap_step;
  job->result = Y;
}

bool run_channelwise(WindowJob *job) {
  if (job->result == DX && !job->is_max_pool && has_no_strides(&job->window)) reverse_job(job);
  if (job->result == Y) return run_task(job, channelwise_task(job));
  if (job->result == DW) {
    memset(job->at[DW], 0, window_taps(&job->window) * job->x_step * sizeof(float));
    return run_task(job, depthwise_filter_task(job));
  }
  clear_input_gradient(job);
  return run_task(job, job->is_max_pool ? max_pool_input_task(job) : depthwise_input_task(job));
}

static bool is_pointwise(const WindowAxis *a) {
  return a->taps == 1 && a->size == a->outputs && a->stride == 1;
}

// A 1×1 filter over every pixel makes each pass one matmul.
static bool run_pointwise(const OpCall *call, const WindowJob *job) {
  size_t pixels = job->batch * window_pixels(&job->window), in = job->x_step, out = job->y_step;
  GemmMatrix x = {job->at[X], in, 1}, w = {job->at[W], out, 1}, dy = {job->at[DY], out, 1};
  Gemm g = {pixels, out, in, x, w, .epilogue = job->has_epilogue ? &job->epilogue : NULL};
  if (job->result == DX) g = (Gemm){pixels, in, out, dy, gemm_transposed(w)};
  if (job->result == DW) g = (Gemm){in, out, pixels, gemm_transposed(x), dy};
  g.c = job->at[job->result];
  g.c_stride = g.n;
  return (job->result == DW || reuse_packed_b(call, &g)) &&
         multiply_matrices(&g, DT_FLOAT32, (ProductBatch){1});
}

static bool winograd_enabled = true;

void use_winograd(bool enabled) { winograd_enabled = enabled; }

// Whether it did the work, or failed.
static bool try_winograd(const OpCall *call, WindowJob job) {
  GemmMatrix tap = {NULL, job.y_step, 1};
  bool reverses = job.result == DX && has_no_strides(&job.window);
  if (reverses) {
    reverse_job(&job);
    tap = gemm_transposed(tap);
  }
  tap.data = job.at[W];
  if (try_large_tiles && try_large_tiles(call, job, tap)) return true;
  if (job.result != Y || !winograd_pays(&job)) return false;
  bool is_ready;
  Packing packing = {reverses ? PACK_WINOGRAD_REVERSED : PACK_WINOGRAD, WINOGRAD_POINTS, job.channels,
                     job.filters};
  job.at[W] = packed_weights(call, packing, &is_ready);
  if (!job.at[W]) return true;
  if (!is_ready) winograd_filter(job.at[W], &job, tap);
  return !run_task(&job, winograd_task(&job)) || !job.needs_care;
}

// With few channels, finding each tap would cost as much as using it. Once the sides are padded, a row of
// taps is contiguous, and can be one tap with all their channels.
static void join_taps(WindowJob *job) {
  WindowAxis *a = &job->window.columns;
  size_t rows = job->batch * job->window.rows.size, pixel = job->x_step * sizeof(float);
  int32_t reach = (a->outputs - 1) * a->stride + a->taps, end = a->size + a->padding;
  if (a->padding + (reach > end ? reach - end : 0) > 2 * a->taps) return;  // mostly padding
  if (a->padding || reach > end) {
    if (end > reach) reach = end;
    char *padded = zeroed_scratch((uint64_t)rows * reach * pixel);
    if (!padded) return;
    copy_rows(padded + a->padding * pixel, job->at[X], a->size * pixel,
              (CopyLoop){rows, (ptrdiff_t)(reach * pixel), (ptrdiff_t)(a->size * pixel)});
    job->at[X] = (float *)padded;
    a->size = reach;
  }
  job->channels *= a->taps;
  a->taps = 1;
  a->padding = 0;
}

bool run_convolution(const OpCall *call, WindowJob *job) {
  size_t groups = job->x_step / job->channels, patch = window_taps(&job->window) * job->channels;
  if (groups == 1 && is_pointwise(&job->window.rows) && is_pointwise(&job->window.columns)) {
    return run_pointwise(call, job);
  }
  if (winograd_enabled && try_winograd(call, *job)) return !failed();
  Role result = job->result;
  if (job->x_step < 16 && groups == 1 && result != DX && job->window.columns.dilation == 1) join_taps(job);
  size_t k = result == DX ? job->filters : patch, n = result == DX ? patch : job->filters;
  Packing packing = {result == DX ? PACK_TRANSPOSED : PACK_PLAIN, groups, k, n};
  bool is_ready = result == DW;
  float *packed = is_ready ? NULL : packed_weights(call, packing, &is_ready);
  if (failed()) return false;
  if (result == DX) clear_input_gradient(job);
  for (size_t group = 0; group < groups; group++) {
    WindowJob part = *job;
    size_t first_filter = group * job->filters;
    for (Role role = X; role < ROLE_COUNT; role++) {
      if (part.at[role]) part.at[role] += role_kind(role) == X ? group * job->channels : first_filter;
    }
    if (part.epilogue.bias) part.epilogue.bias += first_filter;
    if (part.epilogue.residual) part.epilogue.residual += first_filter;
    GemmMatrix filter = {part.at[W], job->y_step, 1};
    if (packed) part.at[W] = packed + group * gemm_f32_packed_count(k, n);
    if (!is_ready) gemm_f32_pack_b(part.at[W], result == DX ? gemm_transposed(filter) : filter, k, n);
    run_task(&part, (result == Y    ? convolution_task
                     : result == DX ? convolution_input_task
                                    : convolution_filter_task)(&part));
  }
  return !failed();
}
