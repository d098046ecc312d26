#include "ops/elementwise.h"

#include "base/parallel.h"

ElementLoop *loop_for(const Loops *loops, DType dtype) {
  ElementLoop *loop = dtype == DT_FLOAT32   ? loops->float32
                      : dtype == DT_FLOAT64 ? loops->float64
                      : dtype == DT_INT32   ? loops->int32
                      : dtype == DT_INT64   ? loops->int64
                      : dtype == DT_UINT64  ? loops->uint64
                      : dtype == DT_BOOL    ? loops->boolean
                      : dtype == DT_STRING  ? loops->string
                                            : NULL;
  if (!loop) invalid_for(REASON_WRONG_TYPE, "is not defined for %s tensors", dtype_name(dtype));
  return loop;
}

static Operand operand_of(const Tensor *tensor) {
  return (Operand){tensor->data, dtype_size(tensor->dtype), tensor->shape.rank, tensor->shape.dims};
}

static bool apply(ElementLoop *loop, ElementLoop *by_scalar, Tensor *output, Tensor *const *inputs,
                  int count) {
  if (!loop) return false;
  const void *data[MAX_OPERANDS] = {0};
  bool stretches = false;
  for (int i = 0; i < count; i++) {
    data[i] = inputs[i]->data;
    stretches = stretches || !shape_equal(&inputs[i]->shape, &output->shape);
  }
  // Loops over strings may allocate.
  int workers = inputs[0]->dtype == DT_STRING ? 1 : parallel_workers(tensor_count(output) / 4);
  if (stretches || workers > 1) {
    Operand operands[MAX_OPERANDS];
    for (int i = 0; i < count; i++) operands[i] = operand_of(inputs[i]);
    Operand result = operand_of(output);
    broadcast_apply(loop, by_scalar, output->data, &result, operands, count, workers);
  } else {
    loop(tensor_count(output), output->data, data[0], data[1], data[2]);
  }
  return true;
}

bool apply_loop(ElementLoop *loop, Tensor *output, Tensor *const *inputs, int count) {
  return apply(loop, NULL, output, inputs, count);
}

bool apply_loops(const Loops *loops, Tensor *output, Tensor *const *inputs, int count) {
  DType dtype = inputs[count - 1]->dtype;
  return apply(loop_for(loops, dtype), dtype == DT_FLOAT32 ? loops->float32_by_scalar : NULL, output, inputs,
               count);
}

bool run_elementwise(OpCall *call) {
  return apply_loops(call->op->detail.loops, call->outputs[0], call->inputs, call->input_count);
}

Tensor *square(Tensor *x) { return op1("Square", x); }
Tensor *plus(Tensor *x, double term) { return add(x, scalar_like(x, term)); }

Tensor *only_where(Tensor *condition, Tensor *value) {
  return op3("SelectV2", condition, value, scalar_like(value, 0));
}

Tensor *except_where(Tensor *condition, Tensor *value) {
  return op3("SelectV2", condition, scalar_like(value, 0), value);
}

Tensor *compare(const char *type, Tensor *x, double bound) { return op2(type, x, scalar_like(x, bound)); }
