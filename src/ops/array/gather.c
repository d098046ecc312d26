// Ops that pick elements by index.
#include "kernels/move.h"
#include "ops/array/indices.h"
#include "ops/array/support.h"
#include "ops/array/window.h"

typedef struct {
  int axis;  // UNKNOWN until both ranks are known too
  int batch_dims;
} GatherAxes;

// The older Gather has neither an axis nor batches.
static bool resolve_gather(const OpCall *call, GatherAxes *axes) {
  const Shape *indices = &call->inputs[1]->shape;
  int rank = indices->rank == UNKNOWN ? UNKNOWN : call->inputs[0]->shape.rank;
  *axes = (GatherAxes){rank == UNKNOWN ? UNKNOWN : 0};
  if (call->input_count == 2) return true;
  if (!axis_from_input(call, 2, rank, &axes->axis)) return false;
  if (axes->axis == UNKNOWN) return true;
  int64_t given = attr_int(call, "batch_dims");
  int64_t batch_dims = given < 0 ? given + indices->rank : given;
  axes->batch_dims = (int)batch_dims;
  return (batch_dims >= 0 && batch_dims <= indices->rank && batch_dims <= axes->axis) ||
         invalid("batch_dims is %lld, but can exceed neither the axis, %d, nor the rank of the indices, %d",
                 (long long)given, axes->axis, indices->rank);
}

static bool infer_gather(OpCall *call) {
  const Shape *params = &call->inputs[0]->shape;
  const Shape *indices = &call->inputs[1]->shape;
  Shape *shape = &call->outputs[0]->shape;
  GatherAxes axes;
  if (!require_min_rank(call, 0, 1) || !resolve_gather(call, &axes)) return false;
  if (axes.axis == UNKNOWN) {
    bool knows_rank = params->rank != UNKNOWN && indices->rank != UNKNOWN && !attr_int(call, "batch_dims");
    return !knows_rank || shape_of_rank(shape, params->rank + indices->rank - 1);
  }
  *shape = *params;
  shape->rank = axes.axis;
  for (int i = 0; i < axes.batch_dims; i++) {
    if (dim_merge(&shape->dims[i], indices->dims[i])) continue;
    return invalid("shapes %s and %s must have the same first %d sizes, which batch_dims makes batches",
                   shape_text(params), shape_text(indices), axes.batch_dims);
  }
  return shape_extend(shape, indices, axes.batch_dims, indices->rank) &&
         shape_extend(shape, params, axes.axis + 1, params->rank);
}

static bool run_gather(OpCall *call) {
  const Tensor *params = call->inputs[0];
  const Shape *indices = &call->inputs[1]->shape;
  GatherAxes axes;
  if (!resolve_gather(call, &axes)) return false;
  const int32_t *rows = checked_rows(call, 1, params->shape.dims[axes.axis]);
  if (!rows) return false;
  size_t count = (size_t)shape_span(indices, axes.batch_dims, indices->rank);
  size_t row_bytes = bytes_from_axis(params, axes.axis + 1);
  size_t table_bytes = bytes_from_axis(params, axes.axis);
  size_t tables = (size_t)shape_span(&params->shape, axes.batch_dims, axes.axis);
  char *to = call->outputs[0]->data;
  const char *from = params->data;
  for (size_t batches = (size_t)shape_span(indices, 0, axes.batch_dims); batches; batches--, rows += count) {
    for (size_t i = 0; i < tables; i++, to += count * row_bytes, from += table_bytes) {
      gather_rows(to, from, row_bytes, rows, count);
    }
  }
  return true;
}

static void gather_gradient(Gradient *g) {
  GatherAxes axes;
  if (!resolve_gather(g->call, &axes)) return;
  if (axes.axis == 0) {
    Tensor *rows = element_of(shape_of(g->x[0]), int_scalar(0));
    g->dx[0] = op3("UnsortedSegmentSum", g->dy[0], cast(g->x[1], DT_INT32), rows);
  } else {
    copied_elements_gradient(g);
  }
}

static bool infer_gather_nd(OpCall *call) {
  return require_min_rank(call, 0, 1) && require_min_rank(call, 1, 1) &&
         picked_shape(&call->inputs[1]->shape, &call->inputs[0]->shape, &call->outputs[0]->shape);
}

static bool run_gather_nd(OpCall *call) {
  const Tensor *params = call->inputs[0];
  const Shape *indices = &call->inputs[1]->shape;
  int depth = shape_dim(indices, -1);
  size_t count = (size_t)shape_span(indices, 0, indices->rank - 1);
  const int32_t *rows = checked_positions(call, 1, &params->shape, depth, count);
  if (rows) gather_rows(call->outputs[0]->data, params->data, bytes_from_axis(params, depth), rows, count);
  return rows;
}

static void gather_nd_gradient(Gradient *g) {
  Tensor *indices = cast(g->x[1], DT_INT32);
  Tensor *dy = g->dy[0];
  if (indices->shape.rank < 2) {  // ScatterNd takes no lone position
    indices = op2("ExpandDims", indices, int_scalar(0));
    dy = op2("ExpandDims", dy, int_scalar(0));
  }
  g->dx[0] = op3("ScatterNd", indices, dy, shape_of(g->x[0]));
}

OP_TABLE = {
    {"GatherV2",
     "params:Tparams indices:Tindices axis:Taxis -> output:Tparams; batch_dims:int=0 Tparams:any "
     "Tindices:integer Taxis:index",
     infer_gather, run_gather, gather_gradient, .flags = OP_MOVES_DATA},
    {"ResourceGather", "resource:dtype indices:Tindices -> output:dtype; dtype:any Tindices:integer",
     infer_gather, run_gather, gather_gradient, .flags = OP_STATEFUL},
    {"Gather", "params:Tparams indices:Tindices -> output:Tparams; Tparams:any Tindices:integer",
     infer_gather, run_gather, gather_gradient, .flags = OP_MOVES_DATA},
    {"GatherNd", "params:Tparams indices:Tindices -> output:Tparams; Tparams:any Tindices:integer",
     infer_gather_nd, run_gather_nd, gather_nd_gradient},
};
