// A convolution that runs out of memory leaves no weights behind that only seem to be packed.
#include "allocator.h"
#include "bindings/boundary.h"
#include "check.h"

static Tensor *ones(const Shape *shape) {
  Tensor *tensor = tensor_new(DT_FLOAT32, shape);
  for (size_t i = 0; i < tensor_count(tensor); i++) ((float *)tensor->data)[i] = 1;
  return tensor;
}

// The result's first element, or 0 if the op failed.
static double convolve(Tensor **inputs) {
  Attr attrs[] = {ints_attr("strides", (int64_t[]){1, 2, 2, 1}, 4), string_attr("padding", "SAME")};
  apply_op(op_find("Conv2D"), NULL, NULL, attrs, COUNT_OF(attrs), inputs, 2);
  if (failed()) return 0;
  Tensor *result = results_address()->at[0];
  double first = tensor_double(result, 0);
  release(result);
  return first;
}

int main(void) {
  allocator.sweeps = allocator.scribbles = true;
  WITH_EACH_FAILURE(trial) {
    Tensor *inputs[] = {ones(&(Shape){4, {1, 5, 5, 8}}), ones(&(Shape){4, {3, 3, 8, 64}})};
    CHECK_NEAR(convolve(inputs), 2 * 2 * 8, 0);
    start_failing(&trial);
    convolve(inputs);
    stop_failing(&trial);
    CHECK_NEAR(convolve(inputs), 2 * 2 * 8, 0);
    release_each(inputs, 2);
  }
  CHECK(allocator.failures > 3);
}
