// What the convolution and pooling ops share: geometry.c reads their shapes and attributes, run.c brings the
// operands into the form that a kernel takes, and methods.c chooses the kernel.
#pragma once

#include "kernels/window/window.h"
#include "op/op.h"

typedef enum { CONVOLUTION, DEPTHWISE, MAX_POOL, AVERAGE_POOL } Family;

// An input that has the result's role holds the result's sizes.
typedef struct WindowOp {
  uint8_t family, result, input_count;
  uint8_t inputs[3];
} WindowOp;

static inline const WindowOp *window_op(const OpCall *call) { return call->op->detail.window; }
// X, W or Y, for that operand or its gradient.
static inline Role role_kind(Role role) { return role == DX ? X : role == DW ? W : role == DY ? Y : role; }

bool is_channels_first(const OpCall *call);
// Checks the call, and gives its window and the shapes of X, W and Y, channels last. Sizes may be UNKNOWN.
bool window_geometry(const OpCall *call, Window *window, Shape shapes[3]);
bool infer_window(OpCall *call);
bool run_window(OpCall *call);

void *zeroed_scratch(uint64_t bytes);
bool run_task(WindowJob *job, WindowTask task);
static inline bool has_no_strides(const Window *w) { return w->rows.stride == 1 && w->columns.stride == 1; }
// Without strides, the input's gradient is itself a convolution, of DY with the filter flipped. Each tap of
// the new job's filter is to be read transposed.
void reverse_job(WindowJob *job);
// For float32. Each overwrites the job's result, and may change the job.
bool run_convolution(const OpCall *call, WindowJob *job);
bool run_channelwise(WindowJob *job);

// A plan gives this attribute to the convolutions that may use Winograd's larger tiles.
#define LARGE_TILES "_large_tiles"

// Faster methods for some cases. Each gives whether it did the work, or failed. They are in ops/extra and,
// being weak, are NULL in the core's engine.
__attribute__((weak)) bool try_large_tiles(const OpCall *call, WindowJob job, GemmMatrix tap);
__attribute__((weak)) bool try_special_method(const OpCall *call, WindowJob job, DType dtype);
// This one needs no staging: it takes its operands from the call, and divides an average itself.
__attribute__((weak)) bool try_line_pooling(const OpCall *call, WindowJob job);

// With Winograd's method off, every convolution sums its terms directly. Plans need not be made again.
void use_winograd(bool enabled);
