#include "session/session.h"

#include "base/text.h"
#include "op/watch.h"
#include "schedule/frames.h"
#include "schedule/step.h"
#include "session/plan/plan.h"

// A program that asks for something new in each run must not keep a schedule or a plan for each.
enum { MAX_SCHEDULES = 64, MAX_PLANS = 64, MAX_PLAN_BYTES = 128 << 20 };

static bool plans_enabled = true;

void use_plans(bool enabled) { plans_enabled = enabled; }
void session_profile(Session *session, NodeCost *costs) { session->costs = costs; }

static void session_destroy(void *object) {
  Session *session = object;
  release_each(session->states.at, session->states.count);
  free(session->states.at);
  map_clear(&session->schedules, release);
  map_clear(&session->plans, release);
  release(session->graph);
}

Session *session_new(Graph *graph) {
  Session *session = object_new(sizeof *session, session_destroy);
  if (session) session->graph = retain(graph);
  return session;
}

bool session_grow(Session *session) {
  if (!LIST_RESERVE(session->states, session->graph->nodes.count - session->states.count)) return false;
  while (session->states.count < session->graph->nodes.count) LIST_APPEND(session->states, NULL);
  return true;
}

bool session_copy_variables(Session *session, const Session *source) {
  if (!session_grow(session)) return false;
  for (int id = 0; id < source->states.count; id++) {
    if (!source->states.at[id] || !(source->graph->nodes.at[id]->call.op->flags & OP_VARIABLE)) continue;
    Tensor *variable = session->states.at[id] = tensor_view(source->states.at[id]);
    if (!variable) return false;
    variable->is_variable = true;
  }
  return true;
}

// Appends the request to `key`, and gives a new reference.
static Schedule *schedule_for(Session *session, const RunRequest *request, Text *key) {
  const int counts[] = {request->fetch_count, request->feed_count, request->target_count};
  text_append(key, (const char *)counts, sizeof counts);
  text_append(key, (const char *)request->tensors, (counts[0] + counts[1]) * sizeof(Tensor *));
  text_append(key, (const char *)request->targets, counts[2] * sizeof(Node *));
  if (session->schedules.count > MAX_SCHEDULES) map_clear(&session->schedules, release);
  MapValue *entry = failed() ? NULL : map_insert(&session->schedules, key->at, key->count);
  if (entry && !entry->pointer) entry->pointer = schedule_new(session->graph, request);
  return entry ? retain(entry->pointer) : NULL;
}

// What stops a plan, such as shapes that do not fit, is left for the run itself to meet and report.
static Plan *compile(Session *session, const Schedule *schedule, const RunRequest *request,
                     Tensor *const *values) {
  Plan *plan = plan_specialise(schedule, request, values);
  session->shapes_drift = plan && plan->reshapes_variable;
  bool is_usable = plan && !session->shapes_drift && plan_share_constants(plan);
  if (is_usable && plan_recognise) plan_recognise(plan);
  if (is_usable && plan_freeze && !failed()) plan_freeze(plan, session, values);
  if (!is_usable || failed() || !plan_fuse(plan)) {
    error_clear();
    release(plan);
    return NULL;
  }
  plan_find_lifetimes(plan);
  plan_find_chains(plan);
  plan_lay_out(plan);
  return plan;
}

// Keeps a plan, or NULL for none, whose constants added `bytes`. It is compiled before the others are
// dropped, so that what it shares with them stays packed.
static void keep_plan(Session *session, const Text *key, Plan *plan, uint32_t bytes) {
  if (session->plans.count) session->plan_bytes += bytes;
  if (session->plans.count >= MAX_PLANS || session->plan_bytes > MAX_PLAN_BYTES) {
    map_clear(&session->plans, release);
    session->plan_bytes = 0;
  }
  MapValue *entry = map_insert(&session->plans, key->at, key->count);
  if (entry) entry->pointer = retain(plan);
}

