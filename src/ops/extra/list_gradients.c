// Gradients through TensorLists. A list's gradient is a list too, in which whatever is missing stands for
// zeros: an item, the items at the end, or the list itself, which is what ZerosLike gives.
#include "op/formula.h"
#include "op/infer.h"
#include "ops/list.h"

static const TensorList *gradient_list(const Tensor *handle) {
  static const TensorList nothing;
  return tensor_count(handle) == 1 && !*(void **)handle->data ? &nothing : list_of(handle);
}

static Tensor *copy_gradient(const TensorList *source) {
  Tensor *handle = list_new(DT_VARIANT, source->dtype, source->count, source);
  list_of(handle)->element_shape = UNKNOWN_SHAPE;
  return handle;
}

static Tensor *item_at(const TensorList *list, int64_t index) {
  return index >= 0 && index < list->count ? list_item(list, (int)index) : NULL;
}

static void add_item(TensorList *list, int64_t index, Tensor *value) {
  if (failed()) return;
  Tensor *sum = item_at(list, index);
  list->dtype = value->dtype;
  list->grows = true;
  list_write(list, index, sum ? add(sum, value) : value);
}

// A new reference. Whatever only one of the trees has is shared.
static void *add_trees(void *a, void *b, int depth) {
  if (!a || !b) return retain(a ? a : b);
  if (!depth) return retain(add(a, b));
  Branch *sum = branch_new();
  for (int i = 0; sum && i < BRANCH_WIDTH; i++)
    sum->at[i] = add_trees(((Branch *)a)->at[i], ((Branch *)b)->at[i], depth - 1);
  return sum;
}

static void add_lists(const OpCall *call, Tensor *const *x, Tensor **y) {
  (void)call;
  const TensorList *a = gradient_list(x[0]), *b = gradient_list(x[1]);
  const TensorList *longer = a->count > b->count ? a : b;
  TensorList *sum = list_of(y[0] = list_new(DT_VARIANT, longer->dtype, longer->count, NULL));
  if (!failed()) sum->root = add_trees(a->root, b->root, LIST_DEPTH);
}

// A list of `values` at `indices`: one item for a scalar index, and a slice for each of a vector's.
static void put_items(const OpCall *call, Tensor *const *x, Tensor **y) {
  (void)call;
  TensorList *list = list_of(y[0] = list_new(DT_VARIANT, x[0]->dtype, 0, NULL));
  for (size_t i = 0; i < tensor_count(x[1]) && !failed(); i++)
    add_item(list, tensor_int(x[1], i), x[1]->shape.rank ? op2("Gather", x[0], int_scalar((int)i)) : x[0]);
}

// The reverse: the list without the items at `indices`, and those items in the given shape.
static void take_items(const OpCall *call, Tensor *const *x, Tensor **y) {
  const TensorList *source = gradient_list(x[0]);
  TensorList *rest = list_of(y[0] = copy_gradient(source));
  Tensor *taken = y[1] = builder_own(tensor_new(call->outputs[1]->dtype, &call->outputs[1]->shape));
  if (failed()) return;
  tensor_clear(taken);
  size_t count = tensor_count(x[1]);
  for (size_t i = 0; i < count; i++) {
    int64_t index = tensor_int(x[1], i);
    const Tensor *item = item_at(source, index);
    if (!item) continue;
    size_t bytes = tensor_bytes(item);
    if (item->dtype != taken->dtype || bytes * count != tensor_bytes(taken)) {
      invalid("the list's items do not fill shape %s", shape_text(&taken->shape));
      return;
    }
    __builtin_memcpy((char *)taken->data + i * bytes, item->data, bytes);
    list_put(rest, (int)index, NULL);
  }
}

static void concat_items(const OpCall *call, Tensor *const *x, Tensor **y) {
  TensorList *list = list_of(x[0]);
  if (list->dtype != call->outputs[0]->dtype) invalid("the list holds %s", dtype_name(list->dtype));
  y[0] = list_gather(list, NULL, true);
  y[1] = builder_own(tensor_new(DT_INT64, &(Shape){1, {list->count}}));
  for (int i = 0; i < list->count && !failed(); i++)
    tensor_set_int(y[1], i, list_read(list, i)->shape.dims[0]);
}

