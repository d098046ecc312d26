// Ops that compare the elements of one tensor with each other.
#include <math.h>
#include <string.h>

#include "base/map.h"
#include "kernels/cast.h"
#include "kernels/move.h"
#include "kernels/rank.h"
#include "ops/array/support.h"
#include "ops/folding.h"

static bool require_index_room(DType dtype, int32_t count) {
  int bits = 8 * (int)dtype_size(dtype) - dtype_is(dtype, KIND_SIGNED);
  return bits > 30 || count <= 1 << bits ||
         invalid("%s cannot hold the positions of %d elements: use int32 or int64", dtype_name(dtype), count);
}

static bool read_searched_axis(const OpCall *call, int *axis) {
  const Shape *shape = &call->inputs[0]->shape;
  if (!require_min_rank(call, 0, 1) || !read_lone_axis(call, axis)) return false;
  if (*axis == UNKNOWN) return true;
  if (!shape->dims[*axis])
    return invalid("axis %d of shape %s is empty, so no element can be chosen", *axis, shape_text(shape));
  return require_index_room(call->outputs[0]->dtype, shape->dims[*axis]);
}

static bool infer_extreme_position(OpCall *call) {
  const Shape *input = &call->inputs[0]->shape;
  Shape *output = &call->outputs[0]->shape;
  int axis;
  if (!read_searched_axis(call, &axis)) return false;
  if (axis == UNKNOWN) return input->rank == UNKNOWN || shape_of_rank(output, input->rank - 1);
  shape_remove(output, input, axis);
  return true;
}

static bool run_extreme_position(OpCall *call) {
  const Tensor *x = call->inputs[0];
  Tensor *y = call->outputs[0];
  int axis;
  int32_t *positions = scratch((uint64_t)tensor_count(y) * sizeof *positions);
  if (!positions || !read_searched_axis(call, &axis)) return false;
  locate_extremes(fold_of(call), x->dtype, positions, x->data, span_around(&x->shape, axis));
  cast_elements(tensor_count(y), y->data, y->dtype, positions, DT_INT32);
  return true;
}

static bool infer_top_k(OpCall *call) {
  if (!require_min_rank(call, 0, 1) || !require_rank(call, 1, 0)) return false;
  Shape shape = call->inputs[0]->shape;
  int32_t count = shape_dim(&shape, -1);
  int64_t k = UNKNOWN;
  if (call->inputs[1]->data) {
    k = tensor_int(call->inputs[1], 0);
    if (k < 0 || k > (count == UNKNOWN ? MAX_ELEMENTS : count)) {
      return invalid("k is %lld, but must be from 0 to the size of the last axis of shape %s", (long long)k,
                     shape_text(&shape));
    }
  }
  if (shape.rank != UNKNOWN) shape.dims[shape.rank - 1] = (int32_t)k;
  call->outputs[0]->shape = call->outputs[1]->shape = shape;
  return require_index_room(call->outputs[1]->dtype, count);
}

static bool run_top_k(OpCall *call) {
  const Tensor *x = call->inputs[0];
  Tensor *values = call->outputs[0], *indices = call->outputs[1];
  size_t count = shape_dim(&x->shape, -1), k = shape_dim(&values->shape, -1), size = dtype_size(x->dtype);
  Ranked *items = scratch(2ULL * count * sizeof *items);
  int32_t *positions = scratch((uint64_t)k * sizeof *positions);
  if (!items || !positions) return false;
  for (size_t i = 0, rows = tensor_count(values) / k; i < rows; i++) {
    const char *row = tensor_element(x, i * count);
    rank_keys(items, row, x->dtype, count);
    const Ranked *largest = rank_largest(items, items + count, count, k);
    for (size_t j = 0; j < k; j++) positions[j] = largest[j].index;
    gather_rows(tensor_element(values, i * k), row, size, positions, k);
    cast_elements(k, tensor_element(indices, i * k), indices->dtype, positions, DT_INT32);
  }
  return true;
}

// Each value's gradient goes back to its position in the flattened input.
static void top_k_gradient(Gradient *g) {
  if (!g->dy[0]) return;
  Tensor *row_length = element_of(shape_of(g->x[0]), int_scalar(-1));
  Tensor *rows =
      op2("FloorDiv", element_positions(g->y[1]), op2("Maximum", cast(g->x[1], DT_INT32), int_scalar(1)));
  Tensor *targets = add(multiply(rows, row_length), cast(g->y[1], DT_INT32));
  g->dx[0] = sum_at_positions(g->dy[0], targets, g->x[0]);
}

static bool infer_in_top_k(OpCall *call) {
  if (!require_rank(call, 0, 2) || !require_rank(call, 1, 1) || !require_rank(call, 2, 0)) return false;
  const Shape *predictions = &call->inputs[0]->shape, *targets = &call->inputs[1]->shape;
  call->outputs[0]->shape = (Shape){1, {shape_dim(predictions, 0)}};
  return shape_merge(&call->outputs[0]->shape, targets) ||
         invalid("'predictions' of shape %s needs one target for each row, but 'targets' has shape %s",
                 shape_text(predictions), shape_text(targets));
}

