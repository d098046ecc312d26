// Adding one value to each channel.
#include "ops/elementwise.h"

// Channels come last, or second in the format NCHW.
static int channel_axis(const OpCall *call, const Shape *shape) {
  return attr_is(call, "data_format", "NCHW") ? 1 : shape->rank - 1;
}

static bool infer_bias_add(OpCall *call) {
  if (!require_min_rank(call, 0, 2) || !require_rank(call, 1, 1)) return false;
  Shape *shape = &call->outputs[0]->shape;
  const Shape *bias = &call->inputs[1]->shape;
  *shape = call->inputs[0]->shape;
  if (shape->rank == UNKNOWN) return true;
  int axis = channel_axis(call, shape);
  return dim_merge(&shape->dims[axis], shape_dim(bias, 0)) ||
         invalid("the bias has shape %s, but axis %d of the value, of shape %s, needs %d elements",
                 shape_text(bias), axis, shape_text(shape), shape->dims[axis]);
}

static bool run_bias_add(OpCall *call) {
  Tensor *value = call->inputs[0];
  Tensor bias = *call->inputs[1];
  for (int axis = channel_axis(call, &value->shape) + 1; axis < value->shape.rank; axis++) {
    bias.shape.dims[bias.shape.rank++] = 1;
  }
  return apply_loops(&add_loops, call->outputs[0], TENSORS(value, &bias));
}

static void bias_add_gradient(Gradient *g) {
  Tensor *dy = g->dx[0] = g->dy[0];
  if (g->wanted[1]) {
    g->dx[1] =
        BUILD("BiasAddGrad", ATTRS(string_attr("data_format", attr_string(g->call, "data_format"))), dy);
  }
}

static bool infer_bias_add_grad(OpCall *call) {
  const Shape *shape = &call->inputs[0]->shape;
  if (!require_min_rank(call, 0, 2)) return false;
  call->outputs[0]->shape = (Shape){1, {shape_dim(shape, channel_axis(call, shape))}};
  return true;
}

// A Sum over every axis but the channels'.
static bool run_bias_add_grad(OpCall *call) {
  Tensor *backprop = call->inputs[0];
  int32_t others[MAX_RANK];
  int channels = channel_axis(call, &backprop->shape);
  for (int i = 0; i < backprop->shape.rank - 1; i++) others[i] = i + (i >= channels);
  Tensor axes = {.dtype = DT_INT32, .data = others, .shape = {1, {backprop->shape.rank - 1}}};
  OpCall sum = {op_find("Sum"), NO_ATTRS, (Tensor *[]){backprop, &axes}, call->outputs, 2, 1};
  return sum.op && sum.op->run(&sum);
}

static void bias_add_grad_gradient(Gradient *g) {
  g->dx[0] = BUILD("BiasAdd", ATTRS(string_attr("data_format", attr_string(g->call, "data_format"))),
                   zeros_like(g->x[0]), g->dy[0]);
}

#define FORMAT "T:number data_format:NHWC|NCHW=NHWC"

OP_TABLE = {
    {"BiasAdd", "value:T bias:T -> output:T; " FORMAT, infer_bias_add, run_bias_add, bias_add_gradient, 0,
     OP_WIDENS},
    {"BiasAddGrad", "out_backprop:T -> output:T; " FORMAT, infer_bias_add_grad, run_bias_add_grad,
     bias_add_grad_gradient, 0, OP_WIDENS},
};
