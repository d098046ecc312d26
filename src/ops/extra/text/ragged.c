// Ragged ranges, and the padding of ragged tensors.
#include <math.h>
#include <string.h>

#include "kernels/move.h"
#include "op/gradient.h"
#include "ops/extra/text/support.h"

// ---- RaggedRange, whose inputs are vectors of one length, or scalars

static bool infer_range(OpCall *call) {
  int32_t rows = UNKNOWN;
  for (int i = 0; i < call->input_count; i++) {
    const Shape *shape = &call->inputs[i]->shape;
    if (shape->rank > 1 || (shape->rank == 1 && !dim_merge(&rows, shape->dims[0])))
      return invalid("starts, limits and deltas must be scalars, or vectors of one length");
  }
  call->outputs[0]->shape = (Shape){1, {rows == UNKNOWN ? UNKNOWN : rows + 1}};
  call->outputs[1]->shape = (Shape){1, {UNKNOWN}};
  return true;
}

static size_t row_of(const Tensor *x, size_t row) { return x->shape.rank ? row : 0; }
static double row_value(const Tensor *x, size_t row) { return tensor_double(x, row_of(x, row)); }

static void fill_range(OpCall *call, size_t row, int64_t from, int64_t to) {
  Tensor **x = call->inputs;
  Tensor *out = call->outputs[1];
  bool is_float = dtype_is(out->dtype, KIND_FLOAT);
  double delta = is_float ? row_value(x[2], row) : 0;
  uint64_t next = is_float ? 0 : tensor_int(x[0], row_of(x[0], row));
  uint64_t step = is_float ? 0 : tensor_int(x[2], row_of(x[2], row));
  for (int64_t i = from; i < to; i++, next += step) {
    if (out->dtype == DT_FLOAT32) {
      float *values = out->data;
      values[i] = i == from ? (float)row_value(x[0], row) : values[i - 1] + (float)delta;
    } else if (out->dtype == DT_FLOAT64) {
      double *values = out->data;
      values[i] = i == from ? row_value(x[0], row) : values[i - 1] + delta;
    } else if (out->dtype == DT_INT32) {
      ((uint32_t *)out->data)[i] = (uint32_t)next;
    } else {
      ((uint64_t *)out->data)[i] = next;
    }
  }
}

static bool run_range(OpCall *call) {
  Tensor **x = call->inputs;
  Tensor *splits = call->outputs[0];
  size_t rows = 1;
  for (int i = 0; i < call->input_count; i++) rows = x[i]->shape.rank ? tensor_count(x[i]) : rows;
  if (!allocate_vector(splits, (int64_t)rows + 1)) return false;
  double total = 0;
  tensor_set_int(splits, 0, 0);
  for (size_t row = 0; row < rows; row++) {
    double delta = row_value(x[2], row);
    if (!delta) return invalid("deltas must not be 0");
    double steps = (row_value(x[1], row) - row_value(x[0], row)) / delta;
    total += steps < 0 ? 0 : ceil(x[0]->dtype == DT_FLOAT32 ? (float)steps : steps);
    if (!(total <= MAX_ELEMENTS)) return invalid("the ranges must hold at most %d numbers", MAX_ELEMENTS);
    tensor_set_int(splits, row + 1, (int64_t)total);
  }
  if (!allocate_vector(call->outputs[1], (int64_t)total)) return false;
  for (size_t row = 0; row < rows; row++)
    fill_range(call, row, tensor_int(splits, row), tensor_int(splits, row + 1));
  return true;
}

// ---- RaggedTensorToTensor

enum { WANTED_SHAPE, VALUES, DEFAULT_VALUE, PARTITIONS, CUT_OFF = -1 };

static bool states_rows(const OpCall *call) {
  const Attr *types = attr_of(call, "row_partition_types");
  return types->count && !strcmp(types->text, "FIRST_DIM_SIZE");
}

static int ragged_rank(const OpCall *call) { return call->input_count - PARTITIONS - states_rows(call); }

