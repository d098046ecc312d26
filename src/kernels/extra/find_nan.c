#include "kernels/extra/find_nan.h"

// With no early exit, the compiler vectorises the loop.
bool f32_any_nan(size_t count, const float *x) {
  unsigned found = 0;
  for (size_t i = 0; i < count; i++) found |= x[i] != x[i];
  return found;
}
