// Elementwise functions of two or more numbers.
#include <string.h>

#include "ops/elementwise.h"

static bool infer_add(OpCall *call) {
  DType dtype = call->inputs[0]->dtype;
  if (dtype_is(dtype, KIND_BOOL | KIND_HANDLE)) {
    return invalid_for(REASON_NEEDS_CAST, "cannot add %s tensors: it takes numbers or strings",
                       dtype_name(dtype));
  }
  return infer_broadcast(call);
}

// Stops at the first failure, which leaves the remaining elements empty.
static void concatenate(size_t count, void *out, const void *a, const void *b, const void *c) {
  (void)c;
  for (size_t i = 0; i < count && !failed(); i++) {
    const String *head = ((String *const *)a)[i];
    const String *tail = ((String *const *)b)[i];
    String *joined = string_new(NULL, (uint64_t)string_length(head) + string_length(tail));
    if (!joined) return;
    memcpy(joined->bytes, string_bytes(head), string_length(head));
    memcpy(joined->bytes + string_length(head), string_bytes(tail), string_length(tail));
    ((String **)out)[i] = joined;
  }
}

static bool run_add(OpCall *call) {
  if (call->inputs[0]->dtype != DT_STRING) return run_elementwise(call);
  return apply_loop(concatenate, call->outputs[0], call->inputs, 2) && !failed();
}

static void add_gradient(Gradient *g) {
  BROADCAST_GRADIENT(g, 0, g->dy[0]);
  BROADCAST_GRADIENT(g, 1, g->dy[0]);
}

static void subtract_gradient(Gradient *g) {
  BROADCAST_GRADIENT(g, 0, g->dy[0]);
  if (g->wanted[1]) g->dx[1] = negate(unbroadcast(g->dy[0], g->x[1]));
}

static void multiply_gradient(Gradient *g) {
  BROADCAST_GRADIENT(g, 0, multiply(g->dy[0], g->x[1]));
  BROADCAST_GRADIENT(g, 1, multiply(g->dy[0], g->x[0]));
}

static void multiply_no_nan_gradient(Gradient *g) {
  BROADCAST_GRADIENT(g, 0, op2("MulNoNan", g->dy[0], g->x[1]));
  BROADCAST_GRADIENT(g, 1, op2("MulNoNan", g->x[0], g->dy[0]));
}

// Written with the op's own kind of division, so that DivNoNan's gradient is as safe as it is.
static void divide_gradient(Gradient *g) {
  const char *over = g->call->op->name;
  BROADCAST_GRADIENT(g, 0, op2(over, g->dy[0], g->x[1]));
  BROADCAST_GRADIENT(g, 1, multiply(g->dy[0], op2(over, op2(over, negate(g->x[0]), g->x[1]), g->x[1])));
}

static void mod_gradient(Gradient *g) {
  const char *over = g->call->op->detail.loops == &floor_mod_loops ? "FloorDiv" : "TruncateDiv";
  BROADCAST_GRADIENT(g, 0, g->dy[0]);
  BROADCAST_GRADIENT(g, 1, multiply(g->dy[0], negate(op2(over, g->x[0], g->x[1]))));
}

// Looks among wide integers for a negative one, or else for a 0.
static bool holds(const Tensor *tensor, bool negative, int64_t *found) {
  if (dtype_is(tensor->dtype, negative ? KIND_FLOAT | KIND_UNSIGNED : KIND_FLOAT)) return false;
  for (size_t i = 0, count = tensor_count(tensor); i < count; i++) {
    *found =
        tensor->dtype == DT_INT32 ? ((const int32_t *)tensor->data)[i] : ((const int64_t *)tensor->data)[i];
    if (negative ? *found < 0 : *found == 0) return true;
  }
  return false;
}

static bool run_division(OpCall *call) {
  int64_t divisor;
  if (!holds(call->inputs[1], false, &divisor)) return run_elementwise(call);
  return invalid_for(REASON_INTEGER_ARITHMETIC,
                     "integer division by zero: 'y' holds a 0. Floats give inf or nan instead");
}

static bool run_pow(OpCall *call) {
  int64_t exponent;
  if (!holds(call->inputs[1], true, &exponent)) return run_elementwise(call);
  return invalid_for(REASON_INTEGER_ARITHMETIC, "integers cannot be raised to the negative power %lld",
                     (long long)exponent);
}

