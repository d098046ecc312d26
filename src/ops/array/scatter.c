// Ops that write elements by index: into zeros, into a copy of a tensor, or into a variable.
#include "kernels/scatter.h"

#include "ops/array/indices.h"
#include "ops/array/support.h"

// For a variable, TensorFlow reads a vector of indices as positions of length 1.
static Shape positions_shape(const Tensor *indices) {
  return indices->shape.rank == 1 ? (Shape){2, {indices->shape.dims[0], 1}} : indices->shape;
}

// The updates are the input after the indices.
static bool check_updates(const OpCall *call, int input, const Shape *target) {
  const Shape *updates = &call->inputs[input + 1]->shape;
  Shape positions = positions_shape(call->inputs[input]);
  Shape expected;
  if (!require_min_rank(call, input, 1) || !picked_shape(&positions, target, &expected)) return false;
  if (!shape_merge(&expected, updates)) {
    return invalid("indices of shape %s into shape %s need updates of shape %s, not %s",
                   shape_text(&call->inputs[input]->shape), shape_text(target), shape_text(&expected),
                   shape_text(updates));
  }
  return shape_count(target) || shape_count(updates) <= 0 ||
         invalid("shape %s has no elements to update", shape_text(target));
}

static bool require_positions(const OpCall *call, int input) {
  const Shape *indices = &call->inputs[input]->shape;
  return indices->rank == UNKNOWN || indices->rank > 1 ||
         invalid("'indices' has shape %s but must be a list of positions, such as [[1], [4]] for a vector",
                 shape_text(indices));
}

typedef struct {
  const int32_t *rows;
  size_t count;
  size_t width;
  const void *updates;
} Scatter;

// Checks every index, so that nothing can fail once writing starts.
static bool plan_scatter(const OpCall *call, int input, const Shape *target, Scatter *scatter) {
  Shape positions = positions_shape(call->inputs[input]);
  int depth = shape_dim(&positions, -1);
  scatter->width = (size_t)shape_span(target, depth, target->rank);
  scatter->count = scatter->width ? (size_t)shape_span(&positions, 0, positions.rank - 1) : 0;
  scatter->updates = call->inputs[input + 1]->data;
  scatter->rows = checked_positions(call, input, target, depth, scatter->count);
  return scatter->rows;
}

static bool apply_scatter(const OpCall *call, const Scatter *scatter, Tensor *target) {
  scatter_combine(call->op->detail.scatter, target->dtype, target->data, scatter->updates, scatter->width,
                  scatter->rows, scatter->count);
  return true;
}

static bool infer_scatter_nd(OpCall *call) {
  Shape *shape = &call->outputs[0]->shape;
  return require_positions(call, 0) && require_rank(call, 2, 1) && shape_from_input(call, 2, shape) &&
         check_updates(call, 0, shape);
}

static bool run_scatter_nd(OpCall *call) {
  Tensor *output = call->outputs[0];
  Scatter scatter;
  tensor_clear(output);
  return plan_scatter(call, 0, &output->shape, &scatter) && apply_scatter(call, &scatter, output);
}

static void scatter_nd_gradient(Gradient *g) { g->dx[1] = op2("GatherNd", g->dy[0], g->x[0]); }

static bool infer_tensor_scatter(OpCall *call) {
  call->outputs[0]->shape = call->inputs[0]->shape;
  return require_min_rank(call, 0, 1) && require_positions(call, 1) &&
         check_updates(call, 1, &call->inputs[0]->shape);
}

static bool scatter_into_copy(const OpCall *call, Tensor *copy) {
  Scatter scatter;
  tensor_copy(copy, call->inputs[0]);
  return plan_scatter(call, 1, &copy->shape, &scatter) && apply_scatter(call, &scatter, copy);
}

static bool run_tensor_scatter(OpCall *call) { return scatter_into_copy(call, call->outputs[0]); }

static void linear_gradient(Gradient *g) {
  if (g->wanted[0]) {
    bool overwrites = g->call->op->detail.scatter == SCATTER_UPDATE;
    g->dx[0] = overwrites ? op3("TensorScatterUpdate", g->dy[0], g->x[1], zeros_like(g->x[2])) : g->dy[0];
  }
  if (!g->wanted[2]) return;
  Tensor *picked = op2("GatherNd", g->dy[0], g->x[1]);
  g->dx[2] = g->call->op->detail.scatter == SCATTER_SUB ? negate(picked) : picked;
}

