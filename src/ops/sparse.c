// Ops that make a dense tensor from a sparse one.
#include "ops/sparse.h"

#include "kernels/add_scaled.h"
#include "kernels/move.h"
#include "kernels/scatter.h"
#include "ops/array/support.h"

bool require_sparse(const OpCall *call, int first, Shape *extent) {
  if (!require_rank(call, first, 2) || !require_rank(call, first + 1, 1) ||
      !require_rank(call, first + 2, 1)) {
    return false;
  }
  Tensor *const *parts = call->inputs + first;
  *extent = (Shape){2, {shape_dim(&parts[1]->shape, 0), shape_dim(&parts[2]->shape, 0)}};
  if (!shape_merge(extent, &parts[0]->shape)) {
    return invalid("the indices have shape %s, but the values and the dense shape call for %s",
                   shape_text(&parts[0]->shape), shape_text(extent));
  }
  return shape_of_rank(&(Shape){0}, extent->dims[1]);
}

static bool refuse_index(const Tensor *indices, size_t row, const Tensor *dense_shape, ErrorReason reason,
                         const char *complaint) {
  size_t rank = tensor_count(dense_shape);
  return invalid_for(reason, "indices[%zu] = %s, in a dense shape of %s, %s", row,
                     ints_text(indices, row * rank, rank), ints_text(dense_shape, 0, rank), complaint);
}

bool check_leading_indices(const Tensor *indices, size_t count, const Tensor *dense_shape, size_t axes) {
  size_t rank = tensor_count(dense_shape);
  const int64_t *all = elements_as(indices, DT_INT64);
  for (size_t axis = 0; all && axis < axes; axis++) {
    int64_t size = tensor_int(dense_shape, axis);
    if (size < 0) return invalid("the dense shape holds the negative size %lld", (long long)size);
    for (size_t row = 0; row < count; row++) {
      if ((uint64_t)all[row * rank + axis] >= (uint64_t)size)
        return refuse_index(indices, row, dense_shape, REASON_NONE, "is out of bounds");
    }
  }
  return all;
}

bool check_indices(const Tensor *indices, size_t count, const Tensor *dense_shape) {
  return check_leading_indices(indices, count, dense_shape, tensor_count(dense_shape));
}

// Where each entry lies in the dense form that lacks the `dropped` axes. NULL if an index is out of bounds.
static int32_t *dense_offsets(const Tensor *indices, size_t count, const Tensor *dense_shape,
                              uint32_t dropped) {
  size_t rank = tensor_count(dense_shape);
  const int64_t *index = elements_as(indices, DT_INT64), *sizes = elements_as(dense_shape, DT_INT64);
  int32_t *offsets = scratch((uint64_t)count * sizeof *offsets);
  if (failed() || !check_indices(indices, count, dense_shape)) return NULL;
  for (size_t row = 0; row < count; row++, index += rank) {
    int64_t offset = 0;
    for (size_t axis = 0; axis < rank; axis++) {
      if (!(dropped >> axis & 1)) offset = offset * sizes[axis] + index[axis];
    }
    offsets[row] = (int32_t)offset;
  }
  return offsets;
}

// The dense shape is an input's value, which may be new at each run, so these ops infer again and then
// allocate.
static bool start_output(OpCall *call) { return call->op->infer(call) && tensor_allocate(call->outputs[0]); }

// ---- SparseToDense, whose indices may also be a vector or a scalar, and its values a scalar

static int32_t entry_count(const Tensor *indices) {
  return indices->shape.rank ? shape_dim(&indices->shape, 0) : 1;
}

static bool infer_to_dense(OpCall *call) {
  const Shape *indices = &call->inputs[0]->shape;
  const Shape *values = &call->inputs[2]->shape;
  Shape *out = &call->outputs[0]->shape;
  if (!require_rank(call, 1, 1) || !require_rank(call, 3, 0) || !shape_from_input(call, 1, out)) return false;
  if (indices->rank == UNKNOWN) return true;
  int32_t rank = indices->rank == 2 ? indices->dims[1] : 1;
  if (indices->rank > 2 || !dim_merge(&rank, out->rank)) {
    return invalid(
        "indices of shape %s do not fit the dense shape %s: give a row with an index for each axis",
        shape_text(indices), shape_text(out));
  }
  return !values->rank || shape_merge(&(Shape){1, {entry_count(call->inputs[0])}}, values) ||
         invalid("values of shape %s do not fit indices of shape %s: give one value for each row",
                 shape_text(values), shape_text(indices));
}

