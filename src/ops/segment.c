// Ops that fold rows into the segments or bins that integers name.
#include <float.h>

#include "kernels/cast.h"
#include "kernels/move.h"
#include "kernels/scatter.h"
#include "ops/array/indices.h"
#include "ops/array/support.h"
#include "ops/folding.h"
#include "ops/other_factors.h"

enum { SHORT_SEGMENT = 32 };

static bool is_sorted(const OpCall *call) { return call->input_count == 2; }

// A scalar input that gives the size of an axis, or UNKNOWN.
static bool read_size(const OpCall *call, int input, int64_t *size) {
  *size = UNKNOWN;
  if (!require_rank(call, input, 0)) return false;
  if (!call->inputs[input]->data) return true;
  *size = tensor_int(call->inputs[input], 0);
  return *size >= 0 ||
         invalid("'%s' is %lld, but cannot be negative", input_name(call, input), (long long)*size);
}

static bool refuse_sorted_id(const Tensor *ids, size_t at) {
  return invalid(
      "segment ids go from 0 to %d and never down, but entry %zu is %lld. The unsorted segment ops take any "
      "order",
      MAX_ELEMENTS - 1, at, (long long)tensor_int(ids, at));
}

// The run checks the order.
static bool count_sorted_segments(const OpCall *call, int64_t *segments) {
  const Tensor *ids = call->inputs[1];
  *segments = ids->data ? 0 : UNKNOWN;
  if (!require_rank(call, 1, 1)) return false;
  if (!ids->data || !tensor_count(ids)) return true;
  int64_t last = tensor_int(ids, tensor_count(ids) - 1);
  *segments = last + 1;
  return (uint64_t)last < MAX_ELEMENTS || refuse_sorted_id(ids, tensor_count(ids) - 1);
}

static bool infer_segments(OpCall *call) {
  const Shape *data = &call->inputs[0]->shape, *ids = &call->inputs[1]->shape;
  int64_t segments;
  if (!(is_sorted(call) ? count_sorted_segments(call, &segments) : read_size(call, 2, &segments)))
    return false;
  int id_axes = is_sorted(call) ? 1 : ids->rank;
  if (data->rank == UNKNOWN || id_axes == UNKNOWN) return true;
  if (!require_leading(call, 0, 1) || !require_min_rank(call, 0, id_axes)) return false;
  Shape *shape = &call->outputs[0]->shape;
  shape->rank = 0;
  return shape_push(shape, segments) && shape_extend(shape, data, id_axes, data->rank);
}

static size_t row_length(const Tensor *y) { return shape_span(&y->shape, 1, y->shape.rank); }

// An empty segment's maximum or minimum is finite.
static double empty_segment(Fold fold, DType dtype) {
  const double float16_max = 65504, bfloat16_max = 0x1.FEp127;
  double largest = dtype == DT_FLOAT32    ? FLT_MAX
                   : dtype == DT_FLOAT16  ? float16_max
                   : dtype == DT_BFLOAT16 ? bfloat16_max
                                          : DBL_MAX;
  return fold == FOLD_MAX ? -largest : fold == FOLD_MIN ? largest : fold_identity(fold);
}

// Not OP_WIDENS, because what an empty segment holds depends on the narrow dtype.
static bool run_unsorted(OpCall *call) {
  Tensor *y = call->outputs[0];
  if (!tensor_allocate(y)) return false;
  fill_number(y, empty_segment(fold_of(call), y->dtype));
  DType dtype = dtype_wide(y->dtype);
  const char *rows = elements_as(call->inputs[0], dtype);
  char *results = elements_as(y, dtype);
  const int32_t *ids = narrow_indices(call->inputs[1]);
  if (failed()) return false;
  // As in TensorFlow, the ids of empty rows are not checked.
  size_t length = row_length(y), count = length ? tensor_count(call->inputs[1]) : 0;
  int32_t segments = y->shape.dims[0];
  for (size_t i = 0; i < count; i++) {
    if (ids[i] < segments) continue;
    return invalid("segment id %lld is out of range: each must be below 'num_segments', which is %d",
                   (long long)tensor_int(call->inputs[1], i), segments);
  }
  fold_into_rows(fold_of(call), dtype, results, rows, (RowTargets){ids, count, segments, length});
  if (results != y->data) cast_elements(tensor_count(y), y->data, y->dtype, results, dtype);
  return true;
}

