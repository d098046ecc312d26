// Matmul, single and batched.
#include "kernels/gemm.h"
#include "op/gradient.h"
#include "op/infer.h"
#include "ops/fusion.h"
#include "ops/matrices.h"
#include "ops/product.h"
#include "ops/weights.h"

typedef struct MatmulSpelling {
  const char *transposes[2];  // the attribute for each input
  enum { NO_BATCH, EQUAL_BATCHES, BROADCAST_BATCHES } batches;
} MatmulSpelling;

static const MatmulSpelling SINGLE = {{"transpose_a", "transpose_b"}, NO_BATCH};
static const MatmulSpelling EQUAL = {{"adj_x", "adj_y"}, EQUAL_BATCHES};
static const MatmulSpelling BROADCAST = {{"adj_x", "adj_y"}, BROADCAST_BATCHES};

static const MatmulSpelling *spelling(const OpCall *call) { return call->op->detail.matmul; }

static bool is_transposed(const OpCall *call, int input) {
  return attr_bool(call, spelling(call)->transposes[input]);
}

static bool refuse_shapes(const OpCall *call, const char *reason) {
  return invalid("cannot multiply shapes %s%s and %s%s: %s", shape_text(&call->inputs[0]->shape),
                 is_transposed(call, 0) ? " transposed" : "", shape_text(&call->inputs[1]->shape),
                 is_transposed(call, 1) ? " transposed" : "", reason);
}

static bool infer_product(OpCall *call) {
  bool single = spelling(call)->batches == NO_BATCH;
  for (int i = 0; i < 2; i++) {
    int rank = call->inputs[i]->shape.rank;
    if (rank == 0 || rank == 1) {
      return refuse_shapes(call, "each must be a matrix, of rank 2. Reshape a vector to [1, n] or [n, 1]");
    }
    if (single && rank > 2) return refuse_shapes(call, "each must have rank 2. BatchMatMulV2 takes batches");
  }
  const Shape *a = &call->inputs[0]->shape, *b = &call->inputs[1]->shape;
  int a_transposed = is_transposed(call, 0), b_transposed = is_transposed(call, 1);
  int32_t inner = shape_dim(a, -1 - a_transposed);
  if (!dim_merge(&inner, shape_dim(b, -2 + b_transposed))) {
    return refuse_shapes(call, "the first needs as many columns as the second has rows");
  }
  Shape shape = {0};
  if (!single) {
    shape = batch_shape(call->inputs[0]);
    Shape other = batch_shape(call->inputs[1]);
    if (spelling(call)->batches == EQUAL_BATCHES) {
      if (!shape_merge(&shape, &other))
        return refuse_shapes(call, "the axes before the last two must be equal");
    } else if (!shape_broadcast(&shape, &other)) {
      return refuse_shapes(call, "the axes before the last two must be equal or 1");
    }
    if (shape.rank == UNKNOWN) return true;
  }
  if (!shape_push(&shape, shape_dim(a, -2 + a_transposed)) ||
      !shape_push(&shape, shape_dim(b, -1 - b_transposed))) {
    return false;
  }
  call->outputs[0]->shape = shape;
  return true;
}

static GemmMatrix matrix_of(const Tensor *x, bool transposed) {
  GemmMatrix matrix = {x->data, (size_t)shape_dim(&x->shape, -1), 1};
  return transposed ? gemm_transposed(matrix) : matrix;
}

// The size of a batch axis, counted from the end; 1 if there is none.
static size_t batch_size(const Tensor *x, int axis) {
  return x->shape.rank + axis < 0 ? 1 : (size_t)shape_dim(&x->shape, axis);
}

// Along axis -3 or -4.
static size_t step_of(const Tensor *x, int axis) {
  return batch_size(x, axis) > 1 ? matrix_bytes(x) * (axis == -4 ? batch_size(x, -3) : 1) : 0;
}

static GemmSteps steps_of(const Tensor *a, const Tensor *b, const Tensor *c, int axis) {
  return (GemmSteps){step_of(a, axis), step_of(b, axis), step_of(c, axis)};
}

