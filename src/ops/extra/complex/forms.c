// The complex forms of the ops that compute. Each borrows the real op's signature and shape inference, and
// runs as a formula of real ops on the parts.
#include <string.h>

#include "op/complex_form.h"
#include "op/signature.h"
#include "ops/elementwise.h"
#include "ops/extra/complex/parts.h"
#include "ops/extra/linalg/support.h"

typedef Tensor *Value(const OpCall *call, Tensor *const *x);

// Each defines a Value: from an expression in the inputs `x`, or from two in the parts `a` and `b` of the
// first.
#define VALUE(name, expression) \
  static Tensor *name(__attribute__((unused)) const OpCall *call, Tensor *const *x) { return expression; }
#define OF_PARTS(name, real, imag)                                                    \
  static Tensor *name(__attribute__((unused)) const OpCall *call, Tensor *const *x) { \
    Tensor *a = real_of(x[0]), *b = imag_of(x[0]);                                    \
    return complex_of(real, imag);                                                    \
  }

// ---- Ops that are linear in their complex inputs

static Tensor *on_part(const OpCall *call, Tensor *const *x, Tensor *part(Tensor *)) {
  Tensor **parts = scratch((uint64_t)call->input_count * sizeof(Tensor *));
  if (!parts) return x[0];
  for (int i = 0; i < call->input_count; i++) parts[i] = is_complex(x[i]->dtype) ? part(x[i]) : x[i];
  return build(call->op->name, call->attrs, parts, call->input_count);
}

VALUE(partwise, complex_of(on_part(call, x, real_of), on_part(call, x, imag_of)))
VALUE(equal, op2("LogicalAnd", on_part(call, x, real_of), on_part(call, x, imag_of)))
VALUE(unequal, op2("LogicalOr", on_part(call, x, real_of), on_part(call, x, imag_of)))

// ---- Products

static Tensor *product_of(const OpCall *call, Tensor *p, Tensor *q) {
  Tensor *a = real_of(p), *b = imag_of(p), *c = real_of(q), *d = imag_of(q);
  const char *type = call->op->name;
  return complex_of(subtract(BUILD(type, call->attrs, a, c), BUILD(type, call->attrs, b, d)),
                    add(BUILD(type, call->attrs, a, d), BUILD(type, call->attrs, b, c)));
}

static Tensor *conjugate_if(const OpCall *call, const char *flag, Tensor *z) {
  return attr_bool(call, flag) ? conjugate(z) : z;
}

VALUE(product, product_of(call, x[0], x[1]))
VALUE(adjoint_product, product_of(call, conjugate_if(call, "adj_x", x[0]), conjugate_if(call, "adj_y", x[1])))
VALUE(contraction, call->input_count == 1 ? partwise(call, x) : product(call, x))

// Both are first divided by the divisor's magnitude, whose square might overflow.
static Tensor *quotient(const OpCall *call, Tensor *const *x) {
  const char *over = call->op->name;
  Tensor *size = magnitude_of(x[1]);
  Tensor *turned =
      multiply(x[0], complex_of(op2(over, real_of(x[1]), size), op2(over, negate(imag_of(x[1])), size)));
  return complex_of(op2(over, real_of(turned), size), op2(over, imag_of(turned), size));
}

static Tensor *polar(Tensor *size, Tensor *angle) {
  return complex_of(multiply(size, op1("Cos", angle)), op2("MulNoNan", size, op1("Sin", angle)));
}

VALUE(reduced_product,
      polar(BUILD(call->op->name, call->attrs, magnitude_of(x[0]), x[1]),
            BUILD(strcmp(call->op->name, "Prod") ? "Cumsum" : "Sum", call->attrs, angle_of(x[0]), x[1])))

// ---- Elementwise functions

static Tensor *one_over(Tensor *z) { return divide(scalar_like(z, 1), z); }

