#include "kernels/vector.h"

const uint32_t opaque_zero = 0;
