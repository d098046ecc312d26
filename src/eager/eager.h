// The builder that runs each op at once.
#pragma once

#include "op/builder.h"

Builder eager_builder(void);

// What that builder does. `node` is the node of a function that the call replays, or NULL.
bool eager_apply(OpCall *call, const struct Node *node);
