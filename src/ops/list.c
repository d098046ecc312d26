#include "ops/list.h"

enum { MAX_ITEMS = 1 << BRANCH_BITS * LIST_DEPTH };

static void branch_destroy(void *branch) { release_each(((Branch *)branch)->at, BRANCH_WIDTH); }
static void list_destroy(void *list) { release(((TensorList *)list)->root); }

Branch *branch_new(void) { return object_new(sizeof(Branch), branch_destroy); }

static void **link_to(Branch *branch, int level, int index) {
  return &branch->at[index >> level * BRANCH_BITS & (BRANCH_WIDTH - 1)];
}

Tensor *list_item(const TensorList *list, int index) {
  void *node = list->root;
  for (int level = LIST_DEPTH; node && level--;) node = *link_to(node, level, index);
  return node;
}

// Copies the branches on the way that other lists share.
void list_put(TensorList *list, int index, Tensor *item) {
  void **link = &list->root;
  for (int level = LIST_DEPTH; level--; link = link_to(*link, level, index)) {
    Branch *shared = *link;
    if (shared && shared->header.refs == 1) continue;
    Branch *own = branch_new();
    if (!own) {
      release(item);
      return;
    }
    for (int i = 0; shared && i < BRANCH_WIDTH; i++) own->at[i] = retain(shared->at[i]);
    release(shared);
    *link = own;
  }
  release(*link);
  *link = item;
}

static void resize(TensorList *list, int64_t size) {
  if (size < 0 || size > MAX_ITEMS) {
    invalid("a list holds from 0 to %d tensors, not %lld", MAX_ITEMS, (long long)size);
    return;
  }
  for (int i = (int)size; i < list->count; i++) {
    if (list_item(list, i)) list_put(list, i, NULL);
  }
  list->count = (int)size;
}

Tensor *list_new(DType handle_dtype, DType dtype, int64_t size, const TensorList *source) {
  Tensor *handle = builder_own(tensor_new(handle_dtype, &(Shape){0}));
  TensorList *list = failed() ? NULL : object_new(sizeof *list, list_destroy);
  if (!list) return handle;
  *(TensorList **)handle->data = list;
  buffer_seal(handle->buffer);
  release(list);
  list->dtype = dtype;
  list->element_shape = UNKNOWN_SHAPE;
  if (source) {
    list->element_shape = source->element_shape;
    list->count = source->count;
    list->root = retain(source->root);
  }
  resize(list, size);
  return handle;
}

TensorList *list_of(const Tensor *handle) {
  static TensorList empty = {.dtype = DT_FLOAT32};
  TensorList *list = !failed() && tensor_count(handle) ? *(TensorList **)handle->data : NULL;
  if (list && list->header.destroy == list_destroy) return list;
  invalid("the handle is not that of a list of tensors");
  return &empty;
}

void list_learn_shape(TensorList *list, const Shape *shape) {
  if (failed() || shape_merge(&list->element_shape, shape)) return;
  invalid("shape %s does not fit the list's %s", shape_text(shape), shape_text(&list->element_shape));
}

static bool has_index(const TensorList *list, int64_t index) {
  return !failed() && ((index >= 0 && index < list->count) ||
                       invalid("index %lld is outside a list of %d tensors", (long long)index, list->count));
}

// In the shape of an item, after an axis of no items if `is_stack`.
static Tensor *zeros(const TensorList *list, bool is_stack) {
  Shape item = list->element_shape;
  for (int i = 0; i < list->count && !shape_is_known(&item); i++) {
    const Tensor *written = list_item(list, i);
    if (written) item = written->shape;
  }
  if (!shape_is_known(&item))
    invalid("nothing was written here, and the shape of the list's tensors is unknown");
  Shape shape = {is_stack};
  bool ok = !failed() && shape_extend(&shape, &item, 0, item.rank);
  Tensor *result = ok ? tensor_new(list->dtype, &shape) : NULL;
  if (result) tensor_clear(result);
  return builder_own(result);
}

Tensor *list_read(TensorList *list, int64_t index) {
  Tensor *item = has_index(list, index) ? list_item(list, (int)index) : NULL;
  return item ? item : zeros(list, false);
}

void list_write(TensorList *list, int64_t index, Tensor *value) {
  Shape shape = list->element_shape;
  if (value->dtype != list->dtype || !shape_merge(&shape, &value->shape)) {
    invalid("cannot put %s %s in a list of %s %s", dtype_name(value->dtype), shape_text(&value->shape),
            dtype_name(list->dtype), shape_text(&shape));
  }
  if (list->grows && index >= list->count && !failed()) resize(list, index + 1);
  if (has_index(list, index)) list_put(list, (int)index, tensor_view(value));
}

Tensor *list_gather(TensorList *list, const Tensor *indices, bool joins) {
  int count = indices ? (int)tensor_count(indices) : list->count;
  Tensor **parts = count ? allocate_zeroed(count + 1ULL, sizeof(Tensor *)) : NULL;
  if (!parts) return zeros(list, true);
  for (int i = 0; i < count; i++) parts[i] = list_read(list, indices ? tensor_int(indices, i) : i);
  parts[count] = int_scalar(0);
  Tensor *result = build(joins ? "ConcatV2" : "Pack", NO_ATTRS, parts, count + joins);
  free(parts);
  return result;
}

void list_scatter(TensorList *list, const Tensor *indices, Tensor *value) {
  int count = value->shape.rank ? value->shape.dims[0] : -1;
  if (count < 0 || (indices && tensor_count(indices) != (size_t)count))
    invalid("a tensor of shape %s does not have one slice for each index", shape_text(&value->shape));
  for (int i = 0, mark = builder_mark(); i < count && !failed(); i++, builder_release_to(mark))
    list_write(list, indices ? tensor_int(indices, i) : i, op2("Gather", value, int_scalar(i)));
}
