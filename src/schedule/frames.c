// Steps run in order, and an empty slot is a dead tensor: one from a branch that was not taken. The importer
// keeps the nodes of each loop (a frame) together, so a loop is a jump back from its last step to its first.
#include "schedule/frames.h"

#include <string.h>

#include "op/execute.h"
#include "op/infer.h"
#include "schedule/step.h"

typedef struct Frame {
  struct Frame *outer;
  int first_step;
  int last_step;
  bool is_repeating;  // past its first iteration
  bool goes_on;       // a value has reached the next iteration
} Frame;

typedef struct {
  Frame *frame;  // NULL outside any loop
  bool is_dead;
} NodeState;

typedef struct {
  Session *session;
  const Schedule *schedule;
  Tensor **slots;
  NodeState *nodes;
  bool *is_fed;  // by slot
  Map frames;    // by name
} Run;

static Route route_of(const Node *node) {
  return node->call.op->flags & OP_ROUTES ? node->call.op->detail.route : ROUTE_NONE;
}

// Where a node's outputs live.
static Frame *frame_after(const Run *run, const Node *node) {
  Frame *frame = run->nodes[node->id].frame;
  return frame && route_of(node) == ROUTE_EXIT ? frame->outer : frame;
}

static Frame *enter_frame(Run *run, const Node *node, Frame *outer) {
  const char *name = attr_string(&node->call, "frame_name");
  MapValue *entry = map_insert(&run->frames, name, strlen(name));
  if (!entry || entry->pointer) return entry ? entry->pointer : NULL;
  Frame *frame = entry->pointer = allocate(sizeof *frame);
  if (frame) *frame = (Frame){outer, .first_step = -1};
  return frame;
}

static bool find_frames(Run *run) {
  const Graph *graph = run->session->graph;
  for (int id = 0; id < graph->nodes.count; id++) {
    const Node *node = graph->nodes.at[id];
    Frame *frame = NULL;
    for (int i = 0; !frame && i < node->call.input_count; i++)
      frame = frame_after(run, node->call.inputs[i]->producer);
    for (int i = 0; !frame && i < node->control_count; i++) frame = frame_after(run, node->controls[i]);
    run->nodes[id].frame = route_of(node) == ROUTE_ENTER ? enter_frame(run, node, frame) : frame;
  }
  for (int at = 0; at < run->schedule->steps.count; at++) {
    for (Frame *frame = run->nodes[run->schedule->steps.at[at].node->id].frame; frame; frame = frame->outer) {
      if (frame->first_step < 0) frame->first_step = at;
      frame->last_step = at;
    }
  }
  return !failed();
}

static void put(Run *run, int slot, Tensor *value) {
  if (run->is_fed[slot]) return;
  retain(value);
  release(run->slots[slot]);
  run->slots[slot] = value;
}

static bool run_merge(Run *run, const Step *step, Tensor **inputs) {
  int32_t live = 0;
  while (live < step->node->call.input_count && !inputs[live]) live++;
  if (live == step->node->call.input_count) return false;
  Tensor *index = tensor_from(DT_INT32, &(Shape){0}, DT_INT32, &live);
  put(run, step->first_output_slot, inputs[live]);
  put(run, step->first_output_slot + 1, index);
  release(index);
  return true;
}

static bool has_dead_input(const Run *run, const Node *node, Tensor **inputs) {
  for (int i = 0; i < node->call.input_count; i++) {
    if (!inputs[i]) return true;
  }
  for (int i = 0; i < node->control_count; i++) {
    if (run->nodes[node->controls[i]->id].is_dead) return true;
  }
  return false;
}

// Whether the node is live. A failure is left in the error record.
static bool take_step(Run *run, const Step *step, Tensor **inputs) {
  const Node *node = step->node;
  Frame *frame = run->nodes[node->id].frame;
  Route route = route_of(node);
  int slot = step->first_output_slot;
  if (route == ROUTE_TRIGGER) return true;
  if (route == ROUTE_MERGE) return run_merge(run, step, inputs);
  if (has_dead_input(run, node, inputs)) return false;
  if (node->call.op->flags & OP_STAND_IN) return schedule_refuse(run->schedule, &node->call);
  if (route == ROUTE_NONE) return run_node(run->session, node, inputs, run->slots + slot);
  if (route == ROUTE_ENTER && frame->is_repeating && !attr_bool(&node->call, "is_constant")) return false;
  if (route == ROUTE_NEXT && frame) frame->goes_on = true;
  if (route == ROUTE_SWITCH) {
    if (!require_lone_condition(inputs[1])) return op_blame(&node->call);
    slot += *(const bool *)inputs[1]->data;
  }
  put(run, slot, inputs[0]);
  return true;
}

static int next_step(Frame *frame, int at) {
  for (; frame && frame->last_step == at; frame = frame->outer) {
    frame->is_repeating = frame->goes_on;
    frame->goes_on = false;
    if (frame->is_repeating) return frame->first_step;
  }
  return at + 1;
}

static void run_steps(Run *run) {
  const Schedule *schedule = run->schedule;
  Tensor **inputs = run->slots + schedule->slot_count;
  for (int at = 0; at < schedule->steps.count && !failed();) {
    const Step *step = &schedule->steps.at[at];
    const OpCall *call = &step->node->call;
    NodeState *state = &run->nodes[step->node->id];
    for (int i = 0; i < call->output_count; i++) put(run, step->first_output_slot + i, NULL);
    for (int i = 0; i < call->input_count; i++)
      inputs[i] = run->slots[schedule->input_slots.at[step->first_input + i]];
    state->is_dead = !take_step(run, step, inputs);
    // What enters a loop is read again in each iteration.
    for (int i = 0; i < call->input_count && route_of(step->node) != ROUTE_ENTER; i++) {
      int slot = schedule->input_slots.at[step->first_input + i];
      if (schedule->last_use[slot] == at && frame_after(run, call->inputs[i]->producer) == state->frame)
        put(run, slot, NULL);
    }
    at = next_step(state->frame, at);
  }
}

static void refuse_tensor(const Tensor *tensor, const char *complaint) {
  invalid("'%s:%d' %s", tensor->producer->call.name, tensor->output_index, complaint);
}

bool frames_run(Session *session, const Schedule *schedule, const RunRequest *request, Tensor **slots) {
  Run run = {session, schedule, slots, allocate_zeroed(session->graph->nodes.count, sizeof(NodeState)),
             allocate_zeroed(schedule->slot_count, sizeof(bool))};
  if (run.nodes && run.is_fed && find_frames(&run)) {
    for (int i = 0; i < schedule->request_slots.count; i++) {
      run.is_fed[schedule->request_slots.at[i]] |= i >= request->fetch_count;
      if (frame_after(&run, request->tensors[i]->producer))
        refuse_tensor(
            request->tensors[i],
            "is inside a while loop, so it has no one value. Use what enters the loop, or its Exit");
    }
    run_steps(&run);
    for (int i = 0; i < request->fetch_count; i++) {
      if (!slots[schedule->request_slots.at[i]])
        refuse_tensor(request->tensors[i], "has no value in this run: it is in a branch that was not taken");
    }
  }
  free(run.nodes);
  free(run.is_fed);
  map_clear(&run.frames, free);
  return !failed();
}
