// Nodes run in the order they were made. That order respects every edge, and makes a run that both reads and
// assigns a variable do what the program says.
#include "schedule/schedule.h"

#include <limits.h>
#include <string.h>

#include "base/text.h"
#include "op/execute.h"

typedef struct {
  int first_slot;
  int fed_outputs;
  bool is_needed;
  bool is_followed;  // its inputs are marked
  bool is_switched;  // it is a Switch, or comes after one
} NodeMark;

typedef struct {
  const Graph *graph;
  const RunRequest *request;
  NodeMark *marks;
  Map fed;  // by tensor id
  Schedule *schedule;
} Scheduler;

static void schedule_destroy(void *object) {
  Schedule *schedule = object;
  free(schedule->steps.at);
  free(schedule->input_slots.at);
  free(schedule->request_slots.at);
  free(schedule->stand_ins.at);
  free(schedule->last_use);
}

static bool mark_feeds(Scheduler *s) {
  for (int i = 0; i < s->request->feed_count; i++) {
    const Tensor *feed = s->request->tensors[s->request->fetch_count + i];
    MapValue *times = map_insert(&s->fed, &feed->id, sizeof feed->id);
    if (!times) return false;
    if (times->number++)
      return invalid("'%s:%d' is fed twice", feed->producer->call.name, feed->output_index);
    s->marks[feed->producer->id].fed_outputs++;
  }
  return true;
}

static void need_value(Scheduler *s, const Tensor *tensor) {
  NodeMark *mark = &s->marks[tensor->producer->id];
  if (!mark->fed_outputs || !map_find(&s->fed, &tensor->id, sizeof tensor->id)) mark->is_needed = true;
}

static void need_effect(Scheduler *s, const Node *node) {
  NodeMark *mark = &s->marks[node->id];
  if (!(mark->fed_outputs && node->call.op->flags & (OP_FEEDABLE | OP_STAND_IN))) mark->is_needed = true;
}

static void mark_needed(Scheduler *s) {
  for (int i = 0; i < s->request->fetch_count; i++) need_value(s, s->request->tensors[i]);
  for (int i = 0; i < s->request->target_count; i++) need_effect(s, s->request->targets[i]);
  for (int id = s->graph->nodes.count - 1, resume; id >= 0; id = resume) {
    resume = id - 1;
    if (!s->marks[id].is_needed || s->marks[id].is_followed) continue;
    s->marks[id].is_followed = true;
    const Node *node = s->graph->nodes.at[id];
    for (int i = 0; i < node->call.input_count; i++) {
      need_value(s, node->call.inputs[i]);
      // The back edge of a version 1 loop comes from a node that has been passed.
      if (node->call.inputs[i]->producer->id > resume) resume = node->call.inputs[i]->producer->id;
    }
    for (int i = 0; i < node->control_count; i++) need_effect(s, node->controls[i]);
  }
}

static int slot_of(const Scheduler *s, const Tensor *tensor) {
  return s->marks[tensor->producer->id].first_slot + tensor->output_index;
}

static bool refuse_unfed(const OpCall *call) {
  const Tensor *output = call->outputs[0];
  invalid_for(REASON_UNFED, "you must feed a value with dtype %s and shape %s", dtype_name(output->dtype),
              shape_text(&output->shape));
  return op_blame(call);
}

// Names every missing op type at once, so that one run reports them all.
static void refuse_missing_types(const Schedule *schedule, const OpCall *stand_in) {
  Text types = {0};
  Map listed = {0};
  for (int i = 0; i < schedule->stand_ins.count; i++) {
    const Attr *missing = attr_of(schedule->stand_ins.at[i], "missing");
    for (int at = 0, length; at < missing->count; at += length + 1) {
      MapValue *times = map_insert(&listed, missing->text + at, length = (int)strlen(missing->text + at));
      if (times && !times->number++) text_printf(&types, "%s%s", types.count ? ", " : "", missing->text + at);
    }
  }
  fail_for(
      ERROR_UNIMPLEMENTED, REASON_MISSING_OPS,
      "this run needs op types that tensorscope lacks: %s. To go round them, feed a later tensor, such as "
      "'%s:0'",
      types.count ? types.at : "", stand_in->name);
  free(types.at);
  map_clear(&listed, NULL);
}

