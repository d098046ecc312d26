// Ops that cut a block out of a tensor.
#include "ops/array/slice.h"

#include "ops/array/support.h"

// Each resolve function serves inference, with whatever is known, and the run, which needs the window.
static bool resolve_slice(const OpCall *call, Window *window, Shape *shape) {
  const Shape *input = &call->inputs[0]->shape;
  int32_t rank = input->rank;
  if (!require_vector(call, 1, &rank) || !require_vector(call, 2, &rank) || !shape_of_rank(shape, rank)) {
    return false;
  }
  for (int i = 0; i < rank; i++) {
    int32_t limit = shape_dim(input, i) == UNKNOWN ? MAX_ELEMENTS : input->dims[i];
    int64_t begin;
    int64_t size;
    bool knows_begin = read_int(call->inputs[1], i, &begin);
    bool knows_size = read_int(call->inputs[2], i, &size);
    if (!knows_begin) begin = 0;
    if (begin < 0 || begin > limit || (knows_size && (size < -1 || size > limit - begin))) {
      return invalid("a block of size %s that begins at %s does not lie within shape %s",
                     ints_text(call->inputs[2], 0, rank), ints_text(call->inputs[1], 0, rank),
                     shape_text(input));
    }
    if (size == -1 && knows_begin && shape_dim(input, i) != UNKNOWN) size = limit - begin;
    if (knows_size) shape->dims[i] = (int32_t)size;
    window->spans[i] = (Span){(int32_t)begin, 1, shape->dims[i]};
  }
  return true;
}

static void slice_gradient(Gradient *g) {
  Tensor *before = cast(g->x[1], DT_INT32);
  Tensor *after = subtract(subtract(shape_of(g->x[0]), shape_of(g->dy[0])), before);
  g->dx[0] = op2("Pad", g->dy[0], BUILD("Pack", ATTRS(int_attr("axis", 1)), before, after));
}

enum { BEGIN = 1, END, STRIDES, MAX_SLICE_ENTRIES = 32 };

static int64_t clamp(int64_t value, int64_t low, int64_t high) {
  return value < low ? low : value > high ? high : value;
}

// Python's rule for one end of a range: negative counts from the end, and what lies outside is cut off.
static int64_t range_bound(int64_t bound, int32_t size, bool forwards) {
  return clamp(bound < 0 ? bound + size : bound, forwards ? 0 : -1, forwards ? size : size - 1);
}

// The count is UNKNOWN if anything that decides it is.
static Span range_span(const OpCall *call, int entry, int32_t size, bool open_begin, bool open_end) {
  int64_t stride;
  Span unknown = {.count = UNKNOWN};
  if (size == UNKNOWN || !read_int(call->inputs[STRIDES], entry, &stride)) return unknown;
  bool forwards = stride > 0;
  int64_t begin = forwards ? 0 : INT64_MAX;
  int64_t end = forwards ? INT64_MAX : INT64_MIN;
  if (!open_begin && !read_int(call->inputs[BEGIN], entry, &begin)) return unknown;
  if (!open_end && !read_int(call->inputs[END], entry, &end)) return unknown;
  stride = clamp(stride, -MAX_ELEMENTS, MAX_ELEMENTS);
  begin = range_bound(begin, size, forwards);
  int64_t distance = (range_bound(end, size, forwards) - begin) * (forwards ? 1 : -1);
  int64_t count = distance > 0 ? (distance - 1) / llabs(stride) + 1 : 0;
  return (Span){(int32_t)begin, (int32_t)stride, (int32_t)count};
}

static bool index_span(const OpCall *call, int entry, const Shape *input, int axis, Span *span) {
  int32_t size = input->dims[axis];
  int64_t index;
  if (size == UNKNOWN || !read_int(call->inputs[BEGIN], entry, &index)) return true;
  *span = (Span){(int32_t)(index < 0 ? index + size : index), 1, 1};
  return (index >= -size && index < size) || invalid("index %lld is out of range for axis %d of shape %s",
                                                     (long long)index, axis, shape_text(input));
}