VALUE(squared, multiply(x[0], x[0]))
VALUE(reciprocal, one_over(x[0]))
VALUE(direction, op2("DivNoNan", x[0], cast(magnitude_of(x[0]), x[0]->dtype)))
VALUE(exponential, polar(op1("Exp", real_of(x[0])), imag_of(x[0])))
VALUE(logarithm, complex_of(op1("Log", magnitude_of(x[0])), angle_of(x[0])))
VALUE(reciprocal_root, one_over(op1("Sqrt", x[0])))
VALUE(tangent, divide(op1("Sin", x[0]), op1("Cos", x[0])))
OF_PARTS(sine, multiply(op1("Sin", a), op1("Cosh", b)), multiply(op1("Cos", a), op1("Sinh", b)))
OF_PARTS(cosine, multiply(op1("Cos", a), op1("Cosh", b)), negate(multiply(op1("Sin", a), op1("Sinh", b))))
OF_PARTS(hyperbolic_sine, multiply(op1("Sinh", a), op1("Cos", b)), multiply(op1("Cosh", a), op1("Sin", b)))
OF_PARTS(hyperbolic_cosine, multiply(op1("Cosh", a), op1("Cos", b)), multiply(op1("Sinh", a), op1("Sin", b)))

// The larger part comes from a sum and the smaller from a quotient, so nothing cancels.
static Tensor *root(const OpCall *call, Tensor *const *x) {
  (void)call;
  Tensor *a = real_of(x[0]), *b = imag_of(x[0]), *is_left = compare("Less", a, 0);
  Tensor *larger = op1("Sqrt", scale(add(magnitude_of(x[0]), op1("Abs", a)), 0.5));
  Tensor *smaller = op2("DivNoNan", scale(b, 0.5), larger);
  Tensor *signed_larger = op3("SelectV2", compare("Less", angle_of(x[0]), 0), negate(larger), larger);
  return complex_of(op3("SelectV2", is_left, op1("Abs", smaller), larger),
                    op3("SelectV2", is_left, signed_larger, smaller));
}

static Tensor *log_or_zero(Tensor *z) {
  return op1("Log", op3("SelectV2", compare("Equal", z, 0), scalar_like(z, 1), z));
}

static Tensor *power(const OpCall *call, Tensor *const *x) {
  Tensor *value = op1("Exp", multiply(cast(x[1], DT_COMPLEX128), log_or_zero(cast(x[0], DT_COMPLEX128))));
  Tensor *vanishes = op2("LogicalAnd", compare("Equal", x[0], 0), compare("NotEqual", x[1], 0));
  return cast(except_where(vanishes, value), call->outputs[0]->dtype);
}

// ---- Linear systems, as real ones of twice the size

static Tensor *solved(const OpCall *call, Tensor *matrix, Tensor *rhs) {
  Tensor *a = real_of(matrix), *b = imag_of(matrix);
  Tensor *stacked = op3("ConcatV2", real_of(rhs), imag_of(rhs), int_scalar(-2));
  Tensor *solution = BUILD("MatrixSolve", call->attrs, block_matrix(a, negate(b), b, a), stacked);
  return complex_of(half_of(solution, -2, 0), half_of(solution, -2, 1));
}

VALUE(solution, solved(call, x[0], x[1]))
VALUE(inverse, solved(call, x[0], identity_like(x[0])))

// ---- Gradients, for a holomorphic f: dy times the conjugate of f'(x)

static void through_slope(Gradient *g, int input, Tensor *slope) {
  BROADCAST_GRADIENT(g, input, multiply(g->dy[0], conjugate(slope)));
}

static void reciprocal_gradient(Gradient *g) { through_slope(g, 0, negate(square(g->y[0]))); }
static void root_gradient(Gradient *g) { through_slope(g, 0, scale(one_over(g->y[0]), 0.5)); }
static void reciprocal_root_gradient(Gradient *g) {
  through_slope(g, 0, scale(multiply(g->y[0], square(g->y[0])), -0.5));
}

static void power_gradient(Gradient *g) {
  through_slope(g, 0, multiply(g->x[1], op2("Pow", g->x[0], plus(g->x[1], -1))));
  through_slope(g, 1, multiply(g->y[0], log_or_zero(g->x[0])));
}

// The real op's formula gives dy f'(x), so it serves between two conjugations.
static void holomorphic(Gradient *g) {
  Gradient inner = *g;
  inner.dy = (Tensor *const[]){conjugate(g->dy[0])};
  op_find(g->call->op->name)->gradient(&inner);
  for (int i = 0; i < g->call->input_count; i++) {
    if (g->dx[i]) g->dx[i] = conjugate(g->dx[i]);
  }
}

