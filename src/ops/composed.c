// Ops that graph files hold, and that the facade builds in other ways or not at all.
#include "op/formula.h"
#include "ops/elementwise.h"

static bool infer_lin_space(OpCall *call) {
  return require_scalars(call, 0) && shape_from_input(call, 2, &call->outputs[0]->shape);
}

static void lin_space(const OpCall *call, Tensor *const *x, Tensor **y) {
  int32_t count = call->outputs[0]->shape.dims[0];
  if (!count) invalid("'num' must be at least 1");
  Tensor *step = divide(subtract(x[1], x[0]), scalar_like(x[0], count - 1));
  Tensor *positions = op3("Range", int_scalar(0), int_scalar(count - 1), int_scalar(1));
  Tensor *before_last = add(x[0], multiply(step, cast(positions, x[0]->dtype)));
  y[0] = op3("ConcatV2", before_last, flatten(x[count > 1]), int_scalar(0));
}

static bool infer_diag(OpCall *call) {
  const Shape *shape = &call->inputs[0]->shape;
  call->outputs[0]->shape = *shape;
  return require_min_rank(call, 0, 1) && shape_extend(&call->outputs[0]->shape, shape, 0, shape->rank);
}

static void diag(const OpCall *call, Tensor *const *x, Tensor **y) {
  y[0] = op2("Reshape", op1("MatrixDiag", flatten(x[0])), shape_of(call->outputs[0]));
}

static bool infer_diag_part(OpCall *call) {
  const Shape *shape = &call->inputs[0]->shape;
  if (shape->rank == UNKNOWN) return true;
  Shape *half = &call->outputs[0]->shape;
  Shape other = {0};
  half->rank = 0;
  shape_extend(half, shape, 0, shape->rank / 2);
  shape_extend(&other, shape, shape->rank / 2, shape->rank);
  return (half->rank && shape_merge(half, &other)) ||
         invalid("shape %s does not consist of two equal halves", shape_text(shape));
}

static void diag_part(const OpCall *call, Tensor *const *x, Tensor **y) {
  int32_t count = (int32_t)tensor_count(call->outputs[0]);
  y[0] = op2("Reshape", op1("MatrixDiagPart", op2("Reshape", x[0], INT_VECTOR(count, count))),
             shape_of(call->outputs[0]));
}

static void diag_gradient(Gradient *g) { g->dx[0] = op1("DiagPart", g->dy[0]); }
static void diag_part_gradient(Gradient *g) { g->dx[0] = op1("Diag", g->dy[0]); }

// Unique numbers elements as they first appear, so after those of `y`, any with a later number is not among
// them.
static void list_diff(const OpCall *call, Tensor *const *x, Tensor **y) {
  Tensor *numbers =
      output_at(build_all("Unique", NO_ATTRS, TENSORS(op3("ConcatV2", x[1], x[0], int_scalar(0)))), 1);
  Tensor *own = op3("Slice", numbers, shape_of(x[1]), shape_of(x[0]));
  Tensor *is_absent = op2("GreaterEqual", own, op1("Size", op1("Unique", x[1])));
  y[1] = cast(flatten(op1("Where", is_absent)), call->outputs[1]->dtype);
  y[0] = op2("Gather", x[0], y[1]);
}

static bool infer_broadcast_args(OpCall *call) {
  if (!infer_vectors(call)) return false;
  int32_t first = shape_dim(&call->inputs[0]->shape, 0), second = shape_dim(&call->inputs[1]->shape, 0);
  if (first != UNKNOWN && second != UNKNOWN)
    call->outputs[0]->shape.dims[0] = first > second ? first : second;
  return true;
}

static void broadcast_args(const OpCall *call, Tensor *const *x, Tensor **y) {
  Shape shapes[2], both;
  y[0] = broadcast_input_shapes(call, shapes, &both) ? cast(int_vector(both.dims, both.rank), x[0]->dtype)
                                                     : x[0];
}

// Rounds to the levels of an integer type. The range is first moved so that 0 is one of them.
static void fake_quantise(const OpCall *call, Tensor *const *x, Tensor **y) {
  int64_t bits = attr_int(call, "num_bits");
  if (bits < 2 || bits > 16) invalid("num_bits is %lld, but must be from 2 to 16", (long long)bits);
  Tensor *first = scalar(DT_FLOAT32, attr_bool(call, "narrow_range"));
  Tensor *last = scalar(DT_FLOAT32, (1 << (bits & 31)) - 1.0);
  Tensor *step = divide(subtract(x[2], x[1]), subtract(last, first));
  Tensor *zero =
      op1("Floor", plus(op3("ClipByValue", subtract(first, op2("DivNoNan", x[1], step)), first, last), 0.5));
  Tensor *low = multiply(subtract(first, zero), step);
  Tensor *clamped = op2("Maximum", op2("Minimum", x[0], multiply(subtract(last, zero), step)), low);
  Tensor *per_step = op2("DivNoNan", scalar(DT_FLOAT32, 1), step);
  y[0] = add(multiply(op1("Floor", plus(multiply(subtract(clamped, low), per_step), 0.5)), step), low);
  y[0] = op2("BroadcastTo", y[0], shape_of(x[0]));
}

#define FORMULA(infer, function, gradient) \
  infer, run_formula, gradient, 0, OP_ALLOCATES, .detail.formula = (function)

static const char quantising[] =
    "inputs:float32 min:float32 max:float32 -> outputs:float32; num_bits:int=8 narrow_range:bool=false";

OP_TABLE = {
    {"LinSpace", "start:T stop:T num:Tidx -> output:T; T:floating Tidx:index",
     FORMULA(infer_lin_space, lin_space, NULL)},
    {"Diag", "diagonal:T -> output:T; T:number", FORMULA(infer_diag, diag, diag_gradient)},
    {"DiagPart", "input:T -> diagonal:T; T:number", FORMULA(infer_diag_part, diag_part, diag_part_gradient)},
    {"ListDiff", "x:T y:T -> out:T idx:out_idx; T:any out_idx:index=int32",
     FORMULA(infer_vectors, list_diff, NULL)},
    {"BroadcastArgs", "s0:T s1:T -> r0:T; T:index",
     FORMULA(infer_broadcast_args, broadcast_args, no_gradient)},
    {"FakeQuantWithMinMaxVars", quantising, FORMULA(NULL, fake_quantise, NULL)},
    {"FakeQuantWithMinMaxVarsPerChannel", quantising, FORMULA(NULL, fake_quantise, NULL)},
};
