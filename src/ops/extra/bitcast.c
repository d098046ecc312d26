// The same bytes as another dtype.
#include <string.h>

#include "base/complex.h"
#include "op/infer.h"

static bool require_numbers(DType dtype) {
  return dtype_is(dtype, KIND_NUMBER | KIND_COMPLEX) ||
         invalid_for(REASON_WRONG_TYPE, "it takes and gives only numbers, not %s", dtype_name(dtype));
}

static bool infer_bitcast(OpCall *call) {
  const Tensor *x = call->inputs[0];
  Tensor *y = call->outputs[0];
  if (!require_numbers(x->dtype) || !require_numbers(y->dtype)) return false;
  int from = (int)dtype_size(x->dtype);
  int to = (int)dtype_size(y->dtype);
  y->shape = x->shape;
  if (from == to || x->shape.rank == UNKNOWN) return true;
  if (from > to) return shape_push(&y->shape, from / to);
  int32_t parts = to / from;
  if (!x->shape.rank || !dim_merge(&parts, shape_dim(&x->shape, -1))) {
    return invalid("to make %s of %s, the last axis must have size %d, but the shape is %s",
                   dtype_name(y->dtype), dtype_name(x->dtype), to / from, shape_text(&x->shape));
  }
  y->shape.rank--;
  return true;
}

static bool run_bitcast(OpCall *call) {
  memcpy(call->outputs[0]->data, call->inputs[0]->data, tensor_bytes(call->outputs[0]));
  return true;
}

OP_TABLE = {
    {"Bitcast", "input:T -> output:type; T:any type:any", infer_bitcast, run_bitcast, no_gradient},
};
