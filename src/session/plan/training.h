// The last part of plan_fuse. It is in `extra` and, being weak, is NULL in the core's engine.
#pragma once

#include "session/plan/plan.h"

// Lets the convolutions of a training step use Winograd's larger tiles.
__attribute__((weak)) void plan_tune_training(Plan *plan);
