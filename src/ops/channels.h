// The passes of a batch norm over a float32 tensor whose channels come last. They run at once, in the open
// builder. They are in ops/extra and, being weak, are NULL in the core's engine.
#pragma once

#include "tensor/tensor.h"

enum { LEAST_FOR_CHANNEL_KERNELS = 8192 };  // elements; with fewer, plain ops are as quick

__attribute__((weak)) Tensor *channel_variances(Tensor *x, Tensor *means);
// (x - means) * factors + offsets.
__attribute__((weak)) Tensor *normalise_channels(Tensor *x, Tensor *means, Tensor *factors, Tensor *offsets);
