#include "ops/channels.h"

#include "base/parallel.h"
#include "kernels/extra/channels.h"
#include "op/formula.h"

enum { WIDTH = 512 };

// Few channels are repeated, to make a row that is worth a loop.
static Tensor *as_row(Tensor *per_channel) {
  int32_t channels = failed() ? WIDTH : per_channel->shape.dims[0];
  return channels > WIDTH / 4 ? per_channel : op2("Tile", per_channel, INT_VECTOR(WIDTH / 4 / channels * 4));
}

static ChannelRows rows_of(const Tensor *x, Tensor *means) {
  Tensor *row = as_row(means);
  return (ChannelRows){x->data, row->data, tensor_count(x), failed() ? 1 : tensor_count(row)};
}

static Tensor *run_bands(ParallelTask *task, ChannelRows *rows, const Shape *shape) {
  Tensor *result = builder_own(failed() ? NULL : tensor_new(DT_FLOAT32, shape));
  rows->result = result->data;
  if (!failed()) parallel_for(task, rows, channel_bands(rows), 1, parallel_workers(rows->count / 4));
  return result;
}

static Tensor *channel_sums(Tensor *x, Tensor *means, const float *weights) {
  ChannelRows rows = rows_of(x, means);
  rows.weights = weights;
  int32_t channels = shape_dim(&x->shape, -1);
  Shape partial = {2, {(int32_t)(channel_bands(&rows) * (rows.width / channels)), channels}};
  return op2("Sum", run_bands(sum_deviations, &rows, &partial), int_scalar(0));
}

Tensor *channel_variances(Tensor *x, Tensor *means) {
  return divide(channel_sums(x, means, NULL),
                scalar_like(x, (double)tensor_count(x) / shape_dim(&x->shape, -1)));
}

Tensor *normalise_channels(Tensor *x, Tensor *means, Tensor *factors, Tensor *offsets) {
  ChannelRows rows = rows_of(x, means);
  rows.factors = as_row(factors)->data;
  rows.offsets = as_row(offsets)->data;
  return run_bands(normalise_rows, &rows, &x->shape);
}

static bool infer_weighted_deviations(OpCall *call) {
  const Shape *shape = &call->inputs[0]->shape;
  call->outputs[0]->shape = (Shape){1, {shape->rank ? shape_dim(shape, -1) : 0}};
  Shape weights = call->inputs[2]->shape;
  bool fits = shape->rank && shape_count(shape) && shape_merge(&weights, shape) &&
              shape_merge(&call->outputs[0]->shape, &call->inputs[1]->shape);
  return fits || invalid("the means and the weights do not fit shape %s", shape_text(shape));
}

static void weighted_deviations(const OpCall *call, Tensor *const *x, Tensor **y) {
  (void)call;
  y[0] = channel_sums(x[0], x[1], x[2]->data);
}

// A plan puts this in place of a sum in batch norm's gradient. No graph needs it.
OP_TABLE = {
    {"_WeightedDeviations", "x:float32 means:float32 weights:float32 -> sums:float32;",
     infer_weighted_deviations, run_formula, NULL, 0, OP_ALLOCATES, .detail.formula = weighted_deviations},
};
