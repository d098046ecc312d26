// Ops that turn indices into masks, and masks into indices.
#include "kernels/cast.h"
#include "kernels/move.h"
#include "ops/array/indices.h"
#include "ops/array/support.h"

enum { INDICES, DEPTH, ON_VALUE, OFF_VALUE };

static int hot_axis(const OpCall *call) {
  int axis = (int)attr_int(call, "axis");
  return axis == -1 ? call->inputs[INDICES]->shape.rank : axis;
}

static bool infer_one_hot(OpCall *call) {
  const Shape *indices = &call->inputs[INDICES]->shape;
  Shape depth;
  if (!require_scalars(call, DEPTH) || !shape_from_input(call, DEPTH, &depth)) return false;
  if (indices->rank == UNKNOWN) return true;
  int64_t axis = attr_int(call, "axis");
  if (axis < -1 || axis > indices->rank) {
    return invalid("axis is %lld but must be from -1 to %d", (long long)axis, indices->rank);
  }
  return shape_insert(&call->outputs[0]->shape, indices, hot_axis(call), shape_dim(&depth, 0));
}

// An index out of range turns nothing on.
static bool run_one_hot(OpCall *call) {
  const Tensor *indices = call->inputs[INDICES];
  Tensor *output = call->outputs[0];
  int axis = hot_axis(call);
  size_t depth = output->shape.dims[axis];
  size_t inner = (size_t)shape_span(&indices->shape, axis, indices->shape.rank);
  size_t size = dtype_size(output->dtype);
  tensor_fill(output, call->inputs[OFF_VALUE]->data);
  const int32_t *hot = narrow_indices(indices);
  for (size_t start = 0, count = hot ? tensor_count(indices) : 0; start < count; start += inner) {
    for (size_t i = 0; i < inner; i++) {
      size_t index = (uint32_t)hot[start + i], position = start * depth + index * inner + i;
      if (index < depth)
        copy_bytes((char *)output->data + position * size, call->inputs[ON_VALUE]->data, size);
    }
  }
  return hot;
}

static bool infer_where(OpCall *call) {
  call->outputs[0]->shape = (Shape){2, {UNKNOWN, call->inputs[0]->shape.rank}};
  return require_min_rank(call, 0, 1);
}

static bool run_where(OpCall *call) {
  const Tensor *input = call->inputs[0];
  const Shape *shape = &input->shape;
  size_t count = tensor_count(input);
  bool *mask = scratch(count);
  if (!mask) return false;
  cast_elements(count, mask, DT_BOOL, input->data, input->dtype);
  int32_t found = 0;
  for (size_t i = 0; i < count; i++) found += mask[i];
  call->outputs[0]->shape = (Shape){2, {found, shape->rank}};
  if (!tensor_allocate(call->outputs[0])) return false;
  int64_t *position = call->outputs[0]->data;
  for (size_t i = 0; i < count; i++) {
    if (!mask[i]) continue;
    size_t rest = i;
    for (int axis = shape->rank - 1; axis > 0; axis--) {
      position[axis] = (int64_t)(rest % shape->dims[axis]);
      rest /= shape->dims[axis];
    }
    position[0] = (int64_t)rest;
    position += shape->rank;
  }
  return true;
}

OP_TABLE = {
    {"OneHot", "indices:TI depth:int32 on_value:T off_value:T -> output:T; axis:int=-1 T:any TI:integer",
     infer_one_hot, run_one_hot, no_gradient},
    {"Where", "input:T -> index:int64; T:value", infer_where, run_where, no_gradient, .flags = OP_ALLOCATES},
};
