#include "ops/fusion.h"

#include <math.h>
#include <string.h>

#include "op/gradient.h"

// In the order in which they may be fused. All from PRELU on are activations, and only one of those may be.
enum { BIAS_ADD, ADD, PRELU, RELU, RELU6, ELU, LEAKY_RELU, SIGMOID, TANH };
enum { MAX_STEPS = 3, FIRST_ARG = 2 };

static const char *const names[] = {
    [BIAS_ADD] = "BiasAdd", [ADD] = "Add", [PRELU] = "Prelu",          [RELU] = "Relu",
    [RELU6] = "Relu6",      [ELU] = "Elu", [LEAKY_RELU] = "LeakyRelu", [SIGMOID] = "Sigmoid",
    [TANH] = "Tanh",
};

// Only the last step can be without an argument, so step i has input FIRST_ARG + i.
typedef struct {
  int count;
  int kinds[MAX_STEPS];
  Attr alpha;        // for LEAKY_RELU
  Attr data_format;  // for BIAS_ADD
} Steps;

static bool takes_arg(int kind) { return kind <= PRELU; }

static bool read_steps(const OpCall *call, Steps *steps) {
  const Attr *list = attrs_find(call->attrs, "fused_ops"), *format = attrs_find(call->attrs, "data_format");
  steps->count = 0;
  if (!(call->op->flags & OP_FUSED)) return true;
  int args = 0, next = 0;
  for (int at = 0; list && at < list->count; at += (int)strlen(list->text + at) + 1) {
    const char *name = list->text + at;
    if (!strcmp(name, "NoOp")) continue;  // TensorFlow.js's mark for a missing bias
    while (next < COUNT_OF(names) && strcmp(name, names[next]) != 0) next++;
    if (next == COUNT_OF(names)) {
      return fail(ERROR_UNIMPLEMENTED,
                  "cannot fuse %s here: fused_ops may list BiasAdd, Add and one activation", name);
    }
    steps->kinds[steps->count++] = next;
    args += takes_arg(next);
    next = next < PRELU ? next + 1 : COUNT_OF(names);
  }
  steps->alpha = float_attr("alpha", attr_float(call, "leakyrelu_alpha"));
  steps->data_format = format ? *format : string_attr("data_format", "NHWC");
  return args == call->input_count - FIRST_ARG ||
         invalid("fused_ops needs %d args but was given %d", args, call->input_count - FIRST_ARG);
}

// Step `i` applied to `x`. `inputs` has room for two.
static OpCall step_call(const OpCall *call, const Steps *steps, int i, Tensor *x, Tensor **inputs) {
  int kind = steps->kinds[i];
  inputs[0] = x;
  inputs[1] = takes_arg(kind) ? call->inputs[FIRST_ARG + i] : NULL;
  Attrs attrs = NO_ATTRS;
  if (kind == BIAS_ADD) attrs = (Attrs){&steps->data_format, 1};
  if (kind == LEAKY_RELU) attrs = (Attrs){&steps->alpha, 1};
  return (OpCall){op_find(names[kind]), attrs, inputs, call->outputs, 1 + takes_arg(kind), 1};
}

bool check_fused_ops(const OpCall *call) {
  Steps steps;
  if (!read_steps(call, &steps)) return false;
  for (int i = 0; i < steps.count && takes_arg(steps.kinds[i]); i++) {
    Tensor *inputs[2], *y = call->outputs[0], before = *y;
    OpCall step = step_call(call, &steps, i, &before, inputs);
    if (!step.op || !step.op->infer(&step)) return false;
    if (inputs[1]->dtype != y->dtype || !shape_merge(&y->shape, &before.shape)) {
      return invalid("the argument of %s is %s %s, which does not fit a result that is %s %s", step.op->name,
                     dtype_name(inputs[1]->dtype), shape_text(&inputs[1]->shape), dtype_name(y->dtype),
                     shape_text(&before.shape));
    }
  }
  return true;
}

int fused_epilogue(const OpCall *call, GemmEpilogue *epilogue) {
  Steps steps;
  const Tensor *y = call->outputs[0];
  *epilogue = (GemmEpilogue){.low = -INFINITY, .high = INFINITY};
  if (y->dtype != DT_FLOAT32 || !read_steps(call, &steps)) return 0;
  for (int i = 0; i < steps.count; i++) {
    int kind = steps.kinds[i];
    if (kind == BIAS_ADD) {
      epilogue->bias = call->inputs[FIRST_ARG + i]->data;
    } else if (kind == ADD && tensor_count(call->inputs[FIRST_ARG + i]) == tensor_count(y)) {
      epilogue->residual = call->inputs[FIRST_ARG + i]->data;
    } else if (kind == RELU || kind == RELU6) {
      epilogue->low = 0;
      epilogue->high = kind == RELU6 ? 6 : INFINITY;
    } else {
      return i;
    }
  }
  return steps.count;
}

bool finish_fused_ops(const OpCall *call, int done) {
  Steps steps;
  if (!read_steps(call, &steps)) return false;
  for (int i = done; i < steps.count; i++) {
    Tensor *inputs[2];
    OpCall step = step_call(call, &steps, i, call->outputs[0], inputs);
    if (!step.op || !step.op->run(&step)) return false;
  }
  return true;
}

// Builds the ops one by one, and asks each for its own gradient.
void fused_ops_gradient(Gradient *g, const char *type) {
  Steps steps;
  if (!read_steps(g->call, &steps)) return;
  Tensor *inputs[1 + MAX_STEPS][2] = {{g->x[0], g->x[1]}}, *values[1 + MAX_STEPS], *dy = g->dy[0];
  OpCall calls[1 + MAX_STEPS] = {{op_find(type), g->call->attrs, inputs[0], NULL, 2, 1}};
  for (int i = 0; i <= steps.count; i++) {
    if (i) calls[i] = step_call(g->call, &steps, i - 1, values[i - 1], inputs[i]);
    if (i && takes_arg(steps.kinds[i - 1])) inputs[i][1] = g->x[1 + i];
    if (!calls[i].op) return;
    values[i] = build(calls[i].op->name, calls[i].attrs, inputs[i], calls[i].input_count);
  }
  for (int i = steps.count; i >= 0 && !failed(); i--) {
    bool has_second = calls[i].input_count > 1,
         wanted[] = {i || g->wanted[0], has_second && g->wanted[1 + i]};
    Tensor *dx[2] = {0};
    calls[i].op->gradient(&(Gradient){&calls[i], inputs[i], &values[i], &dy, wanted, dx});
    if (has_second) g->dx[1 + i] = dx[1];
    dy = dx[0];
  }
  g->dx[0] = dy;
}
