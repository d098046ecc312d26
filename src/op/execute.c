#include "op/execute.h"

#include "base/complex.h"
#include "kernels/cast.h"
#include "op/complex_form.h"
#include "op/signature.h"

// A stack, because an op that calls a function runs other ops inside its own `run`.
static LIST(Buffer *) scratch_blocks;

void *scratch(uint64_t bytes) {
  Buffer *block = LIST_RESERVE(scratch_blocks, 1) ? buffer_for_bytes(bytes) : NULL;
  if (!block) return NULL;
  LIST_APPEND(scratch_blocks, block);
  return block->data;
}

void *elements_as(const Tensor *tensor, DType dtype) {
  if (tensor->dtype == dtype) return tensor->data;
  void *copy = scratch((uint64_t)tensor_count(tensor) * dtype_size(dtype));
  if (copy) cast_elements(tensor_count(tensor), copy, dtype, tensor->data, tensor->dtype);
  return copy;
}

int scratch_mark(void) { return scratch_blocks.count; }

void scratch_release_to(int mark) {
  while (scratch_blocks.count > mark) release(scratch_blocks.at[--scratch_blocks.count]);
}

static bool blame(const OpCall *call, bool was_running) {
  error_blame(call->op->name, call->name, was_running);
  if (*error_place()) error_prefix(": ");
  return call->name ? error_prefix("%s (node '%s')", call->op->name, call->name)
                    : error_prefix("%s", call->op->name);
}

bool op_blame(const OpCall *call) { return blame(call, true); }
bool op_refuse(const OpCall *call) { return blame(call, false); }

// The full engine has its own.
__attribute__((weak)) const OpDef *complex_form(const OpDef *op) {
  (void)op;
  fail(ERROR_UNIMPLEMENTED, "complex numbers need 'tensorscope', not 'tensorscope/core'");
  return NULL;
}

static bool choose_form(OpCall *call) {
  for (int i = 0; i < call->input_count; i++) {
    if (!is_complex(call->inputs[i]->dtype)) continue;
    const OpDef *form = complex_form(call->op);
    if (form) call->op = form;
    if (!form) call->output_count = 0;
    return form;
  }
  return true;
}

bool op_infer(OpCall *call) {
  if (!choose_form(call) || !signature_bind(call)) return false;
  if (call->op->infer) return call->op->infer(call);
  if (call->output_count && call->input_count) call->outputs[0]->shape = call->inputs[0]->shape;
  return true;
}

static bool is_narrow(const Tensor *tensor) { return dtype_wide(tensor->dtype) != tensor->dtype; }

static bool any_is_narrow(Tensor *const *tensors, int count) {
  for (int i = 0; i < count; i++) {
    if (is_narrow(tensors[i])) return true;
  }
  return false;
}

static bool allocate_and_run(OpCall *call) {
  bool has_work = call->op->flags & (OP_STATEFUL | OP_ALLOCATES) || !call->output_count;
  for (int i = 0; i < call->output_count && !(call->op->flags & OP_ALLOCATES); i++) {
    if (!call->outputs[i]->data && !tensor_allocate(call->outputs[i])) return false;
    has_work = has_work || tensor_count(call->outputs[i]);
  }
  return !has_work || call->op->run(call);
}

static bool narrow_into(Tensor *output, const Tensor *wide) {
  Tensor *narrowed = tensor_cast(wide, output->dtype);
  if (!narrowed) return false;
  output->shape = narrowed->shape;
  tensor_share(output, narrowed);
  release(narrowed);
  return true;
}

static bool run_widened(OpCall *call) {
  int count = call->input_count + call->output_count;
  OpCall wide = *call;
  wide.inputs = allocate_zeroed(count, sizeof(Tensor *));
  if (!wide.inputs) return false;
  wide.outputs = wide.inputs + call->input_count;
  for (int i = 0; i < call->input_count; i++) {
    wide.inputs[i] = tensor_cast(call->inputs[i], dtype_wide(call->inputs[i]->dtype));
  }
  for (int i = 0; i < call->output_count; i++) {
    wide.outputs[i] = tensor_declare(dtype_wide(call->outputs[i]->dtype), &call->outputs[i]->shape);
  }
  bool ok = !failed() && allocate_and_run(&wide);
  for (int i = 0; ok && i < call->output_count; i++) {
    buffer_seal(wide.outputs[i]->buffer);
    ok = narrow_into(call->outputs[i], wide.outputs[i]);
  }
  release_each(wide.inputs, count);
  free(wide.inputs);
  return ok;
}

static bool run(OpCall *call) {
  const OpDef *op = call->op;
  if (op->flags & OP_VIEW) {
    tensor_share(call->outputs[0], call->inputs[0]);
    return true;
  }
  if (call->output_count && op->parsed->outputs[0].is_variable) {
    release(call->outputs[0]);
    call->outputs[0] = retain(call->inputs[0]);
    return op->run(call);
  }
  bool widens = op->flags & OP_WIDENS && (any_is_narrow(call->inputs, call->input_count) ||
                                          any_is_narrow(call->outputs, call->output_count));
  return widens ? run_widened(call) : allocate_and_run(call);
}

bool op_compute(OpCall *call) {
  int mark = scratch_mark();
  bool ok = run(call);
  for (int i = 0; i < call->output_count; i++) {
    if (call->outputs[i]->buffer) buffer_seal(call->outputs[i]->buffer);
  }
  scratch_release_to(mark);
  return ok;
}

static bool require_values(const OpCall *call) {
  for (int i = 0; i < call->input_count; i++) {
    const Tensor *input = call->inputs[i];
    if (input->data || (input->is_variable && call->op->flags & OP_TAKES_UNSET)) continue;
    if (call->op->flags & OP_SHAPE_ONLY && shape_is_known(&input->shape)) continue;
    return fail(ERROR_FAILED_PRECONDITION, "input %d has no value", i);
  }
  return true;
}

bool op_execute(OpCall *call) {
  if (!require_values(call)) {
    call->output_count = 0;
    return op_blame(call);
  }
  return (op_infer(call) && op_compute(call)) || op_blame(call);
}

void op_release_outputs(OpCall *call, Tensor **room) {
  release_each(call->outputs, call->output_count);
  if (call->outputs != room) free(call->outputs);
  call->outputs = room;
  call->output_count = 0;
}