// A tie at the boundary counts as inside. A row with an element that is not finite has no top.
static bool run_in_top_k(OpCall *call) {
  const Tensor *predictions = call->inputs[0];
  int32_t classes = predictions->shape.dims[1];
  for (int32_t i = 0; i < predictions->shape.dims[0]; i++) {
    const float *row = (const float *)predictions->data + (size_t)i * classes;
    int64_t target = tensor_int(call->inputs[1], i), room = tensor_int(call->inputs[2], 0);
    bool is_valid = target >= 0 && target < classes;
    for (int32_t j = 0; is_valid && room > 0 && j < classes; j++) {
      is_valid = isfinite(row[j]);
      room -= row[j] > row[target];
    }
    ((uint8_t *)call->outputs[0]->data)[i] = is_valid && room > 0;
  }
  return true;
}

static bool infer_unique(OpCall *call) {
  for (int i = 0; i < call->output_count; i++) call->outputs[i]->shape = (Shape){1, {UNKNOWN}};
  return require_rank(call, 0, 1) && shape_merge(&call->outputs[1]->shape, &call->inputs[0]->shape);
}

// The element's entry, zero if it is new. The two zeros share one, and a NaN equals nothing.
static MapValue *entry_for(Map *seen, const Tensor *x, size_t index, MapValue *fresh) {
  if (x->dtype == DT_STRING) {
    const String *string = ((String **)x->data)[index];
    return map_insert(seen, string_bytes(string), string_length(string));
  }
  size_t size = dtype_size(x->dtype);
  if (!dtype_is(x->dtype, KIND_FLOAT)) return map_insert(seen, (const char *)x->data + index * size, size);
  double value = tensor_double(x, index) + 0.0;
  return isnan(value) ? fresh : map_insert(seen, &value, sizeof value);
}

// Numbers each distinct element in order of appearance, in `groups`, and gives how many there are. `firsts`
// gets the place where each first appears.
static int32_t group_elements(const Tensor *x, int32_t *groups, int32_t *firsts) {
  Map seen = {0};
  int32_t distinct = 0;
  for (size_t i = 0, count = tensor_count(x); i < count; i++) {
    MapValue fresh = {0}, *entry = entry_for(&seen, x, i, &fresh);
    if (!entry) break;
    if (!entry->number) {
      firsts[distinct++] = (int32_t)i;
      entry->number = distinct;
    }
    groups[i] = (int32_t)entry->number - 1;
  }
  map_clear(&seen, NULL);
  return distinct;
}

// The same, quicker, for numbers. It is in ops/extra and, being weak, NULL in the core's engine.
__attribute__((weak)) int32_t group_numbers(const Tensor *x, int32_t *groups, int32_t *firsts);

static bool run_unique(OpCall *call) {
  const Tensor *x = call->inputs[0];
  size_t count = tensor_count(x);
  int32_t *firsts = scratch(3ULL * count * sizeof *firsts);
  if (!firsts) return false;
  int32_t *groups = firsts + count;
  bool is_quick = group_numbers && dtype_is(x->dtype, KIND_NUMBER);
  int32_t distinct = (is_quick ? group_numbers : group_elements)(x, groups, firsts);
  if (failed()) return false;
  int32_t *sizes = memset(groups + count, 0, distinct * sizeof *sizes);
  for (size_t i = 0; call->output_count > 2 && i < count; i++) sizes[groups[i]]++;
  for (int i = 0; i < call->output_count; i++) {
    Tensor *y = call->outputs[i];
    y->shape = (Shape){1, {i == 1 ? (int32_t)count : distinct}};
    if (!tensor_allocate(y)) return false;
    if (i) cast_elements(tensor_count(y), y->data, y->dtype, i == 1 ? groups : sizes, DT_INT32);
  }
  gather_rows(call->outputs[0]->data, x->data, dtype_size(x->dtype), firsts, distinct);
  return true;
}

#define POSITION \
  "input:T dimension:Tidx -> output:output_type; T:value Tidx:integer output_type:integer=int64"
#define UNIQUE_ATTRS "; T:any out_idx:index=int32"

OP_TABLE = {
    {"ArgMax", POSITION, infer_extreme_position, run_extreme_position, no_gradient, 0, OP_WIDENS,
     .detail.fold = FOLD_MAX},
    {"ArgMin", POSITION, infer_extreme_position, run_extreme_position, no_gradient, 0, OP_WIDENS,
     .detail.fold = FOLD_MIN},
    {"TopKV2",
     "input:T k:Tk -> values:T indices:index_type; sorted:bool=true T:number Tk:integer "
     "index_type:integer=int32",
     infer_top_k, run_top_k, top_k_gradient, 0, OP_WIDENS},
    {"InTopKV2", "predictions:float32 targets:T k:T -> precision:bool; T:index", infer_in_top_k, run_in_top_k,
     no_gradient},
    {"Unique", "x:T -> y:T idx:out_idx" UNIQUE_ATTRS, infer_unique, run_unique, NULL, 0, OP_ALLOCATES},
    {"UniqueWithCounts", "x:T -> y:T idx:out_idx count:out_idx" UNIQUE_ATTRS, infer_unique, run_unique, NULL,
     0, OP_ALLOCATES},
};
