// A Keras cell along whole sequences, which have their steps on the first axis, and its gradient.
#pragma once

#include "kernels/extra/gates.h"
#include "op/op.h"

// The inputs of Recurrence. The mask, a dropout or a bias may be absent, which is to have shape [0]. Its
// outputs are each last state, every step's output, and what it saves for the gradient.
//
// RecurrenceGrad takes the same inputs; the gradients of those last states and of the steps' outputs, which
// may be absent; and the other two outputs. It gives a gradient for each input from SEQUENCES on.
enum {
  MASK,
  INPUT_DROPOUT,
  STATE_DROPOUT,
  SEQUENCES,
  INPUT_KERNEL,
  INPUT_BIAS,
  STATE_KERNEL,
  STATE_BIAS,
  FIRST_STATES
};

CellKind cell_of(const OpCall *call);
bool run_recurrence(OpCall *call);
bool run_recurrence_gradient(OpCall *call);
