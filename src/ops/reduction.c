// Ops that fold a set of axes away.
#include <math.h>

#include "kernels/cast.h"
#include "op/gradient.h"
#include "op/infer.h"
#include "ops/array/support.h"
#include "ops/folding.h"
#include "ops/other_factors.h"

// A bit for each axis that input 1 names. Its values and the rank of input 0 must be known.
static bool read_axes(const OpCall *call, uint32_t *axes) {
  *axes = 0;
  for (size_t i = 0, count = tensor_count(call->inputs[1]); i < count; i++) {
    int axis;
    if (!resolve_axis(tensor_int(call->inputs[1], i), call->inputs[0]->shape.rank, &axis)) return false;
    if (*axes >> axis & 1) return invalid("axis %d is listed twice", axis);
    *axes |= 1U << axis;
  }
  return true;
}

static bool axes_are_known(const OpCall *call) {
  return call->inputs[0]->shape.rank != UNKNOWN && call->inputs[1]->data;
}

bool infer_reduction(OpCall *call) {
  const Shape *input = &call->inputs[0]->shape;
  Shape *output = &call->outputs[0]->shape;
  bool keep_dims = attr_bool(call, "keep_dims");
  if (!axes_are_known(call)) return !keep_dims || shape_of_rank(output, input->rank);
  uint32_t axes;
  if (!read_axes(call, &axes)) return false;
  output->rank = 0;
  for (int i = 0; i < input->rank; i++) {
    if (keep_dims || !(axes >> i & 1)) output->dims[output->rank++] = axes >> i & 1 ? 1 : input->dims[i];
  }
  return true;
}

// Takes the largest run of neighbouring `axes` out of `shape`, since that leaves the least for later passes.
// The count is 1 once nothing is left to fold.
static AxisSpan take_largest_run(Shape *shape, uint32_t axes) {
  int best_start = 0, best_end = 0;
  for (int start = 0, end; start < shape->rank; start = end + 1) {
    for (end = start; end < shape->rank && (axes >> end & 1 || shape->dims[end] == 1);) end++;
    if (shape_span(shape, start, end) > shape_span(shape, best_start, best_end))
      best_start = start, best_end = end;
  }
  AxisSpan span = {shape_span(shape, 0, best_start), shape_span(shape, best_start, best_end),
                   shape_span(shape, best_end, shape->rank)};
  for (int i = best_start; i < best_end; i++) shape->dims[i] = 1;
  return span;
}

static bool reduce(OpCall *call, bool is_mean) {
  const Tensor *x = call->inputs[0];
  Tensor *y = call->outputs[0];
  size_t count = tensor_count(y), terms = tensor_count(x) / count;
  uint32_t axes;
  if (!read_axes(call, &axes)) return false;
  if (!terms) {
    double of_nothing = is_mean ? NAN : fold_identity(fold_of(call));
    fill_number(y, y->dtype == DT_BOOL ? of_nothing > 0 : of_nothing);
    return true;
  }
  // A mean fits its dtype even when the sum does not.
  DType dtype = is_mean && dtype_wide(x->dtype) == DT_INT32 ? DT_INT64 : dtype_wide(x->dtype);
  const void *source = elements_as(x, dtype);
  Shape left = x->shape;
  for (size_t remaining = tensor_count(x); source && remaining > count;) {
    AxisSpan span = take_largest_run(&left, axes);
    remaining /= span.count;
    void *target =
        remaining == count && dtype == y->dtype ? y->data : scratch((uint64_t)remaining * dtype_size(dtype));
    if (!target) return false;
    fold_axis(fold_of(call), dtype, target, source, span);
    if (is_mean && remaining == count) divide_elements(dtype, target, count, terms);
    source = target;
  }
  if (source && source != y->data) cast_elements(count, y->data, y->dtype, source, dtype);
  return source;
}

static bool run_reduction(OpCall *call) { return reduce(call, false); }
static bool run_mean(OpCall *call) { return reduce(call, true); }

// `value`, shaped like the result, in a shape that broadcasts against the input.
static Tensor *restore_axes(const Gradient *g, Tensor *value) {
  if (attr_bool(g->call, "keep_dims") || g->y[0]->shape.rank == 0) return value;
  uint32_t axes;
  if (!axes_are_known(g->call) || !read_axes(g->call, &axes)) {
    return reshape_like(value, reduce_keeping_axes("Sum", g->x[0], g->x[1]));
  }
  // Counted from the end, so that broadcasting can supply the leading ones.
  for (int rank = g->x[0]->shape.rank, i = rank - 1; i >= __builtin_ctz(~axes); i--) {
    if (axes >> i & 1) value = op2("ExpandDims", value, int_scalar(i - rank));
  }
  return value;
}

