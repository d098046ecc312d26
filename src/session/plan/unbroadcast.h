// Where a graph's sizes are unknown, a gradient has a Sum for each broadcast that there might have been, over
// axes that are found at run time. A plan knows the sizes, so it folds the axes and drops most of the sums.
// These are in `extra`. Being weak, they are NULL in the core's engine.
#pragma once

#include "op/op.h"

// Whether the call finds such axes from known shapes. Only running it tells how many, but they are few.
__attribute__((weak)) bool finds_broadcast_axes(const OpCall *call);
// Such a call is a copy if it keeps its input's shape.
__attribute__((weak)) bool sums_known_axes(const OpCall *call);
