// Runs a program in sessions, with and without plans, and as a function.
#include "modes.h"

// For the nodes around the program. The graph owns the result.
static Tensor *add_node(Graph *graph, const char *type, Attrs attrs, Tensor *const *inputs, int count) {
  Tensor *output = NULL;
  EXPECT(apply(graph, op_find(type), NULL, attrs, inputs, count, &output, 1), "%s", error_message());
  release(output);
  return output;
}

typedef struct {
  Graph *graph;
  Tensors tensors;
  Tensor *feeds[MOST_VALUES];
  Tensor *fed_values[MOST_VALUES];
  int feed_count;
  void *initialisers[MOST_VALUES];
  int initialiser_count;
} Built;

static Tensor *add_declared(Graph *graph, const char *type, DType dtype, const Shape *shape) {
  int64_t sizes[MAX_RANK];
  return add_node(graph, type, ATTRS(int_attr("dtype", dtype), shape_attr("shape", shape, sizes)), NULL, 0);
}

// A version 1 branch that changes nothing, which makes the session follow routes.
static Tensor *through_branch(Graph *graph, Tensor *value) {
  Tensor *condition = tensor_from(DT_BOOL, &(Shape){0}, DT_INT32, &(int32_t){below(2)});
  Tensor *const *ways =
      add_node(graph, "Switch", NO_ATTRS, TENSORS(value, condition))->producer->call.outputs;
  release(condition);
  return add_node(graph, "Merge", NO_ATTRS,
                  TENSORS(ways[0], add_node(graph, "Identity", NO_ATTRS, ways + 1, 1)));
}

static bool reshapes_variable(void) {
  for (int i = 0; i < program.step_count; i++) {
    if (is_choice("Assign|AssignVariableOp", program.steps[i].op->name)) return true;
  }
  return false;
}

static void add_leaves(Built *built) {
  Graph *graph = built->graph;
  for (int i = 0; i < program.value_count; i++) {
    Tensor *value = program.values[i].tensor;
    ValueKind kind = program.values[i].kind;
    Tensor *leaf = NULL;
    if (kind == VARIABLE && !graph->is_function) {
      leaf = add_declared(graph, "VariableV2", value->dtype,
                          one_in(2) || reshapes_variable() ? &UNKNOWN_SHAPE : &value->shape);
      built->initialisers[built->initialiser_count++] =
          add_node(graph, "Assign", ATTRS(int_attr("validate_shape", false)), TENSORS(leaf, value))->producer;
    } else if (kind == LEAF && one_in(2) && !(graph->is_function && is_source(i))) {
      leaf = add_node(graph, "Const", ATTRS(tensor_attr("value", value), int_attr("dtype", value->dtype)),
                      NULL, 0);
    } else if (kind != RESULT) {
      Shape shape = partly_known(&value->shape);
      leaf = built->feeds[built->feed_count] = add_declared(graph, "Placeholder", value->dtype, &shape);
      built->fed_values[built->feed_count++] = value;
      if (!graph->is_function && one_in(30)) leaf = through_branch(graph, leaf);
    }
    built->tensors.at[i] = retain(leaf);
  }
}

static void check_static_knowledge(const Tensors *tensors) {
  for (int i = 0; i < program.value_count; i++) {
    if (!tensors->at[i] || tensors->at[i]->is_variable) continue;
    Shape shape = tensors->at[i]->shape;
    EXPECT(shape_merge(&shape, &expected.at[i]->shape), "v%d was inferred as %s but is %s", i,
           shape_text(&shape), shape_text(&expected.at[i]->shape));
    if (tensors->at[i]->data) check_value(i, tensors->at[i]);
  }
}

static void check_run(const int *fetched, int count, bool succeeded) {
  EXPECT(succeeded != program.ends_badly, "%s", succeeded ? "a refused step ran" : error_message());
  error_clear();
  for (int i = 0; succeeded && i < count; i++) {
    check_value(fetched[i], results_address()->at[i]);
    release(results_address()->at[i]);
  }
}

static void run_sessions(Built *built, int first_node, int end_node) {
  void *items[4 * MOST_VALUES + 2 * MOST_STEPS];
  int fetched[2 * MOST_VALUES];
  int fetches = 0;
  for (int i = 0; i < 2 * MOST_VALUES; i++) {
    if (!is_wanted[i] || !built->tensors.at[i]) continue;
    fetched[fetches] = i;
    items[fetches++] = built->tensors.at[i];
  }
  int feeds = built->feed_count;
  memcpy(items + fetches, built->feeds, feeds * sizeof(Tensor *));
  memcpy(items + fetches + feeds, built->fed_values, feeds * sizeof(Tensor *));
  int targets = 0;
  for (int id = first_node; id < end_node; id++) {
    Node *node = built->graph->nodes.at[id];
    if (node->call.op->flags & OP_STATEFUL || id == end_node - 1)
      items[fetches + 2 * feeds + targets++] = node;
    if (targets > MOST_STEPS) break;
  }
  for (int plans = 0; plans < 2; plans++) {
    use_plans(plans);
    WITH_EACH_FAILURE(trial) {
      Session *session = session_new(built->graph);
      // The second run finds what the first left: a schedule, a plan, packed weights, or a failure's remains.
      for (int run = 0; run < 2; run++) {
        run_session(session, built->initialisers, 0, 0, built->initialiser_count);
        if (!run) start_failing(&trial);
        run_session(session, items, fetches, feeds, targets);
        bool succeeded = run ? !failed() : stop_failing(&trial);
        if (succeeded || run || !trial.has_failed) check_run(fetched, fetches, succeeded);
      }
      release(session);
    }
  }
}