static bool multiply_batches(const OpCall *call, const Tensor *a, const Tensor *b, Tensor *c,
                             const GemmEpilogue *epilogue) {
  bool a_transposed = is_transposed(call, 0);
  const Shape *shape = &c->shape;
  Gemm g = {.m = shape_dim(shape, -2),
            .n = shape_dim(shape, -1),
            .k = shape_dim(&a->shape, -1 - a_transposed),
            .a = matrix_of(a, a_transposed),
            .b = matrix_of(b, is_transposed(call, 1)),
            .c_stride = shape_dim(shape, -1),
            .epilogue = epilogue};
  size_t count = (size_t)shape_span(shape, 0, shape->rank - 2);
  if (!a_transposed && shape_span(&b->shape, 0, b->shape.rank - 2) == 1) {
    // A batch that shares one B is a single tall matrix.
    g.m *= count;
    count = 1;
  }
  if (c->dtype == DT_FLOAT32 && count == 1 && b == call->inputs[1] && !reuse_packed_b(call, &g)) return false;
  // Along the last two batch axes each operand moves by fixed steps, which avoids index divisions for tiny
  // matrices.
  ProductBatch run = {count > 1 ? batch_size(c, -3) * batch_size(c, -4) : 1, steps_of(a, b, c, -3),
                      batch_size(c, -3), steps_of(a, b, c, -4)};
  for (size_t first = 0; first < count; first += run.count) {
    g.a.data = matrix_at(a, shape, first);
    g.b.data = matrix_at(b, shape, first);
    g.c = matrix_at(c, shape, first);
    if (!multiply_matrices(&g, c->dtype, run)) return false;
  }
  return true;
}

static bool run_product(OpCall *call) {
  return multiply_batches(call, call->inputs[0], call->inputs[1], call->outputs[0], NULL);
}

static bool infer_fused_product(OpCall *call) { return infer_product(call) && check_fused_ops(call); }

static bool run_fused_product(OpCall *call) {
  GemmEpilogue epilogue;
  int fused = fused_epilogue(call, &epilogue);
  return multiply_batches(call, call->inputs[0], call->inputs[1], call->outputs[0],
                          fused ? &epilogue : NULL) &&
         finish_fused_ops(call, fused);
}

static void fused_product_gradient(Gradient *g) { fused_ops_gradient(g, "MatMul"); }

static bool run_mixed_product(OpCall *call) {
  Tensor *c = call->outputs[0];
  Tensor *a = tensor_cast(call->inputs[0], c->dtype), *b = tensor_cast(call->inputs[1], c->dtype);
  bool ok = a && b && multiply_batches(call, a, b, c, NULL);
  release(a);
  release(b);
  return ok;
}

static void product_gradient(Gradient *g) {
  const MatmulSpelling *own = spelling(g->call);
  bool transposed[2] = {is_transposed(g->call, 0), is_transposed(g->call, 1)};
  Tensor *dy = g->dy[0];
  for (int i = 0; i < 2; i++) {
    if (!g->wanted[i]) continue;
    // dA = dY Bᵀ and dB = Aᵀ dY. For a transposed input, the factors swap and each is transposed.
    int dy_at = i ^ transposed[i];
    Tensor *factors[2];
    bool flips[2];
    factors[dy_at] = dy;
    flips[dy_at] = transposed[i];
    factors[!dy_at] = cast(g->x[!i], dy->dtype);
    flips[!dy_at] = transposed[!i] == transposed[i];
    if (i && own == &BROADCAST && !transposed[0] && stack_batches) stack_batches(factors, &g->x[1]->shape);
    Tensor *dx = build(own == &SINGLE ? "MatMul" : "BatchMatMulV2",
                       ATTRS(int_attr(own->transposes[0], flips[0]), int_attr(own->transposes[1], flips[1])),
                       factors, 2);
    g->dx[i] = cast(own == &BROADCAST ? unbroadcast(dx, g->x[i]) : dx, g->x[i]->dtype);
  }
}

#define BATCH_ATTRS "adj_x:bool=false adj_y:bool=false grad_x:bool=false grad_y:bool=false"
#define PRODUCT .infer = infer_product, .gradient = product_gradient, .keeps = KEEP_INPUTS, .flags = OP_WIDENS

OP_TABLE = {
    {"MatMul",
     "a:T b:T -> product:T; T:number transpose_a:bool=false transpose_b:bool=false grad_a:bool=false "
     "grad_b:bool=false",
     PRODUCT, .run = run_product, .detail.matmul = &SINGLE},
    {"_FusedMatMul",
     "a:T b:T args:*TArgs -> product:T; T:floating transpose_a:bool=false transpose_b:bool=false" FUSED_ATTRS,
     infer_fused_product, run_fused_product, fused_product_gradient, KEEP_INPUTS, OP_WIDENS | OP_FUSED,
     .detail.matmul = &SINGLE},
    {"BatchMatMul", "x:T y:T -> output:T; T:number " BATCH_ATTRS, PRODUCT, .run = run_product,
     .detail.matmul = &EQUAL},
    {"BatchMatMulV2", "x:T y:T -> output:T; T:number " BATCH_ATTRS, PRODUCT, .run = run_product,
     .detail.matmul = &BROADCAST},
    {"BatchMatMulV3", "x:Ta y:Tb -> output:Tout; Ta:number Tb:number Tout:number " BATCH_ATTRS, PRODUCT,
     .run = run_mixed_product, .detail.matmul = &BROADCAST},
};
