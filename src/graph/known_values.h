// Small values that are known while the graph is built, so that shapes computed by ops are static too.
#pragma once

#include "op/op.h"

// Gives an inferred node's outputs what can be known of their elements. Sessions never rely on these, since
// any tensor may be fed. Fails only when memory runs out.
bool infer_known_values(OpCall *call);
