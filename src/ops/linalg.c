// Determinants, inverses and linear systems, of each matrix in a batch. All are computed in float64.
#include <math.h>

#include "kernels/cast.h"
#include "kernels/decompose.h"
#include "op/gradient.h"
#include "op/infer.h"
#include "ops/matrices.h"

static MatrixProblem problem_of(const OpCall *call) { return call->op->detail.problem; }

static bool infer_square(OpCall *call) {
  Shape shape = call->inputs[0]->shape;
  if (!require_min_rank(call, 0, 2)) return false;
  if (shape.rank == UNKNOWN) return true;
  int32_t *size = &shape.dims[shape.rank - 2];
  if (!dim_merge(size, size[1]))
    return invalid("the matrices must be square, but the shape is %s", shape_text(&shape));
  size[1] = size[0];
  if (problem_of(call) == PROBLEM_DETERMINANT) shape.rank -= 2;
  for (int i = 0; i < call->output_count; i++) call->outputs[i]->shape = shape;
  return true;
}

static bool infer_system(OpCall *call) {
  if (!infer_square(call) || !require_min_rank(call, 1, 2)) return false;
  const Tensor *a = call->inputs[0], *b = call->inputs[1];
  Shape *shape = &call->outputs[0]->shape, other = batch_shape(b);
  int32_t size = shape_dim(shape, -1);
  *shape = batch_shape(a);
  bool broadcasts = problem_of(call) == PROBLEM_TRIANGULAR_SOLVE;
  if (!dim_merge(&size, shape_dim(&b->shape, -2)) ||
      !(broadcasts ? shape_broadcast : shape_merge)(shape, &other)) {
    return invalid(
        "'matrix' of shape %s and 'rhs' of shape %s need as many rows, and the axes before the last two must "
        "be equal%s",
        shape_text(&a->shape), shape_text(&b->shape), broadcasts ? " or 1" : "");
  }
  return shape->rank == UNKNOWN || (shape_push(shape, size) && shape_push(shape, shape_dim(&b->shape, -1)));
}

static void store(Tensor *y, size_t index, const double *values, size_t count) {
  cast_elements(count, tensor_element(y, index * count), y->dtype, values, DT_FLOAT64);
}

static bool run_determinant(OpCall *call) {
  const Tensor *x = call->inputs[0];
  size_t n = shape_dim(&x->shape, -1);
  double *a = scratch((uint64_t)n * n * sizeof *a);
  for (size_t i = 0, count = tensor_count(call->outputs[0]); a && i < count; i++) {
    cast_elements(n * n, a, DT_FLOAT64, matrix_at(x, &x->shape, i), x->dtype);
    // The exponent is kept apart, so that only a result out of range overflows.
    double fraction = eliminate(a, n, a, 0);
    int exponent = 0;
    for (size_t k = 0; k < n; k++) {
      int more = 0;
      fraction = frexp(fraction * a[k * n + k], &more);
      exponent += more;
    }
    if (call->output_count == 1) {
      store(call->outputs[0], i, &(double){ldexp(fraction, exponent)}, 1);
    } else {
      store(call->outputs[0], i, &(double){fraction > 0 ? 1 : fraction < 0 ? -1 : fraction}, 1);
      store(call->outputs[1], i, &(double){log(fabs(fraction)) + exponent * log(2)}, 1);
    }
  }
  return a;
}

static void transpose_square(double *a, size_t n) {
  for (size_t i = 0; i < n; i++) {
    for (size_t j = 0; j < i; j++) {
      double kept = a[i * n + j];
      a[i * n + j] = a[j * n + i];
      a[j * n + i] = kept;
    }
  }
}

static bool has_pivots(const double *a, size_t n) {
  for (size_t k = 0; k < n; k++) {
    if (!(fabs(a[k * n + k]) > 0)) return false;
  }
  return true;
}

static bool run_matrices(OpCall *call) {
  const Tensor *x = call->inputs[0];
  Tensor *y = call->outputs[0];
  MatrixProblem problem = problem_of(call);
  size_t n = shape_dim(&y->shape, -2), columns = shape_dim(&y->shape, -1);
  double *a = scratch((uint64_t)n * (n + columns) * sizeof *a);
  if (!a) return false;
  double *b = a + n * n;
  for (size_t i = 0, count = tensor_count(y) / (n * columns); i < count; i++) {
    cast_elements(n * n, a, DT_FLOAT64, matrix_at(x, &y->shape, i), x->dtype);
    if (problem == PROBLEM_CHOLESKY) {
      cholesky(a, n);
      store(y, i, a, n * n);
      continue;
    }
    bool adjoint = attr_bool(call, "adjoint");
    if (adjoint) transpose_square(a, n);
    if (problem == PROBLEM_INVERSE) {
      for (size_t j = 0; j < n * n; j++) b[j] = j % (n + 1) == 0;
    } else {
      cast_elements(n * columns, b, DT_FLOAT64, matrix_at(call->inputs[1], &y->shape, i), x->dtype);
    }
    if (problem != PROBLEM_TRIANGULAR_SOLVE) {
      eliminate(a, n, b, columns);
      if (!has_pivots(a, n)) {
        return invalid("the matrix is not invertible: it is singular or holds NaN (number %zu in shape %s)",
                       i, shape_text(&x->shape));
      }
    }
    solve_triangular(a, n, problem == PROBLEM_TRIANGULAR_SOLVE && attr_bool(call, "lower") != adjoint, b,
                     columns);
    store(y, i, b, n * columns);
  }
  return true;
}

