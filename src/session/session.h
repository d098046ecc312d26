// Runs parts of a graph, and holds the values of its variables.
#pragma once

#include "session/schedule.h"

typedef struct {
  Object header;
  Graph *graph;
  LIST(void *) states;  // by node id: what a stateful node keeps between runs
  Map schedules;        // by the bytes of a request
} Session;

Session *session_new(Graph *graph);

// `values` has one tensor for each feed. `results` gets a new reference for each fetch, or nothing on
// failure.
bool session_run(Session *session, const RunRequest *request, Tensor *const *values, Tensor **results);
