// The nodes that one combination of fetches and feeds needs, in the order that they run.
#pragma once

#include "graph/graph.h"

// All of one graph. `tensors` holds the fetches and then the feeds.
typedef struct {
  Tensor *const *tensors;
  int fetch_count;
  int feed_count;
  Node *const *targets;  // run for their effects
  int target_count;
} RunRequest;

// A run keeps each value in a numbered slot. The outputs of a node have consecutive slots.
typedef struct {
  const Node *node;
  int first_input;  // into the schedule's `input_slots`
  int first_output_slot;
} Step;

typedef struct {
  Object header;
  LIST(Step) steps;
  LIST(int) input_slots;
  LIST(int) request_slots;         // for each of the request's tensors
  LIST(const OpCall *) stand_ins;  // for the nodes that cannot run
  int *last_use;                   // for each slot, the step after which its value can go
  int slot_count;
  int most_inputs;
  bool has_routes;  // it holds version 1 control flow, which frames.h runs
} Schedule;

// Fails before anything has run if a placeholder that is needed is not fed, or a node is unsupported. Only
// one that comes after a Switch is let through, since its branch may not be taken.
Schedule *schedule_new(const Graph *graph, const RunRequest *request);

// Fails, saying why one of the schedule's stand-ins cannot run.
bool schedule_refuse(const Schedule *schedule, const OpCall *stand_in);
