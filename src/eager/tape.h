// A gradient tape: the ops that used what it watches, in order, with the values that their gradients need.
#pragma once

#include "base/complex.h"
#include "base/map.h"
#include "op/builder.h"

typedef struct Tape {
  Object header;
  LIST(OpCall *) steps;
  LIST(Tensor *) kept;  // the tape's own handles on eager elements, all of them among the steps' tensors
  // The ids of the tensors that depend on a watched one, to the step that made each, counted from 1; else 0.
  Map tracked;
  struct Graph *graph;  // while it records: the graph whose ops it follows, or NULL for eager ops
  struct Tape *next_recording;
} Tape;

Tape *tape_new(void);
bool tape_watch(Tape *tape, const Tensor *tensor);
void tape_start(Tape *tape, struct Graph *graph);
void tape_stop(Tape *tape);
// Forgets all that was watched and recorded.
void tape_reset(Tape *tape);

// Whether a tape that follows the current builder would record an op with these inputs.
bool tapes_track_any(Tensor *const *tensors, int count);

// Only these carry gradients.
static inline bool is_differentiable(const Tensor *tensor) {
  return dtype_is(dtype_part(tensor->dtype), KIND_FLOAT) || tensor->dtype == DT_VARIANT ||
         tensor->dtype == DT_UNKNOWN;
}
