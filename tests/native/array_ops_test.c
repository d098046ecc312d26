// Gives the array ops random arguments, most of them wrong. Under the sanitizers, each call must either be
// refused with a message, or fill its outputs and agree with what inference said when it knew less.
#include "check.h"
#include "op/execute.h"

enum { TRIALS = 12000, MOST_TENSORS = 8, FIRST_VALUE = 1000, VALUES = 1000 };

// Each letter is an input: x, data; y, data of another shape; e, one element; s, an integer; v, an integer
// for each axis; w, a short vector of them; p, a pair for each axis; q, pairs for a short vector; i, indices.
static const char *const forms[][2] = {
    {"Reshape", "xw"},
    {"ExpandDims", "xs"},
    {"Fill", "ve"},
    {"BroadcastTo", "xv"},
    {"Tile", "xv"},
    {"Pack", "xx"},
    {"Unpack", "x"},
    {"ConcatV2", "xyxs"},
    {"Concat", "sxy"},
    {"Split", "sx"},
    {"SplitV", "xws"},
    {"Slice", "xvv"},
    {"StridedSlice", "xwww"},
    {"StridedSliceGrad", "vwwwy"},
    {"Pad", "xp"},
    {"PadV2", "xpe"},
    {"MirrorPad", "xp"},
    {"ReverseV2", "xw"},
    {"ReverseSequence", "xw"},
    {"Roll", "xww"},
    {"GatherV2", "xis"},
    {"Gather", "xi"},
    {"GatherNd", "xi"},
    {"TensorScatterUpdate", "xiy"},
    {"TensorScatterMax", "xiy"},
    {"OneHot", "isee"},
    {"DynamicPartition", "xi"},
    {"DynamicStitch", "ix"},
    {"MatrixDiagV3", "xwsse"},
    {"MatrixDiagPartV3", "xwe"},
    {"MatrixSetDiagV3", "xyw"},
    {"MatrixBandPart", "xss"},
    {"DepthToSpace", "x"},
    {"SpaceToDepth", "x"},
    {"SpaceToBatchND", "xwq"},
    {"BatchToSpaceND", "xwq"},
};

static int below(int limit) {
  static uint32_t state = 1;
  state = state * 1664525 + 1013904223;
  return (int)(state >> 8) % limit;
}

static int32_t random_int(void) {
  static const int32_t usual[] = {0, 0, 0, 1, 1, 1, 2, 2, 3, -1, -1, -2};
  static const int32_t extreme[] = {INT32_MAX, INT32_MIN, -INT32_MAX};
  return below(40) ? usual[below(COUNT_OF(usual))] : extreme[below(COUNT_OF(extreme))];
}

static Shape random_shape(int rank) {
  static const int32_t sizes[] = {0, 1, 1, 2, 2, 2, 3, 4, 4};
  Shape shape = {rank};
  for (int i = 0; i < rank; i++) shape.dims[i] = sizes[below(COUNT_OF(sizes))];
  return shape;
}

static Tensor *random_input(char letter, const Shape *main, int32_t short_length) {
  Shape shape = {0};
  if (letter == 'x') shape = *main;
  if (letter == 'y' || letter == 'i') shape = random_shape(below(3));
  if (letter == 'v' || letter == 'p') shape = (Shape){1 + (letter == 'p'), {main->rank, 2}};
  if (letter == 'w' || letter == 'q') shape = (Shape){1 + (letter == 'q'), {short_length, 2}};
  bool is_data = strchr("xye", letter);
  Tensor *tensor = tensor_new(is_data ? DT_INT16 : DT_INT32, &shape);
  for (size_t i = 0; i < tensor_count(tensor); i++) {
    tensor_set_int(tensor, i, is_data ? FIRST_VALUE + below(VALUES) : random_int());
  }
  return tensor;
}

// What a graph might know of the tensor.
static Tensor *partly_known(Tensor *tensor) {
  if (below(2)) return retain(tensor);
  Shape shape = below(5) ? tensor->shape : UNKNOWN_SHAPE;
  for (int i = 0; i < shape.rank; i++) {
    if (below(2)) shape.dims[i] = UNKNOWN;
  }
  return tensor_declare(tensor->dtype, &shape);
}

static void check_outputs(const OpCall *call, const OpCall *inferred) {
  for (int i = 0; i < call->output_count; i++) {
    const Tensor *output = call->outputs[i];
    Shape shape = inferred->outputs[i]->shape;
    CHECK_THAT(shape_merge(&shape, &output->shape), "%s inferred %s but gave %s", call->op->name,
               shape_text(&shape).text, shape_text(&output->shape).text);
    for (size_t j = 0; j < tensor_count(output); j++) {
      int64_t value = tensor_int(output, j);
      CHECK_THAT(!value || (value >= FIRST_VALUE && value < FIRST_VALUE + VALUES),
                 "%s left element %zu unset", call->op->name, j);
    }
  }
}

static bool outputs_are_small(const OpCall *call) {
  for (int i = 0; i < call->output_count; i++) {
    if (shape_count(&call->outputs[i]->shape) > 100000) return false;
  }
  return true;
}

// Whether the op accepted its arguments.
static bool try_op(const char *name, const char *letters) {
  Shape main = random_shape(below(5));
  int32_t short_length = 1 + below(2);
  int count = (int)strlen(letters);
  Tensor *inputs[MOST_TENSORS];
  Tensor *vague[MOST_TENSORS];
  for (int i = 0; i < count; i++) {
    inputs[i] = random_input(letters[i], &main, short_length);
    vague[i] = partly_known(inputs[i]);
  }
  Attrs attrs =
      ATTRS(int_attr("axis", random_int()), int_attr("num", below(3)), int_attr("num_split", below(3)),
            int_attr("num_partitions", below(5)), int_attr("batch_dims", below(4) - 1),
            int_attr("seq_dim", random_int()), int_attr("block_size", below(4)),
            int_attr("begin_mask", below(4)), int_attr("end_mask", below(4)),
            int_attr("ellipsis_mask", below(4)), int_attr("new_axis_mask", below(4)),
            int_attr("shrink_axis_mask", below(4)), string_attr("mode", below(2) ? "REFLECT" : "SYMMETRIC"));
  OpCall call = {op_find(name), attrs, inputs, .input_count = count};
  OpCall inferred = {call.op, attrs, vague, .input_count = count};
  bool vague_accepted = op_infer(&inferred);
  error_clear();
  bool is_valid = op_infer(&call);
  bool accepted = is_valid && outputs_are_small(&call) && op_compute(&call);
  CHECK_THAT(is_valid || failed(), "%s refused without a message", name);
  if (accepted) {
    CHECK_THAT(!failed() && vague_accepted, "%s reported an error for valid arguments", name);
    check_outputs(&call, &inferred);
  }
  error_clear();
  op_release_outputs(&call, NULL);
  op_release_outputs(&inferred, NULL);
  release_each(inputs, count);
  release_each(vague, count);
  return accepted;
}

int main(void) {
  for (int i = 0; i < COUNT_OF(forms); i++) {
    int accepted = 0;
    for (int trial = 0; trial < TRIALS; trial++) accepted += try_op(forms[i][0], forms[i][1]);
    CHECK_THAT(accepted > 5 && accepted < TRIALS, "%s accepted %d calls", forms[i][0], accepted);
  }
}
