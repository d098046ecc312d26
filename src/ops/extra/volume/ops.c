// 3-D convolution and pooling, as formulas of the 2-D ops. A convolution moves each window's depth into the
// channels. A pooling goes over the planes, and then along the depth.
#include <string.h>

#include "op/formula.h"
#include "ops/extra/volume/geometry.h"

// ---- Formulas. They run after inference, with every size known.

static Tensor *permuted(Tensor *x, Tensor *order) { return op2("Transpose", x, order); }
static Tensor *sizes_of(const Shape *shape) { return int_vector(shape->dims, shape->rank); }

static Tensor *channels_last(const OpCall *call, Tensor *x) {
  return is_channels_first(call) ? permuted(x, INT_VECTOR(0, 2, 3, 4, 1)) : x;
}

static Tensor *as_result(const OpCall *call, Tensor *x, const Shape *shape) {
  x = op2("Reshape", x, sizes_of(shape));
  return is_channels_first(call) ? permuted(x, INT_VECTOR(0, 4, 1, 2, 3)) : x;
}

// The shape of a batch of volumes as a batch of planes, or as images whose rows are whole planes.
static Tensor *plane_sizes(const Shape *s) {
  return INT_VECTOR(s->dims[BATCH] * s->dims[DEPTH], s->dims[HEIGHT], s->dims[WIDTH], s->dims[CHANNELS]);
}
static Tensor *column_sizes(const Shape *s, int32_t depth) {
  return INT_VECTOR(s->dims[BATCH], depth, s->dims[HEIGHT] * s->dims[WIDTH], s->dims[CHANNELS]);
}
static Tensor *as_planes(const OpCall *call, Tensor *x, const Shape *shape) {
  return op2("Reshape", channels_last(call, x), plane_sizes(shape));
}

// A 2-D op over the planes, or along the depth.
static Tensor *in_2d(const OpCall *call, const VolumeGeometry *g, bool along_depth, const char *type,
                     Tensor *const *inputs, int count) {
  const int64_t *lists[] = {g->taps, g->strides, g->dilations};
  int64_t values[3][4];
  for (int i = 0; i < 3; i++) {
    int64_t four[] = {1, lists[i][along_depth ? DEPTH : HEIGHT], along_depth ? 1 : lists[i][WIDTH], 1};
    memcpy(values[i], four, sizeof four);
  }
  Attr window =
      is_convolution(call) ? ints_attr("dilations", values[2], 4) : ints_attr("ksize", values[0], 4);
  return build(type, ATTRS(window, ints_attr("strides", values[1], 4), *attr_of(call, "padding")), inputs,
               count);
}

// For each output plane and tap, the input plane that it reads; -1 in the padding.
static Tensor *planes_read(const OpCall *call, const VolumeGeometry *g) {
  int32_t depth = g->x.dims[DEPTH], outputs = g->y.dims[DEPTH], taps = (int32_t)g->taps[DEPTH];
  int64_t excess = (outputs - 1) * g->strides[DEPTH] + window_reach(g, DEPTH) - depth;
  int64_t before = excess > 0 && attr_is(call, "padding", "SAME") ? excess / 2 : 0;
  Tensor *planes = builder_own(tensor_new(DT_INT32, &(Shape){3, {g->x.dims[BATCH], outputs, taps}}));
  for (size_t i = 0; !failed() && i < tensor_count(planes); i++) {
    int64_t tap = (int64_t)(i % taps), output = (int64_t)(i / taps % outputs),
            volume = (int64_t)(i / taps / outputs);
    int64_t plane = output * g->strides[DEPTH] + tap * g->dilations[DEPTH] - before;
    tensor_set_int(planes, i, plane < 0 || plane >= depth ? -1 : volume * depth + plane);
  }
  return planes;
}

static Tensor *stacked_sizes(const VolumeGeometry *g) {
  Shape stacked = g->x;
  stacked.dims[DEPTH] = g->y.dims[DEPTH];
  stacked.dims[CHANNELS] *= (int32_t)g->taps[DEPTH];
  return plane_sizes(&stacked);
}

// One image for each output plane, with a channel for each input channel and tap.
static Tensor *stacked_input(const OpCall *call, const VolumeGeometry *g, Tensor *x) {
  Tensor *blank_first = op2("Reshape", INT_VECTOR(1, 0, 0, 0, 0, 0, 0, 0), INT_VECTOR(4, 2));
  Tensor *planes = op2("Pad", as_planes(call, x, &g->x), blank_first);
  Tensor *read = op2("Gather", planes, add(planes_read(call, g), int_scalar(1)));
  return op2("Reshape", permuted(read, INT_VECTOR(0, 1, 3, 4, 5, 2)), stacked_sizes(g));
}

