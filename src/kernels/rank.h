// Finding the largest elements of a row, in order.
#pragma once

#include "base/dtype.h"

// Keys compare as the elements do. Both zeros have one key, and NaN has the lowest.
typedef struct {
  uint64_t key;
  int32_t index;
} Ranked;

// `dtype` is a wide number type.
void rank_keys(Ranked *items, const void *row, DType dtype, size_t count);

// The `k` largest items, from 1 to `count`, largest first and ties in their order. They end up at the
// start of `items` or of `spare`, which is as long.
const Ranked *rank_largest(Ranked *items, Ranked *spare, size_t count, size_t k);