bool slice_strided(const OpCall *call, const Shape *input, Window *window, Shape *shape) {
  int32_t entries = UNKNOWN;
  for (int i = BEGIN; i <= STRIDES; i++) {
    if (!require_vector(call, i, &entries)) return false;
  }
  if (entries > MAX_SLICE_ENTRIES) return invalid("a slice can have at most %d entries", MAX_SLICE_ENTRIES);
  uint64_t ellipsis = attr_int(call, "ellipsis_mask");
  if (ellipsis & (ellipsis - 1)) return invalid("a slice can have only one ellipsis");
  *shape = UNKNOWN_SHAPE;
  if (entries == UNKNOWN || input->rank == UNKNOWN) return true;
  uint64_t new_axis = attr_int(call, "new_axis_mask");
  uint64_t shrink = attr_int(call, "shrink_axis_mask");
  uint64_t open_begin = attr_int(call, "begin_mask");
  uint64_t open_end = attr_int(call, "end_mask");
  int indexed = __builtin_popcountll(~(ellipsis | new_axis) & ((1ULL << entries) - 1));
  if (indexed > input->rank) {
    return invalid("too many indices: %d for shape %s, which has rank %d", indexed, shape_text(input),
                   input->rank);
  }
  *window = whole_window(input);
  shape->rank = 0;
  int axis = 0;
  for (int i = 0; i < entries; i++) {
    int64_t stride = 1;
    bool ok;
    if (ellipsis >> i & 1) {
      ok = shape_extend(shape, input, axis, axis + input->rank - indexed);
      axis += input->rank - indexed;
    } else if (new_axis >> i & 1) {
      ok = shape_push(shape, 1);
    } else if (read_int(call->inputs[STRIDES], i, &stride) && (shrink >> i & 1 ? stride <= 0 : !stride)) {
      return invalid("the step along axis %d cannot be %lld", axis, (long long)stride);
    } else if (shrink >> i & 1) {
      ok = index_span(call, i, input, axis, &window->spans[axis]);
      axis++;
    } else {
      window->spans[axis] = range_span(call, i, input->dims[axis], open_begin >> i & 1, open_end >> i & 1);
      ok = shape_push(shape, window->spans[axis++].count);
    }
    if (!ok) return false;
  }
  return shape_extend(shape, input, axis, input->rank);
}

static bool resolve_window(const OpCall *call, Window *window, Shape *shape) {
  bool is_strided = call->input_count > STRIDES;
  return is_strided ? slice_strided(call, &call->inputs[0]->shape, window, shape)
                    : resolve_slice(call, window, shape);
}

static bool infer_slice(OpCall *call) {
  Window window;
  return resolve_window(call, &window, &call->outputs[0]->shape);
}

static bool run_slice(OpCall *call) {
  Window window;
  Shape shape;
  if (!resolve_window(call, &window, &shape)) return false;
  window_read(call->inputs[0], &window, call->outputs[0]->data);
  return true;
}

static void strided_slice_gradient(Gradient *g) {
  Tensor *shape = cast(shape_of(g->x[0]), g->x[BEGIN]->dtype);
  g->dx[0] =
      BUILD("StridedSliceGrad", g->call->attrs, shape, g->x[BEGIN], g->x[END], g->x[STRIDES], g->dy[0]);
}

enum { SLICE_VALUES = 4 };

// The window of the output that StridedSliceGrad writes its last input to.
static bool resolve_target(const OpCall *call, Window *window) {
  const Shape *values = &call->inputs[SLICE_VALUES]->shape;
  Shape sliced;
  return slice_strided(call, &call->outputs[0]->shape, window, &sliced) &&
         (shape_merge(&sliced, values) ||
          invalid("'dy' has shape %s, but the slice has shape %s", shape_text(values), shape_text(&sliced)));
}

static bool infer_unslice(OpCall *call) {
  Window window;
  return shape_from_input(call, 0, &call->outputs[0]->shape) && resolve_target(call, &window);
}

static bool run_unslice(OpCall *call) {
  Window window;
  if (!resolve_target(call, &window)) return false;
  tensor_clear(call->outputs[0]);
  window_write(call->outputs[0], &window, call->inputs[SLICE_VALUES]->data);
  return true;
}

static void unslice_gradient(Gradient *g) {
  g->dx[SLICE_VALUES] =
      BUILD("StridedSlice", g->call->attrs, g->dy[0], g->x[BEGIN], g->x[END], g->x[STRIDES]);
}

OP_TABLE = {
    {"Slice", "input:T begin:Index size:Index -> output:T; T:any Index:index", infer_slice, run_slice,
     slice_gradient, .flags = OP_MOVES_DATA},
    {"StridedSlice", "input:T begin:Index end:Index strides:Index -> output:T; " STRIDED_SLICE_ATTRS,
     infer_slice, run_slice, strided_slice_gradient, .flags = OP_MOVES_DATA},
    {"StridedSliceGrad",
     "shape:Index begin:Index end:Index strides:Index dy:T -> output:T; " STRIDED_SLICE_ATTRS, infer_unslice,
     run_unslice, unslice_gradient},
};