// Elements that tie for the result share its gradient equally.
static void extremum_gradient(Gradient *g) {
  Tensor *indices = g->x[1];

  Tensor *kept = ones_where_equal(g->x[0], g->y[0]);
  Tensor *taken = ones_where_equal(g->x[2], op2("GatherNd", g->y[0], indices));
  Tensor *share = divide(g->dy[0], op3("TensorScatterAdd", kept, indices, taken));
  if (g->wanted[0]) g->dx[0] = multiply(share, kept);
  if (g->wanted[2]) g->dx[2] = multiply(op2("GatherNd", share, indices), taken);
}

static bool infer_variable_scatter(OpCall *call) {
  return give_variable(call, &call->inputs[0]->shape) && require_min_rank(call, 0, 1) &&
         check_updates(call, 1, &call->inputs[0]->shape);
}

// Strings are counted when their buffer is sealed, so they go to a new one.
static bool scatter_strings(const OpCall *call, Tensor *variable) {
  Tensor *copy = tensor_new(variable->dtype, &variable->shape);
  bool ok = copy && scatter_into_copy(call, copy);
  if (ok) {
    buffer_seal(copy->buffer);
    tensor_share(variable, copy);
  }
  release(copy);
  return ok;
}

static bool run_variable_scatter(OpCall *call) {
  Tensor *variable = call->inputs[0];
  // A variable can change its shape between runs.
  if (!check_updates(call, 1, &variable->shape)) return false;
  if (dtype_is(variable->dtype, KIND_BOXED)) return scatter_strings(call, variable);
  Scatter scatter;
  return plan_scatter(call, 1, &variable->shape, &scatter) && tensor_make_writable(variable) &&
         apply_scatter(call, &scatter, variable);
}

#define TENSOR_SCATTER(name, dtypes, gradient, keeps, mode)                                 \
  {                                                                                         \
    name, "tensor:T indices:Tindices updates:T -> output:T; T:" dtypes " Tindices:integer", \
        infer_tensor_scatter, run_tensor_scatter, gradient, keeps, .detail.scatter = (mode) \
  }
// Version 1's op, which gives the variable back, and version 2's, which gives nothing.
#define VARIABLE_SCATTER(name, output, dtypes, mode)                                                        \
  {                                                                                                         \
    name, "ref:&T indices:Tindices updates:T ->" output "; T:" dtypes " Tindices:index",                    \
        infer_variable_scatter, run_variable_scatter, no_gradient, 0, OP_STATEFUL, .detail.scatter = (mode) \
  }
#define VARIABLE_SCATTERS(name, dtypes, mode) \
  VARIABLE_SCATTER(name, " output_ref:&T", dtypes, mode), VARIABLE_SCATTER("Resource" name, "", dtypes, mode)

OP_TABLE = {
    {"ScatterNd", "indices:Tindices updates:T shape:Tindices -> output:T; T:value Tindices:index",
     infer_scatter_nd, run_scatter_nd, scatter_nd_gradient, .detail.scatter = SCATTER_ADD},
    TENSOR_SCATTER("TensorScatterUpdate", "any", linear_gradient, 0, SCATTER_UPDATE),
    TENSOR_SCATTER("TensorScatterAdd", "value", linear_gradient, 0, SCATTER_ADD),
    TENSOR_SCATTER("TensorScatterSub", "number", linear_gradient, 0, SCATTER_SUB),
    TENSOR_SCATTER("TensorScatterMin", "value", extremum_gradient, KEEP_ALL, SCATTER_MIN),
    TENSOR_SCATTER("TensorScatterMax", "value", extremum_gradient, KEEP_ALL, SCATTER_MAX),
    VARIABLE_SCATTERS("ScatterNdUpdate", "any", SCATTER_UPDATE),
    VARIABLE_SCATTERS("ScatterNdAdd", "number", SCATTER_ADD),
    VARIABLE_SCATTERS("ScatterNdSub", "number", SCATTER_SUB),
    VARIABLE_SCATTERS("ScatterNdMin", "number", SCATTER_MIN),
    VARIABLE_SCATTERS("ScatterNdMax", "number", SCATTER_MAX),
};
