// The gradient of MirrorPad: the inside of a tensor, plus its borders folded back onto it.
#include "kernels/fold.h"
#include "op/execute.h"
#include "ops/array/support.h"
#include "ops/array/window.h"

// `inside` is the part of the input that is not border.
static bool resolve_inside(const OpCall *call, Window *inside, Shape *shape) {
  const Shape *padded = &call->inputs[0]->shape;
  const Tensor *paddings = call->inputs[1];
  Shape pairs = {2, {padded->rank, 2}};
  if (!require_pairs(call, 1, &pairs) || !shape_of_rank(shape, pairs.dims[0])) return false;
  for (int i = 0; paddings->data && i < padded->rank; i++) {
    if (padded->dims[i] == UNKNOWN) continue;
    int64_t before = tensor_int(paddings, 2 * i), after = tensor_int(paddings, 2 * i + 1);
    int64_t size = padded->dims[i] - before - after, most = size - attr_is(call, "mode", "REFLECT");
    if (before < 0 || after < 0 || before > padded->dims[i] ||
        ((before || after) && (before > most || after > most))) {
      return invalid("axis %d of shape %s cannot have mirrored borders of [%lld, %lld]", i,
                     shape_text(padded), (long long)before, (long long)after);
    }
    shape->dims[i] = (int32_t)size;
    inside->spans[i] = (Span){(int32_t)before, 1, (int32_t)size};
  }
  return true;
}

static bool infer_fold(OpCall *call) {
  Window inside;
  return resolve_inside(call, &inside, &call->outputs[0]->shape);
}

static void add_block(const OpCall *call, const Window *to, const Window *from) {
  Tensor *sum = call->outputs[0];
  size_t count = 1;
  for (int i = 0; i < sum->shape.rank; i++) count *= to->spans[i].count;
  int mark = scratch_mark();
  void *a = scratch((uint64_t)count * dtype_size(sum->dtype)),
       *b = scratch((uint64_t)count * dtype_size(sum->dtype));
  if (a && b) {
    window_read(sum, to, a);
    window_read(call->inputs[0], from, b);
    fold_pairs(FOLD_SUM, sum->dtype)(a, a, b, count);
    window_write(sum, to, a);
  }
  scratch_release_to(mark);
}

// Adds each block that lies in a border of `axis` or a later one, within the windows' earlier axes.
static void add_borders(const OpCall *call, int axis, Window to, Window from) {
  const Shape *padded = &call->inputs[0]->shape;
  int gap = attr_is(call, "mode", "REFLECT");
  for (; axis < padded->rank; axis++) {
    Span inside = from.spans[axis], whole = to.spans[axis];
    int32_t before = inside.start, after = padded->dims[axis] - before - inside.count;
    const Span borders[] = {{before - 1, -1, before}, {padded->dims[axis] - 1, -1, after}};
    const Span images[] = {{gap, 1, before}, {inside.count - gap - after, 1, after}};
    for (int side = 0; side < 2; side++) {
      if (!borders[side].count) continue;
      from.spans[axis] = borders[side];
      to.spans[axis] = images[side];
      add_block(call, &to, &from);
      add_borders(call, axis + 1, to, from);
    }
    from.spans[axis] = inside;
    to.spans[axis] = whole;
  }
}

static bool run_fold(OpCall *call) {
  Tensor *sum = call->outputs[0];
  Window inside = {0};
  Shape shape;
  if (!resolve_inside(call, &inside, &shape)) return false;
  window_read(call->inputs[0], &inside, sum->data);
  add_borders(call, 0, whole_window(&shape), inside);
  return !failed();
}

void fold_mirrors_gradient(Gradient *g) {
  g->dx[0] = BUILD("MirrorPadGrad", g->call->attrs, g->dy[0], g->x[1]);
}

static void pad_again_gradient(Gradient *g) {
  g->dx[0] = BUILD("MirrorPad", g->call->attrs, g->dy[0], g->x[1]);
}

OP_TABLE = {
    {"MirrorPadGrad",
     "input:T paddings:Tpaddings -> output:T; T:number Tpaddings:index mode:REFLECT|SYMMETRIC", infer_fold,
     run_fold, pad_again_gradient, 0, OP_WIDENS},
};
