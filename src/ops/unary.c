// Elementwise functions of one number, and the fused ops that some of their gradients use.
#include "base/complex.h"
#include "kernels/cast.h"
#include "ops/elementwise.h"

static bool run_cast(OpCall *call) {
  const Tensor *x = call->inputs[0];
  cast_elements(tensor_count(x), call->outputs[0]->data, call->outputs[0]->dtype, x->data, x->dtype);
  return true;
}

static bool infer_cast(OpCall *call) {
  DType from = call->inputs[0]->dtype;
  DType to = call->outputs[0]->dtype;
  call->outputs[0]->shape = call->inputs[0]->shape;
  if (dtype_is(from, KIND_BOXED) || dtype_is(to, KIND_BOXED)) {
    return fail_for(ERROR_UNIMPLEMENTED, REASON_TEXT_CAST, "cannot cast %s to %s", dtype_name(from),
                    dtype_name(to));
  }
  return !attr_bool(call, "Truncate") ||
         fail(ERROR_UNIMPLEMENTED, "Truncate must be false: casts always round");
}

static void cast_gradient(Gradient *g) {
  if (dtype_is(dtype_part(g->x[0]->dtype), KIND_FLOAT) && dtype_is(dtype_part(g->y[0]->dtype), KIND_FLOAT)) {
    g->dx[0] = cast(g->dy[0], g->x[0]->dtype);
  }
}

// Defines name_gradient from a formula in the input x, the output y and its gradient dy.
#define GRADIENT(name, formula)                    \
  static void name##_gradient(Gradient *g) {       \
    __attribute__((unused)) Tensor *x = g->x[0];   \
    __attribute__((unused)) Tensor *y = g->y[0];   \
    __attribute__((unused)) Tensor *dy = g->dy[0]; \
    g->dx[0] = formula;                            \
  }

static Tensor *one_minus_square(Tensor *x) { return subtract(scalar_like(x, 1), square(x)); }

static Tensor *erf_slope(Tensor *x) {
  const double two_over_root_pi = 1.1283791670955126;
  return scale(op1("Exp", negate(square(x))), two_over_root_pi);
}

GRADIENT(negate, negate(dy))
GRADIENT(square, multiply(dy, scale(x, 2)))
GRADIENT(abs, multiply(dy, op1("Sign", x)))
GRADIENT(sign, zeros_like(dy))
GRADIENT(reciprocal, op2("ReciprocalGrad", y, dy))
GRADIENT(sqrt, op2("SqrtGrad", y, dy))
GRADIENT(rsqrt, op2("RsqrtGrad", y, dy))
GRADIENT(exp, multiply(dy, y))
GRADIENT(expm1, multiply(dy, op1("Exp", x)))
GRADIENT(log, divide(dy, x))
GRADIENT(log1p, divide(dy, plus(x, 1)))
GRADIENT(sin, multiply(dy, op1("Cos", x)))
GRADIENT(cos, multiply(negate(dy), op1("Sin", x)))
GRADIENT(tan, multiply(dy, plus(square(y), 1)))
GRADIENT(asin, multiply(dy, op1("Rsqrt", one_minus_square(x))))
GRADIENT(acos, multiply(negate(dy), op1("Rsqrt", one_minus_square(x))))
GRADIENT(atan, divide(dy, plus(square(x), 1)))
GRADIENT(sinh, multiply(dy, op1("Cosh", x)))
GRADIENT(cosh, multiply(dy, op1("Sinh", x)))
GRADIENT(tanh, op2("TanhGrad", y, dy))
GRADIENT(asinh, divide(dy, op1("Cosh", y)))
GRADIENT(acosh, divide(dy, op1("Sinh", y)))
GRADIENT(atanh, divide(dy, one_minus_square(x)))
GRADIENT(erf, multiply(dy, erf_slope(x)))
GRADIENT(erfc, multiply(negate(dy), erf_slope(x)))
GRADIENT(lgamma, multiply(dy, op1("Digamma", x)))
GRADIENT(digamma, multiply(dy, op2("Polygamma", scalar_like(x, 1), x)))
GRADIENT(sigmoid, op2("SigmoidGrad", y, dy))

