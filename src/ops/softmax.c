// Softmax over the last axis, and the cross-entropies that are computed along with it.
#include "kernels/softmax.h"

#include "ops/elementwise.h"

static bool infer_softmax(OpCall *call) {
  call->outputs[0]->shape = call->inputs[0]->shape;
  return require_min_rank(call, 0, 1);
}

static void softmax_of(const Tensor *logits, void *probabilities, void *logs) {
  size_t classes = shape_dim(&logits->shape, -1);
  softmax_rows(logits->dtype, tensor_count(logits) / classes, classes, probabilities, logs, logits->data);
}

static bool run_softmax(OpCall *call) {
  softmax_of(call->inputs[0], call->outputs[0]->data, NULL);
  return true;
}

static bool run_log_softmax(OpCall *call) {
  softmax_of(call->inputs[0], NULL, call->outputs[0]->data);
  return true;
}

static Tensor *row_sums(Tensor *x) { return reduce_keeping_axes("Sum", x, int_scalar(-1)); }

static Tensor *through_softmax(Tensor *dy, Tensor *probabilities) {
  return multiply(subtract(dy, row_sums(multiply(dy, probabilities))), probabilities);
}

static void softmax_gradient(Gradient *g) { g->dx[0] = through_softmax(g->dy[0], g->y[0]); }

static void log_softmax_gradient(Gradient *g) {
  g->dx[0] = subtract(g->dy[0], multiply(row_sums(g->dy[0]), op1("Exp", g->y[0])));
}

// Output 0 has a loss for each row of output 1, which is that loss's gradient for the logits.
static bool infer_loss(OpCall *call) {
  Shape *backprop = &call->outputs[1]->shape;
  if (backprop->rank == UNKNOWN) shape_of_rank(backprop, 2);
  call->outputs[0]->shape = (Shape){1, {backprop->dims[0]}};
  return backprop->rank == 2 ||
         invalid("logits must have the shape (batch, classes), not %s", shape_text(backprop));
}

static bool infer_cross_entropy(OpCall *call) {
  if (!infer_broadcast(call)) return false;
  call->outputs[1]->shape = call->outputs[0]->shape;
  return infer_loss(call);
}

static double float_at(const Tensor *x, size_t i) {
  return x->dtype == DT_FLOAT32 ? ((const float *)x->data)[i] : ((const double *)x->data)[i];
}

static void set_float(Tensor *x, size_t i, double value) {
  if (x->dtype == DT_FLOAT32) {
    ((float *)x->data)[i] = (float)value;
  } else {
    ((double *)x->data)[i] = value;
  }
}

// A tensor like `model`, in scratch memory.
static bool scratch_like(Tensor *tensor, const Tensor *model) {
  *tensor = (Tensor){.dtype = model->dtype, .shape = model->shape, .data = scratch(tensor_bytes(model))};
  return tensor->data;
}

static bool run_cross_entropy(OpCall *call) {
  Tensor *logits = call->inputs[0];
  Tensor *labels = call->inputs[1];
  Tensor *loss = call->outputs[0];
  Tensor *backprop = call->outputs[1];
  size_t classes = backprop->shape.dims[1];
  if (!classes) {
    tensor_clear(loss);
    return true;
  }
  Tensor terms;
  Tensor stretched;
  if (!scratch_like(&terms, backprop)) return false;
  if (!shape_equal(&logits->shape, &backprop->shape)) {
    if (!scratch_like(&stretched, backprop)) return false;
    apply_loops(&maximum_loops, &stretched, TENSORS(logits, logits));  // a copy that broadcasts
    logits = &stretched;
  }
  softmax_of(logits, backprop->data, terms.data);
  apply_loops(&subtract_loops, backprop, TENSORS(backprop, labels));
  apply_loops(&multiply_loops, &terms, TENSORS(&terms, labels));
  for (size_t row = 0, rows = tensor_count(loss); row < rows; row++) {
    double sum = 0;
    for (size_t i = 0; i < classes; i++) sum -= float_at(&terms, row * classes + i);
    set_float(loss, row, sum);
  }
  return true;
}

static bool infer_sparse_cross_entropy(OpCall *call) {
  const Shape *labels = &call->inputs[1]->shape;
  Shape *backprop = &call->outputs[1]->shape;
  *backprop = call->inputs[0]->shape;
  if (!require_rank(call, 1, 1) || !infer_loss(call)) return false;
  if (!dim_merge(&backprop->dims[0], shape_dim(labels, 0))) {
    return invalid("labels of shape %s do not give one class for each row of logits of shape %s",
                   shape_text(labels), shape_text(backprop));
  }
  return backprop->dims[1] ? infer_loss(call)
                           : invalid("logits of shape %s have no class", shape_text(backprop));
}

static bool run_sparse_cross_entropy(OpCall *call) {
  Tensor *backprop = call->outputs[1];
  Tensor logs;
  if (!scratch_like(&logs, backprop)) return false;
  softmax_of(call->inputs[0], backprop->data, logs.data);
  int classes = backprop->shape.dims[1];
  for (int row = 0; row < backprop->shape.dims[0]; row++) {
    int64_t label = tensor_int(call->inputs[1], row);
    if (label < 0 || label >= classes) {
      return invalid("label %d is %lld, but with %d classes a label goes from 0 to %d", row, (long long)label,
                     classes, classes - 1);
    }
    size_t at = (size_t)row * classes + (size_t)label;
    set_float(call->outputs[0], row, 0 - float_at(&logs, at));
    set_float(backprop, at, float_at(backprop, at) - 1);
  }
  return true;
}

// They may have been broadcast against the labels.
static Tensor *full_logits(const Gradient *g) { return op2("BroadcastTo", g->x[0], shape_of(g->y[1])); }

// For both cross-entropies. Output 1 gets a gradient only when a gradient is itself differentiated.
static void cross_entropy_gradient(Gradient *g) {
  Tensor *per_row = op2("Reshape", dy_or_zeros(g, 0), INT_VECTOR(-1, 1));
  if (g->wanted[0]) {
    Tensor *dx = multiply(per_row, g->y[1]);
    if (g->dy[1]) dx = add(dx, through_softmax(g->dy[1], op1("Softmax", full_logits(g))));
    BROADCAST_GRADIENT(g, 0, dx);
  }
  if (g->wanted[1] && dtype_is(g->x[1]->dtype, KIND_FLOAT)) {
    Tensor *dx = multiply(per_row, op1("LogSoftmax", full_logits(g)));
    BROADCAST_GRADIENT(g, 1, negate(g->dy[1] ? add(dx, g->dy[1]) : dx));
  }
}

OP_TABLE = {
    {"Softmax", "logits:T -> softmax:T; T:floating", infer_softmax, run_softmax, softmax_gradient,
     KEEP_OUTPUTS, OP_WIDENS},
    {"LogSoftmax", "logits:T -> logsoftmax:T; T:floating", infer_softmax, run_log_softmax,
     log_softmax_gradient, KEEP_OUTPUTS, OP_WIDENS},
    {"SoftmaxCrossEntropyWithLogits", "features:T labels:T -> loss:T backprop:T; T:floating",
     infer_cross_entropy, run_cross_entropy, cross_entropy_gradient, KEEP_FIRST | KEEP_OUTPUTS, OP_WIDENS},
    {"SparseSoftmaxCrossEntropyWithLogits",
     "features:T labels:Tlabels -> loss:T backprop:T; T:floating Tlabels:index", infer_sparse_cross_entropy,
     run_sparse_cross_entropy, cross_entropy_gradient, KEEP_FIRST | KEEP_OUTPUTS, OP_WIDENS},
};
