#include "ops/channels.h"

#include "base/parallel.h"
#include "kernels/extra/channels.h"
#include "op/gradient.h"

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

Tensor *channel_variances(Tensor *x, Tensor *means) {
  ChannelRows rows = rows_of(x, means);
  int32_t channels = shape_dim(&x->shape, -1);
  Shape partial = {2, {(int32_t)(channel_bands(&rows) * (rows.width / channels)), channels}};
  Tensor *sums = op2("Sum", run_bands(sum_squared_deviations, &rows, &partial), int_scalar(0));
  return divide(sums, scalar_like(x, (double)rows.count / channels));
}

Tensor *normalise_channels(Tensor *x, Tensor *means, Tensor *factors, Tensor *offsets) {
  ChannelRows rows = rows_of(x, means);
  rows.factors = as_row(factors)->data;
  rows.offsets = as_row(offsets)->data;
  return run_bands(normalise_rows, &rows, &x->shape);
}
