#include "ops/extra/text/support.h"

#include "op/builder.h"

#ifdef __EMSCRIPTEN__
#include <emscripten/em_js.h>

// js/ops/text/host.ts is the other end. It never throws.
// clang-format off
EM_JS(Tensor *, serve_text, (const char *service, Tensor *const *tensors, int count), {
  return Module['serveText']?.(service >>> 0, tensors >>> 0, count);
})
// clang-format on
#else
static Tensor *serve_text(const char *service, Tensor *const *tensors, int count) {
  (void)service, (void)tensors, (void)count;
  return NULL;
}
#endif

Tensor *ask_host(const char *service, DType dtype, Tensor *const *tensors, int count) {
  Tensor *answer = failed() ? NULL : serve_text(service, tensors, count);
  if (!answer || answer->dtype != dtype) fail(ERROR_UNIMPLEMENTED, "the host has no %s", service);
  return builder_own(answer);
}

Tensor *string_attr_tensor(const OpCall *call, const char *name) {
  Tensor *tensor = tensor_new(DT_STRING, &(Shape){0});
  if (tensor) {
    span_store(tensor, 0, (Span){attr_string(call, name), attr_of(call, name)->count - 1});
    buffer_seal(tensor->buffer);
  }
  return builder_own(tensor);
}

bool allocate_vector(Tensor *out, int64_t length) {
  out->shape.rank = 0;
  return shape_push(&out->shape, length) && tensor_allocate(out);
}

bool allocate_matrix(Tensor *out, int64_t rows, int64_t columns) {
  out->shape.rank = 0;
  return shape_push(&out->shape, rows) && shape_push(&out->shape, columns) && tensor_allocate(out);
}

bool check_splits(const Tensor *splits, int64_t total) {
  size_t count = tensor_count(splits);
  if (!count || tensor_int(splits, 0)) return invalid("the row splits must start with 0");
  for (size_t i = 1; i < count; i++) {
    int64_t split = tensor_int(splits, i);
    if (split < tensor_int(splits, i - 1) || split > total) {
      return invalid("the row splits must rise to the number of values, %lld, but split %zu is %lld",
                     (long long)total, i, (long long)split);
    }
  }
  return true;
}

bool store_text(Tensor *strings, size_t index, Text *text) {
  Span span = {text->at, text->count};
  text->count = 0;
  return span_store(strings, index, span);
}

Span element_bytes(const Tensor *tensor, size_t index) {
  if (tensor->dtype == DT_STRING) return span_at(tensor, index);
  return (Span){tensor_element(tensor, index), dtype_size(tensor->dtype)};
}
