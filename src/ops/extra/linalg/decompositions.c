// QR, singular value, symmetric eigenvalue and LU decompositions of each matrix in a batch, in float64.
#include <float.h>
#include <math.h>
#include <string.h>

#include "ops/extra/linalg/gradients.h"
#include "ops/extra/linalg/support.h"

// The sizes of the matrices, and how many columns the factor for each side has.
typedef struct {
  int32_t rows, columns, shorter, left, right;
} Sizes;

static Sizes sizes_of(const OpCall *call) {
  int32_t rows = shape_dim(&call->inputs[0]->shape, -2), columns = shape_dim(&call->inputs[0]->shape, -1);
  int32_t shorter = rows < columns ? rows : columns;  // UNKNOWN is less than any size
  bool full = attr_bool(call, "full_matrices");
  return (Sizes){rows, columns, shorter, full ? rows : shorter, full ? columns : shorter};
}

static void scale_matrix(Matrix a, double factor) {
  for (size_t i = 0; i < a.rows * a.columns; i++) a.at[i] *= factor;
}

static Reflection *scratch_reflections(size_t count) { return scratch((uint64_t)count * sizeof(Reflection)); }

// ---- Qr

static bool infer_qr(OpCall *call) {
  if (!require_min_rank(call, 0, 2)) return false;
  Sizes size = sizes_of(call);
  shape_per_matrix(call, 0, 2, size.rows, size.left);
  shape_per_matrix(call, 1, 2, size.left, size.columns);
  return true;
}

// From the transpose that factor_qr leaves.
static void copy_triangle(Matrix r, Matrix factored) {
  for (size_t i = 0; i < r.rows; i++) {
    for (size_t j = 0; j < r.columns; j++) matrix_row(r, i)[j] = j < i ? 0 : matrix_row(factored, j)[i];
  }
}

static bool run_qr(OpCall *call) {
  Sizes size = sizes_of(call);
  Matrix a = scratch_matrix(size.rows, size.columns), flipped = scratch_matrix(size.columns, size.rows);
  Matrix q = scratch_matrix(size.left, size.rows), spare = scratch_matrix(size.left, size.rows);
  Matrix r = {a.at, size.left, size.columns};
  Reflection *reflections = scratch_reflections(size.shorter);
  for (size_t i = 0; !failed() && i < matrix_count(call->inputs[0]); i++) {
    load_matrix(a, call->inputs[0], i);
    double scale = matrix_normalise(a);
    matrix_transpose(flipped, a);
    factor_qr(flipped, reflections, NULL);
    matrix_set_identity(q);
    apply_reflections(q, reflections, size.shorter);
    store_transposed(call->outputs[0], i, q, spare.at);
    copy_triangle(r, flipped);
    scale_matrix(r, scale);
    store_matrix(call->outputs[1], i, r);
  }
  return !failed();
}

// ---- Svd

static bool infer_svd(OpCall *call) {
  if (!require_min_rank(call, 0, 2)) return false;
  Sizes size = sizes_of(call);
  shape_per_matrix(call, 0, 1, size.shorter, 0);
  shape_per_matrix(call, 1, 2, size.rows, size.left);
  shape_per_matrix(call, 2, 2, size.columns, size.right);
  if (!attr_bool(call, "compute_uv")) call->outputs[1]->shape = call->outputs[2]->shape = (Shape){1, {0}};
  return true;
}

// An oblong matrix is first reduced to a square triangle by a QR decomposition along its longer side.
static bool run_svd(OpCall *call) {
  Sizes size = sizes_of(call);
  bool is_tall = size.rows > size.columns, is_square = size.rows == size.columns;
  size_t n = size.shorter, longer = is_tall ? size.rows : size.columns, kept = attr_bool(call, "compute_uv");
  Matrix a = scratch_matrix(size.rows, size.columns), wide = is_tall ? scratch_matrix(n, longer) : a;
  Matrix square = is_square ? a : scratch_matrix(n, n), values = scratch_matrix(1, n);
  Matrix left = scratch_matrix(n, n * kept), right = scratch_matrix(n, n * kept);
  Matrix long_side = scratch_matrix(kept * (is_tall ? size.left : size.right), longer);
  Matrix spare = scratch_matrix(long_side.rows > n ? long_side.rows : n, longer), work = scratch_matrix(2, n);
  Matrix *along = is_tall ? &left : &right, *across = is_tall ? &right : &left;
  Reflection *reflections = scratch_reflections(3 * n);
  for (size_t i = 0; !failed() && i < matrix_count(call->inputs[0]); i++) {
    load_matrix(a, call->inputs[0], i);
    double scale = matrix_normalise(a);
    matrix_set_identity(left);
    matrix_set_identity(right);
    if (is_tall) matrix_transpose(wide, a);
    if (!is_square) {
      factor_qr(wide, reflections, n < JACOBI_UNDER ? across : NULL);
      copy_triangle(is_tall ? square : (Matrix){spare.at, n, n}, wide);
      if (!is_tall) matrix_transpose(square, (Matrix){spare.at, n, n});
    }
    if (n && !isnan(scale) &&
        !singular_values(square, values.at, left, right, reflections + n, work.at, spare.at)) {
      return refuse_unconverged(i);
    }
    if (isnan(scale)) matrix_set_identity(values);
    scale_matrix(values, scale);
    store_matrix(call->outputs[0], i, values);
    if (!kept) continue;
    if (isnan(scale)) {
      scale_matrix(left, NAN);
      scale_matrix(right, NAN);
    }
    matrix_set_identity(long_side);
    for (size_t k = 0; k < n; k++)
      memcpy(matrix_row(long_side, k), matrix_row(*along, k), n * sizeof(double));
    if (!is_square) apply_reflections(long_side, reflections, n);
    store_transposed(call->outputs[is_tall ? 1 : 2], i, long_side, spare.at);
    store_transposed(call->outputs[is_tall ? 2 : 1], i, *across, spare.at);
  }
  return !failed();
}

