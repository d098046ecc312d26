// A graph with parameters and results, which ops hold as an attribute. It is closed: what its body captured
// from outside is among the parameters, and the caller passes it.
#pragma once

#include "session/session.h"

typedef struct {
  Object header;
  Graph *graph;
  char *name;
  Tensor **results;  // followed by the parameters, as a RunRequest wants them
  int parameter_count;
  int result_count;
  Tensor **parameters;
  LIST(Node *) effects;  // the stateful nodes, which run whether or not a result needs them
  LIST(Node *) steps;    // all that a call runs, last first
  int depth;             // of the functions nested in it
  int gradient_order;    // the highest that a graph has taken through it
} Function;

// `tensors` holds the results, and then the parameters, which are placeholders.
Function *function_new(Graph *body, const char *name, Tensor *const *tensors, int result_count,
                       int parameter_count, bool runs_effects);

// The builder that calls need in order to run at once. It lends each node of a body its state.
Builder call_builder(void);

// Calls the function through the current builder. A graph, or a tape that follows an argument, is given the
// body op by op. Otherwise `session`, which is one for the body's graph, runs it. Without a session the ops
// are plain eager ones.
Outputs function_call(const Function *function, Session *session, Tensor *const *arguments);

// The same, unseen by any tape.
Outputs function_run(const Function *function, Session *session, Tensor *const *arguments);
