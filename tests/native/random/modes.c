// Runs a program on a tape, and compares the other modes with that.
#include "modes.h"

#include "compare.h"
#include "tensor/print.h"

Program program;
Tensors expected;
bool is_wanted[2 * MOST_VALUES];
bool has_gradients;
const char *mode;
static bool is_second_order;
static bool is_all_tame;

void print_program(void) {
  fprintf(stderr, "%s, with gradients of order %d:\n", mode, has_gradients + is_second_order);
  for (int i = 0; i < program.step_count; i++) instruction_print(&program, &program.steps[i]);
}

void tensors_free(Tensors *tensors) {
  release_each(tensors->at, COUNT_OF(tensors->at));
  *tensors = (Tensors){0};
}

void check_value(int index, const Tensor *actual) {
  const Value *value = index < MOST_VALUES ? &program.values[index] : NULL;
  Likeness likeness = !value || value->is_rounded ? (is_all_tame ? NEARLY_EQUAL : SAME_SHAPE)
                      : value->is_random          ? SAME_SHAPE
                                                  : EQUAL;
  const char *fault = difference(actual, expected.at[index], likeness);
  EXPECT(!fault, "%sv%d is %s", value ? "" : "the gradient of ", index % MOST_VALUES, fault);
}

bool apply(Graph *graph, const OpDef *op, const char *name, Attrs attrs, Tensor *const *inputs, int count,
           Tensor **outputs, int room) {
  WITH_EACH_FAILURE(trial) {
    start_failing(&trial);
    apply_op(op, graph, name, attrs.at, attrs.count, inputs, count);
    if (!stop_failing(&trial)) continue;
    for (int i = 0; i < results_address()->count; i++) {
      Tensor *result = results_address()->at[i];
      if (i < room) outputs[i] = retain(result);
      release(result);
    }
    return true;
  }
  return false;
}

// Any text is either refused, or gives a node that its name finds.
static void try_hostile_name(Graph *graph) {
  char name[12];
  pick_text("aaAA1_//.:-%s", name, sizeof name);
  if (!one_in(2) || !enter_scope(graph, name)) error_clear();
  if (one_in(4) && graph->names.scopes.count) leave_scope(graph);
  if (apply(graph, op_find("NoOp"), name, NO_ATTRS, NULL, 0, NULL, 0)) {
    const Node *node = graph->nodes.at[graph->nodes.count - 1];
    EXPECT(graph_find(graph, node->call.name) == node, "the name '%s' finds another node", node->call.name);
  }
  error_clear();
}

bool play(Graph *graph, Tensors *tensors) {
  for (const Instruction *step = program.steps; step < program.steps + program.step_count; step++) {
    Tensor *inputs[MOST_INPUTS];
    for (int i = 0; i < step->input_count; i++) inputs[i] = tensors->at[step->inputs[i]];
    if (graph && goes_wild(3)) try_hostile_name(graph);
    if (!apply(graph, step->op, "a", step->attrs, inputs, step->input_count, tensors->at + step->first_output,
               step->output_count))
      return false;
  }
  return true;
}

bool is_source(int index) {
  const Value *value = &program.values[index];
  return value->kind == LEAF && dtype_is(value->tensor->dtype, KIND_FLOAT);
}

// Each failure leaves steps behind, which would lengthen the next trial without end. So the trials go back
// along a stand-in tape of the steps that there were at first.
static void fail_gradients(const Tape *tape, Graph *graph, Tensor **list, int targets, int sources) {
  Tape *first = tape_new();
  for (int i = 0; i < (tape ? tape->steps.count : graph->nodes.count); i++)
    CHECK(LIST_PUSH(first->steps, tape ? tape->steps.at[i] : &graph->nodes.at[i]->call));
  for (int i = 0; i < sources; i++) tape_watch(first, list[2 * targets + i]);
  WITH_EACH_FAILURE(trial) {
    start_failing(&trial);
    differentiate(first, graph, list, targets, sources, 0);
    if (stop_failing(&trial)) release_each(results_address()->at, sources);
  }
  error_clear();
  first->steps.count = 0;
  release(first);
}

