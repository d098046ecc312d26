// Reverse-mode differentiation, through the current builder.
#pragma once

#include "eager/tape.h"
#include "graph/graph.h"

typedef struct {
  const Tape *tape;  // NULL for the graph of the current builder
  Tensor *const *targets;
  Tensor *const *seeds;  // each target's own gradient, or NULL for ones
  int target_count;
  Tensor *const *sources;
  int source_count;
  Tensor *const *stops;  // taken as constants
  int stop_count;
  Tensor **results;  // for each source: owned by the builder, or NULL if no target depends on it
} GradientRequest;

bool backpropagate(const GradientRequest *request);

// The steps that a gradient can pass on its way back from the targets, latest first, as far as the earliest
// source. Finding them takes next to no time for the rest of a long tape or a large graph. Free `at`.
typedef LIST(const OpCall *) Steps;
Steps steps_behind(const GradientRequest *request);
