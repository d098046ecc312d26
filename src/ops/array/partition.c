// Ops that deal rows out to several tensors, and merge them again.
#include "kernels/move.h"
#include "ops/array/indices.h"
#include "ops/array/support.h"
#include "ops/array/window.h"

// Adds to `rows` what the input `data` says about a list of its rows, when the input `labels` numbers them.
static bool merge_row_shape(const OpCall *call, int data, int labels, Shape *rows) {
  const Shape *whole = &call->inputs[data]->shape;
  const Shape *leading = &call->inputs[labels]->shape;
  if (whole->rank == UNKNOWN || leading->rank == UNKNOWN) return true;
  if (!require_leading(call, data, labels)) return false;
  Shape own = {1, {UNKNOWN}};
  return shape_extend(&own, whole, leading->rank, whole->rank) &&
         (shape_merge(rows, &own) || invalid("all data must have rows of one shape, but %s follows %s",
                                             shape_text(&own), shape_text(rows)));
}

static bool infer_partition(OpCall *call) {
  Shape rows = UNKNOWN_SHAPE;
  if (!call->output_count) return invalid("num_partitions must be at least 1");
  if (!merge_row_shape(call, 0, 1, &rows)) return false;
  for (int i = 0; i < call->output_count; i++) call->outputs[i]->shape = rows;
  return true;
}

static bool run_partition(OpCall *call) {
  size_t count = tensor_count(call->inputs[1]);
  const int32_t *labels = infer_partition(call) ? checked_rows(call, 1, call->output_count) : NULL;
  char **ends = labels ? scratch(call->output_count * sizeof *ends) : NULL;
  if (!ends) return false;
  for (int i = 0; i < call->output_count; i++) call->outputs[i]->shape.dims[0] = 0;
  for (size_t i = 0; i < count; i++) call->outputs[labels[i]]->shape.dims[0]++;
  for (int i = 0; i < call->output_count; i++) {
    if (!tensor_allocate(call->outputs[i])) return false;
    ends[i] = call->outputs[i]->data;
  }
  size_t bytes = bytes_from_axis(call->outputs[0], 1);
  for (size_t i = 0; i < count; i++) {
    copy_bytes(ends[labels[i]], (char *)call->inputs[0]->data + i * bytes, bytes);
    ends[labels[i]] += bytes;
  }
  return true;
}

// Partitioning the rows' numbers tells where each row goes back to.
static void partition_gradient(Gradient *g) {
  int count = g->call->output_count;
  Tensor **inputs = allocate_zeroed(2 * count, sizeof *inputs);
  if (!inputs) return;
  Outputs origins =
      build_all("DynamicPartition", g->call->attrs, TENSORS(element_positions(g->x[1]), g->x[1]));
  for (int i = 0; i < count; i++) {
    inputs[i] = output_at(origins, i);
    inputs[count + i] = dy_or_zeros(g, i);
  }
  g->dx[0] = reshape_like(build("DynamicStitch", NO_ATTRS, inputs, 2 * count), g->x[0]);
  free(inputs);
}

static bool infer_stitch(OpCall *call) {
  int count = call->input_count / 2;
  Shape *shape = &call->outputs[0]->shape;
  *shape = UNKNOWN_SHAPE;
  bool all_known = true;
  int64_t highest = -1;
  for (int i = 0; i < count; i++) {
    if (!merge_row_shape(call, count + i, i, shape)) return false;
    const int32_t *indices = call->inputs[i]->data;
    all_known = all_known && indices;
    for (size_t left = indices ? tensor_count(call->inputs[i]) : 0; left; left--, indices++) {
      if (*indices > highest) highest = *indices;
    }
  }
  return !all_known || shape->rank == UNKNOWN || shape_set(shape, 0, highest + 1);
}

static bool run_stitch(OpCall *call) {
  int count = call->input_count / 2;
  Tensor *output = call->outputs[0];
  if (!infer_stitch(call) || !tensor_allocate(output)) return false;
  tensor_clear(output);
  for (int i = 0; i < count; i++) {
    const int32_t *rows = checked_rows(call, i, output->shape.dims[0]);
    if (!rows) return false;
    scatter_rows(output->data, call->inputs[count + i]->data, bytes_from_axis(output, 1), rows,
                 tensor_count(call->inputs[i]));
  }
  return true;
}

static void stitch_gradient(Gradient *g) {
  int count = g->call->input_count / 2;
  for (int i = 0; i < count; i++) {
    if (g->wanted[count + i]) g->dx[count + i] = op3("GatherV2", g->dy[0], g->x[i], int_scalar(0));
  }
}

OP_TABLE = {
    {"DynamicPartition", "data:T partitions:int32 -> outputs:num_partitions*T; num_partitions:int T:any",
     infer_partition, run_partition, partition_gradient, .flags = OP_ALLOCATES},
    {"DynamicStitch", "indices:N*int32 data:N*T -> merged:T; N:int T:any", infer_stitch, run_stitch,
     stitch_gradient, .flags = OP_ALLOCATES},
};
