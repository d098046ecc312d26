#include "session/plan/extra/pattern.h"

#include <math.h>
#include <string.h>

#include "op/signature.h"

typedef struct {
  const Plan *plan;
  const Shape *shape;  // of the whole formula
  int leaves[MAX_LEAVES];
} Match;

// Programs round such constants as 1 / sqrt 2 in different ways.
static bool is_constant_near(const Slot *slot, float value) {
  return slot->is_constant && tensor_count(slot->tensor) == 1 &&
         fabsf(*(const float *)slot->tensor->data - value) <= fabsf(value) * 0x1p-23F;
}

static bool reduces_rows(const Plan *plan, const PlanStep *step) {
  Shape shape = step_input(plan, step, 0)->shape;
  if (!shape.rank) return false;
  shape.dims[shape.rank - 1] = 1;
  return shape_equal(&shape, &step_output(plan, step)->shape);
}

static bool matches(Match *match, const Pattern *pattern, int at) {
  const Plan *plan = match->plan;
  const Slot *slot = &plan->slots.at[at];
  if (slot->tensor->dtype != DT_FLOAT32) return false;
  if (pattern->leaf) {
    int *leaf = &match->leaves[pattern->leaf - 1];
    if (*leaf == NONE) *leaf = at;
    // A variable may change between the steps that read it.
    return *leaf == at && !slot->tensor->is_variable && shape_equal(&slot->tensor->shape, match->shape);
  }
  if (!pattern->ops) return is_constant_near(slot, pattern->constant);
  if (slot->producer == NONE || (pattern->is_private && slot->uses > 1)) return false;
  const PlanStep *step = &plan->steps.at[slot->producer];
  if (step->kind != STEP_STATIC || !is_choice(pattern->ops, step->op->name)) return false;
  const int *inputs = step_inputs(plan, step);
  if (!pattern->inputs[1]) {
    return (step->input_count == 1 || reduces_rows(plan, step)) &&
           matches(match, pattern->inputs[0], inputs[0]);
  }
  int orders = step->input_count != 2 ? 0 : is_choice("Mul|Add|AddV2|AddN", step->op->name) ? 2 : 1;
  for (int first = 0; first < orders; first++) {
    Match trial = *match;
    if (matches(&trial, pattern->inputs[0], inputs[first]) &&
        matches(&trial, pattern->inputs[1], inputs[!first])) {
      *match = trial;
      return true;
    }
  }
  return false;
}

bool pattern_matches(const Plan *plan, const Pattern *pattern, int slot, int leaves[MAX_LEAVES]) {
  Match match = {plan, &plan->slots.at[slot].tensor->shape};
  memset(match.leaves, NONE, sizeof match.leaves);
  bool found = matches(&match, pattern, slot);
  memcpy(leaves, match.leaves, sizeof match.leaves);
  return found;
}
