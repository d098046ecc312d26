// Batch normalisation and local response normalisation, as graph files hold them.
#include "op/formula.h"
#include "ops/channels.h"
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

// What is needed to reduce a batch to its channels, and to broadcast against it.
typedef struct {
  Tensor *axes;  // all but the channels'
  Tensor *channel_shape;
  Tensor *input;  // in the dtype of the statistics
} Batch;

static Batch describe_batch(const OpCall *call, Tensor *const *x) {
  bool channels_first = has_channels_first(call);
  int spatial = spatial_rank(call);
  return (Batch){int_vector(channels_first ? (int32_t[]){0, 2, 3, 4} : (int32_t[]){0, 1, 2, 3}, spatial + 1),
                 int_vector((int32_t[]){-1, 1, 1, 1}, channels_first ? spatial + 1 : 1),
                 cast(x[0], x[1]->dtype)};
}

static Tensor *spread(const Batch *batch, Tensor *per_channel) {
  return op2("Reshape", per_channel, batch->channel_shape);
}

static Tensor *inverse_deviation(const OpCall *call, Tensor *variance) {
  return op1("Rsqrt", plus(variance, attr_float(call, "epsilon")));
}

static void batch_norm(const OpCall *call, Tensor *const *x, Tensor **y) {
  Batch batch = describe_batch(call, x);
  bool is_training = attr_bool(call, "is_training");
  y[1] = y[3] = is_training ? op2("Mean", batch.input, batch.axes) : x[3];
  bool has_kernels = channel_variances && !failed() && batch.input->dtype == DT_FLOAT32 &&
                     !has_channels_first(call) && tensor_count(x[0]) >= LEAST_FOR_CHANNEL_KERNELS;
  Tensor *centred = has_kernels ? NULL : subtract(batch.input, spread(&batch, y[3]));
  y[2] = y[4] = !is_training  ? x[4]
                : has_kernels ? channel_variances(batch.input, y[3])
                              : op2("Mean", square(centred), batch.axes);
  Tensor *factor = multiply(inverse_deviation(call, y[4]), x[1]);
  y[0] = cast(has_kernels ? normalise_channels(batch.input, y[3], factor, x[2])
                          : add(multiply(centred, spread(&batch, factor)), spread(&batch, x[2])),
              x[0]->dtype);
  y[5] = scalar_like(x[1], 0);
  if (!is_training) return;
  double count = (double)tensor_count(x[0]) / (double)tensor_count(x[1]);
  double weight = attr_float(call, "exponential_avg_factor");
  y[2] = scale(y[2], count > 1 ? count / (count - 1) : 1);
  for (int i = 1; weight != 1 && i < 3; i++) y[i] = add(scale(x[i + 2], 1 - weight), scale(y[i], weight));
}

// It reads the statistics from outputs 3 and 4, so a second derivative arrives through those too. The last
// ops are those of the batch's size, so that a plan makes them one pass.
static void batch_norm_gradient(Gradient *g) {
  if (!g->dy[0] && !g->dy[3] && !g->dy[4]) return;
  Batch batch = describe_batch(g->call, g->x);
  Tensor *dy = cast(dy_or_zeros(g, 0), g->x[1]->dtype);
  Tensor *mean = spread(&batch, g->y[3]), *centred = subtract(batch.input, mean);
  Tensor *along = op2("Sum", multiply(dy, centred), batch.axes);
  Tensor *inverse = inverse_deviation(g->call, g->y[4]), *factor = multiply(inverse, g->x[1]);
  g->dx[1] = multiply(along, inverse);
  g->dx[2] = op2("Sum", dy, batch.axes);
  Tensor *through_statistics = NULL;
  if (attr_bool(g->call, "is_training")) {
    Tensor *count = cast(
        op2("Prod", op3("GatherV2", shape_of(g->x[0]), batch.axes, int_scalar(0)), int_scalar(0)), dy->dtype);
    Tensor *shift = subtract(dy_or_zeros(g, 3), multiply(factor, g->dx[2]));
    Tensor *slope = subtract(scale(dy_or_zeros(g, 4), 2), multiply(multiply(factor, inverse), g->dx[1]));
    shift = spread(&batch, divide(shift, count));
    slope = spread(&batch, divide(slope, count));
    // A plan takes `centred` into the sum above. It would store it after all, if it were used again.
    through_statistics = current_builder->graph
                             ? subtract(shift, multiply(subtract(mean, batch.input), slope))
                             : add(multiply(centred, slope), shift);
  }
  Tensor *dx = multiply(dy, spread(&batch, factor));
  g->dx[0] = cast(through_statistics ? add(dx, through_statistics) : dx, g->x[0]->dtype);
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
      infer_batch_norm, run_formula, batch_norm_gradient, KEEP_ALL, OP_ALLOCATES,                    \
      .detail.formula = batch_norm

OP_TABLE = {
    {"FusedBatchNorm", BATCH_NORM("T", "", "T:floating")},
    {"FusedBatchNormV2", BATCH_NORM("U", "", "T:floating U:floating")},
    {"FusedBatchNormV3", BATCH_NORM("U", " reserve_space_3:U", "T:floating U:floating")},
    {"LRN", "input:T -> output:T; depth_radius:int=5 bias:float=1 alpha:float=1 beta:float=0.5 T:floating",
     infer_lrn, run_formula, lrn_gradient, KEEP_ALL, OP_ALLOCATES, .detail.formula = lrn},
};