// Each fused op gives dy f(y), so it is linear in dy, and its gradient for y needs only f'(y).
static void fused_gradient(Gradient *g) {
  const Loops *loops = g->call->op->detail.loops;
  Tensor *y = g->x[0];
  if (g->wanted[1]) g->dx[1] = op2(g->call->op->name, y, g->dy[0]);
  if (!g->wanted[0]) return;
  Tensor *slope = loops == &sqrt_grad_loops      ? divide(scalar_like(y, -0.5), square(y))
                  : loops == &rsqrt_grad_loops   ? scale(square(y), -1.5)
                  : loops == &sigmoid_grad_loops ? plus(scale(y, -2), 1)
                                                 : scale(y, -2);
  g->dx[0] = multiply(multiply(g->dy[0], g->x[1]), slope);
}

#define OF_NUMBER(name, keeps) UNARY("number"), ELEMENTWISE(name, name##_gradient, keeps)
#define OF_FLOAT(name, keeps) UNARY("floating"), ELEMENTWISE(name, name##_gradient, keeps)
#define FUSED(name)                                                                              \
  "y:T dy:T -> z:T; T:floating", infer_same_shape, run_elementwise, fused_gradient, KEEP_INPUTS, \
      OP_ELEMENTWISE | OP_WIDENS, .detail.loops = &name##_grad_loops

OP_TABLE = {
    {"Cast", "x:SrcT -> y:DstT; SrcT:any DstT:any Truncate:bool=false", infer_cast, run_cast, cast_gradient},
    {"Neg", OF_NUMBER(negate, 0)},
    {"Square", OF_NUMBER(square, KEEP_INPUTS)},
    {"Abs", OF_NUMBER(abs, KEEP_INPUTS)},
    {"Sign", OF_NUMBER(sign, 0)},
    {"Round", UNARY("number"), ELEMENTWISE(round, no_gradient, 0)},
    {"Rint", UNARY("floating"), ELEMENTWISE(round, no_gradient, 0)},
    {"Floor", UNARY("floating"), ELEMENTWISE(floor, no_gradient, 0)},
    {"Ceil", UNARY("floating"), ELEMENTWISE(ceil, no_gradient, 0)},
    {"Reciprocal", OF_FLOAT(reciprocal, KEEP_OUTPUTS)},
    {"Inv", OF_FLOAT(reciprocal, KEEP_OUTPUTS)},
    {"Sqrt", OF_FLOAT(sqrt, KEEP_OUTPUTS)},
    {"Rsqrt", OF_FLOAT(rsqrt, KEEP_OUTPUTS)},
    {"Exp", OF_FLOAT(exp, KEEP_OUTPUTS)},
    {"Expm1", OF_FLOAT(expm1, KEEP_INPUTS)},
    {"Log", OF_FLOAT(log, KEEP_INPUTS)},
    {"Log1p", OF_FLOAT(log1p, KEEP_INPUTS)},
    {"Sin", OF_FLOAT(sin, KEEP_INPUTS)},
    {"Cos", OF_FLOAT(cos, KEEP_INPUTS)},
    {"Tan", OF_FLOAT(tan, KEEP_OUTPUTS)},
    {"Asin", OF_FLOAT(asin, KEEP_INPUTS)},
    {"Acos", OF_FLOAT(acos, KEEP_INPUTS)},
    {"Atan", OF_FLOAT(atan, KEEP_INPUTS)},
    {"Sinh", OF_FLOAT(sinh, KEEP_INPUTS)},
    {"Cosh", OF_FLOAT(cosh, KEEP_INPUTS)},
    {"Tanh", OF_FLOAT(tanh, KEEP_OUTPUTS)},
    {"Asinh", OF_FLOAT(asinh, KEEP_OUTPUTS)},
    {"Acosh", OF_FLOAT(acosh, KEEP_OUTPUTS)},
    {"Atanh", OF_FLOAT(atanh, KEEP_INPUTS)},
    {"Erf", OF_FLOAT(erf, KEEP_INPUTS)},
    {"Erfc", OF_FLOAT(erfc, KEEP_INPUTS)},
    {"Lgamma", OF_FLOAT(lgamma, KEEP_INPUTS)},
    {"Digamma", OF_FLOAT(digamma, KEEP_INPUTS)},
    {"Sigmoid", OF_FLOAT(sigmoid, KEEP_OUTPUTS)},
    {"ReciprocalGrad", FUSED(reciprocal)},
    {"SqrtGrad", FUSED(sqrt)},
    {"RsqrtGrad", FUSED(rsqrt)},
    {"TanhGrad", FUSED(tanh)},
    {"SigmoidGrad", FUSED(sigmoid)},
};
