// A TensorArray changes in place, and its `flow` only orders the ops. A TensorList is a value: ops copy it.
#include "op/formula.h"
#include "op/infer.h"
#include "ops/list.h"

static bool infer_lists(OpCall *call) {
  for (int i = 0; i < call->output_count; i++) {
    if (dtype_is(call->outputs[i]->dtype, KIND_HANDLE)) call->outputs[i]->shape.rank = 0;
  }
  return true;
}

static int64_t number(const Tensor *x) {
  if (tensor_count(x) == 1) return tensor_int(x, 0);
  return invalid("a size or an index must be one number, but has shape %s", shape_text(&x->shape));
}

// The graph goes by the declared dtype, so the list must have it.
static TensorList *list_to_read(const OpCall *call) {
  TensorList *list = list_of(call->inputs[0]);
  DType wanted = call->outputs[call->output_count - 1]->dtype;
  if (list->dtype != wanted)
    invalid("the list holds %s, not %s", dtype_name(list->dtype), dtype_name(wanted));
  return list;
}

static void list_size(const OpCall *call, Tensor *const *x, Tensor **y) {
  (void)call;
  y[0] = int_scalar(list_of(x[0])->count);
}

// ---- TensorArray

static void array_new(const OpCall *call, Tensor *const *x, Tensor **y) {
  y[0] = list_new(DT_RESOURCE, attr_int(call, "dtype"), number(x[0]), NULL);
  y[1] = scalar(DT_FLOAT32, 0);
  TensorList *list = list_of(y[0]);
  if (!failed() && attr_shape(call, "element_shape", &list->element_shape))
    list->grows = attr_bool(call, "dynamic_size");
}

static void array_read(const OpCall *call, Tensor *const *x, Tensor **y) {
  y[0] = list_read(list_to_read(call), number(x[1]));
}

static void array_write(const OpCall *call, Tensor *const *x, Tensor **y) {
  (void)call;
  list_write(list_of(x[0]), number(x[1]), x[2]);
  y[0] = x[3];
}

static void array_gather(const OpCall *call, Tensor *const *x, Tensor **y) {
  TensorList *list = list_to_read(call);
  Shape shape;
  if (attr_shape(call, "element_shape", &shape)) list_learn_shape(list, &shape);
  y[0] = list_gather(list, x[1], false);
}

static void array_scatter(const OpCall *call, Tensor *const *x, Tensor **y) {
  (void)call;
  list_scatter(list_of(x[0]), x[1], x[2]);
  y[0] = x[3];
}

static void array_concat(const OpCall *call, Tensor *const *x, Tensor **y) {
  TensorList *list = list_of(x[0]);
  if (list->dtype != attr_int(call, "dtype")) invalid("the array holds %s", dtype_name(list->dtype));
  y[0] = list_gather(list, NULL, true);
  y[1] = builder_own(tensor_new(DT_INT64, &(Shape){1, {list->count}}));
  for (int i = 0; i < list->count && !failed(); i++)
    tensor_set_int(y[1], i, list_read(list, i)->shape.dims[0]);
}

static void array_close(const OpCall *call, Tensor *const *x, Tensor **y) {
  (void)call;
  (void)y;
  list_of(x[0]);
}

// ---- TensorList

// A scalar stands for an unknown rank.
static TensorList *with_shape(TensorList *list, const Tensor *sizes) {
  Shape shape = {sizes->shape.rank ? 0 : UNKNOWN};
  for (size_t i = 0; sizes->shape.rank && i < tensor_count(sizes) && !failed(); i++)
    shape_push(&shape, tensor_int(sizes, i));
  list_learn_shape(list, &shape);
  return list;
}

static Tensor *copy_of(const TensorList *list, int64_t size) {
  return list_new(DT_VARIANT, list->dtype, size, list);
}

// What a reader knows of the items' shape goes into a list of its own, which borrows the items.
static TensorList reader_of(const OpCall *call, const Tensor *sizes) {
  TensorList reader = *list_to_read(call);
  return *with_shape(&reader, sizes);
}

static Tensor *list_of_size(const OpCall *call, Tensor *element_shape, int64_t size) {
  Tensor *list = list_new(DT_VARIANT, attr_int(call, "element_dtype"), size, NULL);
  with_shape(list_of(list), element_shape);
  return list;
}

static void list_empty(const OpCall *call, Tensor *const *x, Tensor **y) {
  y[0] = list_of_size(call, x[0], 0);
}

static void list_reserved(const OpCall *call, Tensor *const *x, Tensor **y) {
  y[0] = list_of_size(call, x[0], number(x[1]));
}

static void list_from_tensor(const OpCall *call, Tensor *const *x, Tensor **y) {
  bool has_indices = call->input_count > 2;
  int64_t size = call->input_count > 3 ? number(x[3]) : 0;
  y[0] = list_new(DT_VARIANT, x[0]->dtype, size < 0 ? 0 : size, NULL);
  TensorList *list = with_shape(list_of(y[0]), x[1 + has_indices]);
  list->grows = true;
  list_scatter(list, has_indices ? x[1] : NULL, x[0]);
}

static void list_get_item(const OpCall *call, Tensor *const *x, Tensor **y) {
  TensorList list = reader_of(call, x[2]);
  y[0] = list_read(&list, number(x[1]));
}

