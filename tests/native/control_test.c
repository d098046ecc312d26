// Runs a loop and two of its derivatives under the sanitizers, which also see any reference that is lost.
// Each first meets a failure at every allocation.
#include "allocator.h"
#include "autodiff/backprop.h"
#include "check.h"
#include "control/function.h"
#include "op/gradient.h"

static Tensor *placeholder(void) {
  return build("Placeholder", ATTRS({"dtype", ATTR_TYPE, .integer = DT_FLOAT64}, {"shape", ATTR_SHAPE}), NULL,
               0);
}

static Tensor *is_small(Tensor *x) { return op2("Less", x, scalar_like(x, 100)); }
static Tensor *squared(Tensor *x) { return multiply(x, x); }

static Function *trace(Tensor *(*formula)(Tensor *)) {
  Graph *body = graph_new(true);
  Builder builder = graph_builder(body);
  builder_open(&builder);
  Tensor *x = placeholder();
  Function *function = function_new(body, "f", (Tensor *[]){formula(x), x}, 1, 1, true);
  builder_close();
  release(body);
  return function;
}

static Tensor *looped(Tensor *x) {
  Function *cond = trace(is_small);
  Function *body = trace(squared);
  Tensor *y =
      BUILD("While", ATTRS({"cond", ATTR_FUNC, .object = cond}, {"body", ATTR_FUNC, .object = body}), x);
  release(cond);
  release(body);
  return y;
}

static Tensor *derivative(Tensor *y, Tensor *x) {
  Tensor *seed = NULL;
  Tensor *dx = NULL;
  backpropagate(&(GradientRequest){NULL, &y, &seed, 1, &x, 1, .results = &dx});
  return dx;
}

static Tensor *slope(Tensor *x) { return derivative(looped(x), x); }
static Tensor *curvature(Tensor *x) { return derivative(slope(x), x); }

// From 2 the loop squares three times, so it computes the eighth power.
static void check_at_two(Tensor *(*formula)(Tensor *), double expected) {
  Function *function = trace(formula);
  Session *session = session_new(function->graph);
  Builder builder = call_builder();
  builder_open(&builder);
  Tensor *x = scalar(DT_FLOAT64, 2);
  WITH_EACH_FAILURE(trial) {
    int mark = builder_mark();
    Session *fresh = session_new(function->graph);
    start_failing(&trial);
    function_call(function, fresh, &x);
    stop_failing(&trial);
    Tensor *y = output_at(function_call(function, fresh, &x), 0);
    CHECK(!failed() && tensor_double(y, 0) == expected);
    release(fresh);
    builder_release_to(mark);
  }
  for (int i = 0; i < 4; i++) {
    Tensor *y = output_at(function_call(function, i % 2 ? NULL : session, &x), 0);
    CHECK(!failed() && tensor_double(y, 0) == expected);
  }
  builder_close();
  release(session);
  release(function);
}

int main(void) {
  allocator.sweeps = true;
  check_at_two(looped, 256);
  check_at_two(slope, 8 * 128);
  check_at_two(curvature, 56 * 64);
  printf("%ld allocations failed in loops\n", allocator.failures);
  CHECK(allocator.failures > 100);
}
