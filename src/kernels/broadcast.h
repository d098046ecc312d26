// Runs an elementwise loop over operands that broadcast to the output's shape.
#pragma once

#include "kernels/elementwise.h"

typedef struct {
  const void *data;
  size_t element_size;  // 1, 4 or 8
  int rank;
  const int32_t *dims;
} Operand;

// `result` describes `out`, which is not empty, and may be an operand of the same shape. `by_scalar` is NULL,
// or the same function for a second operand of one element. `workers` is 1 or from parallel_workers.
void broadcast_apply(ElementLoop *loop, ElementLoop *by_scalar, void *out, const Operand *result,
                     const Operand *operands, int count, int workers);