static void list_stack(const OpCall *call, Tensor *const *x, Tensor **y) {
  TensorList list = reader_of(call, x[call->input_count - 1]);
  bool has_indices = call->input_count > 2;
  int64_t expected = has_indices ? -1 : attr_int(call, "num_elements");
  if (expected >= 0 && expected != list.count)
    invalid("the list has %d tensors, not %lld", list.count, (long long)expected);
  y[0] = list_gather(&list, has_indices ? x[1] : NULL, false);
}

static void list_set_item(const OpCall *call, Tensor *const *x, Tensor **y) {
  const TensorList *source = list_of(x[0]);
  bool pushes = call->input_count == 2;
  TensorList *list = list_of(y[0] = copy_of(source, source->count));
  list->grows = pushes || attr_bool(call, "resize_if_index_out_of_bounds");
  list_write(list, pushes ? list->count : number(x[1]), x[call->input_count - 1]);
}

static void list_scatter_into(const OpCall *call, Tensor *const *x, Tensor **y) {
  (void)call;
  const TensorList *source = list_of(x[0]);
  TensorList *list = list_of(y[0] = copy_of(source, source->count));
  list->grows = true;
  list_scatter(list, x[2], x[1]);
}

static void list_pop_back(const OpCall *call, Tensor *const *x, Tensor **y) {
  TensorList list = reader_of(call, x[1]);
  y[1] = list_read(&list, list.count - 1);
  y[0] = copy_of(list_of(x[0]), list.count - 1);
}

static void list_resize(const OpCall *call, Tensor *const *x, Tensor **y) {
  (void)call;
  y[0] = copy_of(list_of(x[0]), number(x[1]));
}

#define ARRAY_OP(function) \
  infer_lists, run_formula, .flags = OP_ALLOCATES | OP_STATEFUL, .detail.formula = (function)
#define LIST_OP(function) infer_lists, run_formula, .flags = OP_ALLOCATES, .detail.formula = (function)
#define WRITE(index) "handle:resource " index ":int32 value:T flow_in:float32 -> flow_out:float32; T:any"
#define SHAPED "element_dtype:any shape_type:index"

OP_TABLE = {
    {"TensorArrayV3",
     "size:int32 -> handle:resource flow:float32; dtype:any element_shape:shape= dynamic_size:bool=false",
     ARRAY_OP(array_new)},
    {"TensorArrayReadV3", "handle:resource index:int32 flow_in:float32 -> value:dtype; dtype:any",
     ARRAY_OP(array_read)},
    {"TensorArrayWriteV3", WRITE("index"), ARRAY_OP(array_write)},
    {"TensorArrayScatterV3", WRITE("indices"), ARRAY_OP(array_scatter)},
    {"TensorArrayGatherV3",
     "handle:resource indices:int32 flow_in:float32 -> value:dtype; dtype:any element_shape:shape=",
     ARRAY_OP(array_gather)},
    {"TensorArrayConcatV3",
     "handle:resource flow_in:float32 -> value:dtype lengths:int64; dtype:any element_shape_except0:shape=",
     ARRAY_OP(array_concat)},
    {"TensorArraySizeV3", "handle:resource flow_in:float32 -> size:int32", ARRAY_OP(list_size)},
    {"TensorArrayCloseV3", "handle:resource ->", ARRAY_OP(array_close)},

    {"EmptyTensorList", "element_shape:shape_type max_num_elements:int32 -> handle:variant; " SHAPED,
     LIST_OP(list_empty)},
    {"TensorListReserve", "element_shape:shape_type num_elements:int32 -> handle:variant; " SHAPED,
     LIST_OP(list_reserved)},
    {"TensorListFromTensor",
     "tensor:element_dtype element_shape:shape_type -> output_handle:variant; " SHAPED,
     LIST_OP(list_from_tensor), .gradient = list_from_tensor_gradient},
    {"TensorListScatterV2",
     "tensor:element_dtype indices:int32 element_shape:shape_type num_elements:int32 -> "
     "output_handle:variant; " SHAPED,
     LIST_OP(list_from_tensor)},
    {"TensorListGetItem",
     "input_handle:variant index:int32 element_shape:int32 -> item:element_dtype; element_dtype:any",
     LIST_OP(list_get_item), .gradient = list_read_gradient},
    {"TensorListStack",
     "input_handle:variant element_shape:int32 -> tensor:element_dtype; element_dtype:any "
     "num_elements:int=-1",
     LIST_OP(list_stack), .gradient = list_read_gradient},
    {"TensorListGather",
     "input_handle:variant indices:int32 element_shape:int32 -> values:element_dtype; element_dtype:any",
     LIST_OP(list_stack), .gradient = list_read_gradient},
    {"TensorListSetItem",
     "input_handle:variant index:int32 item:element_dtype -> output_handle:variant; element_dtype:any "
     "resize_if_index_out_of_bounds:bool=false",
     LIST_OP(list_set_item), .gradient = list_set_item_gradient},
    {"TensorListScatterIntoExistingList",
     "input_handle:variant tensor:element_dtype indices:int32 -> output_handle:variant; element_dtype:any",
     LIST_OP(list_scatter_into), .gradient = list_scatter_gradient},
    {"TensorListPushBack",
     "input_handle:variant tensor:element_dtype -> output_handle:variant; element_dtype:any",
     LIST_OP(list_set_item)},
    {"TensorListPopBack",
     "input_handle:variant element_shape:int32 -> output_handle:variant tensor:element_dtype; "
     "element_dtype:any",
     LIST_OP(list_pop_back)},
    {"TensorListResize", "input_handle:variant size:int32 -> output_handle:variant", LIST_OP(list_resize)},
    {"TensorListLength", "input_handle:variant -> length:int32", LIST_OP(list_size)},
};
