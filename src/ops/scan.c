// Cumulative sums and products.
#include "kernels/cast.h"
#include "op/gradient.h"
#include "op/infer.h"
#include "ops/elementwise.h"
#include "ops/folding.h"

static bool infer_scan(OpCall *call) {
  int axis;
  call->outputs[0]->shape = call->inputs[0]->shape;
  return read_lone_axis(call, &axis);
}

static bool run_scan(OpCall *call) {
  const Tensor *x = call->inputs[0];
  int axis;
  if (!read_lone_axis(call, &axis)) return false;
  uint64_t first;
  cast_elements(1, &first, x->dtype, &(double){fold_identity(fold_of(call))}, DT_FLOAT64);
  scan_axis(fold_of(call), x->dtype, call->outputs[0]->data, x->data, span_around(&x->shape, axis),
            attr_bool(call, "reverse"), attr_bool(call, "exclusive") ? &first : NULL);
  return true;
}

static Tensor *sum_the_other_way(const Gradient *g, Tensor *value) {
  return BUILD("Cumsum",
               ATTRS(*attr_of(g->call, "exclusive"), int_attr("reverse", !attr_bool(g->call, "reverse"))),
               value, g->x[1]);
}

static void cumsum_gradient(Gradient *g) { g->dx[0] = sum_the_other_way(g, g->dy[0]); }

// An element's gradient is the sum of the products that it is in, divided by it. A zero cannot be divided
// out, so the products are made again with 1 in its place. That is done for the first two zeros along the
// axis: each product that a later zero is in holds both, so that zero's gradient and its derivatives are 0.
static void cumprod_gradient(Gradient *g) {
  enum { ZEROS_THAT_MATTER = 2 };
  Tensor *x = g->x[0], *axis = g->x[1], *dy = g->dy[0];
  Tensor *dx = op2("DivNoNan", sum_the_other_way(g, multiply(g->y[0], dy)), x);
  Tensor *is_zero = cast(compare("Equal", x, 0), DT_INT32);
  Tensor *zeros_so_far = BUILD("Cumsum", ATTRS(*attr_of(g->call, "reverse")), is_zero, axis);
  Tensor *zero_number = multiply(is_zero, zeros_so_far);
  for (int number = 1; number <= ZEROS_THAT_MATTER; number++) {
    Tensor *chosen = compare("Equal", zero_number, number);
    Tensor *products = BUILD("Cumprod", g->call->attrs, op3("SelectV2", chosen, scalar_like(x, 1), x), axis);
    dx = op3("SelectV2", chosen, sum_the_other_way(g, multiply(products, dy)), dx);
  }
  g->dx[0] = dx;
}

#define SCAN "x:T axis:Tidx -> out:T; exclusive:bool=false reverse:bool=false T:number Tidx:index"

OP_TABLE = {
    {"Cumsum", SCAN, infer_scan, run_scan, cumsum_gradient, 0, OP_WIDENS, .detail.fold = FOLD_SUM},
    {"Cumprod", SCAN, infer_scan, run_scan, cumprod_gradient, KEEP_ALL, OP_WIDENS,
     .detail.fold = FOLD_PRODUCT},
};
