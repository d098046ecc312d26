// Rewrites that pay in a step of training. docs/plans.md says what they may change.
#include <string.h>

#include "op/signature.h"
#include "ops/channels.h"
#include "ops/window/window.h"
#include "session/plan/plan.h"

static bool is_op(const PlanStep *step, const char *names) {
  return step->kind != STEP_GONE && is_choice(names, step->op->name);
}

// The static step that makes one of the inputs of `step`, if it is one of `names`; else NULL.
static PlanStep *producer_of(const Plan *plan, const PlanStep *step, int input, const char *names) {
  int at = plan->slots.at[step_inputs(plan, step)[input]].producer;
  PlanStep *producer = at == NONE ? NULL : &plan->steps.at[at];
  return producer && producer->kind == STEP_STATIC && is_op(producer, names) ? producer : NULL;
}

static void allow_large_tiles(PlanStep *step) {
  Attr attrs[2 * MAX_PARAMETERS] = {int_attr(LARGE_TILES, true)};
  Attrs own = step->attrs, marked;
  if (own.count >= 2 * MAX_PARAMETERS) return;
  memcpy(attrs + 1, own.at, own.count * sizeof(Attr));
  if (!attrs_copy(&marked, (Attrs){attrs, own.count + 1})) return;
  if (step->owns_attrs) attrs_free(own);
  step->attrs = marked;
  step->owns_attrs = true;
}

// Large tiles leave rounding errors where a result should be zero, which an activation could tell from zero.
// A batch norm that subtracts the batch's mean cannot.
static void mark_normalised_convolution(const Plan *plan, const PlanStep *norm) {
  PlanStep *step = producer_of(plan, norm, 0, "Conv2D|_FusedConv2D");
  if (!step || !attr_bool(&norm->node->call, "is_training")) return;
  const Attr *fused = attrs_find(step->attrs, "fused_ops");
  if (!fused || (fused->count == sizeof "BiasAdd" && !strcmp(fused->text, "BiasAdd")))
    allow_large_tiles(step);
}

// In training, the next step makes the filter's gradient, from the same DY and an X that is there already.
// That tells this op from a saliency map and from a transposed convolution, whose zeros are kept exact.
static void mark_input_gradient(const Plan *plan, PlanStep *step) {
  const PlanStep *next = step + 1;
  if (next == plan->steps.at + plan->steps.count || !is_op(next, "Conv2DBackpropFilter")) return;
  const int *inputs = step_inputs(plan, next);
  if (inputs[Y] == step_inputs(plan, step)[Y] && inputs[X] < step->first_output) allow_large_tiles(step);
}

static bool feeds_only(const Plan *plan, const PlanStep *step, const PlanStep *user) {
  return step && plan->slots.at[step->first_output].uses == 1 && step->epoch == user->epoch;
}

// Whether a Sum takes all the axes but the last of a large float32 tensor.
static bool sums_channels(const Plan *plan, const PlanStep *sum) {
  const Tensor *terms = step_input(plan, sum, 0), *axes = step_input(plan, sum, 1);
  bool fits = terms->dtype == DT_FLOAT32 && tensor_count(terms) >= LEAST_FOR_CHANNEL_KERNELS && axes->data &&
              step_output(plan, sum)->shape.rank == 1 && (int)tensor_count(axes) == terms->shape.rank - 1;
  for (int i = 0; fits && i < terms->shape.rank - 1; i++) fits = tensor_int(axes, i) == i;
  return fits;
}

// Sum(dy * (x - means)) needs neither the differences nor the products stored.
static void absorb_terms(Plan *plan, PlanStep *sum) {
  PlanStep *product = producer_of(plan, sum, 0, "Mul");
  PlanStep *difference = feeds_only(plan, product, sum) ? producer_of(plan, product, 1, "Sub") : NULL;
  if (!feeds_only(plan, difference, sum) || !sums_channels(plan, sum)) return;
  const Shape *shape = &step_output(plan, product)->shape;
  bool fits = shape_equal(&step_input(plan, product, 0)->shape, shape) &&
              shape_equal(&step_input(plan, difference, 0)->shape, shape) &&
              shape_equal(&step_input(plan, difference, 1)->shape, &step_output(plan, sum)->shape);
  const OpDef *op = fits ? op_find("_WeightedDeviations") : NULL;
  if (!op || !LIST_RESERVE(plan->inputs, 3)) return;
  const int inputs[] = {step_inputs(plan, difference)[0], step_inputs(plan, difference)[1],
                        step_inputs(plan, product)[0]};
  sum->op = op;
  sum->first_input = plan->inputs.count;
  sum->input_count = COUNT_OF(inputs);
  for (int i = 0; i < COUNT_OF(inputs); i++) LIST_APPEND(plan->inputs, inputs[i]);
  product->kind = difference->kind = STEP_GONE;
}

void plan_tune_training(Plan *plan) {
  for (PlanStep *step = plan->steps.at; step < plan->steps.at + plan->steps.count && !failed(); step++) {
    if (is_op(step, "FusedBatchNorm|FusedBatchNormV2|FusedBatchNormV3"))
      mark_normalised_convolution(plan, step);
    if (step->kind == STEP_STATIC && is_op(step, "Sum")) absorb_terms(plan, step);
    if (step->kind == STEP_STATIC && is_op(step, "Conv2DBackpropInput")) mark_input_gradient(plan, step);
  }
}
