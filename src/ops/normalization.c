// Batch normalisation and local response normalisation, as graph files hold them.
#include "op/formula.h"
#include "ops/elementwise.h"

static bool has_channels_first(const OpCall *call) {
  return attr_is(call, "data_format", "NCHW") || attr_is(call, "data_format", "NCDHW");
}

static int spatial_rank(const OpCall *call) {
  return attr_is(call, "data_format", "NDHWC") || attr_is(call, "data_format", "NCDHW") ? 3 : 2;
}

static int channel_axis(const OpCall *call) {
  return has_channels_first(call) ? 1 : call->inputs[0]->shape.rank - 1;
}

static bool infer_batch_norm(OpCall *call) {
  Shape *shape = &call->outputs[0]->shape;
  *shape = call->inputs[0]->shape;
  if (!require_rank(call, 0, spatial_rank(call) + 2)) return false;
  Shape channels = {1, {shape->rank == UNKNOWN ? UNKNOWN : shape->dims[channel_axis(call)]}};
  // The mean and the variance may be empty where they are not read.
  bool reads_all = !attr_bool(call, "is_training") || attr_float(call, "exponential_avg_factor") != 1;
  for (int i = 1; i < (reads_all ? 5 : 3); i++) {
    if (shape_merge(&channels, &call->inputs[i]->shape)) continue;
    return invalid("'%s' has shape %s, but must hold one value for each channel of %s", input_name(call, i),
                   shape_text(&call->inputs[i]->shape), shape_text(shape));
  }
  for (int i = 1; i < call->output_count; i++) call->outputs[i]->shape = i < 5 ? channels : (Shape){0};
  return true;
}

// The statistics of a batch, shaped to broadcast against it.
typedef struct {
  Tensor *axes;  // all but the channels'
  Tensor *channel_shape;
  Tensor *mean;
  Tensor *variance;
  Tensor *centred;
  Tensor *inverse_deviation;
  Tensor *factor;
} Batch;

static Tensor *batch_mean(const Batch *batch, Tensor *x) {
  return reduce_keeping_axes("Mean", x, batch->axes);
}

static Batch describe_batch(const OpCall *call, Tensor *const *x) {
  bool channels_first = has_channels_first(call);
  int spatial = spatial_rank(call);
  Batch batch = {int_vector(channels_first ? (int32_t[]){0, 2, 3, 4} : (int32_t[]){0, 1, 2, 3}, spatial + 1),
                 int_vector((int32_t[]){-1, 1, 1, 1}, channels_first ? spatial + 1 : 1)};
  bool is_training = attr_bool(call, "is_training");
  Tensor *input = cast(x[0], x[1]->dtype);
  batch.mean = is_training ? batch_mean(&batch, input) : op2("Reshape", x[3], batch.channel_shape);
  batch.centred = subtract(input, batch.mean);
  batch.variance =
      is_training ? batch_mean(&batch, square(batch.centred)) : op2("Reshape", x[4], batch.channel_shape);
  batch.inverse_deviation = op1("Rsqrt", plus(batch.variance, attr_float(call, "epsilon")));
  batch.factor = multiply(batch.inverse_deviation, op2("Reshape", x[1], batch.channel_shape));
  return batch;
}

static void batch_norm(const OpCall *call, Tensor *const *x, Tensor **y) {
  Batch batch = describe_batch(call, x);
  Tensor *offset = op2("Reshape", x[2], batch.channel_shape);
  y[0] = cast(add(multiply(batch.centred, batch.factor), offset), x[0]->dtype);
  y[1] = y[3] = reshape_like(batch.mean, x[1]);
  y[2] = y[4] = reshape_like(batch.variance, x[1]);
  y[5] = scalar_like(x[1], 0);
  if (!attr_bool(call, "is_training")) return;
  double count = (double)tensor_count(x[0]) / (double)tensor_count(x[1]);
  double weight = attr_float(call, "exponential_avg_factor");
  y[2] = scale(y[2], count > 1 ? count / (count - 1) : 1);
  for (int i = 1; weight != 1 && i < 3; i++) y[i] = add(scale(x[i + 2], 1 - weight), scale(y[i], weight));
}

