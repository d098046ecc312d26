// Ops that give a sparse tensor, by sorting entries into row-major order. They compare indices axis by axis,
// so the dense shape may be far larger than any tensor.
#include <math.h>
#include <string.h>

#include "kernels/add_scaled.h"
#include "kernels/move.h"
#include "ops/array/support.h"
#include "ops/sparse.h"

typedef struct {
  const int64_t *index;
  char *value;
} Entry;

static int compare_indices(const int64_t *a, const int64_t *b, int rank) {
  for (int axis = 0; axis < rank; axis++) {
    if (a[axis] != b[axis]) return a[axis] < b[axis] ? -1 : 1;
  }
  return 0;
}

// A merge sort, which keeps repeats in order and passes quickly over what is in order already.
static void sort_entries(Entry *entries, Entry *spare, size_t count, int rank) {
  size_t sorted = 1;
  while (sorted < count && compare_indices(entries[sorted - 1].index, entries[sorted].index, rank) <= 0)
    sorted++;
  if (sorted >= count) return;
  size_t half = sorted > count / 2 ? sorted : count / 2;
  if (half > sorted) sort_entries(entries, spare, half, rank);
  sort_entries(entries + half, spare, count - half, rank);
  copy_bytes(spare, entries, half * sizeof *entries);
  for (Entry *left = spare, *right = entries + half, *end = entries + count; left < spare + half;)
    *entries++ = right < end && compare_indices(right->index, left->index, rank) < 0 ? *right++ : *left++;
}

// With as many again to spare.
static Entry *new_entries(size_t count) { return scratch(2ULL * count * sizeof(Entry)); }

// Adds an entry for each value after the `count` that are there, and sorts them all.
static void sort_in(Entry *entries, size_t count, const int64_t *indices, int rank, const Tensor *values) {
  size_t added = tensor_count(values), size = dtype_size(values->dtype);
  for (size_t i = 0; i < added; i++)
    entries[count + i] = (Entry){indices + i * rank, (char *)values->data + i * size};
  sort_entries(entries, entries + count + added, count + added, rank);
}

// Gives outputs 0 and 1 the indices and the values.
static bool store_entries(OpCall *call, const Entry *entries, size_t count, int rank) {
  Tensor **out = call->outputs;
  out[0]->shape = (Shape){2, {(int32_t)count, rank}};
  out[1]->shape = (Shape){1, {(int32_t)count}};
  if (!tensor_allocate(out[0]) || !tensor_allocate(out[1])) return false;
  int64_t *indices = out[0]->data;
  for (size_t i = 0, size = dtype_size(out[1]->dtype); i < count; i++) {
    for (int axis = 0; axis < rank; axis++) *indices++ = entries[i].index[axis];
    copy_bytes((char *)out[1]->data + i * size, entries[i].value, size);
  }
  return true;
}

// Stores sorted entries with the values of each index summed. Sums smaller than `threshold` are left out.
static bool store_sums(OpCall *call, Entry *entries, size_t count, int rank, double threshold) {
  Tensor sum = {.dtype = call->outputs[1]->dtype};
  size_t size = dtype_size(sum.dtype);
  char *sums = scratch((uint64_t)count * size);
  if (!sums) return false;
  size_t kept = 0;
  for (size_t first = 0, next; first < count; first = next) {
    sum.data = sums + kept * size;
    copy_bytes(sum.data, entries[first].value, size);
    for (next = first + 1;
         next < count && !compare_indices(entries[first].index, entries[next].index, rank);) {
      add_scaled(sum.dtype, 1, sum.data, entries[next++].value, 1, NULL);
    }
    if (next - first > 1 && threshold > 0 && fabs(tensor_double(&sum, 0)) < threshold) continue;
    entries[kept++] = (Entry){entries[first].index, sum.data};
  }
  return store_entries(call, entries, kept, rank);
}

static void declare_sparse(OpCall *call, int32_t count, int32_t rank) {
  call->outputs[0]->shape = (Shape){2, {count, rank}};
  call->outputs[1]->shape = (Shape){1, {count}};
  if (call->output_count > 2) call->outputs[2]->shape = (Shape){1, {rank}};
}

// ---- SparseReorder

static bool infer_reorder(OpCall *call) {
  Shape extent;
  if (!require_sparse(call, 0, &extent)) return false;
  declare_sparse(call, extent.dims[0], extent.dims[1]);
  return true;
}

