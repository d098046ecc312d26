#include "op/gradient.h"

#include "base/complex.h"

Tensor *dy_or_zeros(const Gradient *g, int output) {
  return g->dy[output] ? g->dy[output] : zeros_like(g->y[output]);
}

void pass_gradient(Gradient *g) { g->dx[0] = g->dy[0]; }
void reshape_gradient(Gradient *g) { g->dx[0] = reshape_like(g->dy[0], g->x[0]); }

Tensor *constant(Tensor *value) {
  value = builder_own(value);
  if (!current_builder->graph) return value;
  return build("Const", ATTRS(tensor_attr("value", value), int_attr("dtype", value->dtype)), NULL, 0);
}

Tensor *scalar(DType dtype, double value) {
  if (!dtype_is(dtype, KIND_NUMBER | KIND_COMPLEX | KIND_BOOL)) {
    invalid("a gradient cannot flow through a tensor of dtype %s", dtype_name(dtype));
    return constant(NULL);
  }
  return constant(tensor_from(dtype, &(Shape){0}, DT_FLOAT64, &value));
}

Tensor *scalar_like(const Tensor *x, double value) { return scalar(x->dtype, value); }
Tensor *int_scalar(int32_t value) { return scalar(DT_INT32, value); }

Tensor *int_vector(const int32_t *values, int count) {
  return constant(tensor_from(DT_INT32, &(Shape){1, {count}}, DT_INT32, values));
}

Tensor *shape_of(Tensor *x) {
  return shape_is_known(&x->shape) ? int_vector(x->shape.dims, x->shape.rank) : op1("Shape", x);
}

Tensor *rank_of(Tensor *x) { return x->shape.rank == UNKNOWN ? op1("Rank", x) : int_scalar(x->shape.rank); }

Tensor *add(Tensor *a, Tensor *b) { return op2("AddV2", a, b); }
Tensor *subtract(Tensor *a, Tensor *b) { return op2("Sub", a, b); }
Tensor *multiply(Tensor *a, Tensor *b) { return op2("Mul", a, b); }
Tensor *divide(Tensor *a, Tensor *b) { return op2("RealDiv", a, b); }
Tensor *negate(Tensor *x) { return op1("Neg", x); }
Tensor *scale(Tensor *x, double factor) { return multiply(x, scalar_like(x, factor)); }
Tensor *zeros_like(Tensor *x) { return op1("ZerosLike", x); }

Tensor *cast(Tensor *x, DType dtype) {
  return x->dtype == dtype ? x : BUILD("Cast", ATTRS(int_attr("DstT", dtype)), x);
}

static bool surely_same_shape(const Tensor *a, const Tensor *b) {
  return shape_is_known(&a->shape) && shape_equal(&a->shape, &b->shape);
}

Tensor *reshape_like(Tensor *value, Tensor *x) {
  return surely_same_shape(value, x) ? value : op2("Reshape", value, shape_of(x));
}

Tensor *flatten(Tensor *x) { return op2("Reshape", x, INT_VECTOR(-1)); }
Tensor *ones_where_equal(Tensor *a, Tensor *b) { return cast(op2("Equal", a, b), a->dtype); }

Tensor *reduce_keeping_axes(const char *type, Tensor *x, Tensor *axes) {
  return BUILD(type, ATTRS(int_attr("keep_dims", true)), x, axes);
}

// The axes that `from` was broadcast along to become `to`; false if known only at run time.
static bool stretched_axes(const Shape *from, const Shape *to, Shape *axes) {
  if (from->rank == UNKNOWN || to->rank < from->rank) return false;
  for (int i = 0, missing = to->rank - from->rank; i < to->rank; i++) {
    int32_t size = i < missing ? 1 : from->dims[i - missing];
    if (size == UNKNOWN) return false;
    if (size == 1 && to->dims[i] != 1) axes->dims[axes->rank++] = i;
  }
  return true;
}

Tensor *unbroadcast(Tensor *value, Tensor *x) {
  Shape axes = {0};
  if (!stretched_axes(&x->shape, &value->shape, &axes)) {
    Tensor *shape = shape_of(x);
    Tensor *found = op2("BroadcastGradientArgs", shape, shape_of(value));
    return op2("Reshape", op2("Sum", value, found), shape);
  }
  return reshape_like(axes.rank ? op2("Sum", value, int_vector(axes.dims, axes.rank)) : value, x);
}
