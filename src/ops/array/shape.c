// Ops that report a tensor's shape, or give its elements another.
#include "ops/array/support.h"

static bool infer_shape(OpCall *call) {
  for (int i = 0; i < call->input_count; i++) {
    const Tensor *input = call->inputs[i];
    Tensor *output = call->outputs[i];
    output->shape = (Shape){1, {input->shape.rank}};
    if (input->data || input->shape.rank == UNKNOWN) continue;
    release(output->partial);
    output->partial = tensor_new(output->dtype, &output->shape);
    if (!output->partial) return false;
    for (int axis = 0; axis < input->shape.rank; axis++) {
      int32_t size = input->shape.dims[axis];
      tensor_set_int(output->partial, axis, size == UNKNOWN ? UNKNOWN_INT : size);
    }
  }
  return true;
}

static bool run_shape(OpCall *call) {
  for (int i = 0; i < call->input_count; i++) {
    const Shape *shape = &call->inputs[i]->shape;
    for (int axis = 0; axis < shape->rank; axis++) tensor_set_int(call->outputs[i], axis, shape->dims[axis]);
  }
  return true;
}

static bool run_size(OpCall *call) {
  tensor_set_int(call->outputs[0], 0, shape_count(&call->inputs[0]->shape));
  return shape_fits(&call->inputs[0]->shape);
}

static bool run_rank(OpCall *call) {
  tensor_set_int(call->outputs[0], 0, call->inputs[0]->shape.rank);
  return true;
}

// The product of the sizes above 0.
static int64_t positive_product(const Shape *shape) {
  Shape positive = {0};
  for (int i = 0; i < shape->rank; i++) {
    if (shape->dims[i] > 0) positive.dims[positive.rank++] = shape->dims[i];
  }
  return shape_count(&positive);
}

// The size that -1 stands for, given the other sizes. Beside a 0 any would do; TensorFlow then leaves the
// zeros out of both shapes.
static int64_t missing_size(const Shape *input, const Shape *others) {
  return (shape_count(others) ? shape_count(input) : positive_product(input)) / positive_product(others);
}

static bool infer_reshape(OpCall *call) {
  const Shape *input = &call->inputs[0]->shape;
  const Tensor *sizes = call->inputs[1];
  Shape *shape = &call->outputs[0]->shape;
  if (sizes->shape.rank != 0 && !require_rank(call, 1, 1)) return false;
  if (!shape_of_rank(shape, shape_count(&sizes->shape))) return false;
  int wildcard = UNKNOWN;
  for (int i = 0; i < shape->rank; i++) {
    int64_t size;
    if (!read_int(sizes, i, &size)) continue;
    if (size < -1 || (size == -1 && wildcard != UNKNOWN)) {
      return invalid("cannot reshape to %s: sizes must be 0 or more, but for one that may be -1",
                     ints_text(sizes, 0, shape->rank));
    }
    if (size == -1) wildcard = i;
    if (!shape_set(shape, i, size)) return false;
  }
  int64_t count = shape_count(input);
  if (count == UNKNOWN) return true;
  if (!shape_fits(input)) return false;
  // A lone size that is not known yet can be inferred too, unless it stands beside a 0.
  for (int i = 0; i < shape->rank; i++) {
    if (shape->dims[i] != UNKNOWN) continue;
    Shape others;
    shape_remove(&others, shape, i);
    bool is_determined = shape_count(&others) >= (i == wildcard ? 0 : 1);
    if (is_determined && !shape_set(shape, i, missing_size(input, &others))) return false;
  }
  return !shape_is_known(shape) || shape_count(shape) == count ||
         invalid("the %lld elements of shape %s do not fit the shape %s", (long long)count, shape_text(input),
                 ints_text(sizes, 0, shape->rank));
}

static bool infer_expand_dims(OpCall *call) {
  const Shape *input = &call->inputs[0]->shape;
  int rank = input->rank == UNKNOWN ? UNKNOWN : input->rank + 1;
  int axis;
  if (!axis_from_input(call, 1, rank, &axis)) return false;
  Shape *shape = &call->outputs[0]->shape;
  return axis == UNKNOWN ? shape_of_rank(shape, rank) : shape_insert(shape, input, axis, 1);
}

static bool infer_squeeze(OpCall *call) {
  const Shape *input = &call->inputs[0]->shape;
  const Attr *axes = attr_of(call, "squeeze_dims");
  if (axes->count ? input->rank == UNKNOWN : !shape_is_known(input)) return true;
  bool named[MAX_RANK] = {0};
  for (int i = 0, axis; i < axes->count; i++) {
    if (!resolve_axis(axes->ints[i], input->rank, &axis)) return false;
    if (input->dims[axis] != 1 && input->dims[axis] != UNKNOWN) {
      return invalid("axis %d of shape %s has size %d, but only axes of size 1 can be removed", axis,
                     shape_text(input), input->dims[axis]);
    }
    named[axis] = true;
  }
  Shape *shape = &call->outputs[0]->shape;
  shape->rank = 0;
  for (int i = 0; i < input->rank; i++) {
    if (axes->count ? !named[i] : input->dims[i] != 1) shape->dims[shape->rank++] = input->dims[i];
  }
  return true;
}

// Not a view: a session may skip those when it knows their shapes, and this op is its check.
static bool infer_ensure_shape(OpCall *call) {
  const Shape *input = &call->inputs[0]->shape;
  Shape *shape = &call->outputs[0]->shape;
  return attr_shape(call, "shape", shape) &&
         (shape_merge(shape, input) ||
          invalid("the tensor has shape %s, which does not match the expected %s", shape_text(input),
                  shape_text(shape)));
}

static bool run_ensure_shape(OpCall *call) {
  if (!infer_ensure_shape(call)) return false;
  tensor_share(call->outputs[0], call->inputs[0]);
  return true;
}

OP_TABLE = {
    {"Shape", "input:T -> output:out_type; T:any out_type:index=int32", infer_shape, run_shape, no_gradient,
     .flags = OP_SHAPE_ONLY},
    {"ShapeN", "input:N*T -> output:N*out_type; N:int T:any out_type:index=int32", infer_shape, run_shape,
     no_gradient, .flags = OP_SHAPE_ONLY},
    {"Size", "input:T -> output:out_type; T:any out_type:index=int32", infer_scalars, run_size, no_gradient,
     .flags = OP_SHAPE_ONLY},
    {"Rank", "input:T -> output:int32; T:any", infer_scalars, run_rank, no_gradient, .flags = OP_SHAPE_ONLY},
    {"Reshape", "tensor:T shape:Tshape -> output:T; T:any Tshape:index", infer_reshape, NULL,
     reshape_gradient, .flags = OP_VIEW | OP_MOVES_DATA},
    {"ExpandDims", "input:T dim:Tdim -> output:T; T:any Tdim:index", infer_expand_dims, NULL,
     reshape_gradient, .flags = OP_VIEW | OP_MOVES_DATA},
    {"Squeeze", "input:T -> output:T; T:any squeeze_dims:ints=", infer_squeeze, NULL, reshape_gradient,
     .flags = OP_VIEW | OP_MOVES_DATA},
    {"EnsureShape", "input:T -> output:T; shape:shape T:any", infer_ensure_shape, run_ensure_shape,
     pass_gradient, .flags = OP_ALLOCATES},
};
