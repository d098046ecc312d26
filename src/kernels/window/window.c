#include "kernels/window/window.h"

#include "kernels/vector.h"

// An address or a coordinate for each of four pixels. Negative coordinates wrap, and so fail the same test as
// large ones.
typedef uintptr_t Lanes __attribute__((vector_size(sizeof(Quad))));

void window_locate(Quad *taps, const Window *window, const float *images, size_t step, const float *padding,
                   size_t pixel, size_t end) {
  WindowAxis rows = window->rows, columns = window->columns;
  uintptr_t height = rows.size, width = columns.size, bytes = step * sizeof(float);
  uintptr_t line = pixel / columns.outputs, column = pixel - line * columns.outputs;
  uintptr_t image = line / rows.outputs, row = line - image * rows.outputs;
  Lanes order = {0, 1, 2, 3}, x = column + order, y = row + (Lanes){0}, n = image + (Lanes){0};
  COMPACT_FOR (uintptr_t last = column + 3; last >= (uintptr_t)columns.outputs; last -= columns.outputs) {
    Lanes next_row = (Lanes)(x >= (uintptr_t)columns.outputs);
    x -= next_row & (uintptr_t)columns.outputs;
    y -= next_row;
    Lanes next_image = (Lanes)(y == (uintptr_t)rows.outputs);
    y &= ~next_image;
    n -= next_image;
  }
  x = x * (uintptr_t)columns.stride - (uintptr_t)columns.padding;
  y = y * (uintptr_t)rows.stride - (uintptr_t)rows.padding;
  Lanes wanted = (Lanes)(pixel + order < end), outside = (uintptr_t)padding + (Lanes){0};
  Lanes start = (uintptr_t)images + ((n * height + y) * width + x) * bytes;
  COMPACT_FOR (int32_t i = rows.taps; i; i--) {
    Lanes in_rows = wanted & (Lanes)(y < height), at = start, tap_x = x;
    COMPACT_FOR (int32_t j = columns.taps; j; j--) {
      Lanes inside = in_rows & (Lanes)(tap_x < width), found = (at & inside) | (outside & ~inside);
      memcpy(taps++, &found, sizeof found);
      tap_x += (uintptr_t)columns.dilation;
      at += columns.dilation * bytes;
    }
    y += (uintptr_t)rows.dilation;
    start += rows.dilation * width * bytes;
  }
}

static WindowAxis reversed(WindowAxis a) {
  return (WindowAxis){a.outputs, a.size, a.taps, 1, a.dilation, (a.taps - 1) * a.dilation - a.padding};
}

Window window_reversed(const Window *window) {
  return (Window){reversed(window->rows), reversed(window->columns)};
}
