// A list of tensors behind a handle: version 1's TensorArray, and version 2's TensorList.
#pragma once

#include "op/gradient.h"

typedef struct {
  Object header;
  DType dtype;
  Shape element_shape;   // as far as it is known
  LIST(Tensor *) items;  // NULL where nothing was written, which reads as zeros
  bool grows;
} TensorList;

// Each reports through the error record, and does nothing after a failure. They need an open builder.

// A scalar handle on a new list of `size` unwritten items, which starts with those of `source` if there is
// one.
Tensor *list_new(DType handle_dtype, DType dtype, int64_t size, const TensorList *source);
// Never NULL: after a failure it is an empty list.
TensorList *list_of(const Tensor *handle);

void list_learn_shape(TensorList *list, const Shape *shape);
Tensor *list_read(TensorList *list, int64_t index);
void list_write(TensorList *list, int64_t index, Tensor *value);
// Stacks the items at `indices`, or all if that is NULL. With `joins`, concatenates them instead.
Tensor *list_gather(TensorList *list, const Tensor *indices, bool joins);
// Writes the slices of `value` along its first axis at `indices`, or from 0 up if that is NULL.
void list_scatter(TensorList *list, const Tensor *indices, Tensor *value);

// The gradients are in ops/extra. Being weak, they are NULL in the core's engine, which leaves that out.
__attribute__((weak)) void list_from_tensor_gradient(Gradient *g);
__attribute__((weak)) void list_read_gradient(Gradient *g);
__attribute__((weak)) void list_set_item_gradient(Gradient *g);
__attribute__((weak)) void list_scatter_gradient(Gradient *g);