static bool infer_to_tensor(OpCall *call) {
  const Tensor *wanted = call->inputs[WANTED_SHAPE];
  const Shape *values = &call->inputs[VALUES]->shape;
  Shape *out = &call->outputs[0]->shape;
  int levels = ragged_rank(call);
  if (levels < 1) return invalid("it needs a row partition");
  if (!require_min_rank(call, VALUES, 1)) return false;
  if (values->rank == UNKNOWN) return true;
  if (!shape_of_rank(out, levels + 1) || !shape_extend(out, values, 1, values->rank)) return false;
  if (!wanted->data || !wanted->shape.rank) return true;
  if (tensor_count(wanted) != (size_t)out->rank)
    return invalid("the shape has %zu sizes, but the ragged tensor has %d axes", tensor_count(wanted),
                   out->rank);
  for (int axis = 0; axis < out->rank; axis++) {
    int64_t size = tensor_int(wanted, axis);
    if (size < 0) continue;
    if (axis > levels && out->dims[axis] != UNKNOWN && size != out->dims[axis])
      return fail(ERROR_UNIMPLEMENTED, "the shape cannot change axis %d, which is not ragged", axis);
    if (!shape_set(out, axis, size)) return false;
  }
  return true;
}

// The row splits that a partition of `rows` rows amounts to, or NULL with an error.
static const Tensor *splits_of(const Tensor *partition, bool has_row_ids, int64_t rows, Tensor **made) {
  if (!has_row_ids) {
    if (tensor_count(partition) != (size_t)rows + 1)
      invalid("the row splits do not fit %lld rows", (long long)rows);
    return !failed() && check_splits(partition, MAX_ELEMENTS) ? partition : NULL;
  }
  Shape shape = {0};
  if (!shape_push(&shape, rows + 1) || !(*made = tensor_new(DT_INT64, &shape))) return NULL;
  size_t at = 0;
  for (int64_t row = 0; row <= rows; row++) {
    tensor_set_int(*made, row, (int64_t)at);
    while (row < rows && at < tensor_count(partition) && tensor_int(partition, at) == row) at++;
  }
  if (at == tensor_count(partition)) return *made;
  invalid("the row ids must rise, from 0 to less than %lld", (long long)rows);
  return NULL;
}

// Where each item of one level lies in the output, counting along the axes so far.
typedef struct {
  int64_t *at;
  int64_t count;
} Places;

// Goes down one level, and settles the size of its axis.
static bool descend(Places *places, const Tensor *splits, Shape *shape, int axis) {
  int64_t longest = 0;
  for (int64_t row = 0; row < places->count; row++) {
    int64_t length = tensor_int(splits, row + 1) - tensor_int(splits, row);
    if (length > longest) longest = length;
  }
  if (shape->dims[axis] == UNKNOWN && !shape_set(shape, axis, longest)) return false;
  if (shape_span(shape, 0, axis + 1) > MAX_ELEMENTS) return invalid("the padded tensor would be too large");
  Places inner = {NULL, tensor_int(splits, places->count)};
  if (!(inner.at = scratch(inner.count * sizeof *inner.at))) return false;
  for (int64_t row = 0, i = 0; row < places->count; row++) {
    for (int64_t column = 0, end = tensor_int(splits, row + 1); i < end; column++) {
      bool fits = places->at[row] != CUT_OFF && column < shape->dims[axis];
      inner.at[i++] = fits ? places->at[row] * shape->dims[axis] + column : CUT_OFF;
    }
  }
  *places = inner;
  return true;
}

