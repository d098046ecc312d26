// A list of tensors behind a handle: version 1's TensorArray, and version 2's TensorList.
#pragma once

#include "op/gradient.h"

// The items are the leaves of a tree, whose branches the versions of a list share. So a loop that writes one
// item at each turn does not copy them all.
enum { BRANCH_BITS = 4, BRANCH_WIDTH = 1 << BRANCH_BITS, LIST_DEPTH = 6 };

typedef struct {
  Object header;
  void *at[BRANCH_WIDTH];  // branches or, at the last level, tensors; NULL where nothing was written
} Branch;

typedef struct {
  Object header;
  DType dtype;
  Shape element_shape;  // as far as it is known
  int count;
  void *root;  // a Branch, or NULL
  bool grows;
} TensorList;

// Each reports through the error record, and does nothing after a failure. They need an open builder.

// A scalar handle on a new list of `size` unwritten items, which starts with those of `source` if there is
// one.
Tensor *list_new(DType handle_dtype, DType dtype, int64_t size, const TensorList *source);
// Never NULL: after a failure it is an empty list.
TensorList *list_of(const Tensor *handle);

// NULL with an error.
Branch *branch_new(void);
// NULL if nothing was written there, which reads as zeros.
Tensor *list_item(const TensorList *list, int index);
// Takes over the reference, which may be NULL. The index must be within the list.
void list_put(TensorList *list, int index, Tensor *item);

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
