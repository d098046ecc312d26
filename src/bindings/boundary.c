#include "bindings/boundary.h"

#include "base/text.h"
#include "eager/eager.h"
#include "tensor/print.h"

static Results results;

Results *results_address(void) { return &results; }
ErrorCode *error_address(void) { return &error_code; }

static Builder builder_for(Graph *graph) { return graph ? graph_builder(graph) : eager_builder(); }

static bool make_room(int count) {
  results.count = 0;
  return !failed() && LIST_RESERVE(results, count);
}

static void close_with(Outputs outputs) {
  if (make_room(outputs.count)) {
    for (int i = 0; i < outputs.count; i++) LIST_APPEND(results, retain(output_at(outputs, i)));
  }
  builder_close();
}

void apply_op(const OpDef *op, Graph *graph, const char *name, const Attr *attrs, int attr_count,
              Tensor *const *inputs, int input_count) {
  Builder builder = builder_for(graph);
  builder_open(&builder);
  close_with(builder_apply(op, name, (Attrs){attrs, attr_count}, inputs, input_count));
}

void call_function(const Function *function, Session *session, Graph *graph, Tensor *const *arguments) {
  for (int i = 0; !graph && i < function->parameter_count; i++) {
    if (!require_eager(arguments[i])) return;
  }
  Builder builder = graph ? graph_builder(graph) : call_builder();
  builder_open(&builder);
  close_with(function_call(function, session, arguments));
}

void differentiate(Tape *tape, Graph *graph, Tensor **tensors, int target_count, int source_count,
                   int stop_count) {
  Tensor **gradients = allocate_zeroed(source_count, sizeof(Tensor *));
  if (!gradients) return;
  Tensor *const *seeds = tensors + target_count;
  Tensor *const *sources = seeds + target_count;
  GradientRequest request = {
      tape,       tensors,  seeds, target_count, sources, source_count, sources + source_count,
      stop_count, gradients};
  Builder builder = graph ? graph_builder(graph) : call_builder();
  builder_open(&builder);
  for (int i = 0; i < 2 * target_count + source_count + stop_count; i++) {
    // A function's nodes know outside tensors by their stand-ins.
    if (tensors[i] && !tape && graph && graph->is_function) tensors[i] = graph_capture(graph, tensors[i]);
    // A custom gradient runs JavaScript, which may let go of these.
    if (tensors[i]) builder_own(retain(tensors[i]));
  }
  if (!failed() && backpropagate(&request) && make_room(source_count)) {
    for (int i = 0; i < source_count; i++) LIST_APPEND(results, retain(gradients[i]));
  }
  builder_close();
  free(gradients);
}

void run_session(Session *session, void *const *items, int fetch_count, int feed_count, int target_count) {
  Tensor *const *tensors = (Tensor *const *)items;
  Tensor *const *values = tensors + fetch_count + feed_count;
  RunRequest request = {tensors, fetch_count, feed_count, (Node *const *)(values + feed_count), target_count};
  if (make_room(fetch_count) && session_run(session, &request, values, results.at))
    results.count = fetch_count;
}

static bool read_shape(Shape *shape, const double *sizes, int rank) {
  shape->rank = 0;
  for (int i = 0; i < rank; i++) {
    if (!shape_push(shape, (int64_t)sizes[i])) return false;
  }
  return true;
}

Tensor *make_tensor(DType dtype, const double *sizes, int rank) {
  Shape shape;
  return read_shape(&shape, sizes, rank) ? tensor_new(dtype, &shape) : NULL;
}

Tensor *declare_tensor(DType dtype, const double *sizes, int rank) {
  Shape shape;
  return read_shape(&shape, sizes, rank) ? tensor_declare(dtype, &shape) : NULL;
}

Tensor *make_variable(const Tensor *value) {
  Tensor *variable = tensor_view(value);
  if (!variable) return NULL;
  variable->is_variable = true;
  tensor_hold(variable);
  return variable;
}

void refine_shape(Tensor *output, const double *sizes, int rank) {
  Shape shape;
  if (read_shape(&shape, sizes, rank)) graph_refine_shape(output, &shape);
}

void capture_variable(Graph *body, Tensor *variable, const double *sizes, int rank) {
  Tensor *inside = graph_capture(body, variable);
  if (inside && read_shape(&inside->shape, sizes, rank)) inside->shape.rank = rank;
}

char *make_string(Tensor *tensor, int index, uint32_t length) {
  String *string = ((String **)tensor->data)[index] = string_new(NULL, length);
  return string ? string->bytes : NULL;
}

void seal_tensor(Tensor *tensor) { buffer_seal(tensor->buffer); }
double tensor_identity(const Tensor *tensor) { return (double)tensor->id; }
void set_tensor_identity(Tensor *tensor, double id) { tensor->id = (uint64_t)id; }

const char *print_tensor(const Tensor *tensor, int style, int summarize) {
  static Text text;
  free(text.at);
  text = (Text){0};
  return text_append(&text, "", 0) && tensor_print(&text, tensor, style, summarize) ? text.at : NULL;
}

void allow_any_name(Graph *graph, bool allows) { graph->names.allows_any = allows; }
bool enter_scope(Graph *graph, const char *name) { return names_enter(&graph->names, name); }
void leave_scope(Graph *graph) { names_leave(&graph->names); }
const char *current_scope(const Graph *graph) { return names_scope(&graph->names); }
void *allocate_bytes(double bytes) { return allocate((uint64_t)bytes); }