static bool run_reorder(OpCall *call) {
  Tensor **x = call->inputs;
  size_t count = tensor_count(x[1]);
  int rank = x[2]->shape.dims[0];
  Entry *entries = new_entries(count);
  if (!entries) return false;
  sort_in(entries, 0, x[0]->data, rank, x[1]);
  return store_entries(call, entries, count, rank);
}

static void reorder_gradient(Gradient *g) {
  Tensor *positions = element_positions(g->x[1]);
  Tensor *sources = output_at(build_all("SparseReorder", NO_ATTRS, TENSORS(g->x[0], positions, g->x[2])), 1);
  g->dx[1] =
      op3("ScatterNd", op2("ExpandDims", sources, int_scalar(1)), dy_or_zeros(g, 1), shape_of(g->x[1]));
}

// ---- SparseAdd

static bool infer_add(OpCall *call) {
  Shape a;
  Shape b;
  if (!require_sparse(call, 0, &a) || !require_sparse(call, 3, &b) || !require_rank(call, 6, 0)) return false;
  if (!dim_merge(&a.dims[1], b.dims[1])) {
    return invalid("the ranks must be equal, but are %d and %d", a.dims[1], b.dims[1]);
  }
  declare_sparse(call, UNKNOWN, a.dims[1]);
  for (int axis = 0; axis < a.dims[1]; axis++) {
    long long sizes[] = {known_int(call->inputs[2], axis), known_int(call->inputs[5], axis)};
    if (sizes[0] != sizes[1] && sizes[0] != UNKNOWN_INT && sizes[1] != UNKNOWN_INT) {
      return invalid("the dense shapes must be equal, but axis %d has sizes %lld and %lld", axis, sizes[0],
                     sizes[1]);
    }
  }
  return true;
}

static bool run_add(OpCall *call) {
  Tensor **x = call->inputs;
  int rank = x[2]->shape.dims[0];
  size_t count = tensor_count(x[1]) + tensor_count(x[4]);
  Entry *entries = new_entries(count);
  if (!entries || !infer_add(call)) return false;
  sort_in(entries, 0, x[0]->data, rank, x[1]);
  sort_in(entries, tensor_count(x[1]), x[3]->data, rank, x[4]);
  tensor_share(call->outputs[2], x[2]);
  return store_sums(call, entries, count, rank, tensor_double(x[6], 0));
}

// The values that a sparse tensor has at two sets of indices.
static Outputs look_up(Tensor *indices, Tensor *values, Tensor *first, Tensor *second) {
  return build_all("SparseAddGrad", NO_ATTRS, TENSORS(values, first, second, indices));
}

static Tensor *values_at(Tensor *indices, Tensor *values, Tensor *wanted) {
  return output_at(look_up(indices, values, wanted, wanted), 0);
}

static void add_gradient(Gradient *g) {
  Outputs found = look_up(g->y[0], dy_or_zeros(g, 1), g->x[0], g->x[3]);
  g->dx[1] = output_at(found, 0);
  g->dx[4] = output_at(found, 1);
}

static bool infer_look_up(OpCall *call) {
  Tensor **x = call->inputs;
  Shape table = {2, {UNKNOWN, UNKNOWN}};
  if (!require_rank(call, 0, 1)) return false;
  table.dims[0] = shape_dim(&x[0]->shape, 0);
  for (int i = 0; i < 2; i++) {
    if (!require_rank(call, i + 1, 2)) return false;
    call->outputs[i]->shape = (Shape){1, {shape_dim(&x[i + 1]->shape, 0)}};
    if (!dim_merge(&table.dims[1], shape_dim(&x[i + 1]->shape, 1)) || !shape_merge(&table, &x[3]->shape)) {
      return invalid("the indices do not fit each other or the values");
    }
  }
  return true;
}

