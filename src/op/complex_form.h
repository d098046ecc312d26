// An op that computes has a second descriptor, of the same name, for complex inputs.
#pragma once

#include "op/op.h"

// The descriptor to use when an input is complex: `op` itself if it has no other. NULL with an error.
const OpDef *complex_form(const OpDef *op);
