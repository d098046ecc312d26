// Rewrites a convolution or matmul and the steps around it as one fused op (see ops/fusion.h).
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "op/signature.h"
#include "session/plan/affine.h"

enum { MAX_FUSED_ATTRS = MAX_PARAMETERS };

typedef struct {
  Plan *plan;
  const PlanStep *head;
  int input, weights, bias, residual, slope;  // slots, or NONE
  const PlanStep *activation;
  int64_t paddings[8];
  bool is_padded;
  int last;  // the last step absorbed, whose place and output the fused step takes
} Fusion;

static bool is_one_of(const PlanStep *step, const char *names) {
  return step->kind != STEP_GONE && is_choice(names, step->op->name);
}

static bool has_text(const PlanStep *step, const char *name, const char *text) {
  const Attr *attr = attrs_find(step->attrs, name);
  return attr && (size_t)attr->count == strlen(text) + 1 && !strcmp(attr->text, text);
}

static bool is_set(const PlanStep *step, const char *name) {
  const Attr *attr = attrs_find(step->attrs, name);
  return attr && attr->integer;
}

static Slot *slot_at(const Fusion *f, int slot) { return &f->plan->slots.at[slot]; }
static const Shape *result_shape(const Fusion *f) { return &step_output(f->plan, f->head)->shape; }
static int32_t channel_count(const Fusion *f) { return shape_dim(result_shape(f), -1); }

static bool has_finite_weights(const Fusion *f) {
  const Tensor *weights = slot_at(f, f->weights)->tensor;
  if (!slot_at(f, f->weights)->is_constant) return false;
  for (size_t i = 0, count = tensor_count(weights); i < count; i++) {
    if (!isfinite(((const float *)weights->data)[i])) return false;
  }
  return true;
}

// The depthwise kernel skips rows of padding, where real zeros would turn an infinite weight into NaN.
static bool treats_padding_as_zeros(const Fusion *f) {
  bool is_depthwise =
      !is_one_of(f->head, "Conv2D|_FusedConv2D") ||
      (slot_at(f, f->weights)->tensor->shape.dims[2] == 1 && slot_at(f, f->input)->tensor->shape.dims[3] > 1);
  return !is_depthwise || has_finite_weights(f);
}

// Zeros before a VALID convolution are its own padding.
static void absorb_padding(Fusion *f) {
  const Slot *input = slot_at(f, f->input);
  if (input->producer == NONE || input->uses != 1 || !has_text(f->head, "padding", "VALID")) return;
  PlanStep *pad = &f->plan->steps.at[input->producer];
  if (pad->kind != STEP_STATIC || !is_one_of(pad, "Pad") || pad->epoch != f->head->epoch) return;
  const Tensor *amounts = step_input(f->plan, pad, 1);
  if (!amounts->data || !treats_padding_as_zeros(f)) return;
  for (int i = 0; i < 8; i++) {
    f->paddings[i] = tensor_int(amounts, i);
    if (f->paddings[i] && (i < 2 || i >= 6)) return;
  }
  f->is_padded = true;
  f->input = step_inputs(f->plan, pad)[0];
  pad->kind = STEP_GONE;
}

// The one step that uses the result of step `at`, if nothing else can see that result and the step keeps its
// shape; else NONE. `position` gets which of its inputs that is.
static int sole_consumer(const Fusion *f, int at, int *position) {
  const PlanStep *producer = &f->plan->steps.at[at];
  const Slot *result = slot_at(f, producer->first_output);
  if (result->uses != 1 || result->last_use >= f->plan->steps.count) return NONE;
  const PlanStep *step = &f->plan->steps.at[result->last_use];
  if (step->kind == STEP_GONE || !step->output_count || step->epoch != producer->epoch) return NONE;
  if (has_text(step, "data_format", "NCHW")) return NONE;
  if (!shape_equal(&step_output(f->plan, step)->shape, result_shape(f))) return NONE;
  for (int i = 1; i < step->output_count; i++) {
    if (slot_at(f, step->first_output + i)->uses) return NONE;
  }
  *position = step_inputs(f->plan, step)[0] != producer->first_output;
  if (*position && (step->input_count != 2 || step_inputs(f->plan, step)[1] != producer->first_output))
    return NONE;
  return result->last_use;
}

// Takes in the consumers up to step `last`.
static void advance_to(Fusion *f, int last) {
  while (f->last != last) {
    PlanStep *step = &f->plan->steps.at[f->last];
    step->kind = STEP_GONE;
    f->last = slot_at(f, step->first_output)->last_use;
  }
}

// Folds constant scales and shifts into the weights and the bias.
static void absorb_affine(Fusion *f) {
  if (f->bias != NONE && !slot_at(f, f->bias)->is_constant) return;
  const Slot *weights = slot_at(f, f->weights);
  bool can_scale = weights->is_constant && !is_set(f->head, "transpose_b");
  Affine affine;
  int first = f->last, position;
  if (affine_begin(&affine, channel_count(f), can_scale ? weights->tensor : NULL,
                   f->bias == NONE ? NULL : slot_at(f, f->bias)->tensor)) {
    for (int at = sole_consumer(f, first, &position); at != NONE; at = sole_consumer(f, at, &position)) {
      if (!affine_follow(&affine, f->plan, &f->plan->steps.at[at], position)) break;
      if (affine_commit(&affine)) advance_to(f, at);
    }
  }
  if (f->last != first) {
    if (affine_scales(&affine)) f->weights = plan_add_slot(f->plan, affine_weights(&affine), true);
    f->bias = plan_add_slot(f->plan, affine_bias(&affine), true);
  }
  affine_end(&affine);
}