static void batch_norm_gradient(Gradient *g) {
  if (!g->dy[0]) return;
  Batch batch = describe_batch(g->call, g->x);
  Tensor *dy = cast(g->dy[0], g->x[1]->dtype);
  Tensor *normalised = multiply(batch.centred, batch.inverse_deviation);
  Tensor *along = multiply(dy, normalised);
  g->dx[1] = op2("Sum", along, batch.axes);
  g->dx[2] = op2("Sum", dy, batch.axes);
  if (attr_bool(g->call, "is_training"))
    dy = subtract(dy, add(batch_mean(&batch, dy), multiply(normalised, batch_mean(&batch, along))));
  g->dx[0] = cast(multiply(dy, batch.factor), g->x[0]->dtype);
}

static bool infer_lrn(OpCall *call) {
  call->outputs[0]->shape = call->inputs[0]->shape;
  int64_t radius = attr_int(call, "depth_radius");
  if (radius < 0) return invalid("depth_radius is %lld, but cannot be negative", (long long)radius);
  return require_rank(call, 0, 4);
}

// The sum over each channel's neighbours is a matmul with a band matrix.
static Tensor *sum_of_neighbours(const OpCall *call, Tensor *x) {
  Tensor *channels = op3("GatherV2", shape_of(x), INT_VECTOR(3, 3), int_scalar(0));
  Tensor *radius = cast(scalar(DT_FLOAT64, (double)attr_int(call, "depth_radius")), DT_INT32);
  radius = op2("Minimum", radius, op2("Max", channels, int_scalar(0)));
  return op2("BatchMatMulV2", x,
             op3("MatrixBandPart", op2("Fill", channels, scalar_like(x, 1)), radius, radius));
}

static Tensor *lrn_norm(const OpCall *call, Tensor *x) {
  return plus(scale(sum_of_neighbours(call, square(x)), attr_float(call, "alpha")), attr_float(call, "bias"));
}

static void lrn(const OpCall *call, Tensor *const *x, Tensor **y) {
  y[0] = multiply(x[0], op2("Pow", lrn_norm(call, x[0]), scalar_like(x[0], -attr_float(call, "beta"))));
}

static void lrn_gradient(Gradient *g) {
  double beta = attr_float(g->call, "beta");
  Tensor *norm = lrn_norm(g->call, g->x[0]);
  Tensor *shared = sum_of_neighbours(g->call, divide(multiply(g->dy[0], g->y[0]), norm));
  g->dx[0] = subtract(multiply(g->dy[0], op2("Pow", norm, scalar_like(norm, -beta))),
                      scale(multiply(g->x[0], shared), 2 * beta * attr_float(g->call, "alpha")));
}

#define BATCH_NORM(U, last_output, types)                                                            \
  "x:T scale:" U " offset:" U " mean:" U " variance:" U " -> y:T batch_mean:" U " batch_variance:" U \
  " reserve_space_1:" U " reserve_space_2:" U last_output "; " types                                 \
  " epsilon:float=0.0001 exponential_avg_factor:float=1 data_format:NHWC|NCHW|NDHWC|NCDHW=NHWC "     \
  "is_training:bool=true",                                                                           \
      infer_batch_norm, run_formula, batch_norm_gradient, KEEP_INPUTS, OP_ALLOCATES,                 \
      .detail.formula = batch_norm

OP_TABLE = {
    {"FusedBatchNorm", BATCH_NORM("T", "", "T:floating")},
    {"FusedBatchNormV2", BATCH_NORM("U", "", "T:floating U:floating")},
    {"FusedBatchNormV3", BATCH_NORM("U", " reserve_space_3:U", "T:floating U:floating")},
    {"LRN", "input:T -> output:T; depth_radius:int=5 bias:float=1 alpha:float=1 beta:float=0.5 T:floating",
     infer_lrn, run_formula, lrn_gradient, KEEP_ALL, OP_ALLOCATES, .detail.formula = lrn},
};