static void split_items(const OpCall *call, Tensor *const *x, Tensor **y) {
  (void)call;
  TensorList *list = list_of(y[0] = list_new(DT_VARIANT, x[0]->dtype, 0, NULL));
  int32_t start = 0;
  for (size_t i = 0; i < tensor_count(x[2]) && !failed(); i++) {
    int32_t end = (int32_t)(start + tensor_int(x[2], i));
    add_item(list, (int64_t)i,
             op2("Gather", x[0], op3("Range", int_scalar(start), int_scalar(end), int_scalar(1))));
    start = end;
  }
}

static Outputs take(Tensor *list, Tensor *indices, Tensor *like) {
  Tensor *inputs[] = {list, indices, shape_of(like)};
  return build_all("TensorListTake", ATTRS({"element_dtype", ATTR_TYPE, .integer = like->dtype}), inputs, 3);
}

static Tensor *row_indices(Tensor *x) {
  return op3("Range", int_scalar(0), op2("Gather", shape_of(x), int_scalar(0)), int_scalar(1));
}

void list_from_tensor_gradient(Gradient *g) {
  g->dx[0] = output_at(take(g->dy[0], row_indices(g->x[0]), g->x[0]), 1);
}

void list_read_gradient(Gradient *g) {
  g->dx[0] = op2("TensorListPut", g->dy[0], g->call->input_count > 2 ? g->x[1] : row_indices(g->dy[0]));
}

static void write_gradient(Gradient *g, int indices, int value) {
  if (!g->wanted[0] && !g->wanted[value]) return;
  Outputs taken = take(g->dy[0], g->x[indices], g->x[value]);
  g->dx[0] = output_at(taken, 0);
  g->dx[value] = output_at(taken, 1);
}

void list_set_item_gradient(Gradient *g) { write_gradient(g, 1, 2); }

void list_scatter_gradient(Gradient *g) { write_gradient(g, 2, 1); }

static void add_gradient(Gradient *g) { g->dx[0] = g->dx[1] = g->dy[0]; }

static void put_gradient(Gradient *g) { g->dx[0] = output_at(take(g->dy[0], g->x[1], g->x[0]), 1); }

static void take_gradient(Gradient *g) {
  Tensor *rest = g->dy[0] ? output_at(take(g->dy[0], g->x[1], g->y[1]), 0) : NULL;
  Tensor *taken = g->dy[1] ? op2("TensorListPut", g->dy[1], g->x[1]) : NULL;
  g->dx[0] = rest && taken ? op2("TensorListAdd", rest, taken) : rest ? rest : taken;
}

static void concat_gradient(Gradient *g) { g->dx[0] = op3("TensorListSplit", g->dy[0], g->x[1], g->y[1]); }

static bool infer_list(OpCall *call) {
  call->outputs[0]->shape.rank = 0;
  return true;
}

static bool infer_take(OpCall *call) {
  return infer_list(call) && shape_from_input(call, 2, &call->outputs[1]->shape);
}

static bool infer_concat(OpCall *call) { return shape_of_rank(&call->outputs[1]->shape, 1); }

#define FORMULA(infer, function, gradient) \
  infer, run_formula, gradient, 0, OP_ALLOCATES, .detail.formula = (function)

OP_TABLE = {
    {"TensorListAdd", "a:variant b:variant -> sum:variant", FORMULA(infer_list, add_lists, add_gradient)},
    {"TensorListPut", "values:element_dtype indices:int32 -> handle:variant; element_dtype:any",
     FORMULA(infer_list, put_items, put_gradient)},
    {"TensorListTake",
     "handle:variant indices:int32 shape:int32 -> rest:variant values:element_dtype; element_dtype:value",
     FORMULA(infer_take, take_items, take_gradient)},
    {"TensorListConcatV2",
     "input_handle:variant element_shape:shape_type leading_dims:int64 -> tensor:element_dtype "
     "lengths:int64; "
     "element_dtype:any shape_type:index",
     FORMULA(infer_concat, concat_items, concat_gradient)},
    {"TensorListSplit",
     "tensor:element_dtype element_shape:shape_type lengths:int64 -> output_handle:variant; "
     "element_dtype:any "
     "shape_type:index",
     FORMULA(infer_list, split_items, NULL)},
};