// A bias, a residual or an activation, which the fused op applies just as the step would.
static bool absorb(Fusion *f, const PlanStep *step, int position) {
  if (is_one_of(step, "Relu|Relu6|Elu|LeakyRelu|Sigmoid|Tanh|Prelu") && !position) {
    if (step->input_count == 2) f->slope = step_inputs(f->plan, step)[1];
    f->activation = step;
    return true;
  }
  if (!is_one_of(step, "Add|AddV2|BiasAdd|AddN") || step->input_count != 2 || f->residual != NONE)
    return false;
  int other = step_inputs(f->plan, step)[!position];
  const Shape *shape = &slot_at(f, other)->tensor->shape;
  if (f->bias == NONE && shape->rank == 1 && is_per_channel(slot_at(f, other)->tensor, channel_count(f))) {
    f->bias = other;
  } else if (shape_equal(shape, result_shape(f))) {
    f->residual = other;
  } else {
    return false;
  }
  return true;
}

static void absorb_epilogue(Fusion *f) {
  while (!f->activation) {
    int position, next = sole_consumer(f, f->last, &position);
    if (next == NONE || f->plan->steps.at[next].kind != STEP_STATIC) return;
    if (!absorb(f, &f->plan->steps.at[next], position)) return;
    advance_to(f, next);
  }
}

static void list_op(Text *names, const char *name) { text_append(names, name, strlen(name) + 1); }

static void replace(Fusion *f, const char *type) {
  Plan *plan = f->plan;
  Text names = {0};
  if (f->bias != NONE) list_op(&names, "BiasAdd");
  if (f->residual != NONE) list_op(&names, "Add");
  if (f->activation) list_op(&names, f->activation->op->name);
  // The first attribute of a name counts, so these hide the head's own.
  Attr attrs[MAX_FUSED_ATTRS + 4] = {{"fused_ops", ATTR_STRINGS, names.count, .text = names.at}};
  int count = 1;
  const Attr *alpha = f->activation ? attrs_find(f->activation->attrs, "alpha") : NULL;
  attrs[count++] = float_attr("leakyrelu_alpha", alpha ? alpha->real : 0.2);
  if (f->is_padded) {
    attrs[count++] = string_attr("padding", "EXPLICIT");
    attrs[count++] = ints_attr("explicit_paddings", f->paddings, 8);
  }
  for (int i = 0; i < f->head->attrs.count; i++) attrs[count++] = f->head->attrs.at[i];
  PlanStep fused = {STEP_STATIC,
                    f->head->node,
                    op_find(type),
                    NO_ATTRS,
                    plan->inputs.count,
                    0,
                    plan->steps.at[f->last].first_output,
                    1,
                    f->head->epoch,
                    .owns_attrs = true};
  const int inputs[FUSED_INPUTS] = {f->input, f->weights, f->bias, f->residual, f->slope};
  for (int i = 0; i < FUSED_INPUTS; i++)
    fused.input_count += inputs[i] != NONE && LIST_PUSH(plan->inputs, inputs[i]);
  if (!failed() && attrs_copy(&fused.attrs, (Attrs){attrs, count})) plan->steps.at[f->last] = fused;
  free(names.at);
}

// A Dense layer on a batch of sequences, which the fused matmul takes as one tall matrix.
static bool is_tall_matmul(const Plan *plan, const PlanStep *step) {
  return is_one_of(step, "BatchMatMulV2") && step_input(plan, step, 1)->shape.rank == 2 &&
         !is_set(step, "adj_x") && !is_set(step, "adj_y");
}

static void fuse_at(Plan *plan, int at) {
  const PlanStep *head = &plan->steps.at[at];
  const char *type = is_one_of(head, "Conv2D|_FusedConv2D") ? "_FusedConv2D"
                     : is_one_of(head, "DepthwiseConv2dNative|FusedDepthwiseConv2dNative")
                         ? "FusedDepthwiseConv2dNative"
                     : is_one_of(head, "MatMul|_FusedMatMul") || is_tall_matmul(plan, head) ? "_FusedMatMul"
                                                                                            : NULL;
  if (!type || head->kind != STEP_STATIC || head->owns_attrs || head->attrs.count > MAX_FUSED_ATTRS) return;
  const Tensor *result = step_output(plan, head);
  if (result->dtype != DT_FLOAT32 || !tensor_count(result) || has_text(head, "data_format", "NCHW")) return;
  const int *inputs = step_inputs(plan, head);
  bool has_bias = has_text(head, "fused_ops", "BiasAdd");
  if (!has_bias && attrs_find(head->attrs, "fused_ops")) return;
  Fusion f = {plan, head, inputs[0], inputs[1], has_bias ? inputs[2] : NONE, NONE, NONE, .last = at};
  if (has_bias && !is_per_channel(slot_at(&f, f.bias)->tensor, channel_count(&f))) return;
  absorb_padding(&f);
  absorb_affine(&f);
  if (!failed()) absorb_epilogue(&f);
  if (!failed() && (f.last != at || f.is_padded)) replace(&f, type);
}

// Sums that chains can take in.
static void spell_as_add(const Plan *plan, PlanStep *step) {
  if (step->kind != STEP_STATIC || step->input_count != 2 || !is_one_of(step, "BiasAdd|AddN")) return;
  if (step_output(plan, step)->dtype == DT_FLOAT32 && !has_text(step, "data_format", "NCHW"))
    step->op = op_find("AddV2");
}

bool plan_fuse(Plan *plan) {
  plan_find_last_uses(plan);
  for (int at = 0; at < plan->steps.count && !failed(); at++) fuse_at(plan, at);
  for (int at = 0; at < plan->steps.count && !failed(); at++) spell_as_add(plan, &plan->steps.at[at]);
  if (plan_tune_training) plan_tune_training(plan);
  return !failed();
}