static bool place_values(OpCall *call, Places *places) {
  Shape *shape = &call->outputs[0]->shape;
  const Attr *types = attr_of(call, "row_partition_types");
  const char *type = types->text;
  Tensor *const *partition = call->inputs + PARTITIONS;
  places->count = (int64_t)tensor_count(*partition) - 1;
  if (states_rows(call)) {
    places->count = places->count ? -1 : tensor_int(*partition++, 0);
    type += strlen(type) + 1;
  }
  if (places->count < 0 || places->count > MAX_ELEMENTS) return invalid("the first partition gives no rows");
  if (shape->dims[0] == UNKNOWN) shape->dims[0] = (int32_t)places->count;
  if (!(places->at = scratch(places->count * sizeof *places->at))) return false;
  for (int64_t row = 0; row < places->count; row++) places->at[row] = row < shape->dims[0] ? row : CUT_OFF;
  for (int axis = 1; axis <= ragged_rank(call); axis++, type += strlen(type) + 1) {
    if (!types->count || type >= types->text + types->count) return invalid("each partition needs a type");
    Tensor *made = NULL;
    const Tensor *splits = splits_of(*partition++, !strcmp(type, "VALUE_ROWIDS"), places->count, &made);
    bool ok = splits && descend(places, splits, shape, axis);
    release(made);
    if (!ok) return false;
  }
  return true;
}

static bool run_to_tensor(OpCall *call) {
  const Tensor *values = call->inputs[VALUES];
  const Tensor *padding = call->inputs[DEFAULT_VALUE];
  Tensor *out = call->outputs[0];
  Places places = {0};
  if (!infer_to_tensor(call) || !place_values(call, &places)) return false;
  if (places.count != values->shape.dims[0])
    return invalid("the rows hold %lld values, but there are %d", (long long)places.count,
                   values->shape.dims[0]);
  Shape item;
  shape_remove(&item, &values->shape, 0);
  int rank = padding->shape.rank;
  size_t period = tensor_count(padding);
  if (period != 1 &&
      (rank > item.rank || shape_span(&item, item.rank - rank, item.rank) != (int64_t)period)) {
    return invalid("a default value of shape %s does not fit values of shape %s", shape_text(&padding->shape),
                   shape_text(&item));
  }
  if (!tensor_allocate(out)) return false;
  size_t size = dtype_size(out->dtype);
  size_t bytes = (size_t)shape_count(&item) * size;
  if (period) fill_elements(out->data, tensor_count(out) / period, padding->data, period * size);
  for (int64_t i = 0; i < places.count; i++) {
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): `invalid` is false, so place_values has filled it
    if (places.at[i] == CUT_OFF) continue;
    copy_bytes((char *)out->data + places.at[i] * bytes, (char *)values->data + i * bytes, bytes);
  }
  return true;
}

// Pads the values' positions in the same way, to learn where each went.
static void to_tensor_gradient(Gradient *g) {
  const OpCall *call = g->call;
  if (call->input_count > PARTITIONS + 1 + MAX_RANK) return;
  Tensor *count = op3("GatherV2", shape_of(g->x[VALUES]), int_scalar(0), int_scalar(0));
  Tensor *inputs[PARTITIONS + 1 + MAX_RANK] = {
      op3("Slice", shape_of(g->y[0]), INT_VECTOR(0), INT_VECTOR(ragged_rank(call) + 1)),
      op3("Range", int_scalar(0), count, int_scalar(1)), int_scalar(-1)};
  for (int i = PARTITIONS; i < call->input_count; i++) inputs[i] = g->x[i];
  Tensor *sources =
      build("RaggedTensorToTensor", ATTRS(*attr_of(call, "row_partition_types")), inputs, call->input_count);
  g->dx[VALUES] = op3("UnsortedSegmentSum", g->dy[0], sources, count);
}

OP_TABLE = {
    {"RaggedRange",
     "starts:T limits:T deltas:T -> rt_nested_splits:Tsplits rt_dense_values:T; T:number Tsplits:index=int64",
     infer_range, run_range, no_gradient, .flags = OP_ALLOCATES | OP_WIDENS},
    {"RaggedTensorToTensor",
     "shape:Tshape values:T default_value:T row_partition_tensors:num_row_partition_tensors*Tindex -> "
     "result:T; T:any Tindex:index Tshape:index num_row_partition_tensors:int row_partition_types:strings",
     infer_to_tensor, run_to_tensor, to_tensor_gradient, .flags = OP_ALLOCATES},
};
