// Cumulative sums and products.
#include "kernels/cast.h"
#include "op/gradient.h"
#include "op/infer.h"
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

// As in TensorFlow, an element that is zero gets a gradient of zero.
static void cumprod_gradient(Gradient *g) {
  g->dx[0] = op2("DivNoNan", sum_the_other_way(g, multiply(g->y[0], g->dy[0])), g->x[0]);
}

#define SCAN "x:T axis:Tidx -> out:T; exclusive:bool=false reverse:bool=false T:number Tidx:index"

OP_TABLE = {
    {"Cumsum", SCAN, infer_scan, run_scan, cumsum_gradient, 0, OP_WIDENS, .detail.fold = FOLD_SUM},
    {"Cumprod", SCAN, infer_scan, run_scan, cumprod_gradient, KEEP_ALL, OP_WIDENS,
     .detail.fold = FOLD_PRODUCT},
};
