// Comparisons, logical and bitwise ops, and choosing by a condition.
#include <string.h>

#include "kernels/cast.h"
#include "ops/elementwise.h"

static void equal_strings(size_t count, void *out, const void *a, const void *b, const void *c) {
  (void)c;
  for (size_t i = 0; i < count; i++) {
    const String *x = ((String *const *)a)[i];
    const String *y = ((String *const *)b)[i];
    ((uint8_t *)out)[i] =
        string_length(x) == string_length(y) && !memcmp(string_bytes(x), string_bytes(y), string_length(x));
  }
}

static bool run_equality(OpCall *call) {
  if (call->inputs[0]->dtype != DT_STRING) return run_elementwise(call);
  Tensor *z = call->outputs[0];
  apply_loop(equal_strings, z, call->inputs, 2);
  if (call->op->detail.loops == &not_equal_loops)
    not_loops.boolean(tensor_count(z), z->data, z->data, NULL, NULL);
  return true;
}

// The amount is held to the width of the op's own dtype, so this op does its own widening.
static bool run_shift(OpCall *call) {
  Tensor *z = call->outputs[0];
  DType wide = dtype_is(z->dtype, KIND_SIGNED) ? DT_INT64 : DT_UINT64;
  const Tensor *y = call->inputs[1];
  Tensor *work[] = {tensor_cast(call->inputs[0], wide), tensor_from(wide, &y->shape, y->dtype, y->data),
                    tensor_new(wide, &z->shape)};
  bool ok = !failed();
  if (ok) {
    uint64_t *amounts = work[1]->data;
    uint64_t widest = dtype_size(z->dtype) * 8 - 1;
    for (size_t i = 0, count = tensor_count(y); i < count; i++) {
      if (amounts[i] > widest) amounts[i] = wide == DT_INT64 && amounts[i] > INT64_MAX ? 0 : widest;
    }
    apply_loops(call->op->detail.loops, work[2], work, 2);
    cast_elements(tensor_count(z), z->data, z->dtype, work[2]->data, wide);
  }
  release_each(work, COUNT_OF(work));
  return ok;
}

// Select's condition is a scalar, a vector with one element for each row, or has the shape of the branches.
static bool infer_select(OpCall *call) {
  const Shape *condition = &call->inputs[0]->shape;
  Shape *shape = &call->outputs[0]->shape;
  *shape = call->inputs[1]->shape;
  if (!shape_merge(shape, &call->inputs[2]->shape)) {
    return invalid("'t' has shape %s and 'e' has shape %s, but they must be equal", shape_text(shape),
                   shape_text(&call->inputs[2]->shape));
  }
  if (condition->rank == 0 || (condition->rank == 1 && shape->rank == UNKNOWN)) return true;
  bool picks_rows = condition->rank == 1 && shape->rank > 1;
  return (picks_rows ? dim_merge(&shape->dims[0], condition->dims[0]) : shape_merge(shape, condition)) ||
         invalid("'condition' has shape %s but must be a scalar, or match %s or its first axis",
                 shape_text(condition), shape_text(shape));
}

static bool run_select(OpCall *call) {
  Tensor condition = *call->inputs[0];
  while (condition.shape.rank < call->outputs[0]->shape.rank)
    condition.shape.dims[condition.shape.rank++] = 1;
  return apply_loops(&select_loops, call->outputs[0], TENSORS(&condition, call->inputs[1], call->inputs[2]));
}

static void select_gradient(Gradient *g) {
  Tensor *zeros = zeros_like(g->dy[0]);
  if (g->wanted[1]) g->dx[1] = op3("Select", g->x[0], g->dy[0], zeros);
  if (g->wanted[2]) g->dx[2] = op3("Select", g->x[0], zeros, g->dy[0]);
}

static void select_v2_gradient(Gradient *g) {
  BROADCAST_GRADIENT(g, 1, only_where(g->x[0], g->dy[0]));
  BROADCAST_GRADIENT(g, 2, except_where(g->x[0], g->dy[0]));
}

#define DISCRETE(loops) ELEMENTWISE(loops, no_gradient, 0)
#define EQUALITY(loops)                                          \
  "x:T y:T -> z:bool; T:any incompatible_shape_error:bool=true", \
      ELEMENTWISE_WITH(run_equality, loops, no_gradient, 0)
#define ORDER(loops) "x:T y:T -> z:bool; T:number", DISCRETE(loops)
#define FLOAT_TEST(loops) "x:T -> y:bool; T:floating", DISCRETE(loops)
#define SHIFT(name) \
  BINARY("integer"), infer_broadcast, run_shift, no_gradient, 0, OP_ELEMENTWISE, .detail.loops = &name##_loops
#define SELECT "condition:bool t:T e:T -> output:T; T:any"

OP_TABLE = {
    {"Equal", EQUALITY(equal)},
    {"NotEqual", EQUALITY(not_equal)},
    {"Less", ORDER(less)},
    {"LessEqual", ORDER(less_equal)},
    {"Greater", ORDER(greater)},
    {"GreaterEqual", ORDER(greater_equal)},
    {"IsNan", FLOAT_TEST(is_nan)},
    {"IsInf", FLOAT_TEST(is_inf)},
    {"IsFinite", FLOAT_TEST(is_finite)},
    {"LogicalAnd", "x:bool y:bool -> z:bool", DISCRETE(and)},
    {"LogicalOr", "x:bool y:bool -> z:bool", DISCRETE(or)},
    {"LogicalNot", "x:bool -> y:bool", DISCRETE(not )},
    {"BitwiseAnd", BINARY("integer"), DISCRETE(and)},
    {"BitwiseOr", BINARY("integer"), DISCRETE(or)},
    {"BitwiseXor", BINARY("integer"), DISCRETE(xor)},
    {"Invert", UNARY("integer"), DISCRETE(not )},
    {"LeftShift", SHIFT(left_shift)},
    {"RightShift", SHIFT(right_shift)},
    {"Select", SELECT, infer_select, run_select, select_gradient, KEEP_FIRST, OP_WIDENS},
    {"SelectV2", SELECT, ELEMENTWISE(select, select_v2_gradient, KEEP_FIRST)},
};
