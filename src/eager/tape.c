#include "eager/tape.h"

static Tape *recording;

static void step_free(OpCall *step) {
  release_each(step->inputs, step->input_count + step->output_count);
  attrs_free(step->attrs);
  free(step);
}

void tape_reset(Tape *tape) {
  while (tape->steps.count) step_free(tape->steps.at[--tape->steps.count]);
  tape->kept.count = 0;
  map_clear(&tape->tracked, NULL);
}

static void tape_destroy(void *object) {
  Tape *tape = object;
  tape_stop(tape);
  tape_reset(tape);
  free(tape->steps.at);
  free(tape->kept.at);
}

Tape *tape_new(void) { return object_new(sizeof(Tape), tape_destroy); }

static MapValue *track(Tape *tape, const Tensor *tensor) {
  return is_differentiable(tensor) ? map_insert(&tape->tracked, &tensor->id, sizeof tensor->id) : NULL;
}

bool tape_watch(Tape *tape, const Tensor *tensor) { return track(tape, tensor) || !failed(); }

static bool tracks_any(const Tape *tape, Tensor *const *tensors, int count) {
  for (int i = 0; i < count && tape->graph == current_builder->graph; i++) {
    if (map_find(&tape->tracked, &tensors[i]->id, sizeof tensors[i]->id)) return true;
  }
  return false;
}

bool tapes_track_any(Tensor *const *tensors, int count) {
  const Tape *tape = recording;
  while (tape && !tracks_any(tape, tensors, count)) tape = tape->next_recording;
  return tape;
}

// An eager value gets a copy with the same id: it holds elements only if they are needed, and a variable's as
// they are now.
static Tensor *remember(Tape *tape, Tensor *tensor, bool needs_elements) {
  if (tensor->producer || tape->graph) return retain(tensor);
  Tensor *copy = LIST_RESERVE(tape->kept, 1) ? tensor_declare(tensor->dtype, &tensor->shape) : NULL;
  if (!copy) return NULL;
  copy->id = tensor->id;
  if (needs_elements || !is_differentiable(tensor)) {
    tensor_share(copy, tensor);
    if (copy->data && (tensor->dtype == DT_STRING || !dtype_is(tensor->dtype, KIND_BOXED))) {
      tensor_hold(copy);
      LIST_APPEND(tape->kept, copy);
    }
  }
  return copy;
}

static bool record(Tape *tape, const OpCall *call) {
  int count = call->input_count + call->output_count;
  OpCall *step = allocate_zeroed(sizeof *step + count * sizeof(Tensor *), 1);
  if (!step) return false;
  Tensor **tensors = (Tensor **)(step + 1);
  *step = (OpCall){call->op,          NO_ATTRS,          tensors, tensors + call->input_count,
                   call->input_count, call->output_count};
  int kept_before = tape->kept.count;
  for (int i = 0; i < call->input_count; i++) {
    step->inputs[i] =
        remember(tape, call->inputs[i], call->op->keeps & (i < 2 ? KEEP_FIRST << i : KEEP_REST));
  }
  for (int i = 0; i < call->output_count; i++) {
    step->outputs[i] = remember(tape, call->outputs[i], call->op->keeps & KEEP_OUTPUTS);
    MapValue *entry = track(tape, call->outputs[i]);
    if (entry) entry->number = tape->steps.count + 1;
  }
  if (!failed() && attrs_copy(&step->attrs, call->attrs) && LIST_PUSH(tape->steps, step)) return true;
  tape->kept.count = kept_before;
  step_free(step);
  return false;
}

static bool observe(const OpCall *call) {
  bool may_flow = false;
  for (int i = 0; i < call->output_count; i++) may_flow |= is_differentiable(call->outputs[i]);
  if (!may_flow || call->op->gradient == no_gradient) return true;
  for (Tape *tape = recording; tape; tape = tape->next_recording) {
    if (tracks_any(tape, call->inputs, call->input_count) && !record(tape, call)) return false;
  }
  return true;
}

void tape_stop(Tape *tape) {
  Tape **link = &recording;
  while (*link && *link != tape) link = &(*link)->next_recording;
  if (*link) *link = tape->next_recording;
  if (!recording) op_observer = NULL;
}

void tape_start(Tape *tape, struct Graph *graph) {
  tape_stop(tape);
  tape->graph = graph;
  tape->next_recording = recording;
  recording = tape;
  op_observer = observe;
}
