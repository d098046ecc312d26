// The ops that a plan puts in place of the formulas in session/plan/extra/recognise.c. No graph needs them.
#include "kernels/extra/gelu.h"
#include "kernels/extra/rows.h"
#include "kernels/extra/swish.h"
#include "ops/elementwise.h"

static bool infer_rows(OpCall *call) { return infer_same_shape(call) && require_min_rank(call, 0, 1); }

static bool run_softmax_gradient(OpCall *call) {
  const Tensor *x = call->inputs[0];
  RowsJob job = {shape_dim(&x->shape, -1), call->outputs[0]->data, x->data, call->inputs[1]->data};
  size_t count = tensor_count(x);
  parallel_for(softmax_gradient_rows, &job, count / job.columns, 1, parallel_workers(count / 4));
  return true;
}

#define WITH_GRADIENT "x:float32 dy:float32 -> dx:float32;"

OP_TABLE = {
    {"_Gelu", "x:float32 -> y:float32;", ELEMENTWISE(gelu, NULL, 0)},
    {"_GeluGrad", WITH_GRADIENT, ELEMENTWISE(gelu_grad, NULL, 0)},
    {"_Swish", "x:float32 -> y:float32;", ELEMENTWISE(swish, NULL, 0)},
    {"_SoftmaxGrad", WITH_GRADIENT, infer_rows, run_softmax_gradient},
};
