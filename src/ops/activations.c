// Activation functions, and the fused ops that their gradients use.
#include "ops/elementwise.h"

// The slope is an attribute, which the loop takes as one more operand. Such an op is not OP_ELEMENTWISE.
static bool run_leaky(OpCall *call) {
  float narrow = (float)attr_float(call, "alpha");
  double wide = narrow;
  DType dtype = call->inputs[0]->dtype;
  Tensor slope = {.dtype = dtype, .data = dtype == DT_FLOAT32 ? (void *)&narrow : &wide};
  Tensor *inputs[] = {call->inputs[0], call->input_count > 1 ? call->inputs[1] : &slope, &slope};
  return apply_loops(call->op->detail.loops, call->outputs[0], inputs, call->input_count + 1);
}

// These keep their output, which the next layer usually keeps anyway.
static void relu_gradient(Gradient *g) { g->dx[0] = op2("ReluGrad", g->dy[0], g->y[0]); }
static void relu6_gradient(Gradient *g) { g->dx[0] = op2("Relu6Grad", g->dy[0], g->y[0]); }
static void elu_gradient(Gradient *g) { g->dx[0] = op2("EluGrad", g->dy[0], g->y[0]); }
static void selu_gradient(Gradient *g) { g->dx[0] = op2("SeluGrad", g->dy[0], g->y[0]); }

static void softplus_gradient(Gradient *g) { g->dx[0] = op2("SoftplusGrad", g->dy[0], g->x[0]); }
static void softsign_gradient(Gradient *g) { g->dx[0] = op2("SoftsignGrad", g->dy[0], g->x[0]); }

static void leaky_relu_gradient(Gradient *g) {
  g->dx[0] =
      BUILD("LeakyReluGrad", ATTRS(float_attr("alpha", attr_float(g->call, "alpha"))), g->dy[0], g->x[0]);
}

static void prelu_gradient(Gradient *g) {
  Tensor *is_positive = compare("Greater", g->x[0], 0);
  BROADCAST_GRADIENT(g, 0, op3("SelectV2", is_positive, g->dy[0], multiply(g->dy[0], g->x[1])));
  BROADCAST_GRADIENT(g, 1, except_where(is_positive, multiply(g->dy[0], g->x[0])));
}

// Each fused op gives gradients f(x). This is `weight` f'(x).
static Tensor *curvature(const Loops *loops, Tensor *weight, Tensor *x) {
  if (loops == &elu_grad_loops || loops == &selu_grad_loops) return only_where(compare("Less", x, 0), weight);
  if (loops == &softplus_grad_loops) return op2("SigmoidGrad", op1("Sigmoid", x), weight);
  if (loops != &softsign_grad_loops) return zeros_like(weight);
  return divide(multiply(op2("SoftsignGrad", weight, x), scale(op1("Sign", x), -2)), plus(op1("Abs", x), 1));
}

static void fused_gradient(Gradient *g) {
  const OpDef *op = g->call->op;
  if (g->wanted[0]) g->dx[0] = BUILD(op->name, g->call->attrs, g->dy[0], g->x[1]);
  if (g->wanted[1]) g->dx[1] = curvature(op->detail.loops, multiply(g->dy[0], g->x[0]), g->x[1]);
}

#define FORWARD "features:T -> activations:T; T:"
#define ACTIVATION(dtypes, name, keeps) FORWARD dtypes, ELEMENTWISE(name, name##_gradient, keeps)
#define BACKWARD(of) "gradients:T " of ":T -> backprops:T; T:floating"
#define FUSED(of, name)                                                                                     \
  BACKWARD(of), infer_same_shape, run_elementwise, fused_gradient, KEEP_INPUTS, OP_ELEMENTWISE | OP_WIDENS, \
      .detail.loops = &name##_grad_loops

OP_TABLE = {
    {"Relu", ACTIVATION("number", relu, KEEP_OUTPUTS)},
    {"Relu6", ACTIVATION("number", relu6, KEEP_OUTPUTS)},
    {"Elu", ACTIVATION("floating", elu, KEEP_OUTPUTS)},
    {"Selu", ACTIVATION("floating", selu, KEEP_OUTPUTS)},
    {"Softplus", ACTIVATION("floating", softplus, KEEP_INPUTS)},
    {"Softsign", ACTIVATION("floating", softsign, KEEP_INPUTS)},
    {"LeakyRelu", FORWARD "floating alpha:float=0.2", NULL, run_leaky, leaky_relu_gradient, KEEP_INPUTS,
     OP_WIDENS, .detail.loops = &leaky_relu_loops},
    // TensorFlow.js writes this op into the models that it converts.
    {"Prelu", "x:T alpha:T -> activations:T; T:floating",
     ELEMENTWISE(leaky_relu, prelu_gradient, KEEP_INPUTS)},
    {"ReluGrad", FUSED("features", relu)},
    {"Relu6Grad", FUSED("features", relu6)},
    {"EluGrad", FUSED("outputs", elu)},
    {"SeluGrad", FUSED("outputs", selu)},
    {"SoftplusGrad", FUSED("features", softplus)},
    {"SoftsignGrad", FUSED("features", softsign)},
    {"LeakyReluGrad", BACKWARD("features") " alpha:float=0.2", infer_same_shape, run_leaky, fused_gradient,
     KEEP_INPUTS, OP_WIDENS, .detail.loops = &leaky_relu_grad_loops},
};