// A new reference, or NULL if the schedule is to be run as it is.
static Plan *plan_for(Session *session, const Schedule *schedule, const RunRequest *request,
                      Tensor *const *values, Text *key) {
  if (!plans_enabled || op_watcher || schedule->has_routes || session->shapes_drift) return NULL;
  for (int i = 0; i < request->feed_count; i++) {
    const int kind[] = {values[i]->dtype, (int)values[i]->is_variable};
    text_append(key, (const char *)kind, sizeof kind);
    text_append(key, (const char *)&values[i]->shape, (1 + values[i]->shape.rank) * sizeof(int32_t));
  }
  if (failed()) return NULL;
  MapValue *entry = map_find(&session->plans, key->at, key->count);
  if (entry) {
    Plan *kept = entry->pointer;
    if (!plan_is_stale || !kept || !kept->is_frozen || !plan_is_stale(kept, session, values))
      return retain(kept);
    release(kept);
    entry->pointer = NULL;
  }
  uint32_t before = buffer_total_bytes();
  Plan *plan = compile(session, schedule, request, values);
  keep_plan(session, key, plan, buffer_total_bytes() > before ? buffer_total_bytes() - before : 0);
  return plan;
}

static bool check_feed(const Tensor *feed, const Tensor *value) {
  Shape shape = value->shape;
  if ((feed->dtype == value->dtype || feed->dtype == DT_UNKNOWN) && shape_merge(&shape, &feed->shape))
    return true;
  invalid("cannot feed a value that is %s %s to '%s:%d', which is %s %s", dtype_name(value->dtype),
          shape_text(&value->shape), feed->producer->call.name, feed->output_index, dtype_name(feed->dtype),
          shape_text(&feed->shape));
  return error_blame(feed->producer->call.op->name, feed->producer->call.name, false);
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
    if (!run_node(session, step->node, inputs, slots + step->first_output_slot)) return false;
    for (int i = 0; i < call->input_count; i++) release_if_dead(schedule, slots, input_slots[i], at);
    for (int i = 0; i < call->output_count; i++)
      release_if_dead(schedule, slots, step->first_output_slot + i, at);
  }
  return true;
}

static bool run_schedule(Session *session, const Schedule *schedule, const RunRequest *request,
                         Tensor *const *values, Tensor **fetched) {
  Tensor **slots = allocate_zeroed((uint64_t)schedule->slot_count + schedule->most_inputs, sizeof(Tensor *));
  if (!slots) return false;
  const int *request_slots = schedule->request_slots.at;
  for (int i = 0; i < request->feed_count; i++)
    slots[request_slots[request->fetch_count + i]] = retain(values[i]);
  bool ok = schedule->has_routes ? frames_run(session, schedule, request, slots)
                                 : run_steps(session, schedule, slots);
  for (int i = 0; ok && i < request->fetch_count; i++) fetched[i] = retain(slots[request_slots[i]]);
  release_each(slots, schedule->slot_count);
  free(slots);
  return ok;
}

// A fetched variable is read when the run is over.
static bool snapshot(const RunRequest *request, Tensor **results) {
  for (int i = 0; i < request->fetch_count; i++) {
    Tensor *value = results[i];
    if (!value->data) refuse_unset(request->tensors[i]);
    results[i] = tensor_view(value);
    release(value);
  }
  if (failed()) release_each(results, request->fetch_count);
  return !failed();
}

bool session_run(Session *session, const RunRequest *request, Tensor *const *values, Tensor **results) {
  for (int i = 0; i < request->feed_count; i++) {
    if (!check_feed(request->tensors[request->fetch_count + i], values[i])) return false;
  }
  if (!session_grow(session)) return false;
  if (run_watcher)
    run_watcher(session->graph, request->tensors + request->fetch_count, values, request->feed_count);
  // A profile measures the plan, and not the watcher.
  OpWatcher watcher = op_watcher;
  if (session->costs) op_watcher = NULL;
  Text key = {0};
  Schedule *schedule = schedule_for(session, request, &key);
  Plan *plan = schedule ? plan_for(session, schedule, request, values, &key) : NULL;
  free(key.at);
  charge(session, NULL, NULL, 0);
  bool ok = schedule && !failed() &&
            (plan ? plan_run(plan, session, values, request->feed_count, results)
                  : run_schedule(session, schedule, request, values, results));
  release(plan);
  release(schedule);
  if (session->costs) op_watcher = watcher;
  return ok && snapshot(request, results);
}
