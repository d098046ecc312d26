// Rewrites a convolution or matrix product and the steps around it as one fused op (see ops/fusion.h). This
// is the one pass that knows ops by name.
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "op/execute.h"
#include "op/signature.h"
#include "session/plan/plan.h"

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

static bool is_per_channel(const Fusion *f, int slot) {
  const Shape *shape = &slot_at(f, slot)->tensor->shape;
  return shape->rank && shape_dim(shape, -1) == channel_count(f) && shape_count(shape) == channel_count(f);
}

// Zeros before a VALID convolution are its own padding.
static void absorb_padding(Fusion *f) {
  const Slot *input = slot_at(f, f->input);
  if (input->producer == NONE || input->uses != 1 || !has_text(f->head, "padding", "VALID")) return;
  PlanStep *pad = &f->plan->steps.at[input->producer];
  if (pad->kind != STEP_STATIC || !is_one_of(pad, "Pad") || pad->epoch != f->head->epoch) return;
  const Tensor *amounts = step_input(f->plan, pad, 1);
  if (!amounts->data) return;
  for (int i = 0; i < 8; i++) {
    f->paddings[i] = tensor_int(amounts, i);
    if (f->paddings[i] && (i < 2 || i >= 6)) return;
  }
  f->is_padded = true;
  f->input = step_inputs(f->plan, pad)[0];
  pad->kind = STEP_GONE;
}

// Whether `step` takes each channel x to a x + b, with constant a and b.
static bool is_constant_affine(const Fusion *f, const PlanStep *step, int position) {
  if (is_one_of(step, "FusedBatchNorm|FusedBatchNormV2|FusedBatchNormV3")) {
    if (position || !attrs_find(step->attrs, "is_training") || is_set(step, "is_training")) return false;
  } else if (!is_one_of(step, position ? "Add|AddV2|Sub|Mul" : "Add|AddV2|Sub|Mul|BiasAdd|RealDiv")) {
    return false;
  }
  for (int i = 0; i < step->input_count; i++) {
    int slot = step_inputs(f->plan, step)[i];
    if (i == position) continue;
    if (!slot_at(f, slot)->is_constant ||
        (tensor_count(slot_at(f, slot)->tensor) != 1 && !is_per_channel(f, slot)))
      return false;
  }
  return f->bias == NONE || slot_at(f, f->bias)->is_constant;
}

// What `step` makes of one pixel whose channels hold `values`, or all hold `fill`. NULL after a failure.
static Tensor *probe(const Fusion *f, const PlanStep *step, int position, const float *values, float fill) {
  Shape shape = *result_shape(f);
  for (int i = 0; i < shape.rank - 1; i++) shape.dims[i] = 1;
  Tensor *inputs[MAX_PARAMETERS];
  for (int i = 0; i < step->input_count; i++) inputs[i] = step_input(f->plan, step, i);
  Tensor *pixel = inputs[position] = tensor_new(DT_FLOAT32, &shape);
  if (!pixel) return NULL;
  for (int c = 0; c < channel_count(f); c++) ((float *)pixel->data)[c] = values ? values[c] : fill;
  OpCall call = {step->op, step->attrs, inputs, NULL, step->input_count};
  Tensor *result = op_execute(&call) ? tensor_view(call.outputs[0]) : NULL;
  if (result) result->shape = (Shape){1, {channel_count(f)}};
  op_release_outputs(&call, NULL);
  release(pixel);
  return result;
}

// The factor is read from the op itself, far enough from zero that its shift cannot blur it.
static bool scale_weights(Fusion *f, const PlanStep *step, int position) {
  const float far = 0x1p40F;
  const Tensor *weights = slot_at(f, f->weights)->tensor;
  if (!slot_at(f, f->weights)->is_constant || is_set(f->head, "transpose_b")) return false;
  Tensor *at_zero = probe(f, step, position, NULL, 0);
  Tensor *at_far = probe(f, step, position, NULL, far);
  Tensor *scaled = tensor_new(DT_FLOAT32, &weights->shape);
  bool ok = !failed();
  for (size_t i = 0, count = tensor_count(weights), channels = channel_count(f); ok && i < count; i++) {
    float factor = (((float *)at_far->data)[i % channels] - ((float *)at_zero->data)[i % channels]) / far;
    ok = isfinite(((float *)scaled->data)[i] = ((const float *)weights->data)[i] * factor);
  }
  if (ok) f->weights = plan_add_slot(f->plan, retain(scaled), true);
  release_each((Tensor *[]){at_zero, at_far, scaled}, 3);
  return ok && !failed();
}

