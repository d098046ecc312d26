// Softmax along rows.
#pragma once

#include "base/dtype.h"

// For float32 or float64 rows that are not empty. Fills `probabilities` and their logarithms `logs`, either
// of which may be NULL. Neither may overlap `logits`.
void softmax_rows(DType dtype, size_t rows, size_t columns, void *probabilities, void *logs,
                  const void *logits);
