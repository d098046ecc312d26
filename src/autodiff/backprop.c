#include "autodiff/backprop.h"

#include "autodiff/flows.h"
#include "op/execute.h"
#include "op/gradient.h"

static void flow_destroy(void *object) {
  Flow *flow = object;
  release(flow->gradient);
  release(flow->picks);
}

Flow *find_flow(const Map *flows, const Tensor *tensor) {
  const MapValue *entry = map_find(flows, &tensor->id, sizeof tensor->id);
  return entry ? entry->pointer : NULL;
}

static Flow *add_flow(Map *flows, const Tensor *tensor) {
  MapValue *entry = is_differentiable(tensor) ? map_insert(flows, &tensor->id, sizeof tensor->id) : NULL;
  if (entry && !entry->pointer) entry->pointer = object_new(sizeof(Flow), flow_destroy);
  return entry ? entry->pointer : NULL;
}

static bool depends_on_source(const Map *flows, const OpCall *step) {
  for (int i = 0; i < step->input_count; i++) {
    if (find_flow(flows, step->inputs[i])) return true;
  }
  return false;
}

static void mark_sources(Map *flows, const GradientRequest *request) {
  for (int i = 0; i < request->source_count; i++) {
    const Tensor *source = request->sources[i];
    if (request->tape && !map_find(&request->tape->tracked, &source->id, sizeof source->id)) continue;
    Flow *flow = add_flow(flows, source);
    if (flow) flow->is_source = true;
  }
}

static void trace_forward(Map *flows, const Steps *steps, const GradientRequest *request) {
  for (int s = steps->count - 1; s >= 0 && !failed(); s--) {
    const OpCall *step = steps->at[s];
    if (!depends_on_source(flows, step)) continue;
    for (int i = 0; i < step->output_count; i++) {
      Flow *flow = add_flow(flows, step->outputs[i]);
      if (flow) flow->maker = step;
    }
  }
  for (int i = 0; i < request->stop_count; i++) {
    Flow *flow = find_flow(flows, request->stops[i]);
    if (flow) flow->is_stop = true;
  }
}

void accumulate(Flow *flow, const Tensor *tensor, Tensor *gradient) {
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

// NULL if none has arrived.
static Tensor *total(Flow *flow) {
  if (flow && flow->picks && picks_settle) picks_settle(flow);
  return flow ? flow->gradient : NULL;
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
    if (!total(flow) || flow->is_stop) continue;
    // Nothing earlier needs this gradient, so it is freed with the step's temporaries.
    dy[i] = builder_own(flow->is_source ? retain(flow->gradient) : flow->gradient);
    if (!flow->is_source) flow->gradient = NULL;
    any_arrives = true;
  }
  for (int i = 0; i < step->input_count; i++) wanted[i] = find_flow(flows, step->inputs[i]);
  if (any_arrives && !(picks_collect && picks_collect(flows, step, dy[0])))
    call_gradient(&(Gradient){step, step->inputs, step->outputs, dy, wanted, dx});
  for (int i = 0; i < step->input_count; i++) {
    if (wanted[i] && dx[i]) accumulate(find_flow(flows, step->inputs[i]), step->inputs[i], dx[i]);
  }
  free(dy);
  if (!failed()) return;
  op_blame(step);
  error_prefix("The gradient of ");
}

// The position of the step or node that made the tensor, or -1.
static int maker_of(const GradientRequest *request, const Tensor *tensor) {
  if (!request->tape)
    return tensor->producer && tensor->producer->graph == current_builder->graph ? tensor->producer->id : -1;
  const MapValue *entry = map_find(&request->tape->tracked, &tensor->id, sizeof tensor->id);
  return entry ? (int)entry->number - 1 : -1;
}

static void mark_makers(uint32_t *marks, const GradientRequest *request, Tensor *const *tensors, int count) {
  for (int i = 0; i < count; i++) {
    int maker = maker_of(request, tensors[i]);
    if (maker >= 0) marks[maker / 32] |= 1U << maker % 32;
  }
}

Steps steps_behind(const GradientRequest *request) {
  const Tape *tape = request->tape;
  int count = tape ? tape->steps.count : current_builder->graph->nodes.count;
  int earliest = count;
  for (int i = 0; i < request->source_count; i++) {
    int maker = maker_of(request, request->sources[i]);
    if (maker < earliest) earliest = maker;
  }
  Steps steps = {0};
  uint32_t *marks = allocate_zeroed(count / 32 + 1, sizeof *marks);
  if (!marks) return steps;
  mark_makers(marks, request, request->targets, request->target_count);
  for (int s = count - 1; s > earliest; s--) {
    if (!marks[s / 32]) s -= s % 32;
    if (!(marks[s / 32] >> s % 32 & 1)) continue;
    const OpCall *step = tape ? tape->steps.at[s] : &current_builder->graph->nodes.at[s]->call;
    if (step->op->gradient != no_gradient && LIST_PUSH(steps, step))
      mark_makers(marks, request, step->inputs, step->input_count);
  }
  free(marks);
  return steps;
}

bool backpropagate(const GradientRequest *request) {
  Steps steps = steps_behind(request);
  Map flows = {0};
  mark_sources(&flows, request);
  trace_forward(&flows, &steps, request);
  for (int i = 0; i < request->target_count; i++) {
    Tensor *target = request->targets[i];
    Flow *flow = find_flow(&flows, target);
    if (flow) accumulate(flow, target, request->seeds[i] ? request->seeds[i] : op1("OnesLike", target));
  }
  for (int s = 0; s < steps.count && !failed(); s++) {
    int mark = builder_mark();
    if (depends_on_source(&flows, steps.at[s])) step_back(&flows, steps.at[s]);
    builder_release_to(mark);
  }
  for (int i = 0; i < request->source_count; i++) {
    Tensor *gradient = total(find_flow(&flows, request->sources[i]));
    request->results[i] = gradient ? builder_own(retain(gradient)) : NULL;
  }
  map_clear(&flows, release);
  free(steps.at);
  return !failed();
}