static void pow_gradient(Gradient *g) {
  Tensor *base = g->x[0];
  Tensor *exponent = g->x[1];
  BROADCAST_GRADIENT(g, 0, multiply(multiply(g->dy[0], exponent), op2("Pow", base, plus(exponent, -1))));
  if (!g->wanted[1]) return;
  // A base with no logarithm contributes nothing.
  Tensor *safe = op3("SelectV2", compare("Greater", base, 0), base, scalar_like(base, 1));
  BROADCAST_GRADIENT(g, 1, multiply(multiply(g->dy[0], g->y[0]), op1("Log", safe)));
}

// A tie goes to the first input.
static void extreme_gradient(Gradient *g) {
  Tensor *first_wins =
      op2(g->call->op->detail.loops == &maximum_loops ? "GreaterEqual" : "LessEqual", g->x[0], g->x[1]);
  BROADCAST_GRADIENT(g, 0, only_where(first_wins, g->dy[0]));
  BROADCAST_GRADIENT(g, 1, except_where(first_wins, g->dy[0]));
}

static bool infer_clip(OpCall *call) {
  Shape *shape = &call->outputs[0]->shape;
  *shape = call->inputs[0]->shape;
  for (int i = 1; i < 3; i++) {
    const Shape *bound = &call->inputs[i]->shape;
    if (bound->rank == 0 || shape_merge(shape, bound)) continue;
    return invalid("'%s' has shape %s but must be a scalar or have the shape %s", input_name(call, i),
                   shape_text(bound), shape_text(shape));
  }
  return true;
}

static void clip_gradient(Gradient *g) {
  Tensor *below = op2("Less", g->x[0], g->x[1]);
  Tensor *above = op2("Greater", g->x[0], g->x[2]);
  BROADCAST_GRADIENT(g, 0, except_where(op2("LogicalOr", below, above), g->dy[0]));
  BROADCAST_GRADIENT(g, 1, only_where(below, g->dy[0]));
  BROADCAST_GRADIENT(g, 2, only_where(above, g->dy[0]));
}

static void squared_difference_gradient(Gradient *g) {
  Tensor *slope = multiply(scale(g->dy[0], 2), subtract(g->x[0], g->x[1]));
  BROADCAST_GRADIENT(g, 0, slope);
  BROADCAST_GRADIENT(g, 1, negate(slope));
}

static void atan2_gradient(Gradient *g) {
  Tensor *share = divide(g->dy[0], add(square(g->x[0]), square(g->x[1])));
  BROADCAST_GRADIENT(g, 0, multiply(g->x[1], share));
  BROADCAST_GRADIENT(g, 1, multiply(negate(g->x[0]), share));
}

// The order is a whole number, and has no gradient.
static void polygamma_gradient(Gradient *g) {
  BROADCAST_GRADIENT(g, 1, multiply(g->dy[0], op2("Polygamma", plus(g->x[0], 1), g->x[1])));
}

// Xdivy, Xlogy and Xlog1py: x f(y), taken as 0 wherever x is.
static void guarded_product_gradient(Gradient *g) {
  const OpDef *op = g->call->op;
  Tensor *x = g->x[0];
  Tensor *y = g->x[1];
  BROADCAST_GRADIENT(g, 0, multiply(g->dy[0], op2(op->name, cast(compare("NotEqual", x, 0), x->dtype), y)));
  if (!g->wanted[1]) return;
  Tensor *divisor = op->detail.loops == &xdivy_loops   ? negate(square(y))
                    : op->detail.loops == &xlogy_loops ? y
                                                       : plus(y, 1);
  BROADCAST_GRADIENT(g, 1, multiply(g->dy[0], op2("Xdivy", x, divisor)));
}

static bool run_add_n(OpCall *call) {
  enum { BLOCK = 2048 };  // elements of the sum that stay in the cache while each input is added
  Tensor *sum = call->outputs[0];
  if (call->input_count == 1) tensor_copy(sum, call->inputs[0]);
  ElementLoop *loop = loop_for(&add_loops, sum->dtype);
  for (size_t done = 0, count = tensor_count(sum); done < count; done += BLOCK) {
    size_t offset = done * dtype_size(sum->dtype);
    for (int i = 1; i < call->input_count; i++) {
      const char *so_far = i == 1 ? call->inputs[0]->data : sum->data;
      loop(count - done < BLOCK ? count - done : BLOCK, (char *)sum->data + offset, so_far + offset,
           (const char *)call->inputs[i]->data + offset, NULL);
    }
  }
  return true;
}

static void add_n_gradient(Gradient *g) {
  for (int i = 0; i < g->call->input_count; i++) g->dx[i] = g->dy[0];
}

