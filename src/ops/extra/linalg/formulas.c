// Least squares, the matrix exponential and the cross product, as formulas of other ops.
#include <float.h>
#include <math.h>

#include "ops/elementwise.h"
#include "ops/extra/linalg/support.h"
#include "ops/matrices.h"

static bool infer_least_squares(OpCall *call) {
  if (!require_min_rank(call, 0, 2) || !require_min_rank(call, 1, 2) || !require_rank(call, 2, 0))
    return false;
  const Shape *a = &call->inputs[0]->shape, *b = &call->inputs[1]->shape;
  Shape batch = batch_shape(call->inputs[0]), other = batch_shape(call->inputs[1]);
  int32_t rows = shape_dim(a, -2);
  if (!dim_merge(&rows, shape_dim(b, -2)) || !shape_merge(&batch, &other)) {
    return invalid("'matrix' of shape %s and 'rhs' of shape %s must differ only in their last axis",
                   shape_text(a), shape_text(b));
  }
  call->outputs[0]->shape = batch;
  shape_per_matrix(call, 0, 2, shape_dim(a, -1), shape_dim(b, -1));
  return true;
}

// As in TensorFlow, only the fast method is regularised.
static Tensor *penalty_of(const OpCall *call, Tensor *const *x) {
  return attr_bool(call, "fast") ? x[2] : scalar(DT_FLOAT64, 0);
}

// X = V diag(s / (s² + λ)) Uᵀ B, leaving out the singular values that are only rounding.
static void least_squares(const OpCall *call, Tensor *const *x, Tensor **y) {
  Outputs svd = build_all("Svd", NO_ATTRS, TENSORS(cast(x[0], DT_FLOAT64)));
  Tensor *s = output_at(svd, 0);
  double rounding = (x[0]->dtype == DT_FLOAT64 ? DBL_EPSILON : FLT_EPSILON) * shape_dim(&s->shape, -1);
  // The fast method is for full rank, and is right to keep a value that is tiny beside the largest.
  if (attr_bool(call, "fast")) rounding = DBL_EPSILON * shape_dim(&s->shape, -1);
  Tensor *is_noise = op2("LessEqual", s, scale(reduce_keeping_axes("Max", s, int_scalar(-1)), rounding));
  Tensor *gains = except_where(is_noise, divide(s, add(square(s), penalty_of(call, x))));
  Tensor *along = transposed_times(output_at(svd, 1), cast(x[1], DT_FLOAT64));
  y[0] = cast(times(output_at(svd, 2), multiply(as_column(gains), along)), x[0]->dtype);
}

static void least_squares_gradient(Gradient *g) {
  Tensor *a = cast(g->x[0], DT_FLOAT64), *x = cast(g->y[0], DT_FLOAT64), *dx = cast(g->dy[0], DT_FLOAT64);
  Tensor *penalty = penalty_of(g->call, g->x), *none = scalar(DT_FLOAT64, 0),
         *flipped = transposed_matrices(a);
  Tensor *db = op3("MatrixSolveLs", flipped, dx, penalty);
  g->dx[1] = cast(db, g->x[1]->dtype);
  if (!g->wanted[0]) return;
  Tensor *gram = transposed_times(a, a);
  Tensor *z = op3("MatrixSolveLs", add(gram, multiply(identity_like(gram), penalty)), dx, none);
  Tensor *residual = subtract(cast(g->x[1], DT_FLOAT64), times(a, x));
  // With no penalty X is the shortest solution, which also moves as the null space turns.
  Tensor *turning =
      times_transposed(op3("MatrixSolveLs", flipped, x, none), subtract(dx, transposed_times(a, db)));
  Tensor *da = subtract(times_transposed(residual, z), times_transposed(db, x));
  g->dx[0] = cast(add(da, multiply(turning, ones_where_equal(penalty, none))), g->x[0]->dtype);
}

static bool infer_exponential(OpCall *call) {
  int32_t size;
  if (!square_size(call, &size)) return false;
  shape_per_matrix(call, 0, 2, size, size);
  return true;
}

// Each matrix is halved until Taylor's series converges quickly, and the sum is squared as often.
static void exponential(const OpCall *call, Tensor *const *x, Tensor **y) {
  enum { TERMS = 18 };
  Tensor *a = cast(x[0], DT_FLOAT64), *identity = identity_like(a), *sum = identity;
  Tensor *norms = reduce_keeping_axes("Sum", op1("Abs", a), INT_VECTOR(-2, -1));
  Tensor *halvings = op1("Ceil", scale(op1("Log1p", norms), 1 / log(2)));
  halvings = only_where(op1("IsFinite", halvings), halvings);
  a = multiply(a, op2("Pow", scalar_like(a, 0.5), halvings));
  for (int term = TERMS; term; term--) sum = add(identity, scale(times(a, sum), 1.0 / term));
  Tensor *most = op2("Max", flatten(halvings), int_scalar(0));
  for (int done = 0; !failed() && done < tensor_double(most, 0); done++) {
    sum = op3("SelectV2", compare("Greater", halvings, done), times(sum, sum), sum);
  }
  y[0] = cast(sum, call->outputs[0]->dtype);
}

// The derivative in a direction is a corner of the exponential of a block matrix.
static void exponential_gradient(Gradient *g) {
  Tensor *a = transposed_matrices(g->x[0]);
  Tensor *blocks = op1("MatrixExponential", block_matrix(a, g->dy[0], zeros_like(a), a));
  g->dx[0] = half_of(half_of(blocks, -2, 0), -1, 1);
}

static bool infer_cross(OpCall *call) {
  if (!infer_same_shape(call) || !require_min_rank(call, 0, 1)) return false;
  int32_t size = shape_dim(&call->outputs[0]->shape, -1);
  return dim_merge(&size, 3) ||
         invalid("the last axis must have size 3, but the shape is %s", shape_text(&call->outputs[0]->shape));
}

static void cross(const OpCall *call, Tensor *const *x, Tensor **y) {
  (void)call;
  Tensor *back = int_scalar(-1);
  Tensor *turned =
      subtract(multiply(x[0], op3("Roll", x[1], back, back)), multiply(op3("Roll", x[0], back, back), x[1]));
  y[0] = op3("Roll", turned, back, back);
}

static void cross_gradient(Gradient *g) {
  if (g->wanted[0]) g->dx[0] = op2("Cross", g->x[1], g->dy[0]);
  if (g->wanted[1]) g->dx[1] = op2("Cross", g->dy[0], g->x[0]);
}

OP_TABLE = {
    {"MatrixSolveLs", "matrix:T rhs:T l2_regularizer:float64 -> output:T; T:floating fast:bool=true",
     infer_least_squares, run_formula, least_squares_gradient, KEEP_ALL, OP_ALLOCATES,
     .detail.formula = least_squares},
    {"MatrixExponential", "input:T -> output:T; T:floating", infer_exponential, run_formula,
     exponential_gradient, KEEP_INPUTS, OP_ALLOCATES, .detail.formula = exponential},
    {"Cross", "a:T b:T -> product:T; T:number", infer_cross, run_formula, cross_gradient, KEEP_INPUTS,
     OP_ALLOCATES, .detail.formula = cross},
};
