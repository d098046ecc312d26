#include "tensor/tensor.h"

#include <string.h>

#include "base/error.h"
#include "kernels/cast.h"
#include "kernels/move.h"

static void tensor_destroy(void *object) {
  Tensor *tensor = object;
  if (tensor->holders) buffer_unhold(tensor->buffer);
  release(tensor->buffer);
  release(tensor->partial);
}

Tensor *tensor_declare(DType dtype, const Shape *shape) {
  static uint64_t last_id;
  // Every eager op comes through here, so this sets only what it must.
  Tensor *tensor = allocate(sizeof *tensor);
  if (!tensor) return NULL;
  tensor->header = (Object){1, tensor_destroy};
  tensor->dtype = dtype;
  tensor->data = NULL;
  tensor->producer = NULL;
  tensor->output_index = 0;
  tensor->is_variable = false;
  tensor->shape = *shape;
  tensor->buffer = NULL;
  tensor->partial = NULL;
  tensor->id = ++last_id;
  tensor->holders = 0;
  return tensor;
}

bool shape_fits(const Shape *shape) {
  return shape_count(shape) <= MAX_ELEMENTS ||
         fail(ERROR_RESOURCE_EXHAUSTED, "shape %s is too large: a tensor holds at most %d elements",
              shape_text(shape), MAX_ELEMENTS);
}

// Takes over the reference.
static void replace_buffer(Tensor *tensor, Buffer *buffer) {
  if (tensor->holders) {
    buffer_hold(buffer, tensor->dtype);
    buffer_unhold(tensor->buffer);
  }
  release(tensor->buffer);
  tensor->buffer = buffer;
}

bool tensor_allocate(Tensor *tensor) {
  int64_t count = shape_count(&tensor->shape);
  if (count == UNKNOWN) return invalid("shape %s is not fully known", shape_text(&tensor->shape));
  if (count > MAX_ELEMENTS) return shape_fits(&tensor->shape);
  Buffer *buffer = buffer_new(tensor->dtype, (size_t)count);
  if (!buffer) return false;
  replace_buffer(tensor, buffer);
  tensor->data = buffer->data;
  return true;
}

Tensor *tensor_new(DType dtype, const Shape *shape) {
  Tensor *tensor = tensor_declare(dtype, shape);
  if (!tensor || tensor_allocate(tensor)) return tensor;
  release(tensor);
  return NULL;
}

void tensor_share(Tensor *tensor, const Tensor *source) {
  tensor->data = source ? source->data : NULL;
  replace_buffer(tensor, source ? retain(source->buffer) : NULL);
}

Tensor *tensor_view(const Tensor *source) {
  Tensor *view = tensor_declare(source->dtype, &source->shape);
  if (view) tensor_share(view, source);
  return view;
}

Tensor *tensor_from(DType dtype, const Shape *shape, DType values_dtype, const void *values) {
  Tensor *tensor = tensor_new(dtype, shape);
  if (tensor) cast_elements(tensor_count(tensor), tensor->data, dtype, values, values_dtype);
  return tensor;
}

Tensor *tensor_cast(const Tensor *source, DType dtype) {
  if (source->dtype == dtype) return tensor_view(source);
  return tensor_from(dtype, &source->shape, source->dtype, source->data);
}

bool tensor_make_writable(Tensor *variable) {
  if (variable->buffer->header.refs > 1) {
    const void *shared = variable->data;
    if (!tensor_allocate(variable)) return false;
    memcpy(variable->data, shared, tensor_bytes(variable));
  }
  buffer_renew(variable->buffer);
  return true;
}

uint32_t tensor_hold(Tensor *tensor) {
  if (!tensor->holders++) buffer_hold(tensor->buffer, tensor->dtype);
  return tensor->buffer ? tensor->buffer->held_bytes : 0;
}

void tensor_drop(Tensor *tensor) {
  if (tensor && !--tensor->holders) buffer_unhold(tensor->buffer);
  release(tensor);
}

size_t tensor_count(const Tensor *tensor) { return (size_t)shape_count(&tensor->shape); }
size_t tensor_bytes(const Tensor *tensor) { return tensor_count(tensor) * dtype_size(tensor->dtype); }

void tensor_clear(Tensor *tensor) { memset(tensor->data, 0, tensor_bytes(tensor)); }

void tensor_fill(Tensor *tensor, const void *element) {
  fill_elements(tensor->data, tensor_count(tensor), element, dtype_size(tensor->dtype));
}

void tensor_copy(Tensor *tensor, const Tensor *source) {
  memcpy(tensor->data, source->data, tensor_bytes(source));
}

void *tensor_element(const Tensor *tensor, size_t index) {
  return (char *)tensor->data + index * dtype_size(tensor->dtype);
}

int64_t tensor_int(const Tensor *tensor, size_t index) {
  if (tensor->dtype == DT_INT32) return ((const int32_t *)tensor->data)[index];
  if (tensor->dtype == DT_INT64) return ((const int64_t *)tensor->data)[index];
  int64_t value;
  cast_elements(1, &value, DT_INT64, tensor_element(tensor, index), tensor->dtype);
  return value;
}

double tensor_double(const Tensor *tensor, size_t index) {
  double value;
  cast_elements(1, &value, DT_FLOAT64, tensor_element(tensor, index), tensor->dtype);
  return value;
}

void tensor_set_int(Tensor *tensor, size_t index, int64_t value) {
  cast_elements(1, tensor_element(tensor, index), tensor->dtype, &value, DT_INT64);
}