static bool run_to_dense(OpCall *call) {
  Tensor **x = call->inputs;
  Tensor *out = call->outputs[0];
  size_t count = entry_count(x[0]);
  const int32_t *offsets = start_output(call) ? dense_offsets(x[0], count, x[1], 0) : NULL;
  if (!offsets) return false;
  size_t size = dtype_size(out->dtype), step = x[2]->shape.rank ? size : 0;
  tensor_fill(out, x[3]->data);
  bool validates = attr_bool(call, "validate_indices");
  for (size_t row = 0, previous = 0; row < count; row++) {
    size_t offset = offsets[row];
    if (validates && row && offset <= previous) {
      return offset < previous ? refuse_index(x[0], row, x[1], REASON_UNSORTED_INDICES, "is out of order")
                               : refuse_index(x[0], row, x[1], REASON_NONE, "is repeated");
    }
    copy_bytes((char *)out->data + offset * size, (char *)x[2]->data + row * step, size);
    previous = offset;
  }
  return true;
}

static Tensor *sum_all(Tensor *x) { return op2("Sum", flatten(x), int_scalar(0)); }

static void to_dense_gradient(Gradient *g) {
  Tensor *indices = g->x[0];
  if (indices->shape.rank != 2)
    indices = op2("Reshape", indices, op2("Pack", int_scalar(-1), rank_of(g->y[0])));
  Tensor *picked = op2("GatherNd", g->dy[0], indices);
  if (g->wanted[2]) g->dx[2] = unbroadcast(picked, g->x[2]);
  if (g->wanted[3]) g->dx[3] = subtract(sum_all(g->dy[0]), sum_all(picked));
}

// ---- Sums

// Adds the sparse tensor in the first inputs to the output, which lacks the `dropped` axes.
static bool add_entries(OpCall *call, uint32_t dropped) {
  Tensor **x = call->inputs;
  Tensor *out = call->outputs[0];
  size_t count = tensor_count(x[1]);
  const int32_t *offsets = dense_offsets(x[0], count, x[2], dropped);
  if (offsets)
    fold_into_rows(FOLD_SUM, out->dtype, out->data, x[1]->data, (RowTargets){offsets, count, INT32_MAX, 1});
  return offsets;
}

static bool infer_dense_add(OpCall *call) {
  Shape *out = &call->outputs[0]->shape;
  return require_sparse(call, 0, &(Shape){0}) && shape_from_input(call, 2, out) &&
         (shape_merge(out, &call->inputs[3]->shape) ||
          invalid("shapes %s and %s must be equal: sparse tensors do not broadcast", shape_text(out),
                  shape_text(&call->inputs[3]->shape)));
}

static bool run_dense_add(OpCall *call) {
  if (!start_output(call)) return false;
  tensor_copy(call->outputs[0], call->inputs[3]);
  return add_entries(call, 0);
}

static void dense_add_gradient(Gradient *g) {
  if (g->wanted[1]) g->dx[1] = op2("GatherNd", g->dy[0], g->x[0]);
  g->dx[3] = g->dy[0];
}

bool summed_axes(const OpCall *call, uint32_t *mask) {
  *mask = 0;
  for (size_t i = 0; i < tensor_count(call->inputs[3]); i++) {
    int axis;
    if (!resolve_axis(tensor_int(call->inputs[3], i), call->inputs[2]->shape.dims[0], &axis)) return false;
    *mask |= 1U << axis;
  }
  return true;
}

static bool infer_reduce_sum(OpCall *call) {
  if (!require_sparse(call, 0, &(Shape){0})) return false;
  int rank = shape_dim(&call->inputs[2]->shape, 0);
  if (rank == UNKNOWN || !call->inputs[3]->data) return true;
  uint32_t summed;
  if (!summed_axes(call, &summed)) return false;
  Shape *out = &call->outputs[0]->shape;
  out->rank = 0;
  for (int axis = 0; axis < rank; axis++) {
    if (summed >> axis & 1 && !attr_bool(call, "keep_dims")) continue;
    int64_t size = summed >> axis & 1 ? 1 : known_int(call->inputs[2], axis);
    if (!shape_push(out, size == UNKNOWN_INT ? UNKNOWN : size)) return false;
  }
  return true;
}

static bool run_reduce_sum(OpCall *call) {
  uint32_t summed;
  if (!start_output(call)) return false;
  tensor_clear(call->outputs[0]);
  return summed_axes(call, &summed) && add_entries(call, summed);
}

Tensor *kept_axes(const Gradient *g) {
  Tensor *rank = shape_of(g->x[2]);
  Tensor *axes = op2("FloorMod", flatten(g->x[3]), rank);
  return BUILD("SparseToDense", ATTRS(int_attr("validate_indices", false)), axes, rank, scalar(DT_INT64, 0),
               scalar(DT_INT64, 1));
}

