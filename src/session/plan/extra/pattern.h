// Finds formulas among a plan's float32 steps.
#pragma once

#include "session/plan/plan.h"

enum { MAX_LEAVES = 2 };

// One of: the result of a step, a leaf, or a scalar constant.
typedef struct Pattern {
  // As "Add|AddV2". The inputs of sums and products match in either order, and the first order that fits is
  // kept, so write the more particular input first. A Sum or Mean must be over the last axis, and keep it.
  const char *ops;
  const struct Pattern *inputs[2];
  bool is_private;  // nothing else may use the step's result
  uint8_t leaf;     // from 1: any tensor of the formula's shape, but the same one wherever the number recurs
  float constant;
} Pattern;

// Whether `slot` is computed as `pattern` says. `leaves` gets their slots, or NONE.
bool pattern_matches(const Plan *plan, const Pattern *pattern, int slot, int leaves[MAX_LEAVES]);