static Tensor *stacked_filter_sizes(const VolumeGeometry *g) {
  const int32_t *size = g->filter.dims;
  return INT_VECTOR(size[1], size[2], size[3] * size[0], size[4]);
}

static Tensor *stacked_filter(const VolumeGeometry *g, Tensor *filter) {
  return op2("Reshape", permuted(filter, INT_VECTOR(1, 2, 3, 0, 4)), stacked_filter_sizes(g));
}

static void convolve(const OpCall *call, Tensor *const *x, Tensor **y) {
  VolumeGeometry g;
  read_volume_geometry(call, &g);
  Tensor *planes =
      in_2d(call, &g, false, "Conv2D", TENSORS(stacked_input(call, &g, x[0]), stacked_filter(&g, x[1])));
  y[0] = as_result(call, planes, &g.y);
}

static void convolve_to_input(const OpCall *call, Tensor *const *x, Tensor **y) {
  VolumeGeometry g;
  read_volume_geometry(call, &g);
  const int32_t *size = g.x.dims;
  Tensor *stacked = in_2d(call, &g, false, "Conv2DBackpropInput",
                          TENSORS(stacked_sizes(&g), stacked_filter(&g, x[1]), as_planes(call, x[2], &g.y)));
  Tensor *apart =
      INT_VECTOR(size[BATCH], g.y.dims[DEPTH], size[HEIGHT], size[WIDTH], size[CHANNELS], g.filter.dims[0]);
  Tensor *read = permuted(op2("Reshape", stacked, apart), INT_VECTOR(0, 1, 5, 2, 3, 4));
  Tensor *planes =
      op3("UnsortedSegmentSum", read, planes_read(call, &g), int_scalar(size[BATCH] * size[DEPTH]));
  y[0] = as_result(call, planes, &g.x);
}

static void convolve_to_filter(const OpCall *call, Tensor *const *x, Tensor **y) {
  VolumeGeometry g;
  read_volume_geometry(call, &g);
  const int32_t *size = g.filter.dims;
  Tensor *stacked =
      in_2d(call, &g, false, "Conv2DBackpropFilter",
            TENSORS(stacked_input(call, &g, x[0]), stacked_filter_sizes(&g), as_planes(call, x[2], &g.y)));
  y[0] = permuted(op2("Reshape", stacked, INT_VECTOR(size[1], size[2], size[3], size[0], size[4])),
                  INT_VECTOR(3, 0, 1, 2, 4));
}

// A max pooling's two stages, whose values its gradients need.
typedef struct {
  Tensor *planes, *pooled_planes, *columns, *pooled_columns;
} Stages;

static Stages pool_in_stages(const OpCall *call, VolumeGeometry *g, Tensor *x) {
  const char *type = call->op->name[0] == 'M' ? "MaxPool" : "AvgPool";
  read_volume_geometry(call, g);
  Stages s = {as_planes(call, x, &g->x)};
  s.pooled_planes = in_2d(call, g, false, type, &s.planes, 1);
  s.columns = op2("Reshape", s.pooled_planes, column_sizes(&g->y, g->x.dims[DEPTH]));
  s.pooled_columns = in_2d(call, g, true, type, &s.columns, 1);
  return s;
}

static void pool(const OpCall *call, Tensor *const *x, Tensor **y) {
  VolumeGeometry g;
  Tensor *pooled = pool_in_stages(call, &g, x[0]).pooled_columns;
  y[0] = as_result(call, pooled, &g.y);
}

static void route_to_maxima(const OpCall *call, Tensor *const *x, Tensor **y) {
  VolumeGeometry g;
  Stages s = pool_in_stages(call, &g, x[0]);
  Tensor *d = reshape_like(channels_last(call, x[2]), s.pooled_columns);
  d = reshape_like(in_2d(call, &g, true, "MaxPoolGrad", TENSORS(s.columns, s.pooled_columns, d)),
                   s.pooled_planes);
  y[0] = as_result(call, in_2d(call, &g, false, "MaxPoolGrad", TENSORS(s.planes, s.pooled_planes, d)), &g.x);
}

static void read_at_maxima(const OpCall *call, Tensor *const *x, Tensor **y) {
  VolumeGeometry g;
  Stages s = pool_in_stages(call, &g, x[0]);
  Tensor *d = as_planes(call, x[2], &g.x);
  d = reshape_like(in_2d(call, &g, false, "MaxPoolGradGrad", TENSORS(s.planes, s.pooled_planes, d)),
                   s.columns);
  y[0] = as_result(call, in_2d(call, &g, true, "MaxPoolGradGrad", TENSORS(s.columns, s.pooled_columns, d)),
                   &g.y);
}

