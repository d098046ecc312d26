// Special functions, computed in float64.
#include "kernels/extra/special.h"

#include "op/formula.h"
#include "ops/elementwise.h"

static void in_float64(const OpCall *call, Tensor *const *x, Tensor **y, ElementLoop *loop) {
  Tensor *wide[MAX_OPERANDS];
  for (int i = 0; i < call->input_count; i++) wide[i] = cast(x[i], DT_FLOAT64);
  Tensor *result = builder_own(tensor_new(DT_FLOAT64, &call->outputs[0]->shape));
  if (!failed() && tensor_count(result)) apply_loop(loop, result, wide, call->input_count);
  y[0] = cast(result, x[0]->dtype);
}

// Defines a formula from an expression in AT(a), AT(b) and AT(c), the elements of the inputs.
#define AT(input) ((const double *)(input))[i]
#define SPECIAL(name, expression)                                                                 \
  static void name##_loop(size_t count, void *out, const void *a, const void *b, const void *c) { \
    (void)b, (void)c;                                                                             \
    for (size_t i = 0; i < count; i++) ((double *)out)[i] = expression;                           \
  }                                                                                               \
  static void name(const OpCall *call, Tensor *const *x, Tensor **y) { in_float64(call, x, y, name##_loop); }

SPECIAL(erfinv, inverse_erf(AT(a)))
SPECIAL(ndtri, normal_quantile(AT(a)))
SPECIAL(bessel_i0e, scaled_bessel(0, AT(a)))
SPECIAL(bessel_i1e, scaled_bessel(1, AT(a)))
SPECIAL(igamma, lower_gamma(AT(a), AT(b)))
SPECIAL(igammac, upper_gamma(AT(a), AT(b)))
SPECIAL(betainc, incomplete_beta(AT(a), AT(b), AT(c)))

static void erfinv_gradient(Gradient *g) {
  const double half_root_pi = 0.886226925452758;
  g->dx[0] = multiply(g->dy[0], scale(op1("Exp", square(g->y[0])), half_root_pi));
}

static void ndtri_gradient(Gradient *g) {
  const double root_two_pi = 2.5066282746310007;
  g->dx[0] = multiply(g->dy[0], scale(op1("Exp", scale(square(g->y[0]), 0.5)), root_two_pi));
}

static void bessel_i0e_gradient(Gradient *g) {
  g->dx[0] = multiply(g->dy[0], subtract(op1("BesselI1e", g->x[0]), multiply(op1("Sign", g->x[0]), g->y[0])));
}

static void bessel_i1e_gradient(Gradient *g) {
  Tensor *x = g->x[0], *y = g->y[0];
  Tensor *slope = subtract(op1("BesselI0e", x), add(multiply(op1("Sign", x), y), op2("DivNoNan", y, x)));
  g->dx[0] = multiply(g->dy[0], op3("SelectV2", compare("Equal", x, 0), scalar_like(x, 0.5), slope));
}

// The last input is the point, and the others are parameters.
static void through_density(Gradient *g, Tensor *density) {
  int last = g->call->input_count - 1;
  if (g->wanted[0] || g->wanted[last - 1]) {
    fail_for(ERROR_UNIMPLEMENTED, REASON_NO_GRADIENT, "only the one for 'x' is defined");
    return;
  }
  BROADCAST_GRADIENT(g, last, multiply(g->dy[0], density));
}

static void igamma_gradient(Gradient *g) {
  Tensor *a = g->x[0], *x = g->x[1];
  Tensor *density = op1("Exp", subtract(op2("Xlogy", plus(a, -1), x), add(x, op1("Lgamma", a))));
  through_density(g, g->call->op->detail.formula == igamma ? density : negate(density));
}

static void betainc_gradient(Gradient *g) {
  Tensor *a = g->x[0], *b = g->x[1], *x = g->x[2];
  Tensor *log_beta = subtract(add(op1("Lgamma", a), op1("Lgamma", b)), op1("Lgamma", add(a, b)));
  Tensor *logs = add(op2("Xlogy", plus(a, -1), x), op2("Xlog1py", plus(b, -1), negate(x)));
  through_density(g, op1("Exp", subtract(logs, log_beta)));
}

#define FORMULA(name, gradient) \
  infer_broadcast, run_formula, gradient, KEEP_ALL, OP_ALLOCATES, .detail.formula = (name)

OP_TABLE = {
    {"Erfinv", UNARY("floating"), FORMULA(erfinv, erfinv_gradient)},
    {"Ndtri", UNARY("floating"), FORMULA(ndtri, ndtri_gradient)},
    {"BesselI0e", UNARY("floating"), FORMULA(bessel_i0e, bessel_i0e_gradient)},
    {"BesselI1e", UNARY("floating"), FORMULA(bessel_i1e, bessel_i1e_gradient)},
    {"Igamma", "a:T x:T -> z:T; T:floating", FORMULA(igamma, igamma_gradient)},
    {"Igammac", "a:T x:T -> z:T; T:floating", FORMULA(igammac, igamma_gradient)},
    {"Betainc", "a:T b:T x:T -> z:T; T:floating", FORMULA(betainc, betainc_gradient)},
};
