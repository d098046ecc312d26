// Convolution and pooling: the descriptors and the gradients.
#include "op/gradient.h"
#include "ops/fusion.h"
#include "ops/window/window.h"

// A convolution is linear in each of its two operands, so the three passes are each other's gradients.
static void convolution_gradient(Gradient *g) {
  static const char *const passes[2][3] = {
      {"Conv2DBackpropInput", "Conv2DBackpropFilter", "Conv2D"},
      {"DepthwiseConv2dNativeBackpropInput", "DepthwiseConv2dNativeBackpropFilter", "DepthwiseConv2dNative"}};
  const WindowOp *op = window_op(g->call);
  Role own = role_kind(op->result);
  // Every pass takes its inputs in the order X, W, Y, with sizes in the place of its result.
  for (Role kind = X; kind <= Y; kind++) {
    if (kind == own || !g->wanted[kind]) continue;
    Tensor *inputs[3];
    for (Role i = X; i <= Y; i++) inputs[i] = i == own ? g->dy[0] : g->x[i];
    if (kind != Y) inputs[kind] = shape_of(g->x[kind]);
    g->dx[kind] = build(passes[op->family][kind], g->call->attrs, inputs, kind == Y ? 2 : 3);
  }
}

static void max_pool_gradient(Gradient *g) {
  g->dx[0] = BUILD("MaxPoolGrad", g->call->attrs, g->x[0], g->y[0], g->dy[0]);
}

// Routing a gradient to the maxima and reading one from them are each other's transposes.
static void routing_gradient(Gradient *g) {
  const char *type = window_op(g->call)->result == DX ? "MaxPoolGradGrad" : "MaxPoolGrad";
  if (g->wanted[0]) g->dx[0] = zeros_like(g->x[0]);
  if (g->wanted[2]) g->dx[2] = BUILD(type, g->call->attrs, g->x[0], g->x[1], g->dy[0]);
}

static void average_gradient(Gradient *g) {
  g->dx[0] = BUILD("AvgPoolGrad", g->call->attrs, shape_of(g->x[0]), g->dy[0]);
}

static void average_grad_gradient(Gradient *g) { g->dx[1] = BUILD("AvgPool", g->call->attrs, g->dy[0]); }

static void fused_conv_gradient(Gradient *g) {
  fused_ops_gradient(g, window_op(g->call)->family == DEPTHWISE ? "DepthwiseConv2dNative" : "Conv2D");
}

#define LAYOUT " strides:ints data_format:NHWC|NCHW=NHWC padding:SAME|VALID"
#define PADDED LAYOUT "|EXPLICIT explicit_paddings:ints="
#define FILTERED PADDED " dilations:ints=1,1,1,1"
#define DENSE FILTERED " use_cudnn_on_gpu:bool=true"
#define FORWARD "input:T filter:T -> output:T; T:"
#define FUSED "input:T filter:T args:*TArgs -> output:T; T:floating" FUSED_ATTRS
#define TO_INPUT "input_sizes:int32 filter:T out_backprop:T -> output:T; T:"
#define TO_FILTER "input:T filter_sizes:int32 out_backprop:T -> output:T; T:floating"
#define ROUTING "orig_input:T orig_output:T grad:T -> output:T; T:number ksize:ints" PADDED
#define WINDOW(family, result, count, ...) \
  .detail.window = &(const WindowOp) {     \
    family, result, count, { __VA_ARGS__ } \
  }
#define PASS(gradient, keeps, ...) infer_window, run_window, gradient, keeps, OP_WIDENS, WINDOW(__VA_ARGS__)
#define FUSED_PASS(family) \
  infer_window, run_window, fused_conv_gradient, KEEP_INPUTS, OP_WIDENS | OP_FUSED, WINDOW(family, Y, 2, X, W)
#define LINEAR(...) PASS(convolution_gradient, KEEP_INPUTS, __VA_ARGS__)

OP_TABLE = {
    {"Conv2D", FORWARD "number" DENSE, LINEAR(CONVOLUTION, Y, 2, X, W)},
    {"Conv2DBackpropInput", TO_INPUT "number" DENSE, LINEAR(CONVOLUTION, DX, 3, DX, W, DY)},
    {"Conv2DBackpropFilter", TO_FILTER DENSE, LINEAR(CONVOLUTION, DW, 3, X, DW, DY)},
    {"DepthwiseConv2dNative", FORWARD "floating" FILTERED, LINEAR(DEPTHWISE, Y, 2, X, W)},
    {"DepthwiseConv2dNativeBackpropInput", TO_INPUT "floating" FILTERED, LINEAR(DEPTHWISE, DX, 3, DX, W, DY)},
    {"DepthwiseConv2dNativeBackpropFilter", TO_FILTER FILTERED, LINEAR(DEPTHWISE, DW, 3, X, DW, DY)},
    {"_FusedConv2D", FUSED DENSE, FUSED_PASS(CONVOLUTION)},
    {"FusedDepthwiseConv2dNative", FUSED FILTERED, FUSED_PASS(DEPTHWISE)},
    {"MaxPool", "input:T -> output:T; T:number ksize:ints" PADDED,
     PASS(max_pool_gradient, KEEP_ALL, MAX_POOL, Y, 1, X)},
    {"MaxPoolGrad", ROUTING, PASS(routing_gradient, KEEP_FIRST | KEEP_SECOND, MAX_POOL, DX, 3, X, Y, DY)},
    {"MaxPoolGradGrad", ROUTING, PASS(routing_gradient, KEEP_FIRST | KEEP_SECOND, MAX_POOL, DY, 3, X, Y, DX)},
    {"AvgPool", "value:T -> output:T; T:floating ksize:ints" LAYOUT,
     PASS(average_gradient, 0, AVERAGE_POOL, Y, 1, X)},
    {"AvgPoolGrad", "orig_input_shape:int32 grad:T -> output:T; T:floating ksize:ints" LAYOUT,
     PASS(average_grad_gradient, 0, AVERAGE_POOL, DX, 2, DX, DY)},
};
