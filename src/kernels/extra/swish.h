// x times sigmoid(x), for float32.
#pragma once

#include "kernels/elementwise.h"

extern const Loops swish_loops;