// ---- SelfAdjointEigV2

static bool infer_eigh(OpCall *call) {
  int32_t size;
  if (!square_size(call, &size)) return false;
  shape_per_matrix(call, 0, 1, size, 0);
  shape_per_matrix(call, 1, 2, size, size);
  if (!attr_bool(call, "compute_v")) call->outputs[1]->shape = (Shape){1, {0}};
  return true;
}

static bool run_eigh(OpCall *call) {
  const Tensor *x = call->inputs[0];
  size_t n = shape_dim(&x->shape, -1);
  Matrix a = scratch_matrix(n, n), vectors = scratch_matrix(n, attr_bool(call, "compute_v") ? n : 0);
  Matrix values = scratch_matrix(1, n), work = scratch_matrix(2, n);
  Reflection *reflections = scratch_reflections(n);
  // A further step may flip a vector, so this stops where TensorFlow does.
  double epsilon = x->dtype == DT_FLOAT64 ? DBL_EPSILON : FLT_EPSILON;
  for (size_t i = 0; !failed() && i < matrix_count(x); i++) {
    load_matrix(a, x, i);
    for (size_t row = 0; row < n; row++) {
      for (size_t column = 0; column < row; column++) matrix_row(a, column)[row] = matrix_row(a, row)[column];
    }
    double scale = matrix_normalise(a);
    if (isnan(scale) || !symmetric_eigen(a, epsilon, values.at, vectors, reflections, work.at))
      return refuse_unconverged(i);
    scale_matrix(values, scale);
    store_matrix(call->outputs[0], i, values);
    store_transposed(call->outputs[1], i, vectors, a.at);
  }
  return !failed();
}

// ---- Lu

static bool infer_lu(OpCall *call) {
  int32_t size;
  if (!square_size(call, &size)) return false;
  shape_per_matrix(call, 0, 2, size, size);
  shape_per_matrix(call, 1, 1, size, 0);
  return true;
}

static bool factor_lu(Matrix a, Matrix order) {
  for (size_t k = 0; k < a.rows; k++) order.at[k] = (double)k;
  for (size_t k = 0; k < a.rows; k++) {
    size_t best = k;
    for (size_t i = k + 1; i < a.rows; i++) {
      if (fabs(matrix_row(a, i)[k]) > fabs(matrix_row(a, best)[k])) best = i;
    }
    matrix_swap_rows(a, k, best);
    matrix_swap_rows(order, k, best);
    const double *pivot = matrix_row(a, k);
    if (!(fabs(pivot[k]) > 0)) return false;
    for (size_t i = k + 1; i < a.rows; i++) {
      double *row = matrix_row(a, i), factor = row[k] /= pivot[k];
      for (size_t j = k + 1; j < a.rows; j++) row[j] -= factor * pivot[j];
    }
  }
  return true;
}

static bool run_lu(OpCall *call) {
  size_t n = shape_dim(&call->inputs[0]->shape, -1);
  Matrix a = scratch_matrix(n, n), order = scratch_matrix(n, 1);
  for (size_t i = 0; !failed() && i < matrix_count(call->inputs[0]); i++) {
    load_matrix(a, call->inputs[0], i);
    if (!factor_lu(a, order))
      return invalid("matrix number %zu is not invertible: it is singular or holds NaN", i);
    store_matrix(call->outputs[0], i, a);
    store_matrix(call->outputs[1], i, order);
  }
  return !failed();
}

OP_TABLE = {
    {"Qr", "input:T -> q:T r:T; T:floating full_matrices:bool=false", infer_qr, run_qr, qr_gradient,
     KEEP_ALL},
    {"Svd", "input:T -> s:T u:T v:T; T:floating compute_uv:bool=true full_matrices:bool=false", infer_svd,
     run_svd, svd_gradient, KEEP_ALL},
    {"SelfAdjointEigV2", "input:T -> e:T v:T; T:floating compute_v:bool=true", infer_eigh, run_eigh,
     eigh_gradient, KEEP_ALL},
    {"Lu", "input:T -> lu:T p:output_idx_type; T:floating output_idx_type:index=int32", infer_lu, run_lu},
};