static bool absorb_affine(Fusion *f, const PlanStep *step, int position) {
  if (!is_constant_affine(f, step, position)) return false;
  bool only_shifts = is_one_of(step, position ? "Add|AddV2" : "Add|AddV2|BiasAdd|Sub");
  if (!only_shifts && !scale_weights(f, step, position)) return false;
  const float *bias = f->bias == NONE ? NULL : slot_at(f, f->bias)->tensor->data;
  f->bias = plan_add_slot(f->plan, probe(f, step, position, bias, 0), true);
  return !failed();
}

static bool absorb(Fusion *f, const PlanStep *step, int position) {
  if (f->residual == NONE && absorb_affine(f, step, position)) return true;
  if (failed()) return false;
  if (is_one_of(step, "Relu|Relu6|Elu|LeakyRelu|Sigmoid|Tanh|Prelu") && !position) {
    if (step->input_count == 2) f->slope = step_inputs(f->plan, step)[1];
    f->activation = step;
    return true;
  }
  if (!is_one_of(step, "Add|AddV2|BiasAdd|AddN") || step->input_count != 2 || f->residual != NONE)
    return false;
  int other = step_inputs(f->plan, step)[!position];
  const Shape *shape = &slot_at(f, other)->tensor->shape;
  if (f->bias == NONE && shape->rank == 1 && is_per_channel(f, other)) {
    f->bias = other;
  } else if (shape_equal(shape, result_shape(f))) {
    f->residual = other;
  } else {
    return false;
  }
  return true;
}

// Takes in the one step that uses the result so far, if nothing else can see that result.
static bool absorb_consumer(Fusion *f) {
  PlanStep *last = &f->plan->steps.at[f->last];
  const Slot *result = slot_at(f, last->first_output);
  if (f->activation || result->uses != 1 || result->last_use >= f->plan->steps.count) return false;
  int next = result->last_use;
  const PlanStep *step = &f->plan->steps.at[next];
  if (step->kind != STEP_STATIC || step->epoch != last->epoch || has_text(step, "data_format", "NCHW"))
    return false;
  if (!shape_equal(&step_output(f->plan, step)->shape, result_shape(f))) return false;
  for (int i = 1; i < step->output_count; i++) {
    if (slot_at(f, step->first_output + i)->uses) return false;
  }
  int position = step_inputs(f->plan, step)[0] != last->first_output;
  if (position && (step->input_count != 2 || step_inputs(f->plan, step)[1] != last->first_output))
    return false;
  if (!absorb(f, step, position)) return false;
  last->kind = STEP_GONE;
  f->last = next;
  return true;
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

static void fuse_at(Plan *plan, int at) {
  const PlanStep *head = &plan->steps.at[at];
  const char *type = is_one_of(head, "Conv2D|_FusedConv2D") ? "_FusedConv2D"
                     : is_one_of(head, "DepthwiseConv2dNative|FusedDepthwiseConv2dNative")
                         ? "FusedDepthwiseConv2dNative"
                     : is_one_of(head, "MatMul|_FusedMatMul") ? "_FusedMatMul"
                                                              : NULL;
  if (!type || head->kind != STEP_STATIC || head->owns_attrs || head->attrs.count > MAX_FUSED_ATTRS) return;
  const Tensor *result = step_output(plan, head);
  if (result->dtype != DT_FLOAT32 || !tensor_count(result) || has_text(head, "data_format", "NCHW")) return;
  const int *inputs = step_inputs(plan, head);
  bool has_bias = has_text(head, "fused_ops", "BiasAdd");
  if (!has_bias && attrs_find(head->attrs, "fused_ops")) return;
  Fusion f = {plan, head, inputs[0], inputs[1], has_bias ? inputs[2] : NONE, NONE, NONE, .last = at};
  if (has_bias && !is_per_channel(&f, f.bias)) return;
  absorb_padding(&f);
  while (absorb_consumer(&f)) continue;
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
  return !failed();
}
