// Permutations of axes.
#include "kernels/transpose.h"

#include "kernels/cast.h"
#include "op/gradient.h"
#include "op/infer.h"

// Fills `inverse`, which has room for `count`, or refuses what is no permutation. Entries down to `lowest`
// count from the end.
static bool invert(const Tensor *permutation, int32_t count, int32_t lowest, int32_t *inverse) {
  memset(inverse, -1, count * sizeof *inverse);
  for (int32_t i = 0; i < count; i++) {
    int64_t given = tensor_int(permutation, i), entry = given < 0 ? given + count : given;
    if (given < lowest || given >= count || inverse[entry] >= 0) {
      return invalid("a permutation holds each number from 0 to %d once, but its entry %d is %lld%s",
                     count - 1, i, (long long)given, given < lowest || given >= count ? "" : " again");
    }
    inverse[entry] = i;
  }
  return true;
}

static bool read_order(const Tensor *perm, int32_t *order) {
  int32_t rank = perm->shape.dims[0], inverse[MAX_RANK];
  if (!invert(perm, rank, -rank, inverse)) return false;
  for (int i = 0; i < rank; i++) order[inverse[i]] = i;
  return true;
}

static bool infer_transpose(OpCall *call) {
  const Tensor *x = call->inputs[0], *perm = call->inputs[1];
  Shape *shape = &call->outputs[0]->shape;
  int32_t rank = x->shape.rank, order[MAX_RANK] = {0};
  if (!require_rank(call, 1, 1)) return false;
  if (!dim_merge(&rank, shape_dim(&perm->shape, 0))) {
    return invalid("'perm' lists %d axes, but shape %s has %d", perm->shape.dims[0], shape_text(&x->shape),
                   rank);
  }
  if (!shape_of_rank(shape, rank) || (perm->data && !read_order(perm, order))) return false;
  for (int i = 0; perm->data && i < rank; i++) shape->dims[i] = shape_dim(&x->shape, order[i]);
  return true;
}

static bool run_transpose(OpCall *call) {
  const Tensor *x = call->inputs[0];
  int32_t order[MAX_RANK];
  if (!read_order(call->inputs[1], order)) return false;
  transpose(call->outputs[0]->data, x->data, dtype_size(x->dtype), x->shape.rank, x->shape.dims, order);
  return true;
}

static void transpose_gradient(Gradient *g) {
  Tensor *perm = g->x[1];
  int32_t rank = shape_dim(&perm->shape, 0), inverse[MAX_RANK];
  Tensor *back = perm->data && invert(perm, rank, -rank, inverse)
                     ? int_vector(inverse, rank)
                     : op1("InvertPermutation", op2("FloorMod", cast(perm, DT_INT32), op1("Size", perm)));
  g->dx[0] = op2("Transpose", g->dy[0], back);
}

static bool infer_invert_permutation(OpCall *call) {
  call->outputs[0]->shape = (Shape){1, {UNKNOWN}};
  return require_rank(call, 0, 1) && shape_merge(&call->outputs[0]->shape, &call->inputs[0]->shape);
}

static bool run_invert_permutation(OpCall *call) {
  Tensor *y = call->outputs[0];
  int32_t count = y->shape.dims[0];
  int32_t *inverse = scratch((uint64_t)count * sizeof *inverse);
  if (!inverse || !invert(call->inputs[0], count, 0, inverse)) return false;
  cast_elements(count, y->data, y->dtype, inverse, DT_INT32);
  return true;
}

OP_TABLE = {
    {"Transpose", "x:T perm:Tperm -> y:T; T:any Tperm:index", infer_transpose, run_transpose,
     transpose_gradient},
    {"InvertPermutation", "x:T -> y:T; T:index", infer_invert_permutation, run_invert_permutation,
     no_gradient},
};
