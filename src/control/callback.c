// The ops that run a program's own code: a callback in JavaScript, or a gradient that it wrote.
#include "control/callback.h"

#include "control/function.h"
#include "op/gradient.h"

#ifdef __EMSCRIPTEN__
#include <emscripten/em_js.h>

// js/runtime/host.ts is the other end. It never throws.
// clang-format off
EM_JS(bool, call_host, (double id, Tensor *const *tensors, int count, Tensor **results), {
  return Module['callHost'](id, tensors >>> 0, count, results >>> 0);
})
// clang-format on
#else
static bool call_host(double id, Tensor *const *tensors, int count, Tensor **results) {
  (void)id, (void)tensors, (void)count, (void)results;
  return false;
}
#endif

bool call_back(const OpCall *call, Tensor *const *tensors, int count, Tensor **results) {
  return call_host((double)attr_int(call, "callback"), tensors, count, results) ||
         fail(ERROR_FAILED_PRECONDITION, "its callback is gone");
}

static bool run_callback(OpCall *call) { return call_back(call, call->inputs, call->input_count, NULL); }

// The inputs of CustomGradient are the results, which it hands on, then the sources, and then what `f`
// captured. `f` or the callback turns the results' gradients into the sources'.
static bool infer_custom(OpCall *call) {
  const Function *function = attr_of(call, "f")->object;
  bool fits = call->output_count <= call->input_count &&
              (!function || (call->output_count <= function->parameter_count &&
                             call->input_count == function->parameter_count + function->result_count));
  for (int i = 0; fits && i < call->output_count; i++) {
    call->outputs[i]->shape = call->inputs[i]->shape;
    fits = call->outputs[i]->dtype == call->inputs[i]->dtype;
  }
  return fits || invalid("its attributes do not fit its inputs");
}

static void apply_traced(Gradient *g, const Function *function, Tensor **arguments) {
  int results = g->call->output_count;
  for (int i = results; i < function->parameter_count; i++) {
    arguments[i] = g->x[i + function->result_count];
    // An eager tape keeps a plain copy of a variable.
    if (!current_builder->graph) arguments[i]->is_variable = function->parameters[i]->is_variable;
  }
  Outputs dx = function_call(function, NULL, arguments);
  for (int i = 0; i < dx.count; i++) g->dx[results + i] = output_at(dx, i);
}

static void custom_gradient(Gradient *g) {
  const OpCall *call = g->call;
  const Function *function = attr_of(call, "f")->object;
  Tensor **dy = allocate_zeroed(call->input_count, sizeof(Tensor *));
  if (!dy) return;
  for (int i = 0; i < call->output_count; i++) dy[i] = dy_or_zeros(g, i);
  if (!failed() && function) {
    apply_traced(g, function, dy);
  } else if (!failed()) {
    call_back(call, dy, call->output_count, g->dx + call->output_count);
    for (int i = 0; i < call->input_count; i++) g->dx[i] = g->dx[i] ? builder_own(g->dx[i]) : NULL;
  }
  free(dy);
}

OP_TABLE = {
    {"Callback", "input:*Tin ->; Tin:types callback:int", NULL, run_callback, no_gradient, 0, OP_STATEFUL},
    {"CustomGradient", "input:*Tin -> output:*Tout; Tin:types Tout:types f:func= callback:int=0",
     infer_custom, run_each_unchanged, custom_gradient, KEEP_INPUTS, OP_ALLOCATES},
};
