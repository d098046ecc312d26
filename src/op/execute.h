// The steps of one op call. Eager mode, graph building and sessions all go through these.
#pragma once

#include "op/op.h"

// Binds the signature and infers the outputs' shapes. On the outputs array, see signature_bind. The caller
// ends with op_release_outputs whether or not this succeeds.
bool op_infer(OpCall *call);
// Computes the outputs of an inferred call whose inputs all have values.
bool op_compute(OpCall *call);
// Both of the above, with the op named in any error.
bool op_execute(OpCall *call);

// `room` is the array that the call started with, if any.
void op_release_outputs(OpCall *call, Tensor **room);

// For work outside op_compute that takes scratch memory: all that was taken since the mark goes.
int scratch_mark(void);
void scratch_release_to(int mark);

// Puts the op, and its node if it has one, in front of the error. Returns false.
bool op_blame(const OpCall *call);
// The same, for an op that never began to run, such as a node that cannot be built.
bool op_refuse(const OpCall *call);
