// For an op that is rarely hot: its `run` can be a formula of other ops, written as a gradient is.
#pragma once

#include "op/gradient.h"

// Gives each output `y[i]` a value, from the inputs `x`.
typedef void Formula(const OpCall *call, Tensor *const *x, Tensor **y);

enum { MAX_FORMULA_OUTPUTS = 6 };

// The `run` of an op that has the flag OP_ALLOCATES and a Formula as its `detail`.
bool run_formula(OpCall *call);
