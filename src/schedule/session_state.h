// What a session keeps between runs. Schedules and plans both run on it.
#pragma once

#include "schedule/schedule.h"

// Doubles, which the facade reads as they are.
typedef struct {
  double milliseconds;
  double bytes;
  double runs;
} NodeCost;

typedef struct Session {
  Object header;
  Graph *graph;
  LIST(void *) states;  // by node id: what a node keeps between runs
  Map schedules;        // by request
  Map plans;            // by request and the shapes fed; NULL where none could be made
  uint64_t plan_bytes;  // of the constants that its plans, but for the first, have added
  bool shapes_drift;    // an op has changed a variable's shape, so nothing is planned
  NodeCost *costs;      // by node id, while runs are profiled
  double charged_at;
} Session;