// ---- The table

typedef struct {
  const char *names;              // such as Add|AddV2
  Value *value;                   // NULL keeps the real op's `run`
  void (*gradient)(Gradient *g);  // NULL keeps the real op's
} Recipe;

static const Recipe recipes[] = {
    {"Add|AddV2|AddN|Sub|Neg|Sum|Mean|Cumsum|Select|SelectV2|Transpose|BiasAdd|BiasAddGrad|"
     "UnsortedSegmentSum|"
     "SegmentSum|ScatterNd|TensorScatterAdd|TensorScatterSub|Diag|DiagPart",
     partwise},
    {"OnesLike|AssignAdd|AssignSub|AssignAddVariableOp|AssignSubVariableOp"},
    {"Equal", equal},
    {"NotEqual", unequal},
    {"Mul|MatMul", product, holomorphic},
    {"BatchMatMul|BatchMatMulV2", adjoint_product},
    {"Einsum", contraction, holomorphic},
    {"RealDiv|Div|DivNoNan", quotient, holomorphic},
    {"Prod|Cumprod", reduced_product, holomorphic},
    {"Square", squared, holomorphic},
    {"Reciprocal|Inv", reciprocal, reciprocal_gradient},
    {"Sign", direction},
    {"Exp", exponential, holomorphic},
    {"Log", logarithm, holomorphic},
    {"Sqrt", root, root_gradient},
    {"Rsqrt", reciprocal_root, reciprocal_root_gradient},
    {"Pow", power, power_gradient},
    {"Sin", sine, holomorphic},
    {"Cos", cosine, holomorphic},
    {"Tan", tangent, holomorphic},
    {"Sinh", hyperbolic_sine, holomorphic},
    {"Cosh", hyperbolic_cosine, holomorphic},
    {"MatrixSolve", solution},
    {"MatrixInverse", inverse},
};

typedef struct Form {
  OpDef op;
  Value *value;
  struct Form *next;
} Form;

static void evaluate(const OpCall *call, Tensor *const *x, Tensor **y) {
  y[0] = ((const Form *)call->op)->value(call, x);
}

// The form's own `detail` stays the real op's, for inference and gradients.
static bool run_form(OpCall *call) {
  Form form = *(const Form *)call->op;
  form.op.detail.formula = evaluate;
  OpCall inner = *call;
  inner.op = &form.op;
  return run_formula(&inner);
}

static Form *form_new(const OpDef *real, const Recipe *recipe) {
  Form *form = allocate(sizeof *form);
  Signature *signature = form ? signature_parse(real->signature) : NULL;
  if (!signature) {
    free(form);
    return NULL;
  }
  for (AttrDef *attr = signature->attrs; attr < signature->attrs + signature->attr_count; attr++) {
    if (attr->dtypes >> DT_FLOAT32 & 1) attr->dtypes |= 1U << DT_COMPLEX64 | 1U << DT_COMPLEX128;
  }
  *form = (Form){*real, recipe->value};
  form->op.parsed = signature;
  if (recipe->gradient) form->op.gradient = recipe->gradient;
  if (recipe->value) {
    form->op.run = run_form;
    form->op.flags = OP_ALLOCATES;
  }
  return form;
}

const OpDef *complex_form(const OpDef *op) {
  static Form *in_use;
  for (const Form *form = in_use; form; form = form->next) {
    if (form->op.name == op->name) return &form->op;
  }
  if (is_choice("AsString|Where|Less|LessEqual|Greater|GreaterEqual", op->name)) {
    invalid_for(REASON_WRONG_TYPE, "is not defined for complex tensors: take their parts or magnitudes");
    return NULL;
  }
  for (const Recipe *recipe = recipes; recipe < recipes + COUNT_OF(recipes); recipe++) {
    if (!is_choice(recipe->names, op->name)) continue;
    Form *form = form_new(op, recipe);
    if (!form) return NULL;
    form->next = in_use;
    in_use = form;
    return &form->op;
  }
  return op;
}