bool schedule_refuse(const Schedule *schedule, const OpCall *stand_in) {
  const char *type = attr_string(stand_in, "type");
  if (attr_of(stand_in, "missing")->count) {
    refuse_missing_types(schedule, stand_in);
  } else {
    fail(ERROR_UNIMPLEMENTED, "%s (node '%s') cannot run: %s", type, stand_in->name,
         attr_string(stand_in, "reason"));
  }
  error_blame(type, stand_in->name, true);
  return false;
}

static bool is_switched(const Scheduler *s, const Node *node) {
  const OpCall *call = &node->call;
  bool found = call->op->flags & OP_ROUTES && call->op->detail.route == ROUTE_SWITCH;
  for (int i = 0; i < call->input_count; i++) found |= s->marks[call->inputs[i]->producer->id].is_switched;
  for (int i = 0; i < node->control_count; i++) found |= s->marks[node->controls[i]->id].is_switched;
  return found;
}

// Freezing leaves a batch norm's assignments in its training branch, where they harm no inference.
static bool check_stand_ins(Scheduler *s) {
  const OpCall *refused = NULL;
  for (int id = 0; id < s->graph->nodes.count; id++) {
    NodeMark *mark = &s->marks[id];
    if (!mark->is_needed) continue;
    const Node *node = s->graph->nodes.at[id];
    const OpCall *call = &node->call;
    mark->is_switched = is_switched(s, node);
    if (!(call->op->flags & OP_STAND_IN)) continue;
    if (!LIST_PUSH(s->schedule->stand_ins, call)) return false;
    if (!mark->is_switched && (!refused || attr_of(call, "missing")->count)) refused = call;
  }
  return !refused || schedule_refuse(s->schedule, refused);
}

static bool add_step(Scheduler *s, const Node *node) {
  const OpCall *call = &node->call;
  Schedule *schedule = s->schedule;
  if (call->op->flags & OP_FEEDABLE && !call->input_count) return refuse_unfed(call);
  schedule->has_routes |= (call->op->flags & OP_ROUTES) != 0;
  Step step = {node, schedule->input_slots.count, s->marks[node->id].first_slot};
  if (!LIST_PUSH(schedule->steps, step) || !LIST_RESERVE(schedule->input_slots, call->input_count))
    return false;
  for (int i = 0; i < call->input_count; i++) LIST_APPEND(schedule->input_slots, slot_of(s, call->inputs[i]));
  if (call->input_count > schedule->most_inputs) schedule->most_inputs = call->input_count;
  return true;
}

static bool lay_out_steps(Scheduler *s) {
  for (int id = 0; id < s->graph->nodes.count; id++) {
    NodeMark *mark = &s->marks[id];
    if (!mark->is_needed && !mark->fed_outputs) continue;
    const Node *node = s->graph->nodes.at[id];
    mark->first_slot = s->schedule->slot_count;
    s->schedule->slot_count += node->call.output_count;
  }
  for (int id = 0; id < s->graph->nodes.count; id++) {
    if (s->marks[id].is_needed && !add_step(s, s->graph->nodes.at[id])) return false;
  }
  for (int i = 0; i < s->request->fetch_count + s->request->feed_count; i++) {
    if (!LIST_PUSH(s->schedule->request_slots, slot_of(s, s->request->tensors[i]))) return false;
  }
  return true;
}

static bool find_last_uses(Schedule *schedule) {
  int *last_use = schedule->last_use = allocate_zeroed(schedule->slot_count, sizeof(int));
  if (!last_use) return false;
  for (int at = 0; at < schedule->steps.count; at++) {
    const Step *step = &schedule->steps.at[at];
    const OpCall *call = &step->node->call;
    for (int i = 0; i < call->output_count; i++) last_use[step->first_output_slot + i] = at;
    for (int i = 0; i < call->input_count; i++)
      last_use[schedule->input_slots.at[step->first_input + i]] = at;
  }
  for (int i = 0; i < schedule->request_slots.count; i++) last_use[schedule->request_slots.at[i]] = INT_MAX;
  return true;
}

Schedule *schedule_new(const Graph *graph, const RunRequest *request) {
  Scheduler s = {graph, request, allocate_zeroed(graph->nodes.count, sizeof(NodeMark))};
  s.schedule = object_new(sizeof(Schedule), schedule_destroy);
  bool ok = s.marks && s.schedule && mark_feeds(&s);
  if (ok) mark_needed(&s);
  ok = ok && check_stand_ins(&s) && lay_out_steps(&s) && find_last_uses(s.schedule);
  free(s.marks);
  map_clear(&s.fed, NULL);
  if (ok) return s.schedule;
  release(s.schedule);
  return NULL;
}
