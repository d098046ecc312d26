#include "compare.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "tensor/span.h"

bool is_tame(const Tensor *tensor) {
  for (size_t i = 0; dtype_is(tensor->dtype, KIND_FLOAT) && i < tensor_count(tensor); i++) {
    double size = fabs(tensor_double(tensor, i));
    if (!(size < 1000) || (size && size < 1e-20)) return false;
  }
  return true;
}

static bool elements_agree(const Tensor *a, const Tensor *b, size_t i, double tolerance) {
  size_t size = dtype_size(a->dtype);
  if (a->dtype == DT_STRING) {
    Span x = span_at(a, i), y = span_at(b, i);
    return x.length == y.length && !memcmp(x.at, y.at, x.length);
  }
  if (!dtype_is(a->dtype, KIND_FLOAT))
    return !memcmp((char *)a->data + i * size, (char *)b->data + i * size, size);
  double x = tensor_double(a, i), y = tensor_double(b, i);
  return x == y || (isnan(x) && isnan(y)) || fabs(x - y) <= tolerance;
}

const char *difference(const Tensor *actual, const Tensor *expected, Likeness likeness) {
  static char text[600];
  if (actual->dtype != expected->dtype || !shape_equal(&actual->shape, &expected->shape)) {
    snprintf(text, sizeof text, "%s %s, not %s %s", dtype_name(actual->dtype), shape_text(&actual->shape),
             dtype_name(expected->dtype), shape_text(&expected->shape));
    return text;
  }
  if (likeness == SAME_SHAPE || dtype_is(actual->dtype, KIND_HANDLE)) return NULL;
  bool is_float = dtype_is(actual->dtype, KIND_FLOAT);
  double largest = 1;
  for (size_t i = 0; is_float && i < tensor_count(actual); i++)
    largest = fmax(largest, fabs(tensor_double(expected, i)));
  double tolerance = likeness == EQUAL ? 0 : largest * (dtype_size(actual->dtype) == 2 ? 0.05 : 0.001);
  for (size_t i = 0; i < tensor_count(actual); i++) {
    if (elements_agree(actual, expected, i, tolerance)) continue;
    if (actual->dtype == DT_STRING) return "another string";
    snprintf(text, sizeof text, "%.9g at %zu, not %.9g", tensor_double(actual, i), i,
             tensor_double(expected, i));
    return text;
  }
  return NULL;
}