// For each of two shapes, the axes of their broadcast shape along which a gradient must be summed.
static bool run_broadcast_gradient_args(OpCall *call) {
  Shape shapes[2], both;
  if (!broadcast_input_shapes(call, shapes, &both)) return false;
  bool are_equal = shape_equal(&shapes[0], &shapes[1]);
  for (int side = 0; side < 2; side++) {
    Shape axes = {0};
    for (int axis = 0, missing = both.rank - shapes[side].rank; axis < both.rank && !are_equal; axis++) {
      if (axis < missing || shapes[side].dims[axis - missing] == 1) axes.dims[axes.rank++] = axis;
    }
    Tensor *output = call->outputs[side];
    output->shape = (Shape){1, {axes.rank}};
    if (!tensor_allocate(output)) return false;
    for (int i = 0; i < axes.rank; i++) tensor_set_int(output, i, axes.dims[i]);
  }
  return true;
}

#define ADD \
  BINARY("any"), infer_add, run_add, add_gradient, 0, OP_ELEMENTWISE | OP_WIDENS, .detail.loops = &add_loops
#define DIVISION(...) BINARY("number"), ELEMENTWISE_WITH(run_division, __VA_ARGS__)

OP_TABLE = {
    {"Add", ADD},
    {"AddV2", ADD},
    {"Sub", BINARY("number"), ELEMENTWISE(subtract, subtract_gradient, 0)},
    {"Mul", BINARY("number"), ELEMENTWISE(multiply, multiply_gradient, KEEP_INPUTS)},
    {"MulNoNan", BINARY("floating"), ELEMENTWISE(multiply_no_nan, multiply_no_nan_gradient, KEEP_INPUTS)},
    {"RealDiv", BINARY("floating"), ELEMENTWISE(divide, divide_gradient, KEEP_INPUTS)},
    {"DivNoNan", BINARY("floating"), ELEMENTWISE(divide_no_nan, divide_gradient, KEEP_INPUTS)},
    {"Div", DIVISION(divide, divide_gradient, KEEP_INPUTS)},
    {"FloorDiv", DIVISION(floor_divide, no_gradient, 0)},
    {"TruncateDiv", DIVISION(truncate_divide, no_gradient, 0)},
    {"FloorMod", DIVISION(floor_mod, mod_gradient, KEEP_INPUTS)},
    {"Mod", DIVISION(truncate_mod, mod_gradient, KEEP_INPUTS)},
    {"TruncateMod", DIVISION(truncate_mod, mod_gradient, KEEP_INPUTS)},
    {"Pow", BINARY("number"), ELEMENTWISE_WITH(run_pow, pow, pow_gradient, KEEP_ALL)},
    {"Maximum", BINARY("number"), ELEMENTWISE(maximum, extreme_gradient, KEEP_INPUTS)},
    {"Minimum", BINARY("number"), ELEMENTWISE(minimum, extreme_gradient, KEEP_INPUTS)},
    {"ClipByValue", "t:T clip_value_min:T clip_value_max:T -> output:T; T:number", infer_clip,
     run_elementwise, clip_gradient, KEEP_INPUTS, OP_ELEMENTWISE | OP_WIDENS, .detail.loops = &clip_loops},
    {"SquaredDifference", BINARY("number"),
     ELEMENTWISE(squared_difference, squared_difference_gradient, KEEP_INPUTS)},
    {"Atan2", "y:T x:T -> z:T; T:floating", ELEMENTWISE(atan2, atan2_gradient, KEEP_INPUTS)},
    {"Polygamma", "a:T x:T -> z:T; T:floating", ELEMENTWISE(polygamma, polygamma_gradient, KEEP_INPUTS)},
    {"Xdivy", BINARY("floating"), ELEMENTWISE(xdivy, guarded_product_gradient, KEEP_INPUTS)},
    {"Xlogy", BINARY("floating"), ELEMENTWISE(xlogy, guarded_product_gradient, KEEP_INPUTS)},
    {"Xlog1py", BINARY("floating"), ELEMENTWISE(xlog1py, guarded_product_gradient, KEEP_INPUTS)},
    {"AddN", "inputs:N*T -> sum:T; N:int T:number", infer_same_shape, run_add_n, add_n_gradient, 0,
     OP_WIDENS},
    {"BroadcastGradientArgs", "s0:T s1:T -> r0:T r1:T; T:index", infer_vectors, run_broadcast_gradient_args,
     no_gradient, 0, OP_ALLOCATES},
};
