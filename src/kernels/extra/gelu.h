// x times the standard normal CDF of x, for float32.
#pragma once

#include "kernels/elementwise.h"

// The second takes x, and then the gradient from above.
extern const Loops gelu_loops, gelu_grad_loops;
