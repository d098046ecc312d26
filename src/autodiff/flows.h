// What backpropagation keeps for each tensor that depends on a source.
#pragma once

#include "base/map.h"
#include "op/op.h"

typedef struct {
  Object header;
  Tensor *gradient;     // the sum so far
  struct Picks *picks;  // gradients of slices and gathers that are not in that sum yet
  const OpCall *maker;  // NULL unless it is made from a source
  bool is_source;
  bool is_stop;
} Flow;

// NULL if the tensor has none.
Flow *find_flow(const Map *flows, const Tensor *tensor);
// Adds to the sum. `tensor` is the flow's.
void accumulate(Flow *flow, const Tensor *tensor, Tensor *gradient);

// These are in autodiff/extra. Being weak, they are NULL in the core's engine, where each slice's gradient is
// as large as the tensor that it was cut from.

// Takes the gradient of the step's output, if the step picks a few elements of a tensor that many steps do.
__attribute__((weak)) bool picks_collect(const Map *flows, const OpCall *step, Tensor *dy);
// Adds what was collected to the sum.
__attribute__((weak)) void picks_settle(Flow *flow);
