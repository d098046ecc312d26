// For an op that is rarely hot: its `run` can be a formula of other ops, written as a gradient is.
#pragma once

#include "op/gradient.h"

enum { MAX_FORMULA_OUTPUTS = 6 };

// The `run` of an op that has the flag OP_ALLOCATES and a `detail.formula`.
bool run_formula(OpCall *call);