// Like TensorFlow's, a graph refuses a window that a run lets through with no outputs.
static bool is_stricter_in_graphs(void) { return strstr(error_message(), "does not fit in an input"); }

static void add_gradients(Built *built) {
  if (!has_gradients) return;
  bool has_worked = take_all_gradients(NULL, built->graph, &built->tensors);
  // Some formulas need a rank or a size, and say so.
  EXPECT(has_worked || is_stricter_in_graphs() || strstr(error_message(), "known") ||
             error_code == ERROR_UNIMPLEMENTED,
         "%s", error_message());
  for (int i = MOST_VALUES; i < 2 * MOST_VALUES && !has_worked; i++) {
    release(built->tensors.at[i]);
    built->tensors.at[i] = NULL;
  }
  error_clear();
}

static bool build_program(Built *built) {
  bool is_built = play(built->graph, &built->tensors);
  EXPECT(is_built || program.ends_badly || is_stricter_in_graphs(), "%s", error_message());
  error_clear();
  check_static_knowledge(&built->tensors);
  return is_built;
}

static void built_free(Built *built) {
  tensors_free(&built->tensors);
  release(built->graph);
}

void run_in_graph(void) {
  mode = "in a graph";
  Built built = {graph_new(false)};
  add_leaves(&built);
  int first_node = built.graph->nodes.count;
  if (build_program(&built)) {
    int end_node = built.graph->nodes.count;
    add_gradients(&built);
    run_sessions(&built, first_node, end_node);
  }
  built_free(&built);
}

// ---- Functions

static Function *trace(Built *body) {
  Tensor *ends[2 * MOST_VALUES];
  int results = 0;
  for (int i = 0; i < program.value_count; i++) {
    if (is_wanted[i]) ends[results++] = body->tensors.at[i];
  }
  memcpy(ends + results, body->feeds, body->feed_count * sizeof(Tensor *));
  Function *function = NULL;
  WITH_EACH_FAILURE(trial) {
    start_failing(&trial);
    function = function_new(body->graph, "f", ends, results, body->feed_count, true);
    stop_failing(&trial);
  }
  return function;
}

static void call_eagerly(const Function *function, const Built *body) {
  int fetched[MOST_VALUES];
  for (int i = 0, count = 0; i < program.value_count; i++) {
    if (is_wanted[i]) fetched[count++] = i;
  }
  Session *session = one_in(2) ? session_new(function->graph) : NULL;
  WITH_EACH_FAILURE(trial) {
    start_failing(&trial);
    call_function(function, session, NULL, body->fed_values);
    if (stop_failing(&trial) || !trial.has_failed) check_run(fetched, function->result_count, !failed());
  }
  release(session);
}

static void call_in_graph(Function *function, const Built *body) {
  Built outer = {graph_new(false)};
  add_leaves(&outer);
  Tensor *arguments[1 + MOST_VALUES] = {tensor_from(DT_INT32, &(Shape){0}, DT_INT32, &(int32_t){below(2)})};
  int64_t dtypes[MOST_VALUES];
  for (int i = 0, given = 0, results = 0; i < program.value_count; i++) {
    if (given < body->feed_count && body->tensors.at[i] == body->feeds[given])
      arguments[++given] = outer.tensors.at[i];
    if (is_wanted[i]) dtypes[results++] = program.values[i].tensor->dtype;
  }
  Attrs attrs = ATTRS({"Tout", ATTR_TYPES, function->result_count, .ints = dtypes},
                      {"f", ATTR_FUNC, .object = function}, {"then_branch", ATTR_FUNC, .object = function},
                      {"else_branch", ATTR_FUNC, .object = function});
  bool branches = one_in(2);
  const Node *call = add_node(outer.graph, branches ? "If" : "PartitionedCall", attrs, arguments + !branches,
                              body->feed_count + branches)
                         ->producer;
  for (int i = 0, results = 0; i < program.value_count; i++) {
    if (is_wanted[i]) outer.tensors.at[i] = retain(call->call.outputs[results++]);
  }
  add_gradients(&outer);
  run_sessions(&outer, call->id, call->id + 1);
  release(arguments[0]);
  built_free(&outer);
}

void run_in_function(void) {
  mode = "in a function";
  for (int i = 0; i < program.value_count; i++) {
    if (program.values[i].kind == VARIABLE) return;
  }
  Built body = {graph_new(true)};
  add_leaves(&body);
  if (build_program(&body)) {
    Function *function = trace(&body);
    call_eagerly(function, &body);
    call_in_graph(function, &body);
    release(function);
  }
  built_free(&body);
}
