// Winograd's method at six points, for training: filters of up to 5×5 without strides, dilations or groups.
// Along each axis, a filter of n taps makes a tile of 7 - n outputs, so 3×3 takes a quarter of the
// multiplications. A result that is not finite sets `needs_care`.
#pragma once

#include "kernels/window/window.h"

bool large_tiles_pay(const WindowJob *job);

// Both tasks need this many floats at W.
size_t large_tiles_filter_count(const WindowJob *job);

// Makes W for large_tiles_task. `tap` is the channels×filters matrix of the first tap.
void large_tiles_filter(float *transformed, const WindowJob *job, GemmMatrix tap);
// Of the epilogue, it applies only the bias.
WindowTask large_tiles_task(const WindowJob *job);
WindowTask large_tiles_filter_task(const WindowJob *job);  // overwrites W
