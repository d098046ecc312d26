// Kernels for cases of convolution and pooling that the general ones do slowly.
#pragma once

#include "kernels/window/window.h"

// float64_convolution.c: any pass of one group, on the float64 matmul. Adds to DX and DW.
WindowTask float64_convolution_task(const WindowJob *job);
// Any pass with one channel and one filter in each group, adding to the result; or max pooling's Y.
WindowTask float64_channelwise_task(const WindowJob *job);

// pair_pooling.c: max pooling and its gradient, for windows of 1 or 2 by 1 or 2 that tile the image without
// padding, and 4 or more channels. The gradient leaves DX as it is outside the windows, and sets `needs_care`
// as max_pool_input_task does.
WindowTask pair_pooling_task(const WindowJob *job);

// line_pooling.c: Y of either pooling, for rows of X of at least POOLED_BLOCK floats. With a stride between
// columns, it takes at most 4 channels.
enum { POOLED_BLOCK = 16 };
WindowTask line_pooling_task(const WindowJob *job);

// few_channels.c: Y or DW without padding or groups, where a tap is too short to be worth locating. W is
// packed by gemm_f32_pack_b.
enum { MOST_FEW_ELEMENTS = 160 };  // in a patch
WindowTask few_channels_task(const WindowJob *job);