static bool fold_sorted(OpCall *call, bool is_mean) {
  const Tensor *x = call->inputs[0];
  Tensor *y = call->outputs[0];
  const int32_t *ids = infer_segments(call) ? narrow_indices(call->inputs[1]) : NULL;
  size_t count = tensor_count(call->inputs[1]);
  for (size_t i = 0; ids && i < count; i++) {
    if (ids[i] < (i ? ids[i - 1] : 0)) return refuse_sorted_id(call->inputs[1], i);
  }
  if (!ids || !tensor_allocate(y)) return false;
  fill_number(y, fold_of(call) == FOLD_PRODUCT);
  size_t length = row_length(y), bytes = length * dtype_size(y->dtype);
  FoldLine *line = fold_line(fold_of(call), y->dtype);
  for (size_t start = 0, end; length && start < count; start = end) {
    for (end = start + 1; end < count && ids[end] == ids[start];) end++;
    char *result = (char *)y->data + ids[start] * bytes;
    const char *first = (const char *)x->data + start * bytes;
    // Setting up the fold of an axis pays only for a long segment, where it is also more accurate.
    if (end - start > SHORT_SEGMENT) {
      fold_axis(fold_of(call), y->dtype, result, first, (AxisSpan){1, end - start, length});
    } else if (length == 1) {
      line(result, 0, first, 1, end - start);
    } else {
      copy_bytes(result, first, bytes);
      fold_into_rows(fold_of(call), y->dtype, y->data, first + bytes,
                     (RowTargets){ids + start, end - start - 1, INT32_MAX, length});
    }
    if (is_mean) divide_elements(y->dtype, result, length, (int64_t)(end - start));
  }
  return true;
}

static bool run_sorted(OpCall *call) { return fold_sorted(call, false); }
static bool run_sorted_mean(OpCall *call) { return fold_sorted(call, true); }

// For each row of the data, its segment's row of `value`; zeros where a negative id drops the row.
static Tensor *hand_back(const Gradient *g, Tensor *value) {
  Tensor *ids = g->x[1], *axis = int_scalar(0);
  if (!is_sorted(g->call)) {
    Tensor *zeros = zeros_like(reduce_keeping_axes("Sum", value, axis));
    value = op3("ConcatV2", zeros, value, axis);
    ids = op2("Maximum", add(ids, scalar_like(ids, 1)), scalar_like(ids, 0));
  }
  return op3("GatherV2", value, ids, axis);
}

static Tensor *sum_segments(const Gradient *g, Tensor *value) {
  return is_sorted(g->call) ? op2("SegmentSum", value, g->x[1])
                            : op3("UnsortedSegmentSum", value, g->x[1], g->x[2]);
}

static Tensor *share_among(const Gradient *g, Tensor *members) {
  return hand_back(g, op2("DivNoNan", g->dy[0], sum_segments(g, members)));
}

static void sum_gradient(Gradient *g) { g->dx[0] = hand_back(g, g->dy[0]); }
static void mean_gradient(Gradient *g) { g->dx[0] = share_among(g, op1("OnesLike", g->x[0])); }

static void extreme_gradient(Gradient *g) {
  Tensor *chosen = ones_where_equal(g->x[0], hand_back(g, g->y[0]));
  g->dx[0] = multiply(chosen, share_among(g, chosen));
}

static Tensor *fold_own_segment(const Gradient *g, Fold fold, Tensor *value) {
  if (fold == FOLD_SUM) return hand_back(g, sum_segments(g, value));
  return hand_back(g, is_sorted(g->call) ? op2("SegmentProd", value, g->x[1])
                                         : op3("UnsortedSegmentProd", value, g->x[1], g->x[2]));
}

static void product_gradient(Gradient *g) {
  g->dx[0] = multiply(hand_back(g, g->dy[0]), other_factors(g, fold_own_segment));
}

// DenseBincount counts each row of a matrix apart, and Bincount counts everything together.
static bool is_dense(const OpCall *call) { return call->op->detail.counts_rows_apart; }

