// One step of an optimizer, in place, in a single pass over the weights.
#pragma once

#include "base/dtype.h"

// Beside each rule, the slots that it keeps.
typedef enum {
  DESCENT_PLAIN,
  DESCENT_MOMENTUM,        // a decayed sum of gradients
  DESCENT_KERAS_MOMENTUM,  // a decayed sum of steps
  DESCENT_ADAM,            // the mean, the mean square and, for AMSGrad, the largest mean square so far
  DESCENT_RMSPROP,         // a decayed sum of steps, the mean square and, if centred, the mean
} DescentRule;

enum { DESCENT_SLOTS = 3 };

typedef struct {
  DescentRule rule;
  bool nesterov;
  double rate;
  double momentum;  // the decay of slot 0
  double rho;       // the decay of slot 1
  double epsilon;
} Descent;

// `state` is the weights and then the slots, NULL for those not kept. The dtype is float32 or float64.
void descend(const Descent *step, DType dtype, size_t count, void *const state[1 + DESCENT_SLOTS],
             const void *gradient);
