#include "op/execute.h"
#include "schedule/step.h"
#include "session/plan/plan.h"

typedef struct {
  Session *session;
  const Plan *plan;
  Tensor **values;  // by slot; constants are borrowed
  Tensor **inputs;
  Buffer *arena;  // NULL if no free block was that large: each value then gets a buffer
} Run;

static bool refuse_shape(const Tensor *value, const Tensor *planned) {
  return invalid_for(REASON_DECLARED_SHAPE, "a tensor has shape %s where the graph declares %s",
                     shape_text(&value->shape), shape_text(&planned->shape));
}

// Gives a static step its outputs, once its inputs are seen to be as planned.
static bool prepare(Run *run, const PlanStep *step) {
  const Slot *slots = run->plan->slots.at;
  for (int i = 0; i < step->input_count; i++) {
    int slot = step_inputs(run->plan, step)[i];
    const Tensor *value = run->values[slot];
    if (slots[slot].is_constant || slots[slot].chain_register != NONE) continue;
    if (!value->data) return refuse_unset(slots[slot].origin);
    if (!shape_equal(&value->shape, &slots[slot].tensor->shape))
      return refuse_shape(value, slots[slot].tensor);
  }
  for (int i = step->first_output; i < step->first_output + step->output_count; i++) {
    if (slots[i].chain_register != NONE) continue;
    Tensor *output = run->values[i] = tensor_declare(slots[i].tensor->dtype, &slots[i].tensor->shape);
    if (!output) return false;
    if (slots[i].offset != NONE && run->arena) {
      output->data = (char *)run->arena->data + slots[i].offset;
    } else if (!(step->op->flags & OP_VIEW) && !tensor_allocate(output)) {
      return false;
    }
  }
  return true;
}

// Inference also checks sizes and offsets that are passed as integer tensors, which it may not have seen yet.
static bool check_integer_inputs(const Run *run, const PlanStep *step, OpCall *call) {
  bool has_news = false;
  for (int i = 0; i < step->input_count; i++) {
    const Slot *slot = &run->plan->slots.at[step_inputs(run->plan, step)[i]];
    has_news |= !slot->is_constant && dtype_is(slot->tensor->dtype, KIND_INTEGER);
  }
  if (!has_news || !step->op->infer) return true;
  for (int i = 0; i < call->output_count; i++) call->outputs[i]->shape = UNKNOWN_SHAPE;
  if (!step->op->infer(call)) return false;
  for (int i = 0; i < call->output_count; i++) {
    const Tensor *planned = run->plan->slots.at[step->first_output + i].tensor;
    if (!shape_equal(&call->outputs[i]->shape, &planned->shape))
      return refuse_shape(call->outputs[i], planned);
  }
  return true;
}

static bool run_step(Run *run, const PlanStep *step, bool is_chained) {
  if (step->kind == STEP_GONE) return true;
  Tensor **outputs = run->values + step->first_output;
  for (int i = 0; i < step->input_count; i++) run->inputs[i] = run->values[step_inputs(run->plan, step)[i]];
  if (step->kind == STEP_DYNAMIC) return run_node(run->session, step->node, run->inputs, outputs);
  OpCall call = {
      step->op,          step->attrs,        run->inputs,           outputs,
      step->input_count, step->output_count, step->node->call.name, &run->session->states.at[step->node->id]};
  bool ok =
      prepare(run, step) && (is_chained || (check_integer_inputs(run, step, &call) && op_compute(&call)));
  return ok || op_blame(&step->node->call);
}

static void release_if_dead(Run *run, int slot, int at) {
  const Slot *planned = &run->plan->slots.at[slot];
  if (planned->last_use != at || planned->is_constant) return;
  release(run->values[slot]);
  run->values[slot] = NULL;
}

static void finish_step(Run *run, int at) {
  const PlanStep *step = &run->plan->steps.at[at];
  if (step->kind == STEP_GONE) return;
  if (step->kind == STEP_STATIC)
    charge(run->session, step->node, run->values + step->first_output, step->output_count);
  for (int i = 0; i < step->input_count + step->output_count; i++) {
    int slot = step_slot(run->plan, step, i);
    release_if_dead(run, slot, at);
    release_if_dead(run, run->plan->slots.at[slot].owner, at);
  }
}

static bool run_steps(Run *run) {
  for (int first = 0, end; first < run->plan->steps.count; first = end) {
    end = step_end(run->plan, first);
    bool is_chain = end > first + 1;
    for (int at = first; at < end; at++) {
      if (!run_step(run, &run->plan->steps.at[at], is_chain)) return false;
    }
    int mark = scratch_mark();
    bool ok = !is_chain || plan_run_chain(run->plan, first, run->values);
    scratch_release_to(mark);
    if (!ok) return false;
    for (int at = first; at < end; at++) finish_step(run, at);
  }
  return true;
}

bool plan_run(const Plan *plan, Session *session, Tensor *const *feeds, int feed_count, Tensor **fetched) {
  Run run = {session, plan,
             allocate_zeroed((uint64_t)plan->slots.count + plan->most_inputs, sizeof(Tensor *))};
  if (!run.values) return false;
  run.inputs = run.values + plan->slots.count;
  // The arena lasts only for the run, so that many plans cost no more memory than the largest.
  run.arena = buffer_for_bytes(plan->arena_bytes);
  if (!run.arena) error_clear();
  for (int i = 0; i < plan->slots.count; i++) {
    if (plan->slots.at[i].is_constant) run.values[i] = plan->slots.at[i].tensor;
    if (i < feed_count) run.values[i] = retain(feeds[i]);
  }
  bool ok = run_steps(&run);
  for (int i = 0; ok && i < plan->fetches.count; i++) fetched[i] = retain(run.values[plan->fetches.at[i]]);
  for (int i = 0; i < plan->slots.count; i++) {
    if (!plan->slots.at[i].is_constant) release(run.values[i]);
  }
  release(run.arena);
  free(run.values);
  return ok;
}
