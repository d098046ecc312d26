// Ops that join tensors along an axis, and their inverses.
#include "kernels/move.h"
#include "ops/array/support.h"
#include "ops/array/window.h"

typedef enum { JOIN, SPLIT } Direction;

// Seen from `axis`, every tensor is a matrix with the same number of rows, and a row of the whole is the
// parts' rows end to end.
static bool move_parts(Direction direction, const Tensor *whole, Tensor *const *parts, int count, int axis) {
  // Short rows go a band at a time, so that the whole passes through the cache once and not once per part.
  enum { BAND_BYTES = 16384, MIN_BAND_ROWS = 64 };
  size_t rows = (size_t)shape_span(&whole->shape, 0, axis);
  size_t width = bytes_from_axis(whole, axis);
  size_t band = BAND_BYTES / width + MIN_BAND_ROWS;
  for (size_t row = 0; row < rows; row += band) {
    size_t height = rows - row < band ? rows - row : band;
    char *in_whole = (char *)whole->data + row * width;
    for (int i = 0; i < count; i++) {
      size_t bytes = bytes_from_axis(parts[i], axis);
      char *in_part = (char *)parts[i]->data + row * bytes;
      if (direction == JOIN) {
        copy_rows(in_whole, in_part, bytes, (CopyLoop){height, (ptrdiff_t)width, (ptrdiff_t)bytes});
      } else {
        copy_rows(in_part, in_whole, bytes, (CopyLoop){height, (ptrdiff_t)bytes, (ptrdiff_t)width});
      }
      in_whole += bytes;
    }
  }
  return true;
}

// Applies an op to the gradients of all outputs and, unless it is NULL, one more input.
static Tensor *join_gradients(const Gradient *g, const char *type, Attrs attrs, Tensor *last) {
  int count = g->call->output_count;
  Tensor **inputs = allocate_zeroed(count + 1, sizeof *inputs);
  if (!inputs) return builder_own(NULL);
  for (int i = 0; i < count; i++) inputs[i] = dy_or_zeros(g, i);
  inputs[count] = last;
  Tensor *joined = build(type, attrs, inputs, count + (last != NULL));
  free(inputs);
  return joined;
}

static void hand_out(Gradient *g, int first, Outputs parts) {
  for (int i = 0; i < parts.count; i++) {
    if (g->wanted[first + i]) g->dx[first + i] = output_at(parts, i);
  }
}

static int attr_axis(const OpCall *call, const Tensor *whole) {
  int axis = (int)attr_int(call, "axis");
  return axis < 0 ? axis + whole->shape.rank : axis;
}

static bool infer_pack(OpCall *call) {
  if (!infer_same_shape(call)) return false;
  Shape each = call->outputs[0]->shape;
  int axis;
  return each.rank == UNKNOWN || (resolve_axis(attr_int(call, "axis"), each.rank + 1, &axis) &&
                                  shape_insert(&call->outputs[0]->shape, &each, axis, call->input_count));
}

static bool run_pack(OpCall *call) {
  const Tensor *whole = call->outputs[0];
  return move_parts(JOIN, whole, call->inputs, call->input_count, attr_axis(call, whole));
}

static void pack_gradient(Gradient *g) {
  Attrs attrs = ATTRS(int_attr("num", g->call->input_count), int_attr("axis", attr_int(g->call, "axis")));
  hand_out(g, 0, build_all("Unpack", attrs, g->dy, 1));
}

static bool infer_unpack(OpCall *call) {
  const Shape *input = &call->inputs[0]->shape;
  int axis;
  if (input->rank == UNKNOWN) return true;
  if (!resolve_axis(attr_int(call, "axis"), input->rank, &axis)) return false;
  if (input->dims[axis] != UNKNOWN && input->dims[axis] != call->output_count) {
    return invalid("num is %d, but axis %d of shape %s has size %d", call->output_count, axis,
                   shape_text(input), input->dims[axis]);
  }
  for (int i = 0; i < call->output_count; i++) shape_remove(&call->outputs[i]->shape, input, axis);
  return true;
}

static bool run_unpack(OpCall *call) {
  const Tensor *whole = call->inputs[0];
  return !call->output_count ||
         move_parts(SPLIT, whole, call->outputs, call->output_count, attr_axis(call, whole));
}

static void unpack_gradient(Gradient *g) {
  g->dx[0] = join_gradients(g, "Pack", ATTRS(int_attr("axis", attr_int(g->call, "axis"))), NULL);
}

// The older Concat and Split take their axis first.
static int first_value(const OpCall *call) { return call->op->detail.axis_first ? 1 : 0; }
static int axis_input(const OpCall *call) { return first_value(call) ? 0 : call->input_count - 1; }

static bool infer_concat(OpCall *call) {
  Tensor *const *parts = call->inputs + first_value(call);
  int count = call->input_count - 1;
  const Shape *model = &UNKNOWN_SHAPE;
  for (int i = 0; i < count && model->rank == UNKNOWN; i++) model = &parts[i]->shape;
  if (!model->rank) return invalid_for(REASON_SCALAR_CONCAT, "scalars have no axis to join along");
  Shape *shape = &call->outputs[0]->shape;
  int axis;
  shape_of_rank(shape, model->rank);
  if (!axis_from_input(call, axis_input(call), model->rank, &axis)) return false;
  if (axis == UNKNOWN) return true;
  int64_t total = 0;
  for (int i = 0; i < count; i++) {
    Shape across = parts[i]->shape;
    int32_t size = across.rank == model->rank ? across.dims[axis] : UNKNOWN;
    across.dims[axis] = UNKNOWN;
    if (!shape_merge(shape, &across)) {
      return invalid("shapes %s and %s must be equal but for axis %d", shape_text(model),
                     shape_text(&parts[i]->shape), axis);
    }
    total = size == UNKNOWN || total == UNKNOWN ? UNKNOWN : total + size;
  }
  return shape_set(shape, axis, total);
}

