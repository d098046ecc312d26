// The eigenvalues and eigenvectors of any square matrix, from its complex Schur form. Rotations make it upper
// Hessenberg, and then shifted QR steps make it triangular.
#include <float.h>
#include <math.h>

#include "kernels/cast.h"
#include "kernels/extra/complex_number.h"
#include "ops/extra/complex/parts.h"
#include "ops/extra/linalg/support.h"

enum { MOST_STEPS_PER_VALUE = 60, STEPS_BEFORE_NUDGE = 10 };

static double size_of(Complex z) { return sqrt(z.real * z.real + z.imag * z.imag); }
static Complex scaled(Complex z, double by) { return (Complex){z.real * by, z.imag * by}; }
static Complex sum_of(Complex a, Complex b) { return (Complex){a.real + b.real, a.imag + b.imag}; }
static Complex difference(Complex a, Complex b) { return sum_of(a, scaled(b, -1)); }

static Complex root_of(Complex z) {
  double larger = sqrt((size_of(z) + fabs(z.real)) / 2), smaller = larger > 0 ? z.imag / (2 * larger) : 0;
  return z.real < 0 ? (Complex){smaller, larger} : (Complex){larger, smaller};
}

// A = U T Uᴴ throughout. The rows of U follow those of T in one array.
typedef struct {
  Complex *t;
  size_t n;
} Schur;

static Complex *at(Schur s, size_t row, size_t column) { return &s.t[row * s.n + column]; }

static void turn(Complex *x, Complex *y, Complex c, Complex s) {
  Complex kept = *x;
  *x = sum_of(complex_times(c, kept), complex_times(s, *y));
  *y = difference(complex_times(complex_mirrored(c), *y), complex_times(complex_mirrored(s), kept));
}

// Applies, from both sides, the rotation of rows k and k + 1 that would clear `y` against `x`.
static void rotate(Schur s, size_t k, Complex x, Complex y) {
  double length = size_of((Complex){size_of(x), size_of(y)});
  if (size_of(y) == 0) return;
  x = scaled(x, 1 / length);
  y = scaled(y, 1 / length);
  for (size_t j = 0; j < s.n; j++)
    turn(at(s, k, j), at(s, k + 1, j), complex_mirrored(x), complex_mirrored(y));
  for (size_t i = 0; i < 2 * s.n; i++) turn(at(s, i, k), at(s, i, k + 1), x, y);
}

static void clear_element(Schur s, size_t row, size_t column) {
  rotate(s, row - 1, *at(s, row - 1, column), *at(s, row, column));
  *at(s, row, column) = (Complex){0};
}

// The eigenvalue of the last 2×2 block that is nearer to its corner.
static Complex shift_at(Schur s, size_t end) {
  Complex corner = *at(s, end, end), half = scaled(difference(*at(s, end - 1, end - 1), corner), 0.5);
  Complex root =
      root_of(sum_of(complex_times(half, half), complex_times(*at(s, end, end - 1), *at(s, end - 1, end))));
  bool adds = size_of(sum_of(half, root)) < size_of(difference(half, root));
  return sum_of(corner, adds ? sum_of(half, root) : difference(half, root));
}

static bool triangulate(Schur s) {
  for (size_t column = 0; column < s.n; column++) {
    for (size_t row = s.n - 1; row > column + 1; row--) clear_element(s, row, column);
  }
  for (size_t end = s.n - 1, steps = 1; end; steps++) {
    size_t start = end;
    while (start && size_of(*at(s, start, start - 1)) > DBL_EPSILON) start--;
    if (start) *at(s, start, start - 1) = (Complex){0};
    if (start == end) {
      end--;
      steps = 0;
      continue;
    }
    if (steps > MOST_STEPS_PER_VALUE) return false;
    Complex shift = shift_at(s, end);
    // Some matrices, such as permutations, would cycle for ever.
    if (steps % STEPS_BEFORE_NUDGE == 0) shift.real += size_of(*at(s, end, end - 1));
    rotate(s, start, difference(*at(s, start, start), shift), *at(s, start + 1, start));
    for (size_t k = start + 2; k <= end; k++) clear_element(s, k, k - 2);
  }
  return true;
}

