// The sparse ops of embeddings and sequences.
#include <math.h>
#include <string.h>

#include "op/formula.h"
#include "ops/array/support.h"
#include "ops/extra/text/support.h"
#include "ops/sparse.h"

// The product of the sizes other than -1, or -1 if one is otherwise negative or it overflows.
static int64_t stated_count(const Tensor *sizes) {
  int64_t product = 1;
  for (size_t i = 0; i < tensor_count(sizes); i++) {
    int64_t size = tensor_int(sizes, i);
    if (size != -1 && (size < 0 || (size && product > INT64_MAX / size))) return -1;
    if (size != -1) product *= size;
  }
  return product;
}

// Where an entry with a checked index lies among the first `axes` axes of `sizes`.
static int64_t entry_offset(const Tensor *indices, size_t entry, const int64_t *sizes, int axes) {
  const int64_t *index = tensor_element(indices, entry * indices->shape.dims[1]);
  int64_t offset = 0;
  for (int axis = 0; axis < axes; axis++) offset = offset * sizes[axis] + index[axis];
  return offset;
}

// A size that an input's element states, or UNKNOWN if that is not known yet or is no size.
static int32_t known_size(const Tensor *sizes, int index) {
  int64_t size = known_int(sizes, index);
  return size < 0 || size > MAX_ELEMENTS ? UNKNOWN : (int32_t)size;
}

// ---- SparseReshape

static bool infer_reshape(OpCall *call) {
  Tensor **x = call->inputs;
  if (!require_rank(call, 0, 2) || !require_rank(call, 1, 1) || !require_rank(call, 2, 1)) return false;
  int32_t rank = shape_dim(&x[1]->shape, 0);
  if (!dim_merge(&rank, shape_dim(&x[0]->shape, 1))) return invalid("the indices do not fit the dense shape");
  call->outputs[0]->shape = (Shape){2, {shape_dim(&x[0]->shape, 0), shape_dim(&x[2]->shape, 0)}};
  call->outputs[1]->shape = (Shape){1, {shape_dim(&x[2]->shape, 0)}};
  return true;
}

static bool run_reshape(OpCall *call) {
  Tensor **x = call->inputs;
  int count = x[0]->shape.dims[0];
  int rank = x[2]->shape.dims[0];
  if (!check_indices(x[0], count, x[1])) return false;
  tensor_copy(call->outputs[1], x[2]);
  int64_t *sizes = call->outputs[1]->data;
  int64_t total = stated_count(x[1]);
  int64_t stated = stated_count(x[2]);
  int open = 0;
  for (int axis = 0; axis < rank; axis++) {
    if (sizes[axis] == -1 && !open++ && stated > 0) sizes[axis] = total / stated;
  }
  if (total < 0 || open > 1 || (open && stated <= 0) || stated_count(call->outputs[1]) != total) {
    return invalid("cannot reshape %s to %s", ints_text(x[1], 0, tensor_count(x[1])),
                   ints_text(x[2], 0, rank));
  }
  for (int entry = 0; entry < count; entry++) {
    int64_t offset = entry_offset(x[0], entry, x[1]->data, x[1]->shape.dims[0]);
    for (int axis = rank - 1; axis >= 0; offset /= sizes[axis--])
      // NOLINTNEXTLINE(clang-analyzer-core.DivideZero): with an entry in it, no size is zero
      tensor_set_int(call->outputs[0], (size_t)entry * rank + axis, offset % sizes[axis]);
  }
  return true;
}

// ---- SparseFillEmptyRows

static bool infer_fill_rows(OpCall *call) {
  Shape extent;
  if (!require_sparse(call, 0, &extent) || !require_rank(call, 3, 0)) return false;
  call->outputs[0]->shape = (Shape){2, {UNKNOWN, extent.dims[1]}};
  if (!extent.dims[1]) return invalid("the sparse tensor needs at least one axis");
  call->outputs[1]->shape = (Shape){1, {UNKNOWN}};
  call->outputs[2]->shape = (Shape){1, {known_size(call->inputs[2], 0)}};
  call->outputs[3]->shape = (Shape){1, {extent.dims[0]}};
  return true;
}

static bool run_fill_rows(OpCall *call) {
  Tensor **x = call->inputs;
  Tensor **out = call->outputs;
  size_t count = tensor_count(x[1]);
  size_t rank = tensor_count(x[2]);
  size_t size = dtype_size(x[1]->dtype);
  const int64_t *indices = x[0]->data;
  int64_t rows = tensor_int(x[2], 0);
  if (!check_indices(x[0], count, x[2]) || !allocate_vector(out[2], rows)) return false;
  // How many entries each row has, and later where its next one goes.
  int64_t *next = scratch(rows * sizeof *next);
  if (!next) return false;
  memset(next, 0, rows * sizeof *next);
  for (size_t i = 0; i < count; i++) next[indices[i * rank]]++;
  bool *is_empty = out[2]->data;
  int64_t total = 0;
  for (int64_t row = 0; row < rows; row++) {
    int64_t length = next[row];
    is_empty[row] = !length;
    next[row] = total;
    total += length ? length : 1;
  }
  if (!allocate_matrix(out[0], total, (int64_t)rank) || !allocate_vector(out[1], total) ||
      !allocate_vector(out[3], (int64_t)count)) {
    return false;
  }
  tensor_clear(out[0]);
  tensor_fill(out[1], x[3]->data);
  for (int64_t row = 0; row < rows; row++) tensor_set_int(out[0], next[row] * rank, row);
  for (size_t i = 0; i < count; i++) {
    int64_t place = next[indices[i * rank]]++;
    memcpy(tensor_element(out[0], place * rank), indices + i * rank, rank * sizeof *indices);
    memcpy(tensor_element(out[1], place), tensor_element(x[1], i), size);
    tensor_set_int(out[3], i, place);
  }
  return true;
}

