// What running a schedule and running a plan share.
#pragma once

#include "schedule/session_state.h"

// A variable's slot holds the variable itself, so each op reads it as it is when that op runs. The identity
// that follows a variable (`w/read`) hands it on likewise, as it shares the variable's memory in TensorFlow.
bool hands_on_variable(const Node *node);

// Infers and computes one node. Each of `outputs` that is still NULL gets a new reference.
bool run_node(Session *session, const Node *node, Tensor **inputs, Tensor **outputs);

// Names the variable that the graph's tensor `read` stands for, in an error. Returns false.
bool refuse_unset(const Tensor *read);

// While a run is profiled, charges the time since the last charge, and these outputs' bytes, to a node.
void charge(Session *session, const Node *node, Tensor *const *outputs, int count);