static bool run_look_up(OpCall *call) {
  Tensor **x = call->inputs;
  size_t count = tensor_count(x[0]);
  int rank = x[3]->shape.dims[1];
  Entry *table = new_entries(count);
  if (!table) return false;
  sort_in(table, 0, x[3]->data, rank, x[0]);
  for (int side = 0; side < 2; side++) {
    Tensor *out = call->outputs[side];
    size_t wanted_count = tensor_count(out);
    Entry *wanted = new_entries(wanted_count);
    if (!wanted) return false;
    tensor_clear(out);
    sort_in(wanted, 0, x[side + 1]->data, rank, out);
    for (size_t i = 0, first = 0; i < wanted_count; i++) {
      while (first < count && compare_indices(table[first].index, wanted[i].index, rank) < 0) first++;
      for (size_t k = first; k < count && !compare_indices(table[k].index, wanted[i].index, rank); k++) {
        add_scaled(out->dtype, 1, wanted[i].value, table[k].value, 1, NULL);
      }
    }
  }
  return true;
}

static void look_up_gradient(Gradient *g) {
  g->dx[0] =
      add(values_at(g->x[1], dy_or_zeros(g, 0), g->x[3]), values_at(g->x[2], dy_or_zeros(g, 1), g->x[3]));
}

// ---- SparseReduceSumSparse

static bool infer_reduce_sum(OpCall *call) {
  declare_sparse(call, UNKNOWN, UNKNOWN);
  return require_sparse(call, 0, &(Shape){0});
}

// Copies rows of indices, leaving out the summed axes or, with keep_dims, putting `filler` there.
// Gives how many numbers it wrote.
static int project(const OpCall *call, uint32_t summed, const Tensor *rows, int64_t filler, int64_t *to) {
  size_t rank = call->inputs[2]->shape.dims[0];
  bool keeps = attr_bool(call, "keep_dims");
  int written = 0;
  for (size_t i = 0, count = tensor_count(rows); i < count; i++) {
    bool is_summed = summed >> i % rank & 1;
    if (keeps || !is_summed) to[written++] = is_summed ? filler : tensor_int(rows, i);
  }
  return written;
}

static bool run_reduce_sum(OpCall *call) {
  Tensor **x = call->inputs;
  size_t count = tensor_count(x[1]);
  uint32_t summed;
  int64_t sizes[MAX_RANK];
  int64_t *indices = scratch(tensor_bytes(x[0]));
  Entry *entries = new_entries(count);
  if (!indices || !entries || !summed_axes(call, &summed) || !check_indices(x[0], count, x[2])) return false;
  int rank = project(call, summed, x[2], 1, sizes);
  project(call, summed, x[0], 0, indices);
  sort_in(entries, 0, indices, rank, x[1]);
  call->outputs[2]->shape.dims[0] = rank;
  if (!tensor_allocate(call->outputs[2])) return false;
  memcpy(call->outputs[2]->data, sizes, rank * sizeof *sizes);
  return store_sums(call, entries, count, rank, 0);
}

static void reduce_sum_gradient(Gradient *g) {
  Tensor *sum_indices = BUILD("SparseReduceSumSparse", ATTRS(int_attr("keep_dims", true)), g->x[0],
                              zeros_like(g->x[1]), g->x[2], g->x[3]);
  g->dx[1] = values_at(sum_indices, dy_or_zeros(g, 1), multiply(g->x[0], kept_axes(g)));
}

OP_TABLE = {
    {"SparseReorder",
     "input_indices:int64 input_values:T input_shape:int64 -> output_indices:int64 output_values:T; T:any",
     infer_reorder, run_reorder, reorder_gradient, .flags = OP_ALLOCATES},
    {"SparseAdd",
     "a_indices:int64 a_values:T a_shape:int64 b_indices:int64 b_values:T b_shape:int64 thresh:Treal -> "
     "sum_indices:int64 sum_values:T sum_shape:int64; T:number Treal:number",
     infer_add, run_add, add_gradient, .flags = OP_ALLOCATES | OP_WIDENS},
    {"SparseAddGrad",
     "backprop_val_grad:T a_indices:int64 b_indices:int64 sum_indices:int64 -> a_val_grad:T b_val_grad:T; "
     "T:number",
     infer_look_up, run_look_up, look_up_gradient, .flags = OP_WIDENS},
    {"SparseReduceSumSparse",
     "input_indices:int64 input_values:T input_shape:int64 reduction_axes:int32 -> output_indices:int64 "
     "output_values:T output_shape:int64; keep_dims:bool=false T:number",
     infer_reduce_sum, run_reduce_sum, reduce_sum_gradient, .flags = OP_ALLOCATES | OP_WIDENS},
};
