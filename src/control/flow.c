// Each of these ops has one output more than TensorFlow's: the record of its run. Once a graph has taken a
// gradient through the op, the record holds a tape of the ops that ran, and FlowGradient goes back along it.
// Nothing is computed twice, so random numbers and assignments in a body are safe. FlowGradient goes on
// recording on the same tape and leaves a record of its own, which gives gradients of any order.
#include "control/flow.h"

#include "autodiff/backprop.h"
#include "control/function.h"
#include "op/execute.h"
#include "op/gradient.h"
#include "op/infer.h"

typedef struct Flow {
  const char *functions[2];  // attributes; the first notes the order of the gradients taken
  int first_argument;
  Outputs (*perform)(const OpCall *call, Tensor **inputs);  // may overwrite `inputs`
} Flow;

static const Flow *flow_of(const OpCall *call) { return call->op->detail.flow; }

static Function *function_of(const OpCall *call, int index) {
  return attr_of(call, flow_of(call)->functions[index])->object;
}

static int result_count(const OpCall *call) { return call->output_count - 1; }

// ---- Running

// The state of a node, so that each outer session has its own random streams.
typedef struct {
  Object header;
  Session *at[2];
} Sessions;

static void sessions_destroy(void *object) { release_each(((Sessions *)object)->at, 2); }

static Session *session_of(const OpCall *call, int index) {
  Sessions *sessions = node_state(call, sizeof *sessions, sessions_destroy);
  if (!sessions) return NULL;
  if (!sessions->at[index]) sessions->at[index] = session_new(function_of(call, index)->graph);
  return sessions->at[index];
}

static Outputs call_nth(const OpCall *call, int index, Tensor **arguments) {
  return function_call(function_of(call, index), session_of(call, index), arguments);
}

static bool is_true(const Tensor *x) {
  if (failed()) return false;
  if (x->shape.rank) return tensor_count(x);
  if (dtype_is(x->dtype, KIND_BOXED)) return x->dtype == DT_STRING && string_length(*(String **)x->data);
  return tensor_double(x, 0) != 0;
}

static Outputs perform_call(const OpCall *call, Tensor **inputs) { return call_nth(call, 0, inputs); }

static Outputs perform_if(const OpCall *call, Tensor **inputs) {
  return call_nth(call, !is_true(inputs[0]), inputs + 1);
}

static Outputs perform_while(const OpCall *call, Tensor **values) {
  const Function *body = function_of(call, 0);
  int count = call->input_count;
  int mark = builder_mark();
  for (int i = 0; i < count; i++) retain(values[i]);
  while (is_true(output_at(function_run(function_of(call, 1), session_of(call, 1), values), 0))) {
    Outputs next = call_nth(call, 0, values);
    for (int i = 0; i < next.count; i++) {
      if (body->parameters[i]->is_variable || body->results[i] == body->parameters[i]) continue;
      release(values[i]);
      values[i] = retain(output_at(next, i));
    }
    builder_release_to(mark);
  }
  Outputs results = own_each(values, count);
  release_each(values, count);
  return results;
}

// ---- Records

typedef struct {
  Object header;
  Tape *tape;
  int input_count;
  int count;
  Tensor *tensors[];  // the op's inputs and then its outputs, as the tape knows them
} Record;

static void record_destroy(void *object) {
  Record *record = object;
  release(record->tape);
  release_each(record->tensors, record->count);
}

static bool are_below(const Attr *positions, int limit) {
  for (int i = 0; i < positions->count; i++) {
    if (positions->ints[i] < 0 || positions->ints[i] >= limit) return false;
  }
  return true;
}

// The inputs of FlowGradient are this record, a gradient for each target, and the inputs of the recorded op.
// NULL unless they fit together.
static const Record *forward_record(const OpCall *call) {
  const Record *record = *(Record **)call->inputs[0]->data;
  const Attr *targets = attr_of(call, "targets");
  bool fits = record && record->header.destroy == record_destroy &&
              call->input_count == 1 + targets->count + record->input_count &&
              are_below(targets, record->count - record->input_count);
  return fits ? record : NULL;
}

static Outputs perform_gradient(const OpCall *call, Tensor **inputs) {
  const Record *forward = forward_record(call);
  const Attr *targets = attr_of(call, "targets");
  const Attr *sources = attr_of(call, "sources");
  Tensor **ends = allocate_zeroed(targets->count + 2ULL * sources->count, sizeof(Tensor *));
  if (!ends) return (Outputs){0};
  Tensor **xs = ends + targets->count;
  Tensor **dx = xs + sources->count;
  for (int i = 0; i < targets->count; i++)
    ends[i] = forward->tensors[forward->input_count + targets->ints[i]];
  for (int i = 0; i < sources->count; i++) xs[i] = forward->tensors[sources->ints[i]];
  backpropagate(
      &(GradientRequest){forward->tape, ends, inputs + 1, targets->count, xs, sources->count, .results = dx});
  for (int i = 0; i < sources->count; i++) {
    // A variable that was passed twice gets its gradient once.
    for (int j = 0; j < i; j++) dx[i] = xs[j] == xs[i] ? NULL : dx[i];
    if (!dx[i]) dx[i] = zeros_like(xs[i]);
  }
  Outputs results = own_each(dx, sources->count);
  free(ends);
  return results;
}

