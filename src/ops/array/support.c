#include "ops/array/support.h"

#include "kernels/cast.h"

bool read_int(const Tensor *tensor, size_t index, int64_t *value) {
  *value = known_int(tensor, index);
  return tensor->data || *value != UNKNOWN_INT;
}

bool axis_from_input(const OpCall *call, int input, int rank, int *axis) {
  const Tensor *given = call->inputs[input];
  *axis = UNKNOWN;
  // TensorFlow takes a vector of one as well.
  if ((given->shape.rank > 1 || llabs(shape_count(&given->shape)) != 1) && !require_rank(call, input, 0)) {
    return false;
  }
  return !given->data || rank == UNKNOWN || resolve_axis(tensor_int(given, 0), rank, axis);
}

bool require_vector(const OpCall *call, int input, int32_t *length) {
  const Shape *shape = &call->inputs[input]->shape;
  return require_rank(call, input, 1) && (dim_merge(length, shape_dim(shape, 0)) ||
                                          invalid("'%s' must have length %d, but has shape %s",
                                                  input_name(call, input), *length, shape_text(shape)));
}

bool require_pairs(const OpCall *call, int input, Shape *pairs) {
  const Shape *shape = &call->inputs[input]->shape;
  return shape_merge(pairs, shape) ||
         invalid("'%s' must have shape %s, a [before, after] pair for each axis, but has shape %s",
                 input_name(call, input), shape_text(pairs), shape_text(shape));
}

bool require_leading(const OpCall *call, int data, int labels) {
  const Shape *whole = &call->inputs[data]->shape;
  const Shape *leading = &call->inputs[labels]->shape;
  if (whole->rank == UNKNOWN || leading->rank == UNKNOWN) return true;
  Shape start = *whole;
  start.rank = leading->rank;
  return (whole->rank >= leading->rank && shape_merge(&start, leading)) ||
         invalid("the shape of 'data', %s, must start with that of '%s', %s", shape_text(whole),
                 input_name(call, labels), shape_text(leading));
}

const char *ints_text(const Tensor *tensor, size_t first, size_t count) {
  char *text = message_piece();
  piece_printf(text, "[");
  for (size_t i = 0; i < count && i < MAX_RANK; i++) {
    int64_t value;
    bool is_known = read_int(tensor, first + i, &value);
    piece_printf(text, is_known ? "%s%lld" : "%s?", i ? ", " : "", (long long)value);
  }
  piece_printf(text, count > MAX_RANK ? ", ...]" : "]");
  return text;
}

Tensor *element_of(Tensor *vector, Tensor *index) {
  Tensor *one = INT_VECTOR(1);
  Tensor *begin = op2("Reshape", cast(index, DT_INT32), one);
  return BUILD("StridedSlice", ATTRS(int_attr("shrink_axis_mask", 1)), vector, begin, begin, one);
}

Tensor *element_positions(Tensor *x) {
  return reshape_like(op3("Range", int_scalar(0), op1("Size", x), int_scalar(1)), x);
}

Tensor *reapply(const OpCall *call, Tensor *first) {
  Tensor *inputs[4] = {first};
  for (int i = 1; i < call->input_count; i++) inputs[i] = call->inputs[i];
  return build(call->op->name, call->attrs, inputs, call->input_count);
}

void self_adjoint_gradient(Gradient *g) { g->dx[0] = reapply(g->call, g->dy[0]); }

Tensor *sum_at_positions(Tensor *values, Tensor *positions, Tensor *x) {
  return reshape_like(op3("UnsortedSegmentSum", values, positions, op1("Size", x)), x);
}

// Applied to the elements' positions, the op tells where each element of its output came from.
void copied_elements_gradient(Gradient *g) {
  g->dx[0] = sum_at_positions(g->dy[0], reapply(g->call, element_positions(g->x[0])), g->x[0]);
}

void fill_number(Tensor *tensor, double value) {
  uint64_t element[2];  // as wide as complex128
  cast_elements(1, element, tensor->dtype, &value, DT_FLOAT64);
  tensor_fill(tensor, element);
}
