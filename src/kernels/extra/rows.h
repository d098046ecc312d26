// Formulas over each row of float32 matrices, which use a row while it is in the first cache.
#pragma once

#include "base/parallel.h"

typedef struct {
  size_t columns;
  float *out;
  const float *x, *y;
} RowsJob;

// A task whose items are the rows of a RowsJob. With x from softmax and its gradient y: (y - sum(x y)) x.
ParallelTask softmax_gradient_rows;