static const Flow gradient_flow = {{"f"}, 0, perform_gradient};

static int order_of(const OpCall *call) {
  return flow_of(call) == &gradient_flow ? (int)attr_int(call, "order") : 0;
}

// Gives each value an identity of its own, and takes a snapshot of a variable that is passed for its value.
static void prepare_inputs(const OpCall *call, const Record *forward, bool records, Tensor **inputs) {
  int own_count = call->input_count - (forward ? forward->input_count : 0);
  for (int i = 0, at = -flow_of(call)->first_argument; i < call->input_count; i++, at++) {
    Tensor *input = i < own_count ? call->inputs[i] : forward->tensors[i - own_count];
    bool by_reference = !forward && at >= 0 && function_of(call, 0)->parameters[at]->is_variable;
    bool copies = i < own_count && !by_reference && (records || input->is_variable);
    inputs[i] = copies ? op1("Identity", input) : input;
  }
}

static Outputs perform_recorded(const OpCall *call, Tensor **inputs, Tape *tape, Record **made) {
  uint64_t count = (uint64_t)call->input_count + result_count(call);
  Record *record = *made = object_new(sizeof *record + count * sizeof(Tensor *), record_destroy);
  if (record) record->tape = tape ? retain(tape) : tape_new();
  if (!record || !record->tape) return (Outputs){0};
  for (int i = 0; i < call->input_count; i++) {
    record->tensors[record->count++] = retain(inputs[i]);
    tape_watch(record->tape, inputs[i]);
  }
  record->input_count = record->count;
  tape_start(record->tape, NULL);
  Outputs results = flow_of(call)->perform(call, inputs);
  tape_stop(record->tape);
  for (int i = 0; i < results.count; i++) record->tensors[record->count++] = retain(output_at(results, i));
  return results;
}

Outputs flow_perform(const OpCall *call) {
  const Record *forward = order_of(call) ? forward_record(call) : NULL;
  if (order_of(call) && !forward) {
    fail(ERROR_FAILED_PRECONDITION, "the op to differentiate left no record of its run");
    return (Outputs){0};
  }
  bool records = function_of(call, 0)->gradient_order > order_of(call);
  Tensor *holder = builder_own(tensor_new(DT_RESOURCE, &(Shape){0}));
  Tensor **inputs = allocate_zeroed(call->input_count, sizeof(Tensor *));
  if (inputs) prepare_inputs(call, forward, records, inputs);
  Outputs results = {0};
  if (inputs && !failed()) {
    Record *record = NULL;
    results = records ? perform_recorded(call, inputs, forward ? forward->tape : NULL, &record)
                      : flow_of(call)->perform(call, inputs);
    *(Record **)holder->data = record;
    buffer_seal(holder->buffer);
    release(record);
  }
  free(inputs);
  // The results are the last that the builder owns, so this joins them.
  builder_own(retain(holder));
  results.count++;
  return failed() ? (Outputs){0} : results;
}

static bool run_flow(OpCall *call) {
  Builder builder = call_builder();
  builder_open(&builder);
  Outputs results = flow_perform(call);
  for (int i = 0; i < results.count; i++) {
    DType dtype = output_at(results, i)->dtype;
    if (call->outputs[i]->dtype && call->outputs[i]->dtype != dtype)
      invalid("result %d has another dtype than declared", i);
    call->outputs[i]->dtype = dtype;
    call->outputs[i]->shape = output_at(results, i)->shape;
    tensor_share(call->outputs[i], output_at(results, i));
  }
  return builder_close();
}

bool is_flow(const OpDef *op) { return op->run == run_flow; }