static Tensor *spread(const Gradient *g, Tensor *value) {
  return op2("BroadcastTo", restore_axes(g, value), shape_of(g->x[0]));
}

static void sum_gradient(Gradient *g) { g->dx[0] = spread(g, g->dy[0]); }

static Tensor *terms_of_mean(const Gradient *g) {
  int64_t inputs = shape_count(&g->x[0]->shape), outputs = shape_count(&g->y[0]->shape);
  if (inputs != UNKNOWN && outputs > 0) return scalar_like(g->x[0], (double)inputs / (double)outputs);
  Tensor *results = op2("Maximum", op1("Size", g->y[0]), int_scalar(1));
  return cast(op2("FloorDiv", op1("Size", g->x[0]), results), g->x[0]->dtype);
}

static void mean_gradient(Gradient *g) { g->dx[0] = spread(g, divide(g->dy[0], terms_of_mean(g))); }

// Ties share the gradient equally.
static void extreme_gradient(Gradient *g) {
  Tensor *chosen = ones_where_equal(g->x[0], restore_axes(g, g->y[0]));
  Tensor *share = divide(chosen, reduce_keeping_axes("Sum", chosen, g->x[1]));
  g->dx[0] = multiply(share, restore_axes(g, g->dy[0]));
}

static Tensor *exclusive_product(Tensor *x, Tensor *axis, bool reverse) {
  return BUILD("Cumprod", ATTRS(int_attr("exclusive", true), int_attr("reverse", reverse)), x, axis);
}

static Tensor *fold_along_axes(const Gradient *g, Fold fold, Tensor *value) {
  return reduce_keeping_axes(fold == FOLD_SUM ? "Sum" : "Prod", value, g->x[1]);
}

// Each element's gradient is the product of all the others, found without dividing by what may be zero.
static void product_gradient(Gradient *g) {
  Tensor *dx = restore_axes(g, g->dy[0]), *x = g->x[0];
  if (!g->x[1]->data) {
    g->dx[0] = multiply(dx, other_factors(g, fold_along_axes));
    return;
  }
  for (size_t i = tensor_count(g->x[1]); i--;) {
    Tensor *axis = int_scalar((int32_t)tensor_int(g->x[1], i));
    dx = multiply(dx, multiply(exclusive_product(x, axis, false), exclusive_product(x, axis, true)));
    if (i) x = reduce_keeping_axes("Prod", x, axis);
  }
  g->dx[0] = dx;
}

static bool run_l2_loss(OpCall *call) {
  const Tensor *x = call->inputs[0];
  size_t count = tensor_count(x);
  void *squares = scratch(tensor_bytes(x));
  if (!squares) return false;
  fill_number(call->outputs[0], 0);
  fold_pairs(FOLD_PRODUCT, x->dtype)(squares, x->data, x->data, count);
  if (count) fold_axis(FOLD_SUM, x->dtype, call->outputs[0]->data, squares, (AxisSpan){1, count, 1});
  divide_elements(x->dtype, call->outputs[0]->data, 1, 2);
  return true;
}

static void l2_loss_gradient(Gradient *g) { g->dx[0] = multiply(g->x[0], g->dy[0]); }

#define OF_NUMBERS "input:T reduction_indices:Tidx -> output:T; keep_dims:bool=false T:number Tidx:index"
#define OF_BOOLS "input:bool reduction_indices:Tidx -> output:bool; keep_dims:bool=false Tidx:index"

OP_TABLE = {
    {"Sum", OF_NUMBERS, infer_reduction, run_reduction, sum_gradient, .detail.fold = FOLD_SUM},
    {"Mean", OF_NUMBERS, infer_reduction, run_mean, mean_gradient, .detail.fold = FOLD_SUM},
    {"Prod", OF_NUMBERS, infer_reduction, run_reduction, product_gradient, KEEP_FIRST,
     .detail.fold = FOLD_PRODUCT},
    {"Max", OF_NUMBERS, infer_reduction, run_reduction, extreme_gradient, KEEP_ALL, .detail.fold = FOLD_MAX},
    {"Min", OF_NUMBERS, infer_reduction, run_reduction, extreme_gradient, KEEP_ALL, .detail.fold = FOLD_MIN},
    {"Any", OF_BOOLS, infer_reduction, run_reduction, no_gradient, .detail.fold = FOLD_MAX},
    {"All", OF_BOOLS, infer_reduction, run_reduction, no_gradient, .detail.fold = FOLD_MIN},
    {"L2Loss", "t:T -> output:T; T:floating", infer_scalars, run_l2_loss, l2_loss_gradient, KEEP_FIRST,
     OP_WIDENS},
};
