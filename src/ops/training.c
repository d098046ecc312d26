// The optimizers' updates. Each changes a variable and its slots in place.
#include <math.h>

#include "kernels/descent.h"
#include "op/infer.h"

// What an input is. The arrays come first, in the order that `descend` takes them; kernels/descent.h says
// what each rule keeps in its slots.
enum {
  WEIGHTS,
  FIRST_SLOT,
  SQUARES_SLOT,
  THIRD_SLOT,
  GRADIENT,
  RATE,
  MOMENTUM_DECAY,  // momentum, or beta1
  SQUARES_DECAY,   // rho, or beta2
  EPSILON,
  BETA1_POWER,
  BETA2_POWER,
  ROLE_COUNT
};
static_assert(GRADIENT == 1 + DESCENT_SLOTS, "each slot has a role");

typedef struct UpdateLayout {
  DescentRule rule;
  uint8_t roles[ROLE_COUNT];  // of the inputs, in the signature's order
} UpdateLayout;

static bool is_scalar(int role) { return role > GRADIENT; }

static bool infer_step(OpCall *call) {
  const uint8_t *roles = call->op->detail.update->roles;
  Shape shape = call->inputs[0]->shape;
  for (int i = 1; i < call->input_count; i++) {
    const Shape *given = &call->inputs[i]->shape;
    if (is_scalar(roles[i])) {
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
  const UpdateLayout *layout = call->op->detail.update;
  DType dtype = call->inputs[0]->dtype, wide = dtype_wide(dtype);
  Tensor *inputs[GRADIENT + 1] = {0}, *widened[GRADIENT + 1] = {0};
  void *arrays[GRADIENT + 1] = {0};
  double scalars[ROLE_COUNT] = {0};
  for (int i = 0; i < call->input_count; i++) {
    Tensor *input = call->inputs[i];
    int role = layout->roles[i];
    if (is_scalar(role)) {
      scalars[role] = tensor_double(input, 0);
      continue;
    }
    inputs[role] = input;
    if (wide != dtype)
      input = widened[role] = tensor_cast(input, wide);
    else if (role != GRADIENT)
      tensor_make_writable(input);
    if (input) arrays[role] = input->data;
  }
  Descent step = {.rule = layout->rule,
                  .rate = scalars[RATE],
                  .momentum = scalars[MOMENTUM_DECAY],
                  .rho = scalars[SQUARES_DECAY],
                  .epsilon = scalars[EPSILON]};
  const Attr *nesterov = attrs_find(call->attrs, "use_nesterov");
  step.nesterov = nesterov && nesterov->integer;
  if (step.rule == DESCENT_ADAM) step.rate *= sqrt(1 - scalars[BETA2_POWER]) / (1 - scalars[BETA1_POWER]);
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
        no_gradient, 0, OP_STATEFUL, .detail.update = &(layout)                                            \
  }
// Version 1's op, which gives the variable back, and version 2's, which gives nothing.
#define BOTH_STEPS(name, inputs, attrs, layout) \
  STEP("Apply" name, inputs, " out:&T", attrs, layout), STEP("ResourceApply" name, inputs, "", attrs, layout)

#define NESTEROV " use_nesterov:bool=false"
#define MOMENTUM "accum:&T lr:T grad:T momentum:T"
#define ADAM "beta1_power:T beta2_power:T lr:T beta1:T beta2:T epsilon:T grad:T"
#define RMSPROP "ms:&T mom:&T lr:T rho:T momentum:T epsilon:T grad:T"

static const UpdateLayout plain = {DESCENT_PLAIN, {WEIGHTS, RATE, GRADIENT}};
static const UpdateLayout momentum = {DESCENT_MOMENTUM,
                                      {WEIGHTS, FIRST_SLOT, RATE, GRADIENT, MOMENTUM_DECAY}};
static const UpdateLayout keras_momentum = {DESCENT_KERAS_MOMENTUM,
                                            {WEIGHTS, FIRST_SLOT, RATE, GRADIENT, MOMENTUM_DECAY}};
static const UpdateLayout adam = {DESCENT_ADAM,
                                  {WEIGHTS, FIRST_SLOT, SQUARES_SLOT, BETA1_POWER, BETA2_POWER, RATE,
                                   MOMENTUM_DECAY, SQUARES_DECAY, EPSILON, GRADIENT}};
static const UpdateLayout amsgrad = {DESCENT_ADAM,
                                     {WEIGHTS, FIRST_SLOT, SQUARES_SLOT, THIRD_SLOT, BETA1_POWER, BETA2_POWER,
                                      RATE, MOMENTUM_DECAY, SQUARES_DECAY, EPSILON, GRADIENT}};
static const UpdateLayout rmsprop = {
    DESCENT_RMSPROP,
    {WEIGHTS, SQUARES_SLOT, FIRST_SLOT, RATE, SQUARES_DECAY, MOMENTUM_DECAY, EPSILON, GRADIENT}};
static const UpdateLayout centered_rmsprop = {
    DESCENT_RMSPROP,
    {WEIGHTS, THIRD_SLOT, SQUARES_SLOT, FIRST_SLOT, RATE, SQUARES_DECAY, MOMENTUM_DECAY, EPSILON, GRADIENT}};

OP_TABLE = {
    BOTH_STEPS("GradientDescent", "alpha:T delta:T", "", plain),
    BOTH_STEPS("Momentum", MOMENTUM, NESTEROV, momentum),
    BOTH_STEPS("Adam", "m:&T v:&T " ADAM, NESTEROV, adam),
    BOTH_STEPS("RMSProp", RMSPROP, "", rmsprop),
    BOTH_STEPS("CenteredRMSProp", "mg:&T " RMSPROP, "", centered_rmsprop),
    STEP("ResourceApplyKerasMomentum", MOMENTUM, "", NESTEROV, keras_momentum),
    STEP("ResourceApplyAdamWithAmsgrad", "m:&T v:&T vhat:&T " ADAM, "", "", amsgrad),
};
