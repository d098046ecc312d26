// Kernels that slide a window over a batch of NHWC images: convolutions and pooling. They share one way to
// find their inputs, a table of pointers for four output pixels at a time, so strides, dilations and padding
// cost the inner loops nothing. No size is zero.
#pragma once

#include <stdint.h>

#include "kernels/gemm.h"

// Tap t of output i lies at i * stride + t * dilation - padding. All such positions fit in an int32.
typedef struct {
  int32_t size, outputs, taps, stride, dilation, padding;
} WindowAxis;

typedef struct {
  WindowAxis rows, columns;
} Window;

static inline size_t window_taps(const Window *w) { return (size_t)w->rows.taps * w->columns.taps; }
static inline size_t window_pixels(const Window *w) { return (size_t)w->rows.outputs * w->columns.outputs; }

// Where one tap lies for each of four output pixels.
typedef struct {
  float *at[4];
} Quad;

// Fills a Quad for each tap, for the output pixels from `pixel` on, counted through the batch. `step` is the
// floats in a pixel of `images`. Taps outside the image, and all those of pixels from `end` on, get
// `padding`.
void window_locate(Quad *taps, const Window *window, const float *images, size_t step, const float *padding,
                   size_t pixel, size_t end);

// The window that takes a gradient back to the input, if the filter is flipped. Strides must be 1.
Window window_reversed(const Window *window);

// The images, the filter and the result, and the gradient of each.
typedef enum { X, W, Y, DX, DW, DY, ROLE_COUNT } Role;

typedef struct {
  Window window;
  size_t batch;
  size_t channels, filters;  // of one group, in and out
  size_t x_step, y_step;     // those of all groups: the elements in a pixel
  ptrdiff_t tap_step;        // the elements from one tap of a channelwise filter to the next
  float *at[ROLE_COUNT];     // NULL for the roles that the pass lacks
  Role result;
  bool is_max_pool;       // and so has no filter
  GemmEpilogue epilogue;  // for Y
  bool has_epilogue;
  bool needs_care;  // set by a kernel that met numbers which it may have got wrong; see each
} WindowJob;

// What one worker may write, beside its part of the result.
typedef struct {
  float *padding;  // a pixel, in or out, or the `channels` of one tap; it starts as zeros
  float *discard;  // another, for writes that fall outside the image
  Quad *taps;
  float *floats;
} Workspace;

// Work in items that write to separate memory. Any division of them into ranges gives the same bits.
typedef struct {
  void (*run)(WindowJob *job, size_t first, size_t end, const Workspace *space);
  size_t items;
  uint64_t quads, floats;  // the room that a Workspace needs
} WindowTask;

// convolution.c: one group, on the GEMM. The filter is a matrix with a row for each tap and channel.
WindowTask convolution_task(const WindowJob *job);        // W is packed by gemm_f32_pack_b
WindowTask convolution_input_task(const WindowJob *job);  // W is its transpose, packed. Adds to DX
WindowTask convolution_filter_task(const WindowJob *job);
// Elements [start, start + depth) of the four patches that `taps` locates, as a panel of A.
void pack_patches(float *panel, const Quad *taps, size_t channels, size_t start, size_t depth);

// winograd.c: 3×3 filters without strides, dilations or groups. Infinities may come out as NaN, so any result
// that is not finite sets `needs_care`.
enum { WINOGRAD_POINTS = 16 };
bool winograd_pays(const WindowJob *job);
// W is to be this: WINOGRAD_POINTS packed matrices. `tap` is the channels×filters matrix of the first tap.
void winograd_filter(float *transformed, const WindowJob *job, GemmMatrix tap);
WindowTask winograd_task(const WindowJob *job);

// channelwise.c: each channel by itself. `x_step` and `y_step` are equal, at least 4 and, for the gradients,
// a multiple of 4.
WindowTask channelwise_task(const WindowJob *job);       // depthwise convolution, or max pooling
WindowTask depthwise_input_task(const WindowJob *job);   // adds to DX
WindowTask depthwise_filter_task(const WindowJob *job);  // adds to DW

// Adds to DX. Sets `needs_care` if X may hold NaN, or no element of a window equals its Y.
WindowTask max_pool_input_task(const WindowJob *job);
// Channel j of `wide` stands for channel j / copies of `narrow`, or for nothing. Gathering adds to `narrow`.
void spread_channels(float *wide, size_t wide_step, float *narrow, size_t narrow_step, size_t copies,
                     size_t pixels, bool gather);

// plain.c: any pass in plain loops, with every operand float64. Adds to the result.
WindowTask plain_task(const WindowJob *job);
