// Ops that put a border around a tensor.
#include "kernels/move.h"
#include "ops/array/support.h"
#include "ops/array/window.h"

// In ops/extra. Being weak, it is NULL in the core's engine.
__attribute__((weak)) void fold_mirrors_gradient(Gradient *g);

static void mirror_gradient(Gradient *g) {
  bool folds = fold_mirrors_gradient && dtype_is(g->dy[0]->dtype, KIND_FLOAT);
  (folds ? fold_mirrors_gradient : copied_elements_gradient)(g);
}

static bool is_mirror(const OpCall *call) { return call->op->gradient == mirror_gradient; }

// How many elements at the edge a mirror leaves out.
static int mirror_gap(const OpCall *call) { return attr_is(call, "mode", "REFLECT"); }

// `inside` is where the input goes in the output.
static bool resolve_pad(const OpCall *call, Window *inside, Shape *shape) {
  const Shape *input = &call->inputs[0]->shape;
  const Tensor *paddings = call->inputs[1];
  Shape pairs = {2, {input->rank, 2}};
  if (!require_pairs(call, 1, &pairs) || !shape_of_rank(shape, pairs.dims[0])) return false;
  for (int i = 0; paddings->data && i < shape->rank; i++) {
    int32_t size = shape_dim(input, i);
    int64_t before = tensor_int(paddings, 2 * i);
    int64_t after = tensor_int(paddings, 2 * i + 1);
    int32_t most = size != UNKNOWN && is_mirror(call) ? size - mirror_gap(call) : MAX_ELEMENTS;
    if (before < 0 || after < 0 || before > most || after > most) {
      return invalid("the padding of axis %d of shape %s is [%lld, %lld], but each must be from 0 to %d", i,
                     shape_text(input), (long long)before, (long long)after, most);
    }
    if (size != UNKNOWN && !shape_set(shape, i, before + size + after)) return false;
    inside->spans[i] = (Span){(int32_t)before, 1, size};
  }
  return true;
}

static bool infer_pad(OpCall *call) {
  Window inside;
  return require_scalars(call, 2) && resolve_pad(call, &inside, &call->outputs[0]->shape);
}

// Fills the two borders along `axis`, for the part of the earlier axes that the input covers.
static void fill_borders(Tensor *output, const Window *inside, int axis, const void *value) {
  size_t element_size = dtype_size(output->dtype);
  size_t slab = bytes_from_axis(output, axis + 1);
  const Span *along = &inside->spans[axis];
  int32_t starts[] = {0, along->start + along->count};
  int32_t ends[] = {along->start, output->shape.dims[axis]};
  for (int side = 0; side < 2; side++) {
    CopyPlan plan;
    copy_plan_start(&plan, element_size);
    copy_plan_repeat(&plan, (ends[side] - starts[side]) * (slab / element_size), (ptrdiff_t)element_size, 0);
    size_t offset = starts[side] * slab;
    for (int i = axis - 1; i >= 0; i--) {
      size_t step = bytes_from_axis(output, i + 1);
      offset += inside->spans[i].start * step;
      copy_plan_repeat(&plan, inside->spans[i].count, (ptrdiff_t)step, 0);
    }
    if (plan.run) copy_strided(&plan, (char *)output->data + offset, value);
  }
}

// Going from the last axis to the first, each border mirrors what is filled already, corners included.
static void mirror_borders(Tensor *output, Window filled, int gap) {
  for (int axis = output->shape.rank - 1; axis >= 0; axis--) {
    Window to = filled;
    Window from = filled;
    int32_t before = filled.spans[axis].start;
    int32_t end = before + filled.spans[axis].count;
    int32_t after = output->shape.dims[axis] - end;
    to.spans[axis] = (Span){before - 1, -1, before};
    from.spans[axis] = (Span){before + gap, 1, before};
    window_copy(output, &to, output, &from);
    to.spans[axis] = (Span){end, 1, after};
    from.spans[axis] = (Span){end - 1 - gap, -1, after};
    window_copy(output, &to, output, &from);
    filled.spans[axis] = (Span){0, 1, end + after};
  }
}

static bool run_pad(OpCall *call) {
  Tensor *output = call->outputs[0];
  Window inside = {0};
  Shape shape;
  if (!resolve_pad(call, &inside, &shape)) return false;
  window_write(output, &inside, call->inputs[0]->data);
  if (is_mirror(call)) {
    mirror_borders(output, inside, mirror_gap(call));
    return true;
  }
  const int64_t zero[2] = {0};  // as wide as complex128
  for (int axis = 0; axis < shape.rank; axis++) {
    fill_borders(output, &inside, axis, call->input_count < 3 ? zero : call->inputs[2]->data);
  }
  return true;
}

// As in TensorFlow, none flows to the border's value.
static void pad_gradient(Gradient *g) {
  Tensor *before = BUILD("Unpack", ATTRS(int_attr("num", 2), int_attr("axis", 1)), cast(g->x[1], DT_INT32));
  if (g->wanted[0]) g->dx[0] = op3("Slice", g->dy[0], before, shape_of(g->x[0]));
}

OP_TABLE = {
    {"Pad", "input:T paddings:Tpaddings -> output:T; T:any Tpaddings:index", infer_pad, run_pad,
     pad_gradient},
    {"PadV2", "input:T paddings:Tpaddings constant_values:T -> output:T; T:any Tpaddings:index", infer_pad,
     run_pad, pad_gradient},
    {"MirrorPad", "input:T paddings:Tpaddings -> output:T; T:any Tpaddings:index mode:REFLECT|SYMMETRIC",
     infer_pad, run_pad, mirror_gradient},
};