static void spread_averages(const OpCall *call, Tensor *const *x, Tensor **y) {
  VolumeGeometry g;
  read_volume_geometry(call, &g);
  Shape between = g.y;
  between.dims[DEPTH] = g.x.dims[DEPTH];
  Tensor *d = op2("Reshape", channels_last(call, x[1]), column_sizes(&g.y, g.y.dims[DEPTH]));
  d = in_2d(call, &g, true, "AvgPoolGrad", TENSORS(column_sizes(&g.y, g.x.dims[DEPTH]), d));
  d = op2("Reshape", d, plane_sizes(&between));
  y[0] = as_result(call, in_2d(call, &g, false, "AvgPoolGrad", TENSORS(plane_sizes(&g.x), d)), &g.x);
}

// ---- Gradients

// Each pass takes the input, the filter and the output in that order, with sizes in the place of its result.
static void convolution_gradient(Gradient *g) {
  static const char *const passes[] = {"Conv3DBackpropInputV2", "Conv3DBackpropFilterV2", "Conv3D"};
  int own = 0;
  while (own < 2 && strcmp(passes[own], g->call->op->name) != 0) own++;
  for (int role = 0; role < 3; role++) {
    if (role == own || !g->wanted[role]) continue;
    Tensor *inputs[3];
    for (int i = 0; i < 3; i++) inputs[i] = i == own ? g->dy[0] : g->x[i];
    if (role < 2) inputs[role] = shape_of(g->x[role]);
    g->dx[role] = build(passes[role], g->call->attrs, inputs, role < 2 ? 3 : 2);
  }
}

static void max_pool_gradient(Gradient *g) {
  g->dx[0] = BUILD("MaxPool3DGrad", g->call->attrs, g->x[0], g->y[0], g->dy[0]);
}

static void routing_gradient(Gradient *g) {
  const char *type = g->call->op->detail.formula == route_to_maxima ? "MaxPool3DGradGrad" : "MaxPool3DGrad";
  if (g->wanted[0]) g->dx[0] = zeros_like(g->x[0]);
  if (g->wanted[2]) g->dx[2] = BUILD(type, g->call->attrs, g->x[0], g->x[1], g->dy[0]);
}

static void average_gradient(Gradient *g) {
  g->dx[0] = BUILD("AvgPool3DGrad", g->call->attrs, shape_of(g->x[0]), g->dy[0]);
}

static void spreading_gradient(Gradient *g) { g->dx[1] = BUILD("AvgPool3D", g->call->attrs, g->dy[0]); }

#define LAYOUT " -> output:T; T:floating strides:ints padding:SAME|VALID data_format:NDHWC|NCDHW=NDHWC"
#define FILTERED LAYOUT " dilations:ints="
#define POOLED LAYOUT " ksize:ints"
#define PASS(infer, function, gradient) \
  infer, run_formula, gradient, KEEP_ALL, OP_ALLOCATES, .detail.formula = (function)

OP_TABLE = {
    {"Conv3D", "input:T filter:T" FILTERED, PASS(infer_volume_forward, convolve, convolution_gradient)},
    {"Conv3DBackpropInputV2", "input_sizes:Tshape filter:T out_backprop:T" FILTERED " Tshape:index",
     PASS(infer_volume_to_input, convolve_to_input, convolution_gradient)},
    {"Conv3DBackpropFilterV2", "input:T filter_sizes:int32 out_backprop:T" FILTERED,
     PASS(infer_volume_to_filter, convolve_to_filter, convolution_gradient)},
    {"MaxPool3D", "input:T" POOLED, PASS(infer_volume_forward, pool, max_pool_gradient)},
    {"MaxPool3DGrad", "orig_input:T orig_output:T grad:T" POOLED,
     PASS(infer_volume_to_input, route_to_maxima, routing_gradient)},
    {"MaxPool3DGradGrad", "orig_input:T orig_output:T grad:T" POOLED,
     PASS(infer_volume_forward, read_at_maxima, routing_gradient)},
    {"AvgPool3D", "input:T" POOLED, PASS(infer_volume_forward, pool, average_gradient)},
    {"AvgPool3DGrad", "orig_input_shape:int32 grad:T" POOLED,
     PASS(infer_volume_to_input, spread_averages, spreading_gradient)},
};