static Tensor *product(Tensor *a, bool transpose_a, Tensor *b, bool transpose_b) {
  return BUILD("BatchMatMulV2", ATTRS(int_attr("adj_x", transpose_a), int_attr("adj_y", transpose_b)), a, b);
}

static Tensor *band(Tensor *x, int below, int above) {
  return op3("MatrixBandPart", x, int_scalar(below), int_scalar(above));
}
static Tensor *transposed(Tensor *x) {
  return BUILD("Einsum", ATTRS(string_attr("equation", "...ij->...ji")), x);
}

static Tensor *scaled_inverse_transpose(Tensor *x, Tensor *factors) {
  Tensor *last = int_scalar(-1);
  return multiply(op2("ExpandDims", op2("ExpandDims", factors, last), last),
                  BUILD("MatrixInverse", ATTRS(int_attr("adjoint", true)), x));
}

static void determinant_gradient(Gradient *g) {
  g->dx[0] = scaled_inverse_transpose(g->x[0], multiply(g->dy[0], g->y[0]));
}

static void log_determinant_gradient(Gradient *g) {
  if (g->dy[1]) g->dx[0] = scaled_inverse_transpose(g->x[0], g->dy[1]);
}

// For Y = A⁻¹, dA = -Yᵀ dY Yᵀ. An adjoint transposes that.
static void inverse_gradient(Gradient *g) {
  bool adjoint = attr_bool(g->call, "adjoint");
  g->dx[0] = negate(product(g->y[0], !adjoint, product(g->dy[0], adjoint, g->y[0], !adjoint), false));
}

// For Y = A⁻¹ B, dB = A⁻ᵀ dY and dA = -dB Yᵀ.
static void solve_gradient(Gradient *g) {
  bool adjoint = attr_bool(g->call, "adjoint"), triangular = problem_of(g->call) == PROBLEM_TRIANGULAR_SOLVE;
  bool lower = triangular && attr_bool(g->call, "lower");
  const Attr attrs[] = {int_attr("adjoint", !adjoint), int_attr("lower", lower)};
  Tensor *db = BUILD(g->call->op->name, ((Attrs){attrs, 1 + triangular}), g->x[0], g->dy[0]);
  if (g->wanted[1]) g->dx[1] = triangular ? unbroadcast(db, g->x[1]) : db;
  if (!g->wanted[0]) return;
  Tensor *da = negate(product(adjoint ? g->y[0] : db, false, adjoint ? db : g->y[0], true));
  g->dx[0] = triangular ? unbroadcast(band(da, -lower, -!lower), g->x[0]) : da;
}

// dA = L⁻ᵀ S L⁻¹, where S is half the lower triangle of Lᵀ dL, mirrored.
static void cholesky_gradient(Gradient *g) {
  Tensor *triangle = band(product(g->y[0], true, g->dy[0], false), -1, 0);
  Tensor *mirrored = subtract(add(triangle, transposed(triangle)), band(triangle, 0, 0));
  Attrs adjoint = ATTRS(int_attr("adjoint", true));
  Tensor *half_done = BUILD("MatrixTriangularSolve", adjoint, g->y[0], scale(mirrored, 0.5));
  g->dx[0] = BUILD("MatrixTriangularSolve", adjoint, g->y[0], transposed(half_done));
}

#define OF_MATRIX "input:T -> output:T; T:floating"
#define OF_SYSTEM "matrix:T rhs:T -> output:T; T:floating adjoint:bool=false"

OP_TABLE = {
    {"MatrixDeterminant", OF_MATRIX, infer_square, run_determinant, determinant_gradient, KEEP_ALL,
     .detail.problem = PROBLEM_DETERMINANT},
    {"LogMatrixDeterminant", "input:T -> sign:T log_abs_determinant:T; T:floating", infer_square,
     run_determinant, log_determinant_gradient, KEEP_FIRST, .detail.problem = PROBLEM_DETERMINANT},
    {"MatrixInverse", OF_MATRIX " adjoint:bool=false", infer_square, run_matrices, inverse_gradient,
     KEEP_OUTPUTS, .detail.problem = PROBLEM_INVERSE},
    {"Cholesky", OF_MATRIX, infer_square, run_matrices, cholesky_gradient, KEEP_OUTPUTS,
     .detail.problem = PROBLEM_CHOLESKY},
    {"MatrixSolve", OF_SYSTEM, infer_system, run_matrices, solve_gradient, KEEP_FIRST | KEEP_OUTPUTS,
     .detail.problem = PROBLEM_SOLVE},
    {"MatrixTriangularSolve", OF_SYSTEM " lower:bool=true", infer_system, run_matrices, solve_gradient,
     KEEP_FIRST | KEEP_OUTPUTS, .detail.problem = PROBLEM_TRIANGULAR_SOLVE},
};
