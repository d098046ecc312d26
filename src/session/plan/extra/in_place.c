// An elementwise step may write over a value of its own size that its chain has read for the last time. That
// memory is in cache already, where a new block would first be fetched.
#include "session/plan/plan.h"

int64_t plan_overwritten_offset(Plan *plan, int first, int at) {
  const PlanStep *step = &plan->steps.at[at];
  const Tensor *output = step_output(plan, step);
  if (!(step->op->flags & OP_ELEMENTWISE) || output->dtype != DT_FLOAT32) return NONE;
  for (const PlanStep *reader = plan->steps.at + first; reader <= step; reader++) {
    for (int i = 0; i < reader->input_count && reader->kind != STEP_GONE; i++) {
      Slot *slot = &plan->slots.at[plan->slots.at[step_inputs(plan, reader)[i]].owner];
      if (slot->offset == NONE || slot->last_use > at || slot->is_overwritten) continue;
      if (slot->tensor->dtype != DT_FLOAT32 || tensor_count(slot->tensor) != tensor_count(output)) continue;
      slot->is_overwritten = true;
      return slot->offset;
    }
  }
  return NONE;
}