static Tensor *rows_at(Tensor *x, Tensor *indices) { return op3("GatherV2", x, indices, int_scalar(0)); }

static void fill_rows_gradient(Gradient *g) {
  Tensor *dy = dy_or_zeros(g, 1);
  g->dx[1] = rows_at(dy, g->y[3]);
  if (g->wanted[3]) g->dx[3] = subtract(op2("Sum", dy, int_scalar(0)), op2("Sum", g->dx[1], int_scalar(0)));
}

// ---- SparseSegmentSum, Mean and SqrtN: the rows of `data` at `indices`, combined by segment

static bool infer_segments(OpCall *call) {
  if (!require_min_rank(call, 0, 1) || !require_rank(call, 1, 1) || !require_rank(call, 2, 1) ||
      !require_scalars(call, 3)) {
    return false;
  }
  call->outputs[0]->shape = call->inputs[0]->shape;
  call->outputs[0]->shape.dims[0] = call->input_count > 3 ? known_size(call->inputs[3], 0) : UNKNOWN;
  return true;
}

static bool combines_by(const OpCall *call, const char *combiner) {
  return !strncmp(call->op->name + strlen("SparseSegment"), combiner, strlen(combiner));
}

// Divides each segment's row as the op's name says.
static Tensor *averaged(const OpCall *call, Tensor *sums, Tensor *ids) {
  if (combines_by(call, "Sum")) return sums;
  Tensor *segments = op3("Slice", shape_of(sums), INT_VECTOR(0), INT_VECTOR(1));
  Tensor *one = scalar_like(sums, 1);
  Tensor *counts =
      op3("UnsortedSegmentSum", op2("Fill", shape_of(ids), one), ids, rows_at(segments, int_scalar(0)));
  counts = op2("Maximum", counts, one);
  if (combines_by(call, "SqrtN")) counts = op1("Sqrt", counts);
  Tensor *ones = op2("Fill", flatten(subtract(rank_of(sums), int_scalar(1))), int_scalar(1));
  return divide(sums, op2("Reshape", counts, op3("ConcatV2", segments, ones, int_scalar(0))));
}

static void combine_segments(const OpCall *call, Tensor *const *x, Tensor **y) {
  int64_t last = -1;
  for (size_t i = 0; i < tensor_count(x[2]); i++) {
    int64_t id = tensor_int(x[2], i);
    if (id < 0 || id < last)
      invalid("segment ids must rise from 0 or more, but id %zu is %lld", i, (long long)id);
    last = id;
  }
  Tensor *segments = call->input_count > 3 ? x[3] : scalar(DT_INT64, (double)last + 1);
  y[0] = averaged(call, op3("UnsortedSegmentSum", rows_at(x[0], x[1]), x[2], segments), x[2]);
}

static void segments_gradient(Gradient *g) {
  Tensor *rows = rows_at(averaged(g->call, g->dy[0], g->x[2]), g->x[2]);
  g->dx[0] = op3("UnsortedSegmentSum", rows, g->x[1], rows_at(shape_of(g->x[0]), int_scalar(0)));
}

// ---- EditDistance: the last axis of each sparse tensor runs along its sequences

typedef struct {
  const Tensor *values;
  size_t start;
  size_t length;
} Sequence;

static bool infer_distance(OpCall *call) {
  Shape first;
  Shape second;
  if (!require_sparse(call, 0, &first) || !require_sparse(call, 3, &second)) return false;
  int32_t rank = first.dims[1];
  if (!dim_merge(&rank, second.dims[1]) || rank == 0 || rank == 1)
    return invalid("the hypothesis and the truth must have one rank, of at least 2");
  Shape *out = &call->outputs[0]->shape;
  if (!shape_of_rank(out, rank == UNKNOWN ? UNKNOWN : rank - 1)) return false;
  for (int axis = 0; axis < out->rank; axis++) {
    int32_t a = known_size(call->inputs[2], axis);
    int32_t b = known_size(call->inputs[5], axis);
    if (a != UNKNOWN && b != UNKNOWN) out->dims[axis] = a > b ? a : b;
  }
  return true;
}

