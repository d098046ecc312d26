// Where values enter a graph, and the ops that hand them on unchanged.
#include "op/gradient.h"
#include "op/infer.h"

// The value is attached during inference, so that the nodes after it know it too.
static bool infer_const(OpCall *call) {
  const Tensor *value = attr_of(call, "value")->object;
  Tensor *output = call->outputs[0];
  if (value->dtype != output->dtype) {
    return invalid("the value is %s, but dtype says %s", dtype_name(value->dtype), dtype_name(output->dtype));
  }
  output->shape = value->shape;
  tensor_share(output, value);
  return true;
}

static bool infer_placeholder(OpCall *call) { return attr_shape(call, "shape", &call->outputs[0]->shape); }

static bool infer_default(OpCall *call) {
  Shape *shape = &call->outputs[0]->shape;
  Shape given = call->inputs[0]->shape;
  if (!infer_placeholder(call)) return false;
  if (!shape_merge(&given, shape)) {
    return invalid("the default has shape %s, which does not fit %s", shape_text(&given), shape_text(shape));
  }
  if (call->state || !call->inputs[0]->producer) *shape = given;
  return true;
}

static bool infer_each_unchanged(OpCall *call) {
  for (int i = 0; i < call->output_count; i++) call->outputs[i]->shape = call->inputs[i]->shape;
  return true;
}

static void pass_each_gradient(Gradient *g) {
  for (int i = 0; i < g->call->input_count; i++) g->dx[i] = g->dy[i];
}

static const char unchanged[] = "input:T -> output:T; T:any";

OP_TABLE = {
    {"Const", "-> output:dtype; value:tensor dtype:any", infer_const, do_nothing, no_gradient, 0,
     OP_ALLOCATES},
    {"Placeholder", "-> output:dtype; dtype:any shape:shape=", infer_placeholder, NULL, no_gradient, 0,
     OP_FEEDABLE},
    {"PlaceholderWithDefault", "input:dtype -> output:dtype; dtype:any shape:shape", infer_default, NULL,
     pass_gradient, 0, OP_FEEDABLE | OP_VIEW},
    {"Identity", unchanged, NULL, NULL, pass_gradient, 0, OP_VIEW | OP_IDENTITY},
    {"Snapshot", unchanged, NULL, NULL, pass_gradient, 0, OP_VIEW},
    {"StopGradient", unchanged, NULL, NULL, no_gradient, 0, OP_VIEW},
    {"IdentityN", "input:*T -> output:*T; T:types", infer_each_unchanged, run_each_unchanged,
     pass_each_gradient, 0, OP_ALLOCATES},
    {"NoOp", "->", NULL, do_nothing, no_gradient},
};
