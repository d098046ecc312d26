// TensorFlow has no op like Recurrence, so its attribute `f` holds the same computation in TensorFlow's ops.
// Graph files get that in its place, and gradients of higher order go through it.
#include "autodiff/backprop.h"
#include "control/function.h"
#include "op/gradient.h"
#include "op/infer.h"
#include "ops/extra/recurrence/recurrence.h"

enum { MAX_STATES = 2, MAX_INPUTS = FIRST_STATES + 2 * MAX_STATES + 3 };

CellKind cell_of(const OpCall *call) {
  return attr_is(call, "cell", "lstm") ? CELL_LSTM : attr_is(call, "cell", "gru") ? CELL_GRU : CELL_SIMPLE;
}

static bool may_be_absent(const Tensor *x) { return shape_merge(&(Shape){1, {0}}, &x->shape); }

static bool fits(const OpCall *call, int input, bool is_optional, Shape wanted) {
  const Tensor *x = call->inputs[input];
  Shape merged = wanted;
  return (is_optional && may_be_absent(x)) || shape_merge(&merged, &x->shape) ||
         invalid("'%s' has shape %s but must have %s", input_name(call, input), shape_text(&x->shape),
                 shape_text(&wanted));
}

static int32_t times(int32_t size, size_t factor) {
  return size == UNKNOWN ? UNKNOWN : size * (int32_t)factor;
}

// A dropout serves all the gates, or each has its own.
static bool fits_product(const OpCall *call, int dropout, int kernel, int32_t batch, int32_t size,
                         int32_t width) {
  const Shape *masks = &call->inputs[dropout]->shape;
  int32_t parts = masks->rank == 3 && masks->dims[0] == 1 ? 1 : (int32_t)cell_sizes[cell_of(call)].gates;
  return fits(call, dropout, true, (Shape){3, {parts, batch, size}}) &&
         fits(call, kernel, false, (Shape){2, {size, width}}) &&
         fits(call, kernel + 1, true, (Shape){1, {width}});
}

static bool infer_recurrence(OpCall *call) {
  bool is_gradient = call->op->run == run_recurrence_gradient;
  CellSizes sizes = cell_sizes[cell_of(call)];
  int n = (int)sizes.states, rest = FIRST_STATES + (is_gradient ? 2 * n : n);
  if (call->input_count != rest + 3 * is_gradient) return invalid("this cell has %d states", n);
  if (!require_rank(call, SEQUENCES, 3) || !require_rank(call, STATE_KERNEL, 2)) return false;
  const Shape *x = &call->inputs[SEQUENCES]->shape;
  int32_t steps = shape_dim(x, 0), batch = shape_dim(x, 1);
  int32_t units = shape_dim(&call->inputs[STATE_KERNEL]->shape, 0);
  if (units > INT32_MAX / (int32_t)sizes.saved) return invalid("%d units are too many", units);
  int32_t width = times(units, sizes.gates);
  if (!steps) return invalid("the sequences have no steps. Pad them to at least one");
  Shape state = {2, {batch, units}}, outputs = {3, {steps, batch, units}};
  Shape saved = {3, {steps, batch, times(units, sizes.saved)}};
  bool ok = fits(call, MASK, true, (Shape){3, {steps, batch, 1}}) &&
            fits_product(call, INPUT_DROPOUT, INPUT_KERNEL, batch, shape_dim(x, 2), width) &&
            fits_product(call, STATE_DROPOUT, STATE_KERNEL, batch, units, width);
  for (int i = FIRST_STATES; ok && i < call->input_count; i++)
    ok = fits(call, i, i == rest, i < rest ? state : i < rest + 2 ? outputs : saved);
  for (int i = 0; i < call->output_count; i++)
    call->outputs[i]->shape = is_gradient ? call->inputs[SEQUENCES + i]->shape
                              : i < n     ? state
                              : i == n    ? outputs
                                          : saved;
  return ok;
}

