// Calls from an op back into JavaScript.
#pragma once

#include "op/op.h"

// Gives `tensors` to the function that the call's `callback` attribute names. Each result that the function
// stores is a new reference.
bool call_back(const OpCall *call, Tensor *const *tensors, int count, Tensor **results);
