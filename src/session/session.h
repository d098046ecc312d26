// Runs parts of a graph, and holds the values of its variables.
#pragma once

#include "schedule/session_state.h"

Session *session_new(Graph *graph);
// Gives `states` an entry for each node that the graph has by now.
bool session_grow(Session *session);

// `values` has one tensor for each feed. `results` gets a new reference for each fetch, or nothing on
// failure.
bool session_run(Session *session, const RunRequest *request, Tensor *const *values, Tensor **results);

// Gives a new session the values of the variables of `source`, which is one for the same graph.
bool session_copy_variables(Session *session, const Session *source);

// Adds the cost of later runs to `costs`, which has an entry for each node, until it is called with NULL.
void session_profile(Session *session, NodeCost *costs);

// With plans off, every session runs its graph node by node as it was built.
void use_plans(bool enabled);
