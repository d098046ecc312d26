// An evenly spaced block of a tensor's elements: what slicing reads, and what padding writes.
#pragma once

#include "tensor/tensor.h"

typedef struct {
  int32_t start;
  int32_t step;
  int32_t count;
} Span;

// One span for each axis of the tensor.
typedef struct {
  Span spans[MAX_RANK];
} Window;

Window whole_window(const Shape *shape);

// `dense` holds the window's elements in row-major order.
void window_read(const Tensor *tensor, const Window *window, void *dense);
void window_write(Tensor *tensor, const Window *window, const void *dense);
// The windows have the same counts and share no element.
void window_copy(Tensor *to, const Window *to_window, const Tensor *from, const Window *from_window);

// The bytes in a block of axes [from, rank).
size_t bytes_from_axis(const Tensor *tensor, int from);