static void first_gradient(Gradient *g) {
  const OpCall *call = g->call;
  int count = call->input_count, n = count - FIRST_STATES, wanted = 0;
  Tensor *inputs[MAX_INPUTS];
  for (int i = 0; i < count; i++) {
    inputs[i] = g->x[i];
    wanted |= g->wanted[i] << i;
  }
  for (int i = 0; i < n; i++) inputs[count++] = dy_or_zeros(g, i);
  inputs[count++] = g->dy[n] ? g->dy[n] : constant(tensor_new(DT_FLOAT32, &(Shape){1, {0}}));
  inputs[count++] = g->y[n];
  inputs[count++] = g->y[n + 1];
  Attrs attrs = ATTRS(*attr_of(call, "cell"), *attr_of(call, "rectifies"), *attr_of(call, "f"),
                      int_attr("wanted", wanted));
  Outputs dx = build_all("RecurrenceGrad", attrs, inputs, count);
  for (int i = SEQUENCES; i < call->input_count; i++) g->dx[i] = output_at(dx, i - SEQUENCES);
}

// Takes the first gradient again, through `f` and on a tape, and then goes back along that tape.
static void second_gradient(Gradient *g) {
  const Function *f = attr_of(g->call, "f")->object;
  int count = g->call->output_count, n = count + SEQUENCES - FIRST_STATES, sources = g->call->input_count - 2;
  if (!f || f->parameter_count != FIRST_STATES + n || f->result_count != n + 1) {
    invalid("'f' must be a function like Recurrence, without its last output");
    return;
  }
  Tape *tape = tape_new();
  if (!tape) return;
  Tensor *x[MAX_INPUTS], *y[MAX_STATES + 1], *dx[MAX_INPUTS] = {0}, *seeds[MAX_INPUTS];
  for (int i = 0; i < sources; i++) {
    x[i] = op1("Identity", g->x[i]);  // one tensor may be several of the inputs
    if (i >= SEQUENCES) tape_watch(tape, x[i]);
  }
  tape_start(tape, current_builder->graph);
  Outputs results = function_call(f, NULL, x);
  for (int i = 0; i <= n; i++) y[i] = output_at(results, i);
  int targets = n + (x[sources - 1]->shape.rank != 1);
  backpropagate(
      &(GradientRequest){tape, y, x + FIRST_STATES + n, targets, x + SEQUENCES, count, .results = dx});
  tape_stop(tape);
  targets = 0;
  for (int i = 0; i < count; i++) {
    if (!dx[i] || !g->dy[i]) continue;
    seeds[targets] = g->dy[i];
    dx[targets++] = dx[i];
  }
  backpropagate(&(GradientRequest){tape, dx, seeds, targets, x, sources, .results = g->dx});
  release(tape);
}

#define INPUTS                                                                                    \
  "mask:bool input_dropout:float32 state_dropout:float32 sequences:float32 input_kernel:float32 " \
  "input_bias:float32 state_kernel:float32 state_bias:float32 first:N*float32 "
#define CELL_ATTRS "; N:int cell:simple|gru|lstm rectifies:bool=false f:func="

OP_TABLE = {
    {"Recurrence", INPUTS "-> last:N*float32 outputs:float32 saved:float32" CELL_ATTRS, infer_recurrence,
     run_recurrence, first_gradient, KEEP_ALL},
    // `wanted` has a bit for each input. The gradients of the others may be zeros.
    {"RecurrenceGrad",
     INPUTS "d_last:N*float32 d_outputs:float32 outputs:float32 saved:float32 -> d_sequences:float32 "
            "d_input_kernel:float32 d_input_bias:float32 d_state_kernel:float32 d_state_bias:float32 "
            "d_first:N*float32" CELL_ATTRS " wanted:int=-1",
     infer_recurrence, run_recurrence_gradient, second_gradient, KEEP_INPUTS},
};
