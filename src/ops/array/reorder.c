// Ops that reverse or rotate axes.
#include "ops/array/indices.h"
#include "ops/array/support.h"
#include "ops/array/window.h"

static Span backwards(int32_t count) { return (Span){count - 1, -1, count}; }

static bool resolve_reverse(const OpCall *call, Window *window) {
  const Shape *shape = &call->inputs[0]->shape;
  const Tensor *axes = call->inputs[1];
  *window = whole_window(shape);
  for (size_t i = 0; shape->rank > 0 && axes->data && i < tensor_count(axes); i++) {
    int axis;
    if (!resolve_axis(tensor_int(axes, i), shape->rank, &axis)) return false;
    if (window->spans[axis].step < 0) return invalid("axis %d is given more than once", axis);
    window->spans[axis] = backwards(shape->dims[axis]);
  }
  return true;
}

static bool infer_reverse(OpCall *call) {
  Window window;
  call->outputs[0]->shape = call->inputs[0]->shape;
  return require_rank(call, 1, 1) && resolve_reverse(call, &window);
}

static bool run_reverse(OpCall *call) {
  Window window;
  if (!resolve_reverse(call, &window)) return false;
  window_read(call->inputs[0], &window, call->outputs[0]->data);
  return true;
}

static bool resolve_sequence(const OpCall *call, int *sequence, int *batch) {
  int rank = call->inputs[0]->shape.rank;
  return resolve_axis(attr_int(call, "seq_dim"), rank, sequence) &&
         resolve_axis(attr_int(call, "batch_dim"), rank, batch) &&
         (*sequence != *batch || invalid("the sequence and the batch cannot both lie along axis %d", *batch));
}

static bool infer_reverse_sequence(OpCall *call) {
  Shape *shape = &call->outputs[0]->shape;
  int sequence;
  int batch;
  *shape = call->inputs[0]->shape;
  return shape->rank == UNKNOWN ||
         (resolve_sequence(call, &sequence, &batch) && require_vector(call, 1, &shape->dims[batch]));
}

static bool run_reverse_sequence(OpCall *call) {
  const Tensor *input = call->inputs[0];
  int sequence;
  int batch;
  if (!resolve_sequence(call, &sequence, &batch)) return false;
  int32_t size = input->shape.dims[sequence];
  const int32_t *lengths = checked_rows(call, 1, size + 1);
  Window to = whole_window(&input->shape);
  for (int32_t i = 0; lengths && i < input->shape.dims[batch]; i++) {
    to.spans[batch] = (Span){i, 1, 1};
    to.spans[sequence] = (Span){lengths[i], 1, size - lengths[i]};
    window_copy(call->outputs[0], &to, input, &to);
    Window from = to;
    to.spans[sequence] = (Span){0, 1, lengths[i]};
    from.spans[sequence] = backwards(lengths[i]);
    window_copy(call->outputs[0], &to, input, &from);
  }
  return lengths;
}

// The total shift along each axis, from 0 to below its size.
static bool resolve_roll(const OpCall *call, int32_t *shifts) {
  const Shape *shape = &call->inputs[0]->shape;
  const Tensor *axes = call->inputs[2];
  for (size_t i = 0; shape->rank > 0 && axes->data && i < tensor_count(axes); i++) {
    int axis;
    if (!resolve_axis(tensor_int(axes, i), shape->rank, &axis)) return false;
    int64_t size = shape->dims[axis];
    if (size > 0)
      shifts[axis] = (int32_t)((known_int(call->inputs[1], i) % size + size + shifts[axis]) % size);
  }
  return true;
}

static bool infer_roll(OpCall *call) {
  Shape shifts = call->inputs[1]->shape;
  const Shape *axes = &call->inputs[2]->shape;
  if (!shape_merge(&shifts, axes) || shifts.rank > 1) {
    return invalid(
        "'shift' and 'axis' must be two numbers or two lists of one length, but have shapes %s and %s",
        shape_text(&call->inputs[1]->shape), shape_text(axes));
  }
  call->outputs[0]->shape = call->inputs[0]->shape;
  return require_min_rank(call, 0, 1) && resolve_roll(call, (int32_t[MAX_RANK]){0});
}

// Each shifted axis has a piece that moves up and one that wraps round; every choice of pieces is a block.
static bool run_roll(OpCall *call) {
  const Tensor *input = call->inputs[0];
  int32_t shifts[MAX_RANK] = {0};
  if (!resolve_roll(call, shifts)) return false;
  int shifted = 0;
  for (int i = 0; i < input->shape.rank; i++) shifted += shifts[i] != 0;
  for (uint32_t block = 0; block < 1U << shifted; block++) {
    Window to;
    Window from;
    uint32_t choices = block;
    for (int i = 0; i < input->shape.rank; i++) {
      int32_t rest = input->shape.dims[i] - shifts[i];
      bool wraps = shifts[i] && choices & 1;
      choices >>= shifts[i] != 0;
      to.spans[i] = wraps ? (Span){0, 1, shifts[i]} : (Span){shifts[i], 1, rest};
      from.spans[i] = (Span){wraps ? rest : 0, 1, to.spans[i].count};
    }
    window_copy(call->outputs[0], &to, input, &from);
  }
  return true;
}

static void roll_gradient(Gradient *g) { g->dx[0] = op3("Roll", g->dy[0], negate(g->x[1]), g->x[2]); }

OP_TABLE = {
    {"ReverseV2", "tensor:T axis:Tidx -> output:T; Tidx:index T:any", infer_reverse, run_reverse,
     self_adjoint_gradient, .flags = OP_MOVES_DATA},
    {"ReverseSequence", "input:T seq_lengths:Tlen -> output:T; seq_dim:int batch_dim:int=0 T:any Tlen:index",
     infer_reverse_sequence, run_reverse_sequence, self_adjoint_gradient},
    {"Roll", "input:T shift:Tshift axis:Taxis -> output:T; T:any Tshift:index Taxis:index", infer_roll,
     run_roll, roll_gradient},
};