// Writes the unit eigenvector for T's diagonal element k to a column of `vectors`. `x` is as long as a row.
static void write_vector(Schur s, size_t k, Complex *x, Complex *column) {
  x[k] = (Complex){1};
  for (size_t i = k; i--;) {
    Complex sum = {0}, gap = difference(*at(s, k, k), *at(s, i, i));
    for (size_t j = i + 1; j <= k; j++) sum = sum_of(sum, complex_times(*at(s, i, j), x[j]));
    if (size_of(gap) < DBL_EPSILON) gap = (Complex){DBL_EPSILON};
    x[i] = scaled(complex_times(sum, complex_mirrored(gap)), 1 / (size_of(gap) * size_of(gap)));
    double growth = size_of(x[i]);
    for (size_t j = i; growth > 1 && j <= k; j++) x[j] = scaled(x[j], 1 / growth);
  }
  double length = 0;
  for (size_t j = 0; j <= k; j++) length = size_of((Complex){length, size_of(x[j])});
  for (size_t i = 0; i < s.n; i++) {
    Complex sum = {0};
    for (size_t j = 0; j <= k; j++) sum = sum_of(sum, complex_times(*at(s, s.n + i, j), x[j]));
    column[i * s.n] = scaled(sum, 1 / length);
  }
}

static bool infer_eig(OpCall *call) {
  int32_t size;
  DType dtype = call->inputs[0]->dtype;
  if (!dtype_is(dtype_part(dtype), KIND_FLOAT))
    return invalid_for(REASON_NEEDS_CAST, "'input' is %s but must be a float or complex type",
                       dtype_name(dtype));
  if (!require_output_dtype(call, dtype_complex(dtype)) || !square_size(call, &size)) return false;
  shape_per_matrix(call, 0, 1, size, 0);
  shape_per_matrix(call, 1, 2, size, size);
  if (!attr_bool(call, "compute_v")) call->outputs[1]->shape = (Shape){1, {0}};
  return true;
}

static bool run_eig(OpCall *call) {
  const Tensor *x = call->inputs[0];
  Tensor *values = call->outputs[0], *vectors = call->outputs[1];
  size_t n = shape_dim(&x->shape, -1);
  Schur s = {scratch((3ULL * n + 1) * n * sizeof(Complex)), n};
  Matrix sizes = scratch_matrix(n, 1), order = scratch_matrix(n, 1);
  for (size_t i = 0; !failed() && i < matrix_count(x); i++) {
    Complex *found = at(s, 2 * n, 0);
    cast_elements(n * n, s.t, DT_COMPLEX128, tensor_element(x, i * n * n), x->dtype);
    double scale = matrix_normalise((Matrix){&s.t->real, n, 2 * n});
    for (size_t k = 0; k < n * n; k++) *at(s, n, k) = (Complex){k % (n + 1) == 0};
    if (isnan(scale) || !triangulate(s)) return refuse_unconverged(i);
    for (size_t k = 0; k < n; k++) {
      sizes.at[k] = size_of(*at(s, k, k));
      order.at[k] = (double)k;
    }
    sort_with_rows(sizes.at, n, false, order, (Matrix){order.at});
    for (size_t k = 0; k < n; k++) {
      size_t from = (size_t)order.at[k];
      Complex value = scaled(*at(s, from, from), scale);
      cast_elements(1, tensor_element(values, i * n + k), values->dtype, &value, DT_COMPLEX128);
      if (tensor_count(vectors)) write_vector(s, from, at(s, 3 * n, 0), found + k);
    }
    if (tensor_count(vectors))
      cast_elements(n * n, tensor_element(vectors, i * n * n), vectors->dtype, found, DT_COMPLEX128);
  }
  return !failed();
}

OP_TABLE = {
    {"Eig", "input:T -> e:Tout v:Tout; T:any Tout:any compute_v:bool=true", infer_eig, run_eig},
};
