// Ops that repeat a whole tensor.
#include "kernels/move.h"
#include "ops/array/support.h"

// Each size of the output is a multiple of the input's, whose missing leading axes count as 1.
static bool run_tile(OpCall *call) {
  const Tensor *input = call->inputs[0];
  const Shape *shape = &call->outputs[0]->shape;
  ptrdiff_t to_step = (ptrdiff_t)dtype_size(input->dtype);
  ptrdiff_t from_step = to_step;
  CopyPlan plan;
  copy_plan_start(&plan, to_step);
  for (int i = 1; i <= shape->rank; i++) {
    int32_t size = i <= input->shape.rank ? shape_dim(&input->shape, -i) : 1;
    copy_plan_repeat(&plan, size, to_step, from_step);
    copy_plan_repeat(&plan, shape_dim(shape, -i) / size, to_step * size, 0);
    to_step *= shape_dim(shape, -i);
    from_step *= size;
  }
  copy_strided(&plan, call->outputs[0]->data, input->data);
  return true;
}

static bool infer_broadcast_to(OpCall *call) {
  const Shape *input = &call->inputs[0]->shape;
  Shape *shape = &call->outputs[0]->shape;
  if (!require_rank(call, 1, 1) || !shape_from_input(call, 1, shape)) return false;
  if (shape->rank == UNKNOWN) return true;
  bool fits = input->rank <= shape->rank;
  for (int i = 1; fits && i <= input->rank; i++) {
    fits = shape_dim(input, -i) == 1 || dim_merge(&shape->dims[shape->rank - i], shape_dim(input, -i));
  }
  return fits || invalid(
                     "shape %s does not broadcast to %s: counted from the last axis, each of its sizes "
                     "must be 1 or equal the new one",
                     shape_text(input), shape_text(shape));
}

static void broadcast_to_gradient(Gradient *g) { g->dx[0] = unbroadcast(g->dy[0], g->x[0]); }

static bool infer_tile(OpCall *call) {
  const Shape *input = &call->inputs[0]->shape;
  Shape *shape = &call->outputs[0]->shape;
  int32_t rank = input->rank;
  if (!require_vector(call, 1, &rank) || !shape_from_input(call, 1, shape)) return false;
  if (shape->rank == UNKNOWN) return shape_of_rank(shape, rank);
  for (int i = 0; i < rank; i++) {
    Shape factors = {2, {shape_dim(input, i), shape->dims[i]}};
    int64_t size = shape_is_known(&factors) ? (int64_t)factors.dims[0] * factors.dims[1] : UNKNOWN;
    if (!shape_set(shape, i, size)) return false;
  }
  return true;
}

// Splits each axis into its copies and its original size, and sums over the copies.
static void tile_gradient(Gradient *g) {
  int rank = g->x[0]->shape.rank;
  if (rank == UNKNOWN || rank > MAX_RANK / 2) {
    copied_elements_gradient(g);
    return;
  }
  Tensor *pairs = BUILD("Pack", ATTRS(int_attr("axis", 1)), cast(g->x[1], DT_INT32), shape_of(g->x[0]));
  Tensor *split = op2("Reshape", g->dy[0], op2("Reshape", pairs, INT_VECTOR(2 * rank)));
  Tensor *copies = int_vector((const int32_t[MAX_RANK / 2]){0, 2, 4, 6, 8, 10, 12, 14}, rank);
  g->dx[0] = op2("Sum", split, copies);
}

OP_TABLE = {
    {"BroadcastTo", "input:T shape:Tidx -> output:T; T:any Tidx:index", infer_broadcast_to, run_tile,
     broadcast_to_gradient},
    {"Tile", "input:T multiples:Tmultiples -> output:T; T:any Tmultiples:index", infer_tile, run_tile,
     tile_gradient},
};
