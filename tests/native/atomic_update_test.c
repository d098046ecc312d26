// An optimizer's step that runs out of memory changes neither the weights nor their slots.
#include "allocator.h"
#include "bindings/boundary.h"
#include "check.h"

static void check_momentum(DType dtype) {
  Tensor *two = tensor_from(dtype, &(Shape){0}, DT_FLOAT64, &(double){2});
  Tensor *inputs[] = {make_variable(two), make_variable(two), two, two, two};
  const OpDef *op = op_find("ResourceApplyMomentum");
  WITH_EACH_FAILURE(trial) {
    start_failing(&trial);
    apply_op(op, NULL, NULL, NULL, 0, inputs, COUNT_OF(inputs));
    bool has_stepped = stop_failing(&trial);
    CHECK_NEAR(tensor_double(inputs[0], 0), has_stepped ? -10 : 2, 0);
    CHECK_NEAR(tensor_double(inputs[1], 0), has_stepped ? 6 : 2, 0);
  }
  release_each(inputs, 3);
}

int main(void) {
  allocator.sweeps = true;
  check_momentum(DT_FLOAT16);
  check_momentum(DT_FLOAT32);
  CHECK(allocator.failures > 10);
}