// Moves on to the entries of the sparse tensor `parts` that belong to the output's element `offset`.
static void next_sequence(Sequence *sequence, Tensor *const *parts, const int64_t *sizes, int64_t offset) {
  size_t end = sequence->start += sequence->length;
  int axes = parts[2]->shape.dims[0] - 1;
  while (end < tensor_count(parts[1]) && entry_offset(parts[0], end, sizes, axes) == offset) end++;
  sequence->length = end - sequence->start;
}

// `costs` has room for one more than the length of `b`.
static size_t levenshtein(Sequence a, Sequence b, size_t *costs) {
  for (size_t j = 0; j <= b.length; j++) costs[j] = j;
  for (size_t i = 0; i < a.length; i++) {
    Span left = element_bytes(a.values, a.start + i);
    size_t diagonal = costs[0]++;
    for (size_t j = 0; j < b.length; j++) {
      Span right = element_bytes(b.values, b.start + j);
      size_t replaced =
          diagonal + (left.length != right.length || memcmp(left.at, right.at, left.length) != 0);
      diagonal = costs[j + 1];
      size_t shifted = 1 + (costs[j] < diagonal ? costs[j] : diagonal);
      costs[j + 1] = replaced < shifted ? replaced : shifted;
    }
  }
  return costs[b.length];
}

static bool run_distance(OpCall *call) {
  Tensor **x = call->inputs;
  Tensor *out = call->outputs[0];
  // As in TensorFlow, a sequence may be longer than its dense shape says.
  size_t axes = tensor_count(x[2]) - 1;
  if (!check_leading_indices(x[0], tensor_count(x[1]), x[2], axes) ||
      !check_leading_indices(x[3], tensor_count(x[4]), x[5], axes))
    return false;
  int64_t sizes[MAX_RANK] = {0};
  out->shape.rank = 0;
  for (int axis = 0; axis < x[2]->shape.dims[0] - 1; axis++) {
    sizes[axis] = tensor_int(tensor_int(x[2], axis) > tensor_int(x[5], axis) ? x[2] : x[5], axis);
    if (!shape_push(&out->shape, sizes[axis])) return false;
  }
  size_t *costs = scratch((tensor_count(x[4]) + 1ULL) * sizeof *costs);
  if (!costs || !tensor_allocate(out)) return false;
  Sequence hypothesis = {x[1]};
  Sequence truth = {x[4]};
  for (size_t i = 0; i < tensor_count(out); i++) {
    next_sequence(&hypothesis, x, sizes, (int64_t)i);
    next_sequence(&truth, x + 3, sizes, (int64_t)i);
    float distance = (float)levenshtein(hypothesis, truth, costs);
    if (distance && attr_bool(call, "normalize"))
      distance = truth.length ? distance / (float)truth.length : INFINITY;
    ((float *)out->data)[i] = distance;
  }
  return (hypothesis.start + hypothesis.length == tensor_count(x[1]) &&
          truth.start + truth.length == tensor_count(x[4])) ||
         invalid_for(REASON_UNSORTED_INDICES, "the indices are out of order");
}

#define SEGMENT_INPUTS "data:T indices:Tidx segment_ids:Tsegmentids"
#define SEGMENT_REST " -> output:T; Tidx:index Tsegmentids:index sparse_gradient:bool=false"
#define SEGMENTS(dtypes) SEGMENT_INPUTS SEGMENT_REST " T:" dtypes
#define COUNTED(dtypes) \
  SEGMENT_INPUTS " num_segments:Tnumsegments" SEGMENT_REST " Tnumsegments:index T:" dtypes
#define COMBINED \
  infer_segments, run_formula, segments_gradient, 0, OP_ALLOCATES, .detail.formula = combine_segments

OP_TABLE = {
    {"SparseReshape",
     "input_indices:int64 input_shape:int64 new_shape:int64 -> output_indices:int64 output_shape:int64",
     infer_reshape, run_reshape, no_gradient},
    {"SparseFillEmptyRows",
     "indices:int64 values:T dense_shape:int64 default_value:T -> output_indices:int64 output_values:T "
     "empty_row_indicator:bool reverse_index_map:int64; T:any",
     infer_fill_rows, run_fill_rows, fill_rows_gradient, .flags = OP_ALLOCATES},
    {"SparseSegmentSum", SEGMENTS("number"), COMBINED},
    {"SparseSegmentMean", SEGMENTS("floating"), COMBINED},
    {"SparseSegmentSqrtN", SEGMENTS("floating"), COMBINED},
    {"SparseSegmentSumWithNumSegments", COUNTED("number"), COMBINED},
    {"SparseSegmentMeanWithNumSegments", COUNTED("floating"), COMBINED},
    {"SparseSegmentSqrtNWithNumSegments", COUNTED("floating"), COMBINED},
    {"EditDistance",
     "hypothesis_indices:int64 hypothesis_values:T hypothesis_shape:int64 truth_indices:int64 truth_values:T "
     "truth_shape:int64 -> output:float32; normalize:bool=true T:any",
     infer_distance, run_distance, no_gradient, .flags = OP_ALLOCATES},
};
