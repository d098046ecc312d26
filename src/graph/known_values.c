#include "graph/known_values.h"

#include "op/execute.h"
#include "op/signature.h"

enum { MAX_KNOWN_ELEMENTS = 4 * MAX_RANK, MAX_PARTIAL_TENSORS = MAX_RANK + 1 };

static bool is_small(const Tensor *tensor) {
  int64_t count = shape_count(&tensor->shape);
  return count != UNKNOWN && count <= MAX_KNOWN_ELEMENTS && dtype_is(tensor->dtype, KIND_NUMBER | KIND_BOOL);
}

static bool inputs_are_known(const OpCall *call) {
  for (int i = 0; i < call->input_count; i++) {
    const Tensor *input = call->inputs[i];
    bool known =
        call->op->flags & OP_SHAPE_ONLY ? shape_is_known(&input->shape) : input->data && is_small(input);
    if (!known) return false;
  }
  return true;
}

// A bad value, such as a zero divisor, is an error only if a run comes to need the node.
static bool try_compute(OpCall *call) {
  if (op_compute(call)) return true;
  for (int i = 0; i < call->output_count; i++) tensor_share(call->outputs[i], NULL);
  if (error_code != ERROR_RESOURCE_EXHAUSTED) error_clear();
  return false;
}

static bool carries_data(const OpCall *call, int input) {
  return signature_input(call, input)->type_attr == call->op->parsed->outputs[0].type_attr;
}

static bool can_pass_partial(const OpCall *call) {
  DType dtype = call->outputs[0]->dtype;
  if (!(call->op->flags & (OP_MOVES_DATA | OP_VIEW)) || (dtype != DT_INT32 && dtype != DT_INT64))
    return false;
  bool knows_something = false;
  for (int i = 0; i < call->input_count; i++) {
    const Tensor *input = call->inputs[i];
    if (!is_small(input) || (!input->data && !carries_data(call, i))) return false;
    knows_something |= carries_data(call, i) && (input->data || input->partial);
  }
  return knows_something && call->input_count <= MAX_PARTIAL_TENSORS &&
         call->output_count <= MAX_PARTIAL_TENSORS;
}

static Tensor *stand_in(Tensor *input) {
  if (input->data || input->partial) return retain(input->data ? input : input->partial);
  Tensor *unknown = tensor_new(input->dtype, &input->shape);
  for (size_t i = 0; unknown && i < tensor_count(unknown); i++) tensor_set_int(unknown, i, UNKNOWN_INT);
  return unknown;
}

static void adopt(Tensor *output, Tensor *value) {
  bool is_complete = true;
  for (size_t i = 0; i < tensor_count(value); i++) is_complete &= tensor_int(value, i) != UNKNOWN_INT;
  if (is_complete) {
    tensor_share(output, value);
  } else if (!output->partial) {
    output->partial = retain(value);
  }
}

static void pass_partial(const OpCall *call) {
  Tensor *inputs[MAX_PARTIAL_TENSORS];
  Tensor *outputs[MAX_PARTIAL_TENSORS];
  OpCall trial = {call->op, call->attrs, inputs, outputs, call->input_count, call->output_count};
  for (int i = 0; i < call->input_count; i++) inputs[i] = stand_in(call->inputs[i]);
  for (int i = 0; i < call->output_count; i++) outputs[i] = tensor_view(call->outputs[i]);
  if (!failed() && try_compute(&trial)) {
    for (int i = 0; i < call->output_count; i++) adopt(call->outputs[i], outputs[i]);
  }
  release_each(inputs, call->input_count);
  release_each(outputs, call->output_count);
}

bool infer_known_values(OpCall *call) {
  const OpDef *op = call->op;
  bool can_run = op->run || op->flags & OP_VIEW;
  if (!can_run || op->flags & (OP_STATEFUL | OP_FEEDABLE) || !call->output_count) return true;
  for (int i = 0; i < call->output_count; i++) {
    if (!is_small(call->outputs[i]) || call->outputs[i]->data) return true;
  }
  if (inputs_are_known(call)) {
    try_compute(call);
  } else if (can_pass_partial(call)) {
    pass_partial(call);
  }
  return !failed();
}