static bool run_concat(OpCall *call) {
  const Tensor *whole = call->outputs[0];
  int axis;
  return axis_from_input(call, axis_input(call), whole->shape.rank, &axis) &&
         move_parts(JOIN, whole, call->inputs + first_value(call), call->input_count - 1, axis);
}

static Tensor *size_along(Tensor *x, Tensor *axis) {
  int32_t size = axis->data ? shape_dim(&x->shape, (int)tensor_int(axis, 0)) : UNKNOWN;
  return size == UNKNOWN ? element_of(shape_of(x), axis) : int_scalar(size);
}

static void concat_gradient(Gradient *g) {
  int first = first_value(g->call);
  int count = g->call->input_count - 1;
  Tensor *axis = g->x[axis_input(g->call)];
  Tensor **sizes = allocate_zeroed(count, sizeof *sizes);
  if (!sizes) return;
  for (int i = 0; i < count; i++) sizes[i] = size_along(g->x[first + i], axis);
  Tensor *packed = build("Pack", NO_ATTRS, sizes, count);
  free(sizes);
  Attrs attrs = ATTRS(int_attr("num_split", count));
  hand_out(g, first, build_all("SplitV", attrs, TENSORS(g->dy[0], packed, cast(axis, DT_INT32))));
}

// Gives each output the input's shape, with an unknown size along the axis.
static bool start_split(OpCall *call, int *axis) {
  Shape each = call->inputs[first_value(call)]->shape;
  if (!axis_from_input(call, axis_input(call), each.rank, axis)) return false;
  if (!call->output_count) return invalid("cannot split into 0 parts");
  if (*axis == UNKNOWN) {
    shape_of_rank(&each, each.rank);
  } else {
    each.dims[*axis] = UNKNOWN;
  }
  for (int i = 0; i < call->output_count; i++) call->outputs[i]->shape = each;
  return true;
}

static bool infer_split(OpCall *call) {
  const Shape *input = &call->inputs[1]->shape;
  int count = call->output_count;
  int axis;
  if (!start_split(call, &axis)) return false;
  if (axis == UNKNOWN || input->dims[axis] == UNKNOWN) return true;
  if (input->dims[axis] % count) {
    return invalid("axis %d of shape %s does not divide into %d equal parts; pass a list of sizes instead",
                   axis, shape_text(input), count);
  }
  for (int i = 0; i < count; i++) call->outputs[i]->shape.dims[axis] = input->dims[axis] / count;
  return true;
}

static bool infer_split_sizes(OpCall *call) {
  const Shape *input = &call->inputs[0]->shape;
  const Tensor *sizes = call->inputs[1];
  int32_t count = call->output_count;
  int axis;
  if (!start_split(call, &axis) || !require_vector(call, 1, &count)) return false;
  if (axis == UNKNOWN) return true;
  bool all_known = input->dims[axis] != UNKNOWN;
  bool fits = true;
  int wildcard = UNKNOWN;
  int64_t left = input->dims[axis];
  for (int i = 0; fits && i < count; i++) {
    int64_t size;
    if (!read_int(sizes, i, &size)) {
      all_known = false;
    } else if (size == -1 && wildcard == UNKNOWN) {
      wildcard = i;
    } else {
      fits = size >= 0 && size <= MAX_ELEMENTS;
      call->outputs[i]->shape.dims[axis] = (int32_t)size;
      left -= size;
    }
  }
  if (!fits || (all_known && (wildcard == UNKNOWN ? left != 0 : left < 0))) {
    return invalid("the sizes %s must add up to that of axis %d of shape %s; one may be -1, for the rest",
                   ints_text(sizes, 0, count), axis, shape_text(input));
  }
  if (all_known && wildcard != UNKNOWN) call->outputs[wildcard]->shape.dims[axis] = (int32_t)left;
  return true;
}

static bool run_split(OpCall *call) {
  const Tensor *whole = call->inputs[first_value(call)];
  int axis;
  return axis_from_input(call, axis_input(call), whole->shape.rank, &axis) &&
         move_parts(SPLIT, whole, call->outputs, call->output_count, axis);
}

static void split_gradient(Gradient *g) {
  g->dx[first_value(g->call)] = join_gradients(g, "ConcatV2", NO_ATTRS, g->x[axis_input(g->call)]);
}

OP_TABLE = {
    {"Pack", "values:N*T -> output:T; N:int T:any axis:int=0", infer_pack, run_pack, pack_gradient,
     .flags = OP_MOVES_DATA},
    {"Unpack", "value:T -> output:num*T; num:int T:any axis:int=0", infer_unpack, run_unpack, unpack_gradient,
     .flags = OP_MOVES_DATA},
    {"ConcatV2", "values:N*T axis:Tidx -> output:T; N:int T:any Tidx:index", infer_concat, run_concat,
     concat_gradient, .flags = OP_MOVES_DATA},
    {"Concat", "concat_dim:int32 values:N*T -> output:T; N:int T:any", infer_concat, run_concat,
     concat_gradient, .flags = OP_MOVES_DATA, .detail.axis_first = true},
    {"Split", "split_dim:int32 value:T -> output:num_split*T; num_split:int T:any", infer_split, run_split,
     split_gradient, .flags = OP_MOVES_DATA, .detail.axis_first = true},
    {"SplitV",
     "value:T size_splits:Tlen split_dim:int32 -> output:num_split*T; num_split:int T:any Tlen:integer",
     infer_split_sizes, run_split, split_gradient, .flags = OP_MOVES_DATA},
};
