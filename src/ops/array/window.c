#include "ops/array/window.h"

#include "kernels/move.h"

// Where a window lies in memory.
typedef struct {
  char *first;
  ptrdiff_t steps[MAX_RANK];
} Layout;

Window whole_window(const Shape *shape) {
  Window window = {0};
  for (int i = 0; i < shape->rank; i++) window.spans[i] = (Span){0, 1, shape->dims[i]};
  return window;
}

static Layout window_layout(const Tensor *tensor, const Window *window) {
  Layout layout = {tensor->data};
  size_t stride = dtype_size(tensor->dtype);
  size_t offset = 0;
  for (int i = tensor->shape.rank - 1; i >= 0; i--) {
    if (!window->spans[i].count) return layout;
    offset += window->spans[i].start * stride;
    layout.steps[i] = window->spans[i].step * (ptrdiff_t)stride;
    stride *= tensor->shape.dims[i];
  }
  layout.first += offset;
  return layout;
}

static Layout dense_layout(const Tensor *tensor, const Window *window, const void *dense) {
  Layout layout = {(char *)dense};
  size_t stride = dtype_size(tensor->dtype);
  for (int i = tensor->shape.rank - 1; i >= 0; i--) {
    layout.steps[i] = (ptrdiff_t)stride;
    stride *= window->spans[i].count;
  }
  return layout;
}

static void copy_between(Layout to, Layout from, const Tensor *tensor, const Window *window) {
  CopyPlan plan;
  copy_plan_start(&plan, dtype_size(tensor->dtype));
  for (int i = tensor->shape.rank - 1; i >= 0; i--) {
    copy_plan_repeat(&plan, window->spans[i].count, to.steps[i], from.steps[i]);
  }
  copy_strided(&plan, to.first, from.first);
}

void window_read(const Tensor *tensor, const Window *window, void *dense) {
  copy_between(dense_layout(tensor, window, dense), window_layout(tensor, window), tensor, window);
}

void window_write(Tensor *tensor, const Window *window, const void *dense) {
  copy_between(window_layout(tensor, window), dense_layout(tensor, window, dense), tensor, window);
}

void window_copy(Tensor *to, const Window *to_window, const Tensor *from, const Window *from_window) {
  copy_between(window_layout(to, to_window), window_layout(from, from_window), to, to_window);
}

size_t bytes_from_axis(const Tensor *tensor, int from) {
  return (size_t)shape_span(&tensor->shape, from, tensor->shape.rank) * dtype_size(tensor->dtype);
}