static void flow_gradient(Gradient *g) {
  const OpCall *call = g->call;
  int results = result_count(call);
  Tensor **inputs = allocate_zeroed((uint64_t)call->output_count + call->input_count, sizeof(Tensor *));
  int64_t *targets = allocate_zeroed(results + 2ULL * call->input_count, sizeof(int64_t));
  if (inputs && targets) {
    int64_t *sources = targets + results;
    int64_t *dtypes = sources + call->input_count;
    int target_count = 0;
    int source_count = 0;
    inputs[0] = g->y[results];
    for (int i = 0; i < results; i++) {
      if (!g->dy[i]) continue;
      targets[target_count++] = i;
      inputs[target_count] = g->dy[i];
    }
    for (int i = 0; i < call->input_count; i++) {
      inputs[1 + target_count + i] = g->x[i];
      if (!g->wanted[i]) continue;
      dtypes[source_count] = g->x[i]->dtype;
      sources[source_count++] = i;
    }
    Function *function = function_of(call, 0);
    int order = order_of(call) + 1;
    if (function->gradient_order < order) function->gradient_order = order;
    Attrs attrs =
        ATTRS({"f", ATTR_FUNC, .object = function}, {"Tout", ATTR_TYPES, source_count, .ints = dtypes},
              int_attr("order", order), ints_attr("targets", targets, target_count),
              ints_attr("sources", sources, source_count));
    Outputs dx = build_all("FlowGradient", attrs, inputs, 1 + target_count + call->input_count);
    for (int i = 0; i < source_count; i++) g->dx[sources[i]] = output_at(dx, i);
  }
  free(inputs);
  free(targets);
}

// ---- Inference

static bool check_dtypes(const Function *function, const char *role, Tensor *const *own, int own_count,
                         Tensor *const *given, int count) {
  bool agree = own_count == count;
  for (int i = 0; agree && i < count; i++)
    agree = own[i]->dtype == given[i]->dtype || !own[i]->dtype || !given[i]->dtype;
  return agree || invalid("the %d %s of the function '%s' differ in number or dtype from the op's %d",
                          own_count, role, function->name, count);
}

static bool check_function(const OpCall *call, int index, bool gives_outputs) {
  const Function *function = function_of(call, index);
  int first = flow_of(call)->first_argument;
  call->outputs[result_count(call)]->shape.rank = 0;
  return check_dtypes(function, "parameters", function->parameters, function->parameter_count,
                      call->inputs + first, call->input_count - first) &&
         (!gives_outputs || check_dtypes(function, "results", function->results, function->result_count,
                                         call->outputs, result_count(call)));
}

static bool infer_call(OpCall *call) {
  if (!check_function(call, 0, true)) return false;
  for (int i = 0; i < result_count(call); i++)
    call->outputs[i]->shape = function_of(call, 0)->results[i]->shape;
  return true;
}

static bool infer_if(OpCall *call) {
  if (!infer_call(call) || !check_function(call, 1, true)) return false;
  for (int i = 0; i < result_count(call); i++)
    shape_relax(&call->outputs[i]->shape, &function_of(call, 1)->results[i]->shape);
  return true;
}

static bool infer_while(OpCall *call) {
  if (!check_function(call, 0, true) || !check_function(call, 1, false)) return false;
  for (int i = 0; i < result_count(call); i++)
    call->outputs[i]->shape = function_of(call, 0)->parameters[i]->shape;
  return function_of(call, 1)->result_count == 1 || invalid("the condition must give one result");
}

static bool infer_gradient(OpCall *call) {
  const Attr *sources = attr_of(call, "sources");
  int first = 1 + attr_of(call, "targets")->count;
  if (order_of(call) < 1 || sources->count != result_count(call) ||
      !are_below(sources, call->input_count - first))
    return invalid("its attributes do not fit its inputs");
  for (int i = 0; i < sources->count; i++)
    call->outputs[i]->shape = call->inputs[first + sources->ints[i]]->shape;
  return require_rank(call, 0, 0);
}

static const Flow call_flow = {{"f"}, 0, perform_call};
static const Flow if_flow = {{"then_branch", "else_branch"}, 1, perform_if};
static const Flow while_flow = {{"body", "cond"}, 0, perform_while};

static const char call_signature[] = "args:*Tin -> output:*Tout record:resource; Tin:types Tout:types f:func";
static const char if_signature[] =
    "cond:Tcond input:*Tin -> output:*Tout record:resource; Tcond:any Tin:types Tout:types then_branch:func "
    "else_branch:func";
static const char while_signature[] = "input:*T -> output:*T record:resource; T:types cond:func body:func";

#define FLOW(kind, flags)                                                             \
  kind##_signature, infer_##kind, run_flow, flow_gradient, 0, OP_ALLOCATES | (flags), \
      .detail.flow = &kind##_flow
static const char gradient_signature[] =
    "forward:resource input:*Tin -> output:*Tout record:resource; Tin:types Tout:types f:func order:int "
    "targets:ints sources:ints";

OP_TABLE = {
    {"PartitionedCall", FLOW(call, 0)},  {"StatefulPartitionedCall", FLOW(call, OP_STATEFUL)},
    {"StatelessIf", FLOW(if, 0)},        {"If", FLOW(if, OP_STATEFUL)},
    {"StatelessWhile", FLOW(while, 0)},  {"While", FLOW(while, OP_STATEFUL)},
    {"FlowGradient", FLOW(gradient, 0)},
};
