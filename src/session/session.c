#include "session/session.h"

#include "base/text.h"
#include "op/execute.h"

// A program that asks for something new in each run must not keep a schedule for each.
enum { MAX_SCHEDULES = 64 };

static void session_destroy(void *object) {
  Session *session = object;
  release_each(session->states.at, session->states.count);
  free(session->states.at);
  map_clear(&session->schedules, release);
  release(session->graph);
}

Session *session_new(Graph *graph) {
  Session *session = object_new(sizeof *session, session_destroy);
  if (session) session->graph = retain(graph);
  return session;
}

static Schedule *schedule_for(Session *session, const RunRequest *request) {
  const int counts[] = {request->fetch_count, request->feed_count};
  Text key = {0};
  MapValue *entry = NULL;
  if (text_append(&key, (const char *)counts, sizeof counts) &&
      text_append(&key, (const char *)request->tensors, (counts[0] + counts[1]) * sizeof(Tensor *)) &&
      text_append(&key, (const char *)request->targets, request->target_count * sizeof(Node *))) {
    if (session->schedules.count > MAX_SCHEDULES) map_clear(&session->schedules, release);
    entry = map_insert(&session->schedules, key.at, key.count);
  }
  free(key.at);
  if (entry && !entry->pointer) entry->pointer = schedule_new(session->graph, request);
  return entry ? entry->pointer : NULL;
}

static bool check_feed(const Tensor *feed, const Tensor *value) {
  Shape shape = value->shape;
  if ((feed->dtype == value->dtype || feed->dtype == DT_UNKNOWN) && shape_merge(&shape, &feed->shape))
    return true;
  return invalid("cannot feed a value that is %s %s to '%s:%d', which is %s %s", dtype_name(value->dtype),
                 shape_text(&value->shape).text, feed->producer->call.name, feed->output_index,
                 dtype_name(feed->dtype), shape_text(&feed->shape).text);
}

// A variable's slot holds the variable itself, so each op reads it as it is when that op runs. The identity
// that follows a variable (`w/read`) hands it on likewise, as it shares the variable's memory in TensorFlow.
static bool hands_on_variable(const Node *node) {
  return node->call.op->flags & OP_IDENTITY && !node->control_count &&
         node->call.inputs[0]->producer->call.op->flags & OP_VARIABLE;
}

static bool refuse_unset(const Tensor *read) {
  const Node *node = read->producer;
  while (node->call.input_count) node = node->call.inputs[0]->producer;
  return fail(ERROR_FAILED_PRECONDITION,
              "the variable '%s' has no value in this session yet. First call "
              "sess.run(tf.compat.v1.globalVariablesInitializer())",
              node->call.name);
}

static bool run_step(Session *session, const Node *node, Tensor **inputs, Tensor **outputs) {
  if (hands_on_variable(node)) {
    if (!outputs[0]) outputs[0] = retain(inputs[0]);
    return true;
  }
  for (int i = 0; i < node->call.input_count; i++) {
    bool may_be_unset = node->call.op->flags & OP_TAKES_UNSET && inputs[i]->is_variable;
    if (inputs[i]->data || may_be_unset) continue;
    refuse_unset(node->call.inputs[i]);
    return op_blame(&node->call);
  }
  Tensor *room[4];
  OpCall call = node->call;
  call.inputs = inputs;
  call.outputs = room;
  call.output_count = COUNT_OF(room);
  call.state = &session->states.at[node->id];
  bool ok = op_execute(&call);
  // A slot that is already full was fed.
  for (int i = 0; ok && i < call.output_count; i++) {
    if (!outputs[i]) outputs[i] = retain(call.outputs[i]);
  }
  op_release_outputs(&call, room);
  return ok;
}

static void release_if_dead(const Schedule *schedule, Tensor **slots, int slot, int step) {
  if (schedule->last_use[slot] != step) return;
  release(slots[slot]);
  slots[slot] = NULL;
}

static bool run_steps(Session *session, const Schedule *schedule, Tensor **slots) {
  Tensor **inputs = slots + schedule->slot_count;
  for (int at = 0; at < schedule->steps.count; at++) {
    const Step *step = &schedule->steps.at[at];
    const OpCall *call = &step->node->call;
    const int *input_slots = call->input_count ? &schedule->input_slots.at[step->first_input] : NULL;
    for (int i = 0; i < call->input_count; i++) inputs[i] = slots[input_slots[i]];
    if (!run_step(session, step->node, inputs, slots + step->first_output_slot)) return false;
    for (int i = 0; i < call->input_count; i++) release_if_dead(schedule, slots, input_slots[i], at);
    for (int i = 0; i < call->output_count; i++)
      release_if_dead(schedule, slots, step->first_output_slot + i, at);
  }
  return true;
}

static bool fetch(const Schedule *schedule, const RunRequest *request, Tensor **slots, Tensor **results) {
  for (int i = 0; i < request->fetch_count; i++) {
    const Tensor *value = slots[schedule->request_slots.at[i]];
    if (!value->data) refuse_unset(request->tensors[i]);
    results[i] = tensor_view(value);
  }
  if (failed()) release_each(results, request->fetch_count);
  return !failed();
}

bool session_run(Session *session, const RunRequest *request, Tensor *const *values, Tensor **results) {
  if (!LIST_RESERVE(session->states, session->graph->nodes.count - session->states.count)) return false;
  while (session->states.count < session->graph->nodes.count) LIST_APPEND(session->states, NULL);
  const Schedule *schedule = schedule_for(session, request);
  Tensor **slots =
      schedule ? allocate_zeroed((uint64_t)schedule->slot_count + schedule->most_inputs, sizeof(Tensor *))
               : NULL;
  if (!slots) return false;
  bool ok = true;
  for (int i = 0, at = request->fetch_count; ok && i < request->feed_count; i++, at++) {
    ok = check_feed(request->tensors[at], values[i]);
    slots[schedule->request_slots.at[at]] = retain(values[i]);
  }
  ok = ok && run_steps(session, schedule, slots) && fetch(schedule, request, slots, results);
  release_each(slots, schedule->slot_count);
  free(slots);
  return ok;
}
