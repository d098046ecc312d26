// Assignment to a slice of a variable, in place.
#include "op/infer.h"
#include "ops/array/slice.h"

enum { VALUE = 4 };

static bool resolve_slice(const OpCall *call, Window *window) {
  const Shape *value = &call->inputs[VALUE]->shape;
  Shape sliced;
  return slice_strided(call, &call->inputs[0]->shape, window, &sliced) &&
         (shape_merge(&sliced, value) || invalid("the value has shape %s, but the slice has shape %s",
                                                 shape_text(value), shape_text(&sliced)));
}

static bool infer_assign(OpCall *call) {
  Window window;
  return resolve_slice(call, &window) && give_variable(call, &call->inputs[0]->shape);
}

// Strings are counted when their buffer is sealed, so they go to a new one.
static bool assign_strings(Tensor *variable, const Window *window, const Tensor *value) {
  Tensor *copy = tensor_new(variable->dtype, &variable->shape);
  if (!copy) return false;
  tensor_copy(copy, variable);
  window_write(copy, window, value->data);
  buffer_seal(copy->buffer);
  tensor_share(variable, copy);
  release(copy);
  return true;
}

static bool run_assign(OpCall *call) {
  Tensor *variable = call->inputs[0], *value = call->inputs[VALUE];
  Window window;
  if (!resolve_slice(call, &window)) return false;
  if (dtype_is(variable->dtype, KIND_BOXED)) return assign_strings(variable, &window, value);
  // A variable that is its own value, as in a reversal, must not be read while it is written.
  Tensor *snapshot = tensor_view(value);
  bool ok = snapshot && tensor_make_writable(variable);
  if (ok) window_write(variable, &window, snapshot->data);
  release(snapshot);
  return ok;
}

#define INPUTS "ref:&T begin:Index end:Index strides:Index value:T ->"

OP_TABLE = {
    {"StridedSliceAssign", INPUTS " output_ref:&T; " STRIDED_SLICE_ATTRS, infer_assign, run_assign,
     no_gradient, 0, OP_STATEFUL},
    {"ResourceStridedSliceAssign", INPUTS "; " STRIDED_SLICE_ATTRS, infer_assign, run_assign, no_gradient, 0,
     OP_STATEFUL},
};
