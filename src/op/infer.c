#include "op/infer.h"

#include "op/signature.h"

const char *input_name(const OpCall *call, int input) { return signature_input(call, input)->name; }

static bool refuse_rank(const OpCall *call, int input, const char *bound, int rank) {
  return invalid("'%s' must have %srank %d, but has shape %s", input_name(call, input), bound, rank,
                 shape_text(&call->inputs[input]->shape));
}

bool require_rank(const OpCall *call, int input, int rank) {
  int actual = call->inputs[input]->shape.rank;
  return actual == UNKNOWN || actual == rank || refuse_rank(call, input, "", rank);
}

bool require_min_rank(const OpCall *call, int input, int rank) {
  int actual = call->inputs[input]->shape.rank;
  return actual == UNKNOWN || actual >= rank || refuse_rank(call, input, "at least ", rank);
}

bool require_scalars(const OpCall *call, int first) {
  while (first < call->input_count && require_rank(call, first, 0)) first++;
  return first >= call->input_count;
}

bool require_lone_condition(const Tensor *condition) {
  return (condition->data && tensor_count(condition) == 1) ||
         invalid("the condition must be one value, but has shape %s", shape_text(&condition->shape));
}

bool give_variable(OpCall *call, const Shape *shape) {
  if (!call->output_count) return true;
  call->outputs[0]->shape = *shape;
  call->outputs[0]->is_variable = true;
  return true;
}

bool resolve_axis(int64_t axis, int rank, int *resolved) {
  if (!rank) return invalid("a scalar has no axis %lld", (long long)axis);
  if (axis < -rank || axis >= rank) {
    return invalid("axis %lld is out of range for rank %d: use one from %d to %d", (long long)axis, rank,
                   -rank, rank - 1);
  }
  *resolved = (int)(axis < 0 ? axis + rank : axis);
  return true;
}

int64_t known_int(const Tensor *tensor, size_t index) {
  if (tensor->data) return tensor_int(tensor, index);
  return tensor->partial ? tensor_int(tensor->partial, index) : UNKNOWN_INT;
}

bool shape_from_input(const OpCall *call, int input, Shape *shape) {
  const Tensor *sizes = call->inputs[input];
  // TensorFlow reads a lone number as a vector of one.
  if (sizes->shape.rank != 0 && !require_rank(call, input, 1)) return false;
  int64_t rank = shape_count(&sizes->shape);
  shape->rank = rank == UNKNOWN ? UNKNOWN : 0;
  for (int i = 0; i < rank; i++) {
    int64_t size = known_int(sizes, i);
    bool is_known = sizes->data || size != UNKNOWN_INT;
    if (is_known && size < 0) {
      return invalid("'%s' holds the size %lld, but sizes cannot be negative", input_name(call, input),
                     (long long)size);
    }
    if (!shape_push(shape, is_known ? size : UNKNOWN)) return false;
  }
  return true;
}

bool broadcast_input_shapes(const OpCall *call, Shape shapes[2], Shape *both) {
  if (!shape_from_input(call, 0, &shapes[0]) || !shape_from_input(call, 1, &shapes[1])) return false;
  *both = shapes[0];
  return shape_broadcast(both, &shapes[1]) ||
         invalid("shapes %s and %s do not broadcast", shape_text(&shapes[0]), shape_text(&shapes[1]));
}

static bool combine_shapes(OpCall *call, bool (*combine)(Shape *, const Shape *), const char *complaint) {
  Shape *shape = &call->outputs[0]->shape;
  *shape = call->inputs[0]->shape;
  for (int i = 1; i < call->input_count; i++) {
    const Shape *other = &call->inputs[i]->shape;
    if (shape_equal(shape, other) || combine(shape, other)) continue;
    return invalid("shapes %s and %s %s", shape_text(shape), shape_text(other), complaint);
  }
  return true;
}

bool infer_broadcast(OpCall *call) {
  return combine_shapes(call, shape_broadcast,
                        "do not broadcast: counted from the last axis, sizes must be equal or one of them 1");
}

bool infer_same_shape(OpCall *call) { return combine_shapes(call, shape_merge, "must be equal"); }

bool infer_scalars(OpCall *call) {
  for (int i = 0; i < call->output_count; i++) call->outputs[i]->shape.rank = 0;
  return true;
}

bool infer_vectors(OpCall *call) {
  for (int i = 0; i < call->output_count; i++) shape_of_rank(&call->outputs[i]->shape, 1);
  return require_rank(call, 0, 1) && require_rank(call, 1, 1);
}
