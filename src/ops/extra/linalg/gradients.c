#include "ops/extra/linalg/gradients.h"

#include "ops/elementwise.h"
#include "ops/extra/linalg/support.h"

static Tensor *lower_triangle(Tensor *x) { return op3("MatrixBandPart", x, int_scalar(-1), int_scalar(0)); }
static Tensor *skew(Tensor *x) { return subtract(x, transposed_matrices(x)); }

// 1 / x, fading to 0 at 0, where values repeat and their vectors are arbitrary.
static Tensor *safe_reciprocal(Tensor *x) { return divide(x, plus(square(x), 1e-20)); }

// Element (i, j) is 1 / (x[j] - x[i]). The diagonal is cleared, or its steep slope would swamp second
// derivatives.
static Tensor *reciprocal_gaps(Tensor *x) {
  return op2("MatrixSetDiag", safe_reciprocal(subtract(as_row(x), as_column(x))), zeros_like(x));
}

// Whether one of the matrices' two axes is known to be no longer than the other.
static bool is_shorter_side(const Tensor *x, int axis) {
  int32_t size = shape_dim(&x->shape, axis);
  return size != UNKNOWN && size <= shape_dim(&x->shape, -3 - axis);
}

// The vectors that full_matrices adds are arbitrary.
static void refuse_full_matrices(const Gradient *g) {
  fail_for(ERROR_UNIMPLEMENTED, REASON_NO_GRADIENT, "none is defined with full_matrices for shape %s",
           shape_text(&g->x[0]->shape));
}

// X R⁻ᵀ.
static Tensor *over_transposed(Tensor *x, Tensor *r) {
  return transposed_matrices(
      BUILD("MatrixTriangularSolve", ATTRS(int_attr("lower", false)), r, transposed_matrices(x)));
}

// The leading square of R decides Q. Any further columns are just Qᵀ A.
void qr_gradient(Gradient *g) {
  if (attr_bool(g->call, "full_matrices") && !is_shorter_side(g->x[0], -2)) {
    refuse_full_matrices(g);
    return;
  }
  Tensor *q = g->y[0], *leading = identity_like(g->y[1]), *whole_dr = dy_or_zeros(g, 1);
  Tensor *r = times_transposed(g->y[1], leading), *dr = times_transposed(whole_dr, leading);
  Tensor *further = subtract(whole_dr, times(dr, leading));
  Tensor *dq = add(dy_or_zeros(g, 0), times_transposed(g->x[0], further));
  Tensor *overlap = transposed_times(q, dq);
  Tensor *turn = lower_triangle(skew(add(overlap, times_transposed(r, dr))));
  Tensor *da = add(times(q, dr), over_transposed(add(dq, times(q, subtract(turn, overlap))), r));
  g->dx[0] = add(times(da, leading), times(q, further));
}

// What the gradient of the singular vectors along `axis` gives A, if they are U, or else Aᵀ.
static Tensor *through_vectors(const Gradient *g, int axis, Tensor *own, Tensor *d_own, Tensor *other) {
  Tensor *s = g->y[0], *overlap = transposed_times(own, d_own);
  Tensor *change = times(own, multiply(multiply(reciprocal_gaps(square(s)), skew(overlap)), as_row(s)));
  if (!is_shorter_side(g->x[0], axis)) {
    change = add(change, multiply(subtract(d_own, times(own, overlap)), as_row(safe_reciprocal(s))));
  }
  return times_transposed(change, other);
}

void svd_gradient(Gradient *g) {
  Tensor *a = g->x[0], *u = g->y[1], *v = g->y[2];
  bool has_vectors = attr_bool(g->call, "compute_uv");
  bool has_extra = attr_bool(g->call, "full_matrices") && !(is_shorter_side(a, -1) && is_shorter_side(a, -2));
  Tensor *du = has_vectors ? g->dy[1] : NULL, *dv = has_vectors ? g->dy[2] : NULL;
  if (has_extra && (du || dv)) {
    refuse_full_matrices(g);
    return;
  }
  if (has_extra || !has_vectors) {
    Outputs reduced = build_all("Svd", NO_ATTRS, &a, 1);
    u = output_at(reduced, 1);
    v = output_at(reduced, 2);
  }
  Tensor *da = times_transposed(multiply(u, as_row(dy_or_zeros(g, 0))), v);
  if (du) da = add(da, through_vectors(g, -2, u, du, v));
  if (dv) da = add(da, transposed_matrices(through_vectors(g, -1, v, dv, u)));
  g->dx[0] = da;
}

void eigh_gradient(Gradient *g) {
  bool has_vectors = attr_bool(g->call, "compute_v");
  Tensor *v = has_vectors ? g->y[1] : output_at(build_all("SelfAdjointEigV2", NO_ATTRS, g->x, 1), 1);
  Tensor *inner = op1("MatrixDiag", dy_or_zeros(g, 0));
  if (has_vectors && g->dy[1])
    inner = add(inner, multiply(reciprocal_gaps(g->y[0]), transposed_times(v, g->dy[1])));
  Tensor *da = times(v, times_transposed(inner, v));
  // Only the lower triangle is read, so it takes the upper's share too.
  g->dx[0] = subtract(lower_triangle(add(da, transposed_matrices(da))), multiply(da, identity_like(da)));
}
