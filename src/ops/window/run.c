// The kernels take float32 or float64, channels last, and the channelwise ones whole vectors of channels.
// Operands in any other form are copied to scratch memory, and the result back.
#include <math.h>

#include "kernels/cast.h"
#include "kernels/move.h"
#include "kernels/transpose.h"
#include "ops/elementwise.h"
#include "ops/fusion.h"
#include "ops/window/window.h"

typedef struct {
  const OpCall *call;
  Shape shapes[3];
  DType dtype;      // that the kernel works in
  size_t channels;  // that every operand is widened to, or 0
} Staging;

void *zeroed_scratch(uint64_t bytes) {
  void *memory = scratch(bytes);
  return memory ? memset(memory, 0, (size_t)bytes) : NULL;
}

// Takes an operand to the kernel's form. With `staged`, takes that back into the operand, which it is the
// result for. NULL after a failure.
static void *restage(const Staging *s, Tensor *tensor, Role kind, void *staged) {
  const int32_t *dims = s->shapes[kind].dims;
  size_t count = tensor_count(tensor), size = dtype_size(tensor->dtype);
  // A filter of channels×multiplier has a value for each channel of Y.
  size_t filters = s->shapes[Y].dims[3], own = kind == X ? (size_t)dims[3] : filters;
  bool is_result = tensor == s->call->outputs[0];
  bool turns = kind != W && is_channels_first(s->call), casts = tensor->dtype != s->dtype;
  bool widens = s->channels && s->channels != own;
  void *turned = turns ? scratch((uint64_t)count * size) : tensor->data;
  void *other = casts    ? scratch((uint64_t)count * sizeof(double))
                : widens ? zeroed_scratch((uint64_t)(count / own) * s->channels * size)
                         : turned;
  if (failed()) return NULL;
  if (is_result && !staged) return other;
  if (staged && !casts && !widens) turned = staged;
  int32_t image[] = {dims[0], dims[1] * dims[2], dims[3]}, planes[] = {image[0], image[2], image[1]};
  static const int32_t swap[] = {0, 2, 1};
  if (turns && !staged) transpose(turned, tensor->data, size, 3, planes, swap);
  if (casts && !staged) cast_elements(count, other, s->dtype, turned, tensor->dtype);
  if (casts && staged) cast_elements(count, turned, tensor->dtype, staged, s->dtype);
  if (widens && staged) memset(turned, 0, count * size);
  if (widens)
    spread_channels(staged ? staged : other, s->channels, turned, own, filters / own, count / own, staged);
  if (turns && staged) transpose(tensor->data, turned, size, 3, image, swap);
  return other;
}

static int32_t clamp(int64_t x, int32_t high) { return x < 0 ? 0 : x > high ? high : (int32_t)x; }

// How many taps of output `i` fall inside the image.
static int32_t taps_inside(const WindowAxis *a, int32_t i) {
  int64_t start = (int64_t)i * a->stride - a->padding;
  return clamp(start + a->taps, a->size) - clamp(start, a->size);
}

// Drops the taps of a pooling window that no output has inside the image.
static void trim(WindowAxis *a) {
  int32_t unused = clamp(a->padding - (int64_t)(a->outputs - 1) * a->stride, a->taps);
  a->taps = clamp((int64_t)a->size + a->padding, a->taps) - unused;
  a->padding -= unused;
}

// An average is a depthwise convolution with ones, with each pixel of Y divided by the number of its terms.
static bool divide_by_counts(const WindowJob *job, DType dtype, void *to, void *from) {
  const Window *w = &job->window;
  int32_t pixels = (int32_t)window_pixels(w);
  Tensor counts = {.dtype = dtype, .data = scratch(8ULL * pixels), .shape = {2, {pixels, 1}}};
  int32_t *whole = scratch(4ULL * pixels), *next = whole;
  if (failed()) return false;
  for (int32_t i = 0; i < w->rows.outputs; i++) {
    int32_t rows = taps_inside(&w->rows, i);
    for (int32_t j = 0; j < w->columns.outputs; j++) *next++ = rows * taps_inside(&w->columns, j);
  }
  cast_elements(pixels, counts.data, dtype, whole, DT_INT32);
  Tensor sums = {
      .dtype = dtype, .data = from, .shape = {3, {(int32_t)job->batch, pixels, (int32_t)job->y_step}}};
  Tensor means = sums;
  means.data = to;
  return apply_loops(&divide_loops, &means, TENSORS(&sums, &counts));
}

