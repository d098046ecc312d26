// The optimizers' updates. Each changes a variable and its slots in place.
#include <math.h>

#include "kernels/descent.h"
#include "op/infer.h"

// What each input is, as one letter in signature order:
//   0 the weights; 1, 2, 3 the rule's slots; 4 the gradient
//   a the learning rate; b momentum or beta1; c rho or beta2; d epsilon; e, f the powers of beta1 and beta2
typedef struct {
  DescentRule rule;
  const char *roles;
} Layout;

enum { GRADIENT = 1 + DESCENT_SLOTS, SCALARS = 6 };

static bool infer_step(OpCall *call) {
  const char *roles = ((const Layout *)call->op->detail)->roles;
  Shape shape = call->inputs[0]->shape;
  for (int i = 1; i < call->input_count; i++) {
    const Shape *given = &call->inputs[i]->shape;
    if (roles[i] >= 'a') {
      if (!require_rank(call, i, 0)) return false;
    } else if (!shape_merge(&shape, given)) {
      return invalid("the variable has shape %s but '%s' has shape %s; they must be equal",
                     shape_text(&call->inputs[0]->shape), input_name(call, i), shape_text(given));
    }
  }
  return give_variable(call, &shape);
}

static bool run_step(OpCall *call) {
  // A variable can change its shape between runs.
  if (!infer_step(call)) return false;
  const Layout *layout = call->op->detail;
  DType dtype = call->inputs[0]->dtype, wide = dtype_wide(dtype);
  Tensor *inputs[GRADIENT + 1] = {0}, *widened[GRADIENT + 1] = {0};
  void *arrays[GRADIENT + 1] = {0};
  double scalars[SCALARS] = {0};
  for (int i = 0; i < call->input_count; i++) {
    Tensor *input = call->inputs[i];
    int role = layout->roles[i] - '0';
    if (role > GRADIENT) {
      scalars[layout->roles[i] - 'a'] = tensor_double(input, 0);
      continue;
    }
    inputs[role] = input;
    if (wide != dtype)
      input = widened[role] = tensor_cast(input, wide);
    else if (role != GRADIENT)
      tensor_make_writable(input);
    if (input) arrays[role] = input->data;
  }
  Descent step = {layout->rule, false, scalars[0], scalars[1], scalars[2], scalars[3]};
  const Attr *nesterov = attrs_find(call->attrs, "use_nesterov");
  step.nesterov = nesterov && nesterov->integer;
  if (step.rule == DESCENT_ADAM) step.rate *= sqrt(1 - scalars[5]) / (1 - scalars[4]);
  if (!failed()) descend(&step, wide, tensor_count(call->inputs[0]), arrays, arrays[GRADIENT]);
  // All the variables change or none does, should memory run out.
  Tensor *narrowed[GRADIENT] = {0};
  for (int role = 0; role < GRADIENT && !failed(); role++) {
    if (widened[role]) narrowed[role] = tensor_cast(widened[role], dtype);
  }
  for (int role = 0; role < GRADIENT && !failed(); role++) {
    if (narrowed[role]) tensor_share(inputs[role], narrowed[role]);
  }
  release_each(narrowed, GRADIENT);
  release_each(widened, GRADIENT + 1);
  return !failed();
}

#define STEP(name, inputs, output, attrs, layout)                                                          \
  {                                                                                                        \
    name, "var:&T " inputs " ->" output "; T:floating use_locking:bool=false" attrs, infer_step, run_step, \
        no_gradient, 0, OP_STATEFUL, &(layout)                                                             \
  }
// Version 1's op, which gives the variable back, and version 2's, which gives nothing.
#define BOTH_STEPS(name, inputs, attrs, layout) \
  STEP("Apply" name, inputs, " out:&T", attrs, layout), STEP("ResourceApply" name, inputs, "", attrs, layout)

#define NESTEROV " use_nesterov:bool=false"
#define MOMENTUM "accum:&T lr:T grad:T momentum:T"
#define ADAM "beta1_power:T beta2_power:T lr:T beta1:T beta2:T epsilon:T grad:T"
#define RMSPROP "ms:&T mom:&T lr:T rho:T momentum:T epsilon:T grad:T"

static const Layout plain = {DESCENT_PLAIN, "0a4"};
static const Layout momentum = {DESCENT_MOMENTUM, "01a4b"};
static const Layout keras_momentum = {DESCENT_KERAS_MOMENTUM, "01a4b"};
static const Layout adam = {DESCENT_ADAM, "012efabcd4"};
static const Layout amsgrad = {DESCENT_ADAM, "0123efabcd4"};
static const Layout rmsprop = {DESCENT_RMSPROP, "021acbd4"};
static const Layout centered_rmsprop = {DESCENT_RMSPROP, "0321acbd4"};

OP_TABLE = {
    BOTH_STEPS("GradientDescent", "alpha:T delta:T", "", plain),
    BOTH_STEPS("Momentum", MOMENTUM, NESTEROV, momentum),
    BOTH_STEPS("Adam", "m:&T v:&T " ADAM, NESTEROV, adam),
    BOTH_STEPS("RMSProp", RMSPROP, "", rmsprop),
    BOTH_STEPS("CenteredRMSProp", "mg:&T " RMSPROP, "", centered_rmsprop),
    STEP("ResourceApplyKerasMomentum", MOMENTUM, "", NESTEROV, keras_momentum),
    STEP("ResourceApplyAdamWithAmsgrad", "m:&T v:&T vhat:&T " ADAM, "", "", amsgrad),
};
