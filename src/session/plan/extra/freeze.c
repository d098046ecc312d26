// A SavedModel or a Keras model keeps its weights in variables, into which no batch norm can be folded. So a
// plan that only predicts takes their present values as constants, and is made again when one has changed.
#include "op/execute.h"
#include "op/signature.h"
#include "session/plan/affine.h"

// With fewer elements to normalise, a run gains too little to risk planning again after each training step.
enum { LEAST_NORMALISED = 1 << 20 };

// The step that computes `slot` for one user alone, if it is one of `names`; else NULL.
static const PlanStep *private_producer(const Plan *plan, int slot, const char *names) {
  const Slot *value = &plan->slots.at[slot];
  const PlanStep *step =
      value->producer == NONE || value->uses != 1 ? NULL : &plan->steps.at[value->producer];
  return step && is_choice(names, step->op->name) ? step : NULL;
}

// Whether the step scales each channel of a convolution's result, as a batch norm does outside training.
static bool scales_convolution(const Plan *plan, const PlanStep *step) {
  bool is_norm = is_choice("FusedBatchNorm|FusedBatchNormV2|FusedBatchNormV3", step->op->name);
  if (is_norm ? attr_bool(&step->node->call, "is_training") : !is_choice("Mul", step->op->name)) return false;
  const Shape *shape = &step_output(plan, step)->shape;
  if (shape->rank != 4 || !shape_is_known(shape) ||
      !is_per_channel(step_input(plan, step, 1), shape->dims[3]))
    return false;
  int slot = step_inputs(plan, step)[0];
  const PlanStep *bias = private_producer(plan, slot, "BiasAdd|Add|AddV2");
  return private_producer(plan, bias ? step_inputs(plan, bias)[0] : slot, "Conv2D|DepthwiseConv2dNative");
}

static bool gains_from_freezing(const Plan *plan) {
  uint64_t normalised = 0;
  for (int at = 0; at < plan->steps.count; at++) {
    const PlanStep *step = &plan->steps.at[at];
    bool may_write = (step->op->flags & (OP_STATEFUL | OP_VIEW | OP_VARIABLE)) == OP_STATEFUL;
    if (may_write || is_choice("Conv2DBackpropFilter|DepthwiseConv2dNativeBackpropFilter", step->op->name))
      return false;
    if (scales_convolution(plan, step)) normalised += tensor_count(step_output(plan, step));
  }
  return normalised >= LEAST_NORMALISED;
}

// The variable that a slot stands for in this run, or NULL.
static const Tensor *variable_at(const Plan *plan, int at, const Session *session, Tensor *const *feeds) {
  const Slot *slot = &plan->slots.at[at];
  if (!slot->tensor->is_variable || slot->is_constant) return NULL;
  if (slot->producer == NONE) return feeds[at];
  const PlanStep *step = &plan->steps.at[slot->producer];
  return step->op->flags & OP_VARIABLE ? session->states.at[step->node->id] : NULL;
}

// Only filters and vectors gain, and holding any other would cost a copy of it at its next update.
static bool is_worth_freezing(const Tensor *variable, const Tensor *planned) {
  return variable && variable->data && variable->dtype == DT_FLOAT32 &&
         shape_equal(&variable->shape, &planned->shape) &&
         (variable->shape.rank == 1 || variable->shape.rank == 4);
}

// Points the step's inputs at frozen values. Gives whether they are all constant, and no smaller than its
// result.
static bool take_frozen_inputs(Plan *plan, const PlanStep *step, Tensor **tensors) {
  bool are_constant = step->output_count == 1, has_large = false;
  for (int i = 0, *inputs = step_inputs(plan, step); i < step->input_count; i++) {
    Slot *slot = &plan->slots.at[inputs[i]];
    if (slot->frozen) {
      if (!--slot->uses && slot->producer != NONE) plan->steps.at[slot->producer].kind = STEP_GONE;
      slot = &plan->slots.at[inputs[i] = slot->frozen];
      slot->uses++;
    }
    tensors[i] = slot->tensor;
    are_constant &= slot->is_constant;
    has_large |= tensor_count(slot->tensor) >= tensor_count(step_output(plan, step));
  }
  return are_constant && has_large;
}

static void fold_frozen_steps(Plan *plan) {
  Tensor **inputs = allocate_zeroed(plan->most_inputs, sizeof(Tensor *));
  for (int at = 0; at < plan->steps.count && !failed(); at++) {
    PlanStep *step = &plan->steps.at[at];
    if (step->kind != STEP_STATIC || !take_frozen_inputs(plan, step, inputs)) continue;
    Slot *output = &plan->slots.at[step->first_output];
    op_compute(&(OpCall){step->op, step->attrs, inputs, &output->tensor, step->input_count, 1});
    output->is_constant = true;
    output->producer = NONE;
    step->kind = STEP_GONE;
  }
  free(inputs);
}

void plan_freeze(Plan *plan, const Session *session, Tensor *const *feeds) {
  if (!gains_from_freezing(plan)) return;
  for (int at = 0, count = plan->slots.count; at < count; at++) {
    const Tensor *variable = variable_at(plan, at, session, feeds);
    if (!is_worth_freezing(variable, plan->slots.at[at].tensor)) continue;
    int frozen = plan_add_slot(plan, tensor_view(variable), true);
    if (frozen == NONE) return;
    plan->slots.at[at].frozen = frozen;
    plan->is_frozen = true;
  }
  if (plan->is_frozen) fold_frozen_steps(plan);
}

// The plan holds each buffer, so a write has had to give its variable another.
bool plan_is_stale(const Plan *plan, const Session *session, Tensor *const *feeds) {
  for (int at = 0; at < plan->slots.count; at++) {
    if (!plan->slots.at[at].frozen) continue;
    const Tensor *variable = variable_at(plan, at, session, feeds);
    const Tensor *frozen = plan->slots.at[plan->slots.at[at].frozen].tensor;
    if (!variable || variable->data != frozen->data || !shape_equal(&variable->shape, &frozen->shape))
      return true;
  }
  return false;
}