// Replaces the gradients with those of the wanted results, or at the second order, with their own.
static bool take_gradients(Tape *tape, Graph *graph, Tensors *tensors, int order) {
  Tensor *list[3 * MOST_VALUES];
  int count = 0;
  for (int i = 0; i < program.value_count; i++) {
    Tensor *target = order == 2 ? tensors->at[MOST_VALUES + i] : is_wanted[i] ? tensors->at[i] : NULL;
    if (target && dtype_is(target->dtype, KIND_FLOAT) && !target->is_variable && !program.values[i].is_random)
      list[count++] = target;
  }
  int targets = count;
  // Ones would hide a gradient that moves elements to the wrong places.
  for (int i = 0; i < targets; i++) list[count++] = order == 1 ? list[i] : NULL;
  for (int i = 0; i < program.value_count; i++) {
    if (is_source(i)) list[count++] = tensors->at[i];
  }
  if (allocator.sweeps) fail_gradients(tape, graph, list, targets, count - 2 * targets);
  differentiate(tape, graph, list, targets, count - 2 * targets, 0);
  for (int i = 0, next = 0; i < program.value_count && !failed(); i++) {
    release(tensors->at[MOST_VALUES + i]);
    tensors->at[MOST_VALUES + i] = is_source(i) ? results_address()->at[next++] : NULL;
  }
  return !failed();
}

bool take_all_gradients(Tape *tape, Graph *graph, Tensors *tensors) {
  return take_gradients(tape, graph, tensors, 1) &&
         (!is_second_order || take_gradients(tape, graph, tensors, 2));
}

static void print_results(void) {
  for (int i = 0; i < program.value_count; i++) {
    if (!is_wanted[i] || dtype_is(expected.at[i]->dtype, KIND_HANDLE)) continue;
    int style = below(PRINT_TF + 1), summarize = below(5) - 1;
    WITH_EACH_FAILURE(trial) {
      start_failing(&trial);
      bool has_text = print_tensor(expected.at[i], style, summarize);
      EXPECT(has_text == stop_failing(&trial), "printing v%d: %s", i, error_message());
    }
    error_clear();
  }
}

// As in TensorFlow: a singular matrix's determinant, and a sparse tensor of rank 0.
static bool has_no_gradient_here(void) {
  return strstr(error_message(), "not invertible") || strstr(error_message(), "GatherNd: 'params' must have");
}

static bool uses_tensor_array(void) {
  for (int i = 0; i < program.value_count; i++) {
    if (program.values[i].tensor->dtype == DT_RESOURCE) return true;
  }
  return false;
}

// Fills `expected`. False if the program is of no further use.
static bool run_on_tape(void) {
  mode = "on a tape";
  Tape *tape = tape_new();
  for (int i = 0; i < program.value_count; i++) {
    const Value *value = &program.values[i];
    if (value->kind != RESULT)
      expected.at[i] = (value->kind == LEAF ? tensor_view : make_variable)(value->tensor);
    if (is_source(i)) tape_watch(tape, expected.at[i]);
  }
  tape_start(tape, NULL);
  bool ran = play(NULL, &expected);
  // An attempt that was dropped while the program was made up may have changed a TensorArray.
  if (ran == program.ends_badly && uses_tensor_array()) {
    error_clear();
    release(tape);
    return false;
  }
  EXPECT(ran != program.ends_badly, "%s", ran ? "a step was refused only once" : error_message());
  error_clear();
  has_gradients = ran && has_gradients && take_all_gradients(tape, NULL, &expected);
  EXPECT(!failed() || error_code != ERROR_INVALID_ARGUMENT || is_wild || has_no_gradient_here(), "%s",
         error_message());
  error_clear();
  release(tape);
  is_all_tame = true;
  for (int i = 0; i < 2 * MOST_VALUES; i++) {
    if (i >= MOST_VALUES) is_wanted[i] = has_gradients && expected.at[i];
    is_all_tame &= !expected.at[i] || is_tame(expected.at[i]);
  }
  for (int i = 0; i < program.value_count; i++) check_value(i, program.values[i].current);
  print_results();
  return true;
}

const OpDef *check_program(const uint8_t *bytes, size_t count) {
  allocator.largest_block = 2 << 20;
  allocator.scribbles = true;
  is_traced = getenv("TRACE");
  program_make(&program, bytes, count);
  choices_from(bytes + (count > 4), count < HEADER_BYTES ? 0 : HEADER_BYTES - 1);
  allocator.stays_full = one_in(2);
  allocator.allows_refusal = program.ends_badly;
  has_gradients = !one_in(3);
  is_second_order = has_gradients && one_in(3) && !allocator.sweeps;
  memset(is_wanted, 0, sizeof is_wanted);
  for (int i = 0; i < program.value_count; i++)
    is_wanted[i] = program.values[i].kind != LEAF && (i == program.value_count - 1 || one_in(4));
  if (is_traced) print_program();
  if (program.step_count && run_on_tape()) {
    run_in_graph();
    if (!program.ends_badly && one_in(3)) run_in_function();
  }
  const OpDef *first = program.step_count > program.ends_badly ? program.steps[0].op : NULL;
  tensors_free(&expected);
  program_free(&program);
  return first;
}
