// Tensors as batches of matrices, which are their last two axes.
#pragma once

#include "tensor/tensor.h"

static inline Shape batch_shape(const Tensor *x) {
  Shape batch = x->shape;
  if (batch.rank != UNKNOWN) batch.rank -= 2;
  return batch;
}

static inline size_t matrix_bytes(const Tensor *x) {
  return dtype_size(x->dtype) * (size_t)shape_span(&x->shape, x->shape.rank - 2, x->shape.rank);
}

// The matrix of `x` that is broadcast to position `index` among the matrices of `result`.
static inline char *matrix_at(const Tensor *x, const Shape *result, size_t index) {
  const int32_t *dims = x->shape.dims;
  int rank = x->shape.rank;
  size_t offset = 0, stride = matrix_bytes(x);
  for (int back = 3; back <= rank; back++) {
    size_t size = result->dims[result->rank - back];
    if (dims[rank - back] > 1) offset += index % size * stride;
    index /= size;
    stride *= dims[rank - back];
  }
  return (char *)x->data + offset;
}