static bool prepare_average(WindowJob *job, DType dtype) {
  job->at[W] = scratch(8ULL * job->x_step);
  if (!job->at[W]) return false;
  fill_elements(job->at[W], job->x_step, dtype == DT_FLOAT32 ? (void *)&(float){1} : &(double){1},
                dtype_size(dtype));
  job->tap_step = 0;
  float *dy = job->at[DY];
  if (!dy) return true;
  job->at[DY] = scratch((uint64_t)job->batch * window_pixels(&job->window) * job->y_step * dtype_size(dtype));
  return divide_by_counts(job, dtype, job->at[DY], dy);
}

static bool run_as(OpCall *call, DType dtype) {
  const WindowOp *op = window_op(call);
  Tensor *result = call->outputs[0];
  Staging s = {call, .dtype = dtype};
  WindowJob job = {.result = op->result, .epilogue = {.low = -INFINITY, .high = INFINITY}};
  job.is_max_pool = op->family == MAX_POOL;
  if (!window_geometry(call, &job.window, s.shapes)) return false;
  if (!shape_count(&s.shapes[X]) || !shape_count(&s.shapes[Y])) {
    tensor_clear(result);
    return finish_fused_ops(call, 0);
  }
  job.batch = s.shapes[X].dims[0];
  job.x_step = s.shapes[X].dims[3];
  job.y_step = s.shapes[Y].dims[3];
  job.channels = op->family == CONVOLUTION ? s.shapes[W].dims[2] : 1;
  job.filters = job.y_step / (job.x_step / job.channels);
  bool is_pool = op->family >= MAX_POOL, is_channelwise = is_pool || (job.channels == 1 && job.x_step > 1);
  if (is_pool) trim(&job.window.rows);
  if (is_pool) trim(&job.window.columns);
  if (is_pool && try_line_pooling && try_line_pooling(call, job)) return !failed();
  bool suits_kernel = job.result == Y && job.filters == 1 && job.x_step >= 4;
  if (is_channelwise && dtype == DT_FLOAT32 && !suits_kernel)
    job.x_step = job.y_step = s.channels = (job.y_step + 3) & ~(size_t)3;
  job.tap_step = (ptrdiff_t)(job.channels * job.y_step);
  for (int i = 0; i < op->input_count; i++) {
    Role role = op->inputs[i];
    if (role != job.result) job.at[role] = restage(&s, call->inputs[i], role_kind(role), NULL);
  }
  Role kind = role_kind(job.result);
  float *staged = job.at[job.result] = restage(&s, result, kind, NULL);
  if (!staged || failed() || (op->family == AVERAGE_POOL && !prepare_average(&job, dtype))) return false;
  int fused = staged == result->data ? fused_epilogue(call, &job.epilogue) : 0;
  job.has_epilogue = fused;
  if (dtype == DT_FLOAT64) memset(staged, 0, tensor_count(result) * sizeof(double));
  if (try_special_method && try_special_method(call, job, dtype)) {
    // There is nothing left to compute.
  } else if (dtype == DT_FLOAT64) {
    run_task(&job, plain_task(&job));
  } else if (is_channelwise) {
    if (run_channelwise(&job) && job.needs_care) return run_as(call, DT_FLOAT64);
  } else {
    run_convolution(call, &job);
  }
  if (op->family == AVERAGE_POOL && op->result == Y) divide_by_counts(&job, dtype, staged, staged);
  return !failed() && (staged == result->data || restage(&s, result, kind, staged)) &&
         finish_fused_ops(call, fused);
}

bool run_window(OpCall *call) {
  DType dtype = call->outputs[0]->dtype;
  if (dtype == DT_INT64 || dtype == DT_UINT64) {
    return fail_for(ERROR_UNIMPLEMENTED, REASON_NEEDS_CAST, "integers must fit in int32");
  }
  return run_as(call, dtype == DT_FLOAT32 && window_op(call)->result != DY ? DT_FLOAT32 : DT_FLOAT64);
}
