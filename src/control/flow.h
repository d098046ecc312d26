// The ops that call functions: calls, If, While, and the gradient of them all.
#pragma once

#include "op/builder.h"

bool is_flow(const OpDef *op);

// Does the op's work through the current builder, a call_builder, so that tapes see the ops inside it.
Outputs flow_perform(const OpCall *call);
