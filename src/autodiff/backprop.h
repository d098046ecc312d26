// Reverse-mode differentiation, through the current builder.
#pragma once

#include "eager/tape.h"
#include "graph/graph.h"

typedef struct {
  Tensor *const *targets;
  Tensor *const *seeds;  // each target's own gradient, or NULL for ones
  int target_count;
  Tensor *const *sources;
  int source_count;
  Tensor *const *stops;  // taken as constants
  int stop_count;
  Tensor **results;  // for each source: owned by the builder, or NULL if no target depends on it
} GradientRequest;

bool tape_gradients(const Tape *tape, const GradientRequest *request);
bool graph_gradients(const Graph *graph, const GradientRequest *request);
