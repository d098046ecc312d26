// The ops that put complex numbers together and take them apart. By TensorFlow's convention, the gradient of
// a complex tensor holds the gradients of its two parts.
#include "ops/extra/complex/parts.h"

#include "kernels/move.h"
#include "ops/elementwise.h"

static Tensor *part_of(const char *type, Tensor *z) {
  return BUILD(type, ATTRS(int_attr("Tout", dtype_part(z->dtype))), z);
}

Tensor *real_of(Tensor *z) { return part_of("Real", z); }
Tensor *imag_of(Tensor *z) { return part_of("Imag", z); }
Tensor *magnitude_of(Tensor *z) { return part_of("ComplexAbs", z); }
Tensor *angle_of(Tensor *z) { return part_of("Angle", z); }
Tensor *conjugate(Tensor *z) { return is_complex(z->dtype) ? op1("Conj", z) : z; }

Tensor *complex_of(Tensor *real, Tensor *imag) {
  return BUILD("Complex", ATTRS(int_attr("Tout", dtype_complex(real->dtype))), real, imag);
}

bool require_complex(const Tensor *tensor, const char *name) {
  return is_complex(tensor->dtype) ||
         invalid_for(REASON_NEEDS_CAST, "'%s' is %s but must be complex64 or complex128", name,
                     dtype_name(tensor->dtype));
}

bool require_output_dtype(const OpCall *call, DType dtype) {
  return call->outputs[0]->dtype == dtype ||
         invalid_for(REASON_WRONG_TYPE, "the result for %s is %s, and cannot be %s",
                     dtype_name(call->inputs[0]->dtype), dtype_name(dtype),
                     dtype_name(call->outputs[0]->dtype));
}

static bool infer_complex(OpCall *call) {
  DType dtype = call->inputs[0]->dtype;
  if (dtype_part(dtype_complex(dtype)) != dtype)
    return invalid_for(REASON_NEEDS_CAST, "the parts are %s but must be float32 or float64",
                       dtype_name(dtype));
  return require_output_dtype(call, dtype_complex(dtype)) && infer_broadcast(call);
}

static void complex(const OpCall *call, Tensor *const *x, Tensor **y) {
  Tensor *shape = shape_of(call->outputs[0]);
  y[0] = builder_own(tensor_new(call->outputs[0]->dtype, &call->outputs[0]->shape));
  size_t size = dtype_size(x[0]->dtype);
  for (int i = 0; i < 2; i++) {
    const Tensor *part = op2("BroadcastTo", x[i], shape);
    if (failed() || !tensor_count(part)) return;
    CopyLoop elements = {tensor_count(part), 2 * (ptrdiff_t)size, (ptrdiff_t)size};
    copy_rows((char *)y[0]->data + i * size, part->data, size, elements);
  }
}

static void complex_gradient(Gradient *g) {
  BROADCAST_GRADIENT(g, 0, real_of(g->dy[0]));
  BROADCAST_GRADIENT(g, 1, imag_of(g->dy[0]));
}

static bool infer_conjugate(OpCall *call) {
  call->outputs[0]->shape = call->inputs[0]->shape;
  return require_complex(call->inputs[0], input_name(call, 0));
}

static bool infer_part(OpCall *call) {
  return infer_conjugate(call) && require_output_dtype(call, dtype_part(call->inputs[0]->dtype));
}

static bool copy_part(OpCall *call, size_t which) {
  Tensor *part = call->outputs[0];
  size_t size = dtype_size(part->dtype);
  CopyLoop elements = {tensor_count(part), (ptrdiff_t)size, 2 * (ptrdiff_t)size};
  copy_rows(part->data, (const char *)call->inputs[0]->data + which * size, size, elements);
  return true;
}

static bool run_real(OpCall *call) { return copy_part(call, 0); }
static bool run_imag(OpCall *call) { return copy_part(call, 1); }
static void real_gradient(Gradient *g) { g->dx[0] = cast(g->dy[0], g->x[0]->dtype); }
static void imag_gradient(Gradient *g) { g->dx[0] = complex_of(scalar_like(g->dy[0], 0), g->dy[0]); }

static void conjugated(const OpCall *call, Tensor *const *x, Tensor **y) {
  (void)call;
  y[0] = complex_of(real_of(x[0]), negate(imag_of(x[0])));
}

static void conjugate_gradient(Gradient *g) { g->dx[0] = conjugate(g->dy[0]); }

// Scaled by the larger part, so that the squares cannot overflow.
static void magnitude(const OpCall *call, Tensor *const *x, Tensor **y) {
  Tensor *z = cast(x[0], DT_COMPLEX128), *a = op1("Abs", real_of(z)), *b = op1("Abs", imag_of(z));
  Tensor *larger = op2("Maximum", a, b), *ratio = op2("DivNoNan", op2("Minimum", a, b), larger);
  Tensor *length = multiply(larger, op1("Sqrt", plus(square(ratio), 1)));
  y[0] = cast(op3("SelectV2", op1("IsInf", larger), larger, length), call->outputs[0]->dtype);
}

static void magnitude_gradient(Gradient *g) {
  g->dx[0] = multiply(g->x[0], cast(op2("DivNoNan", g->dy[0], g->y[0]), g->x[0]->dtype));
}

static void angle(const OpCall *call, Tensor *const *x, Tensor **y) {
  (void)call;
  y[0] = op2("Atan2", imag_of(x[0]), real_of(x[0]));
}

static void angle_gradient(Gradient *g) {
  g->dx[0] = divide(complex_of(scalar_like(g->dy[0], 0), g->dy[0]), conjugate(g->x[0]));
}

#define TO_PART(input, output) input ":T -> " output ":Tout; T:any Tout:floating=float32", infer_part
#define FORMULA(function, gradient) \
  run_formula, gradient, KEEP_ALL, OP_ALLOCATES, .detail.formula = (function)

OP_TABLE = {
    {"Complex", "real:T imag:T -> out:Tout; T:floating Tout:any=complex64", infer_complex,
     FORMULA(complex, complex_gradient)},
    {"Real", TO_PART("input", "output"), run_real, real_gradient},
    {"Imag", TO_PART("input", "output"), run_imag, imag_gradient},
    {"ComplexAbs", TO_PART("x", "y"), FORMULA(magnitude, magnitude_gradient)},
    {"Angle", TO_PART("input", "output"), FORMULA(angle, angle_gradient)},
    {"Conj", "input:T -> output:T; T:any", infer_conjugate, FORMULA(conjugated, conjugate_gradient)},
};
