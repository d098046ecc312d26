// When each value dies, and where in the arena it lives.
#include <string.h>

#include "session/plan/plan.h"

enum { CACHE_LINE = 64, MAX_HOLES = 64 };

void plan_find_last_uses(Plan *plan) {
  for (int at = 0; at < plan->steps.count; at++) {
    const PlanStep *step = &plan->steps.at[at];
    for (int i = 0; i < step->input_count + step->output_count && step->kind != STEP_GONE; i++) {
      plan->slots.at[step_slot(plan, step, i)].last_use = at;
    }
  }
  for (int i = 0; i < plan->fetches.count; i++)
    plan->slots.at[plan->fetches.at[i]].last_use = plan->steps.count;
}

void plan_find_lifetimes(Plan *plan) {
  plan_find_last_uses(plan);
  Slot *slots = plan->slots.at;
  for (int at = 0; at < plan->steps.count; at++) {
    const PlanStep *step = &plan->steps.at[at];
    if (step->kind == STEP_GONE) continue;
    for (int i = 0; i < step->input_count; i++) {
      Slot *owner = &slots[slots[step_inputs(plan, step)[i]].owner];
      if (owner->last_use < at) owner->last_use = at;
      owner->escapes |= step->kind == STEP_DYNAMIC;
    }
    if (step->kind == STEP_STATIC && step->op->flags & OP_VIEW) {
      int owner = slots[step_inputs(plan, step)[0]].owner;
      // A view of a variable is a value of its own, and the variable's slot need not outlast it.
      if (!slots[owner].tensor->is_variable) slots[step->first_output].owner = owner;
    }
  }
  for (int i = 0; i < plan->fetches.count; i++) slots[slots[plan->fetches.at[i]].owner].escapes = true;
}

typedef struct {
  int64_t start, end;
} Hole;

// The free parts of the arena, in order. Past MAX_HOLES a freed block is just not reused, so that laying out
// a huge graph stays linear.
typedef struct {
  Hole holes[MAX_HOLES];
  int count;
  int64_t size;
} Arena;

static int64_t block_bytes(const Slot *slot) {
  int64_t bytes = (int64_t)tensor_count(slot->tensor) * (int64_t)dtype_size(slot->tensor->dtype);
  return (bytes + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
}

static void remove_hole(Arena *arena, Hole *hole) {
  memmove(hole, hole + 1, (size_t)(arena->holes + --arena->count - hole) * sizeof *hole);
}

// The smallest hole that fits; failing that, the end.
static int64_t take(Arena *arena, int64_t bytes) {
  Hole *best = NULL;
  for (Hole *hole = arena->holes; hole < arena->holes + arena->count; hole++) {
    int64_t room = hole->end - hole->start;
    if (best ? room >= bytes && room < best->end - best->start : room >= bytes || hole->end == arena->size)
      best = hole;
  }
  int64_t start = best ? best->start : arena->size;
  if (best && (best->start += bytes) >= best->end) remove_hole(arena, best);
  if (start + bytes > arena->size) arena->size = start + bytes;
  return start;
}

static void give_back(Arena *arena, Hole freed) {
  Hole *hole = arena->holes;
  while (hole < arena->holes + arena->count && hole->start <= freed.end) {
    if (hole->end < freed.start) {
      hole++;
      continue;
    }
    if (hole->start < freed.start) freed.start = hole->start;
    if (hole->end > freed.end) freed.end = hole->end;
    remove_hole(arena, hole);
  }
  if (arena->count == MAX_HOLES) return;
  memmove(hole + 1, hole, (size_t)(arena->holes + arena->count++ - hole) * sizeof *hole);
  *hole = freed;
}

static void place_outputs(Plan *plan, int first, int at, Arena *arena) {
  const PlanStep *step = &plan->steps.at[at];
  for (int i = 0; i < step->output_count && step->kind == STEP_STATIC && !(step->op->flags & OP_VIEW); i++) {
    Slot *slot = &plan->slots.at[step->first_output + i];
    bool is_plain = dtype_is(slot->tensor->dtype, KIND_NUMBER | KIND_BOOL) && block_bytes(slot);
    if (!is_plain || slot->escapes || slot->chain_register != NONE) continue;
    slot->offset = plan_overwritten_offset ? plan_overwritten_offset(plan, first, at) : NONE;
    if (slot->offset == NONE) slot->offset = take(arena, block_bytes(slot));
  }
}

static void free_dead(Plan *plan, int at, Arena *arena) {
  const PlanStep *step = &plan->steps.at[at];
  for (int i = 0; i < step->input_count + step->output_count && step->kind != STEP_GONE; i++) {
    const Slot *slot = &plan->slots.at[plan->slots.at[step_slot(plan, step, i)].owner];
    if (slot->last_use == at && slot->offset != NONE && !slot->is_overwritten)
      give_back(arena, (Hole){slot->offset, slot->offset + block_bytes(slot)});
  }
}

void plan_lay_out(Plan *plan) {
  Arena arena = {.count = 0};
  for (int first = 0, end; first < plan->steps.count; first = end) {
    // The steps of a chain run interleaved, so all that they touch is alive at once.
    end = step_end(plan, first);
    for (int at = first; at < end; at++) place_outputs(plan, first, at, &arena);
    for (int at = first; at < end; at++) free_dead(plan, at, &arena);
  }
  plan->arena_bytes = (uint64_t)arena.size;
}
