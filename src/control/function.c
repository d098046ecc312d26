#include "control/function.h"

#include "control/flow.h"
#include "eager/eager.h"
#include "eager/tape.h"
#include "op/execute.h"
#include "op/watch.h"

static void function_destroy(void *object) {
  Function *function = object;
  release(function->graph);
  free(function->name);
  free(function->results);
  free(function->effects.at);
  free(function->steps.at);
}

typedef enum { UNUSED, NEEDED, PARAMETER } Role;

static void need(uint8_t *roles, const Node *node) {
  if (roles[node->id] == UNUSED) roles[node->id] = NEEDED;
}

static bool add_step(Function *function, uint8_t *roles, Node *node) {
  const OpCall *call = &node->call;
  if (call->op->flags & OP_FEEDABLE && !call->input_count)
    return invalid("the placeholder '%s' has no value here. Pass values in as arguments", call->name);
  for (int i = 0; i < call->input_count; i++) need(roles, call->inputs[i]->producer);
  for (int i = 0; i < node->control_count; i++) need(roles, node->controls[i]);
  return LIST_PUSH(function->steps, node);
}

static void note_depth(Function *function, Attrs attrs) {
  for (int i = 0; i < attrs.count; i++) {
    const Function *inner = attrs.at[i].kind == ATTR_FUNC ? attrs.at[i].object : NULL;
    if (inner && inner->depth >= function->depth) function->depth = inner->depth + 1;
  }
  if (function->depth >= MAX_CALL_DEPTH)
    fail(ERROR_RESOURCE_EXHAUSTED, "functions, branches and loops nest at most %d deep", MAX_CALL_DEPTH);
}

static void choose_steps(Function *function, const Graph *graph, bool runs_effects) {
  uint8_t *roles = allocate_zeroed(graph->nodes.count, 1);
  if (!roles) return;
  for (int i = 0; i < function->parameter_count; i++)
    roles[function->parameters[i]->producer->id] = PARAMETER;
  for (int i = 0; i < function->result_count; i++) need(roles, function->results[i]->producer);
  for (int id = graph->nodes.count - 1; id >= 0 && !failed(); id--) {
    Node *node = graph->nodes.at[id];
    note_depth(function, node->call.attrs);
    if (runs_effects && node->call.op->flags & OP_STATEFUL && LIST_PUSH(function->effects, node))
      need(roles, node);
    if (roles[id] == NEEDED) add_step(function, roles, node);
  }
  free(roles);
}

Function *function_new(Graph *body, const char *name, Tensor *const *tensors, int result_count,
                       int parameter_count, bool runs_effects) {
  Function *function = object_new(sizeof *function, function_destroy);
  if (!function) return NULL;
  int count = result_count + parameter_count;
  *function =
      (Function){function->header, retain(body), copy_string(name), allocate_zeroed(count, sizeof(Tensor *)),
                 parameter_count,  result_count};
  for (int i = 0; i < count && !failed(); i++) function->results[i] = graph_capture(body, tensors[i]);
  if (!failed()) {
    function->parameters = function->results + result_count;
    choose_steps(function, body, runs_effects);
  }
  if (!failed()) return function;
  release(function);
  return NULL;
}

// For the next op only.
static void **lent_state;
static const Node *lent_node;

static bool apply_with_state(Builder *self, OpCall *call, const char *name) {
  (void)self;
  (void)name;
  const Node *node = lent_node;
  call->state = lent_state;
  lent_state = NULL;
  lent_node = NULL;
  return eager_apply(call, node);
}

Builder call_builder(void) { return (Builder){apply_with_state}; }

static Outputs replay_step(const Node *node, Session *session, Tensor **inputs) {
  OpCall call = node->call;
  call.inputs = inputs;
  if (!current_builder->graph) {
    call.state = session && session_grow(session) ? &session->states.at[node->id] : NULL;
    if (failed()) return (Outputs){0};
    if (is_flow(call.op)) return flow_perform(&call);
    lent_state = call.state;
    lent_node = node;
  }
  Outputs outputs = builder_apply(call.op, call.name, call.attrs, inputs, call.input_count);
  lent_node = NULL;
  // Keeps what setShape told the body.
  for (int i = 0; i < outputs.count && current_builder->graph; i++)
    shape_merge(&output_at(outputs, i)->shape, &call.outputs[i]->shape);
  return outputs;
}

static Tensor *value_of(const Outputs *values, const Tensor *inside) {
  return output_at(values[inside->producer->id], inside->output_index);
}

static Outputs replay(const Function *function, Session *session, Tensor *const *arguments) {
  Outputs *values = allocate_zeroed(function->graph->nodes.count, sizeof(Outputs));
  if (!values) return (Outputs){0};
  if (run_watcher && !current_builder->graph)
    run_watcher(function->graph, function->parameters, arguments, function->parameter_count);
  for (int i = 0; i < function->parameter_count; i++)
    values[function->parameters[i]->producer->id] = own_each(&arguments[i], 1);
  LIST(Tensor *) inputs = {0};
  for (int s = function->steps.count - 1; s >= 0 && !failed(); s--) {
    const Node *node = function->steps.at[s];
    if (!LIST_RESERVE(inputs, node->call.input_count)) break;
    for (int i = 0; i < node->call.input_count; i++) inputs.at[i] = value_of(values, node->call.inputs[i]);
    values[node->id] = replay_step(node, session, inputs.at);
  }
  Outputs results = {builder_mark(), function->result_count};
  for (int i = 0; i < results.count && !failed(); i++)
    builder_own(retain(value_of(values, function->results[i])));
  free(inputs.at);
  free(values);
  return failed() ? (Outputs){0} : results;
}

Outputs function_run(const Function *function, Session *session, Tensor *const *arguments) {
  if (!session) return replay(function, NULL, arguments);
  RunRequest request = {function->results, function->result_count, function->parameter_count,
                        function->effects.at, function->effects.count};
  Tensor **results = allocate_zeroed(function->result_count, sizeof(Tensor *));
  Outputs outputs = {0};
  if (!failed() && session_run(session, &request, arguments, results)) {
    outputs = own_each(results, function->result_count);
    release_each(results, function->result_count);
  }
  free(results);
  return outputs;
}

Outputs function_call(const Function *function, Session *session, Tensor *const *arguments) {
  bool is_followed = current_builder->graph || tapes_track_any(arguments, function->parameter_count);
  return (is_followed ? replay : function_run)(function, session, arguments);
}
