// Ops that make a tensor from a few numbers.
#include <math.h>

#include "ops/array/support.h"

static bool run_zeros_like(OpCall *call) {
  tensor_clear(call->outputs[0]);
  return true;
}

static bool run_ones_like(OpCall *call) {
  fill_number(call->outputs[0], 1);
  return true;
}

static bool infer_fill(OpCall *call) {
  return require_rank(call, 1, 0) && shape_from_input(call, 0, &call->outputs[0]->shape);
}

static bool run_fill(OpCall *call) {
  tensor_fill(call->outputs[0], call->inputs[1]->data);
  return true;
}

static void fill_gradient(Gradient *g) { g->dx[1] = unbroadcast(g->dy[0], g->x[1]); }

// Rounds as arithmetic in `dtype` would.
static double rounded(DType dtype, double value) { return dtype == DT_FLOAT64 ? value : (float)value; }

// Both counts are negative or NaN when delta leads away from the limit.
static double float_range_count(Tensor *const *x) {
  DType dtype = x[0]->dtype;
  double distance = rounded(dtype, tensor_double(x[1], 0) - tensor_double(x[0], 0));
  double steps = rounded(dtype, distance / tensor_double(x[2], 0));
  return steps < 0 ? -1 : ceil(steps);
}

static double integer_range_count(Tensor *const *x) {
  int64_t start = tensor_int(x[0], 0);
  int64_t limit = tensor_int(x[1], 0);
  int64_t delta = tensor_int(x[2], 0);
  if (start == limit) return 0;
  bool is_unsigned = dtype_is(x[0]->dtype, KIND_UNSIGNED);
  bool rises = is_unsigned ? (uint64_t)start < (uint64_t)limit : start < limit;
  if (rises != (is_unsigned || delta > 0)) return -1;
  uint64_t distance = rises ? limit - start : start - limit;
  uint64_t further_steps = (distance - 1) / (uint64_t)(rises ? delta : -delta);
  return (double)further_steps + 1;
}

static bool infer_range(OpCall *call) {
  Tensor *const *x = call->inputs;
  if (!require_scalars(call, 0)) return false;
  Shape *shape = &call->outputs[0]->shape;
  shape_of_rank(shape, 1);
  if (!x[0]->data || !x[1]->data || !x[2]->data) return true;
  double delta = tensor_double(x[2], 0);
  double count = delta == 0                          ? -1
                 : dtype_is(x[0]->dtype, KIND_FLOAT) ? float_range_count(x)
                                                     : integer_range_count(x);
  if (count >= 0 && count <= MAX_ELEMENTS) return shape_set(shape, 0, (int64_t)count);
  return invalid("steps of %g from %g %s %g", delta, tensor_double(x[0], 0),
                 count > 0 ? "are too many for a tensor before they reach" : "never reach",
                 tensor_double(x[1], 0));
}

// Each element is computed from its index in 64 bits, so that errors do not accumulate.
static bool run_range(OpCall *call) {
  Tensor *output = call->outputs[0];
  size_t count = tensor_count(output);
  void *data = output->data;
  bool is_narrow = dtype_size(output->dtype) == 4;
  if (dtype_is(output->dtype, KIND_FLOAT)) {
    double start = tensor_double(call->inputs[0], 0);
    double delta = tensor_double(call->inputs[2], 0);
    for (size_t i = 0; i < count; i++) {
      double value = i ? start + (double)i * delta : start;
      if (is_narrow) {
        ((float *)data)[i] = (float)value;
      } else {
        ((double *)data)[i] = value;
      }
    }
    return true;
  }
  int64_t value = tensor_int(call->inputs[0], 0);
  int64_t delta = tensor_int(call->inputs[2], 0);
  for (size_t i = 0; i < count; i++, value += delta) {
    if (is_narrow) {
      ((int32_t *)data)[i] = (int32_t)value;
    } else {
      ((int64_t *)data)[i] = value;
    }
  }
  return true;
}

OP_TABLE = {
    {"ZerosLike", "x:T -> y:T; T:any", NULL, run_zeros_like, no_gradient, .flags = OP_SHAPE_ONLY},
    {"OnesLike", "x:T -> y:T; T:value", NULL, run_ones_like, no_gradient, .flags = OP_SHAPE_ONLY},
    {"Fill", "dims:index_type value:T -> output:T; T:any index_type:index", infer_fill, run_fill,
     fill_gradient},
    {"Range", "start:Tidx limit:Tidx delta:Tidx -> output:Tidx; Tidx:number", infer_range, run_range,
     no_gradient, .flags = OP_WIDENS},
};