static void reduce_sum_gradient(Gradient *g) {
  Tensor *kept = kept_axes(g);
  Tensor *one = scalar(DT_INT64, 1);
  Tensor *kept_shape = add(multiply(subtract(g->x[2], one), kept), one);
  g->dx[1] = op2("GatherNd", op2("Reshape", g->dy[0], kept_shape), multiply(g->x[0], kept));
}

// ---- SparseTensorDenseMatMul

static bool infer_matmul(OpCall *call) {
  Shape a;
  const Shape *b = &call->inputs[3]->shape;
  if (!require_sparse(call, 0, &a) || !shape_from_input(call, 2, &a) || !require_rank(call, 3, 2))
    return false;
  if (a.rank != UNKNOWN && a.rank != 2) {
    return invalid("the sparse tensor must be a matrix, but has shape %s", shape_text(&a));
  }
  bool flip_a = attr_bool(call, "adjoint_a");
  bool flip_b = attr_bool(call, "adjoint_b");
  call->outputs[0]->shape = (Shape){2, {shape_dim(&a, flip_a), shape_dim(b, !flip_b)}};
  int32_t inner = shape_dim(&a, !flip_a);
  return dim_merge(&inner, shape_dim(b, flip_b)) ||
         invalid("cannot multiply shapes %s and %s: the inner sizes %d and %d differ", shape_text(&a),
                 shape_text(b), inner, shape_dim(b, flip_b));
}

static bool run_matmul(OpCall *call) {
  if (!start_output(call)) return false;
  Tensor **x = call->inputs;
  Tensor *out = call->outputs[0];
  bool flip_a = attr_bool(call, "adjoint_a");
  bool flip_b = attr_bool(call, "adjoint_b");
  size_t count = tensor_count(x[1]);
  size_t width = out->shape.dims[1];
  if (!check_indices(x[0], count, x[2])) return false;
  tensor_clear(out);
  for (size_t i = 0; i < count; i++) {
    size_t row = (size_t)tensor_int(x[0], 2 * i + flip_a);
    size_t inner = (size_t)tensor_int(x[0], 2 * i + !flip_a);
    add_scaled(out->dtype, width, tensor_element(out, row * width),
               tensor_element(x[3], flip_b ? inner : inner * width), flip_b ? x[3]->shape.dims[1] : 1,
               tensor_element(x[1], i));
  }
  return true;
}

static Tensor *transposed_if(bool flips, Tensor *matrix) {
  return flips ? op2("Transpose", matrix, INT_VECTOR(1, 0)) : matrix;
}

// The rows of `matrix` that one column of the indices names.
static Tensor *rows_for_entries(Tensor *matrix, Tensor *indices, int column) {
  return op2("GatherNd", matrix, op3("GatherV2", indices, INT_VECTOR(column), int_scalar(1)));
}

static void matmul_gradient(Gradient *g) {
  bool flip_a = attr_bool(g->call, "adjoint_a");
  bool flip_b = attr_bool(g->call, "adjoint_b");
  if (g->wanted[1]) {
    Tensor *from_b = rows_for_entries(transposed_if(flip_b, g->x[3]), g->x[0], !flip_a);
    g->dx[1] = op2("Sum", multiply(rows_for_entries(g->dy[0], g->x[0], flip_a), from_b), int_scalar(1));
  }
  if (g->wanted[3]) {
    Tensor *product = BUILD("SparseTensorDenseMatMul", ATTRS(int_attr("adjoint_a", !flip_a)), g->x[0],
                            g->x[1], g->x[2], g->dy[0]);
    g->dx[3] = transposed_if(flip_b, product);
  }
}

OP_TABLE = {
    {"SparseToDense",
     "sparse_indices:Tindices output_shape:Tindices sparse_values:T default_value:T -> dense:T; "
     "validate_indices:bool=true T:any Tindices:index",
     infer_to_dense, run_to_dense, to_dense_gradient, .flags = OP_ALLOCATES},
    {"SparseTensorDenseAdd",
     "a_indices:Tindices a_values:T a_shape:Tindices b:T -> output:T; T:number Tindices:index",
     infer_dense_add, run_dense_add, dense_add_gradient, .flags = OP_ALLOCATES | OP_WIDENS},
    {"SparseReduceSum",
     "input_indices:int64 input_values:T input_shape:int64 reduction_axes:int32 -> output:T; "
     "keep_dims:bool=false T:number",
     infer_reduce_sum, run_reduce_sum, reduce_sum_gradient, .flags = OP_ALLOCATES | OP_WIDENS},
    {"SparseTensorDenseMatMul",
     "a_indices:Tindices a_values:T a_shape:int64 b:T -> product:T; T:number Tindices:index "
     "adjoint_a:bool=false adjoint_b:bool=false",
     infer_matmul, run_matmul, matmul_gradient, KEEP_INPUTS, OP_ALLOCATES | OP_WIDENS},
};