static bool infer_bincount(OpCall *call) {
  const Shape *values = &call->inputs[0]->shape;
  Shape weights = call->inputs[2]->shape, *shape = &call->outputs[0]->shape;
  int64_t bins;
  if (!read_size(call, 1, &bins)) return false;
  if (shape_count(&weights) > 0 && !shape_merge(&weights, values)) {
    return invalid("the weights have shape %s, but need that of the values, %s", shape_text(&weights),
                   shape_text(values));
  }
  int rank = is_dense(call) ? values->rank : 1;
  if (rank == UNKNOWN) return true;
  if (rank > 2)
    return invalid("the values must be a vector or a matrix, but have shape %s", shape_text(values));
  *shape = (Shape){rank == 2, {values->dims[0]}};
  return shape_push(shape, bins);
}

static bool run_bincount(OpCall *call) {
  const Tensor *values = call->inputs[0], *weights = call->inputs[2];
  Tensor *y = call->outputs[0];
  if (!tensor_allocate(y)) return false;
  fill_number(y, 0);
  size_t count = tensor_count(values), bins = shape_dim(&y->shape, -1);
  size_t per_row = y->shape.rank == 2 ? (size_t)values->shape.dims[1] : count;
  bool is_binary = is_dense(call) && attr_bool(call, "binary_output");
  bool is_weighted = tensor_count(weights) && !is_binary;
  const int32_t *chosen = narrow_indices(values);
  for (size_t i = 0; chosen && i < count; i++) {
    if (chosen[i] < 0)
      return invalid("cannot count the value %lld: bins start at 0", (long long)tensor_int(values, i));
  }
  uint64_t one;
  cast_elements(1, &one, y->dtype, &(int32_t){1}, DT_INT32);
  for (size_t i = 0; chosen && i < count; i += per_row) {
    fold_into_rows(is_binary ? FOLD_MAX : FOLD_SUM, y->dtype, tensor_element(y, i / per_row * bins),
                   is_weighted ? tensor_element(weights, i) : &one,
                   (RowTargets){chosen + i, per_row, bins, 1, .repeats = !is_weighted});
  }
  return chosen;
}

// Each allocates, so that ids are checked even when there are no segments.
#define UNSORTED(name, kind, gradient, keeps)                                                           \
  {                                                                                                     \
    name,                                                                                               \
        "data:T segment_ids:Tindices num_segments:Tnumsegments -> output:T; T:number Tindices:integer " \
        "Tnumsegments:index",                                                                           \
        infer_segments, run_unsorted, gradient, keeps, OP_ALLOCATES, .detail.fold = (kind)              \
  }
#define SORTED(name, kind, run, gradient, keeps)                                                             \
  {                                                                                                          \
    name, "data:T segment_ids:Tindices -> output:T; T:number Tindices:index", infer_segments, run, gradient, \
        keeps, OP_ALLOCATES | OP_WIDENS, .detail.fold = (kind)                                               \
  }

OP_TABLE = {
    UNSORTED("UnsortedSegmentSum", FOLD_SUM, sum_gradient, 0),
    UNSORTED("UnsortedSegmentProd", FOLD_PRODUCT, product_gradient, KEEP_FIRST),
    UNSORTED("UnsortedSegmentMax", FOLD_MAX, extreme_gradient, KEEP_ALL),
    UNSORTED("UnsortedSegmentMin", FOLD_MIN, extreme_gradient, KEEP_ALL),
    SORTED("SegmentSum", FOLD_SUM, run_sorted, sum_gradient, 0),
    SORTED("SegmentMean", FOLD_SUM, run_sorted_mean, mean_gradient, 0),
    SORTED("SegmentProd", FOLD_PRODUCT, run_sorted, product_gradient, KEEP_FIRST),
    SORTED("SegmentMax", FOLD_MAX, run_sorted, extreme_gradient, KEEP_ALL),
    SORTED("SegmentMin", FOLD_MIN, run_sorted, extreme_gradient, KEEP_ALL),
    {"Bincount", "arr:int32 size:int32 weights:T -> bins:T; T:number", infer_bincount, run_bincount, NULL, 0,
     OP_ALLOCATES | OP_WIDENS},
    {"DenseBincount",
     "input:Tidx size:Tidx weights:T -> output:T; Tidx:index T:number binary_output:bool=false",
     infer_bincount, run_bincount, NULL, 0, OP_ALLOCATES | OP_WIDENS, .detail.counts_rows_apart = true},
};
