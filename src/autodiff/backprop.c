#include "autodiff/backprop.h"

#include "op/execute.h"
#include "op/gradient.h"

// Kept for each tensor that depends on a source.
typedef struct {
  Object header;
  Tensor *gradient;  // the sum so far
  bool is_source;
  bool is_stop;
} Flow;

static void flow_destroy(void *flow) { release(((Flow *)flow)->gradient); }

static Flow *find_flow(const Map *flows, const Tensor *tensor) {
  const MapValue *entry = map_find(flows, &tensor->id, sizeof tensor->id);
  return entry ? entry->pointer : NULL;
}

static Flow *add_flow(Map *flows, const Tensor *tensor) {
  MapValue *entry = is_differentiable(tensor) ? map_insert(flows, &tensor->id, sizeof tensor->id) : NULL;
  if (entry && !entry->pointer) entry->pointer = object_new(sizeof(Flow), flow_destroy);
  return entry ? entry->pointer : NULL;
}

static bool depends_on_source(const Map *flows, const OpCall *step) {
  for (int i = 0; i < step->input_count && step->op->gradient != no_gradient; i++) {
    if (find_flow(flows, step->inputs[i])) return true;
  }
  return false;
}

static void mark_sources(Map *flows, const GradientRequest *request, const Map *watched) {
  for (int i = 0; i < request->source_count; i++) {
    const Tensor *source = request->sources[i];
    if (watched && !map_find(watched, &source->id, sizeof source->id)) continue;
    Flow *flow = add_flow(flows, source);
    if (flow) flow->is_source = true;
  }
}

static void trace_forward(Map *flows, OpCall *const *steps, int count, const GradientRequest *request) {
  for (int s = 0; s < count && !failed(); s++) {
    if (!depends_on_source(flows, steps[s])) continue;
    for (int i = 0; i < steps[s]->output_count; i++) add_flow(flows, steps[s]->outputs[i]);
  }
  for (int i = 0; i < request->stop_count; i++) {
    Flow *flow = find_flow(flows, request->stops[i]);
    if (flow) flow->is_stop = true;
  }
}

static void accumulate(Flow *flow, const Tensor *tensor, Tensor *gradient) {
  if (failed()) return;
  Shape shape = gradient->shape;
  if (gradient->dtype != tensor->dtype || !shape_merge(&shape, &tensor->shape)) {
    invalid("a gradient that is %s %s does not fit its tensor, which is %s %s", dtype_name(gradient->dtype),
            shape_text(&shape), dtype_name(tensor->dtype), shape_text(&tensor->shape));
    return;
  }
  if (gradient->producer) gradient->shape = shape;
  const char *addition = tensor->dtype == DT_VARIANT ? "TensorListAdd" : "AddN";
  Tensor *sum = retain(flow->gradient ? op2(addition, flow->gradient, gradient) : gradient);
  release(flow->gradient);
  flow->gradient = sum;
}

static void call_gradient(Gradient *g) {
  if (!g->call->op->gradient) {
    fail_for(ERROR_UNIMPLEMENTED, REASON_NO_GRADIENT, "none is defined");
    return;
  }
  if (current_builder->scope_gradient) current_builder->scope_gradient(current_builder, g->call);
  if (failed()) return;
  g->call->op->gradient(g);
  if (current_builder->scope_gradient) current_builder->scope_gradient(current_builder, NULL);
}

static void step_back(const Map *flows, const OpCall *step) {
  Tensor **dy = allocate_zeroed((uint64_t)step->output_count + 2ULL * step->input_count, sizeof(Tensor *));
  if (!dy) return;
  Tensor **dx = dy + step->output_count;
  bool *wanted = (bool *)(dx + step->input_count);
  bool any_arrives = false;
  for (int i = 0; i < step->output_count; i++) {
    Flow *flow = find_flow(flows, step->outputs[i]);
    if (!flow || !flow->gradient || flow->is_stop) continue;
    // Nothing earlier needs this gradient, so it is freed with the step's temporaries.
    dy[i] = builder_own(flow->is_source ? retain(flow->gradient) : flow->gradient);
    if (!flow->is_source) flow->gradient = NULL;
    any_arrives = true;
  }
  for (int i = 0; i < step->input_count; i++) wanted[i] = find_flow(flows, step->inputs[i]);
  if (any_arrives) call_gradient(&(Gradient){step, step->inputs, step->outputs, dy, wanted, dx});
  for (int i = 0; i < step->input_count; i++) {
    if (wanted[i] && dx[i]) accumulate(find_flow(flows, step->inputs[i]), step->inputs[i], dx[i]);
  }
  free(dy);
  if (!failed()) return;
  op_blame(step);
  error_prefix("The gradient of ");
}

// Takes over `steps`, a private list in which each step comes after those that made its inputs. If
// `watched` is given, sources that are not in it get no gradient.
static bool backpropagate(OpCall **steps, int count, const GradientRequest *request, const Map *watched) {
  Map flows = {0};
  mark_sources(&flows, request, watched);
  trace_forward(&flows, steps, count, request);
  for (int i = 0; i < request->target_count; i++) {
    Tensor *target = request->targets[i];
    Flow *flow = find_flow(&flows, target);
    if (flow) accumulate(flow, target, request->seeds[i] ? request->seeds[i] : op1("OnesLike", target));
  }
  for (int s = count - 1; s >= 0 && !failed(); s--) {
    int mark = builder_mark();
    if (depends_on_source(&flows, steps[s])) step_back(&flows, steps[s]);
    builder_release_to(mark);
  }
  for (int i = 0; i < request->source_count; i++) {
    const Flow *flow = find_flow(&flows, request->sources[i]);
    request->results[i] = flow && flow->gradient ? builder_own(retain(flow->gradient)) : NULL;
  }
  map_clear(&flows, release);
  free(steps);
  return !failed();
}

// Both copy their list of steps, because building gradients may add to it.
bool tape_gradients(const Tape *tape, const GradientRequest *request) {
  OpCall **steps = allocate_zeroed(tape->steps.count, sizeof(OpCall *));
  for (int i = 0; steps && i < tape->steps.count; i++) steps[i] = tape->steps.at[i];
  return steps && backpropagate(steps, tape->steps.count, request, &tape->tracked);
}

bool graph_gradients(const Graph *graph, const GradientRequest *request) {
  OpCall **steps = allocate_zeroed(graph->nodes.count, sizeof(OpCall *));
  for (int i = 0; steps && i < graph->nodes.count; i++) steps[i] = &graph->nodes.at[i]->call;
  return steps && backpropagate(steps, graph->nodes.count, request, NULL);
}
