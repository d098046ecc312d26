#include "roles.h"

#include <string.h>

// x  the main shape                  y  any shape                     e  a scalar
// b  broadcasts with the main shape  c  as long as its last axis      n  as long as its first, of small
// counts v  an integer for each axis        w  a short vector                k  a small positive scalar p  a
// pair for each axis            q  pairs for a short vector      h  the main shape's sizes t  a permutation
// of its axes       o  ascending ids, as long as n   d  a height and a width f  a filter for it F  such a
// filter's sizes         m  a matrix to multiply it by i  sorted coordinates in it        j  a column of its
// rows          u  updates for those rows a  a short vector of 0, 1, ...     z  a vector that broadcasts
static const struct {
  const char *ops;
  int rank;
  const char *roles;
} forms[] = {
    {"Conv2D|DepthwiseConv2dNative|_FusedConv2D|FusedDepthwiseConv2dNative", 4, "xfz"},
    {"Conv2DBackpropInput|DepthwiseConv2dNativeBackpropInput", 4, "hfx"},
    {"Conv2DBackpropFilter|DepthwiseConv2dNativeBackpropFilter", 4, "xFx"},
    {"MaxPool|AvgPool|MaxPoolGrad|MaxPoolGradGrad|LRN|DepthToSpace|SpaceToDepth|ResizeBilinearGrad", 4,
     "xxx"},
    {"AvgPoolGrad", 4, "hx"},
    {"Conv3D", 5, "xf"},
    {"Conv3DBackpropInputV2", 5, "hfx"},
    {"Conv3DBackpropFilterV2", 5, "xFx"},
    {"MaxPool3D|AvgPool3D|MaxPool3DGrad|MaxPool3DGradGrad", 5, "xxx"},
    {"AvgPool3DGrad", 5, "hx"},
    {"RFFT|RFFT2D|IRFFT|IRFFT2D", UNKNOWN, "xw"},
    {"RFFT3D|IRFFT3D", 3, "xh"},
    {"MatrixSolveLs", UNKNOWN, "xme"},
    {"RandomGamma|RandomPoissonV2", UNKNOWN, "wx"},
    {"ResizeBilinear|ResizeNearestNeighbor|ResizeNearestNeighborGrad", 4, "xd"},
    {"ResizeArea|ResizeBicubic", 4, "xd"},
    {"ResizeBicubicGrad", 4, "xx"},
    {"ScaleAndTranslate", 4, "xddd"},
    {"ScaleAndTranslateGrad", 4, "xxdd"},
    {"FusedBatchNorm|FusedBatchNormV2|FusedBatchNormV3", 4, "xcccc"},
    {"MatMul|_FusedMatMul", 2, "xmz"},
    {"BatchMatMul|BatchMatMulV2|BatchMatMulV3|MatrixSolve|MatrixTriangularSolve", UNKNOWN, "xm"},
    {"BiasAdd", UNKNOWN, "xc"},
    {"SparseSoftmaxCrossEntropyWithLogits|InTopKV2", 2, "xnk"},
    {"Multinomial", 2, "xk"},
    {"ApplyGradientDescent|ResourceApplyGradientDescent", UNKNOWN, "xex"},
    {"ApplyMomentum|ResourceApplyMomentum|ResourceApplyKerasMomentum", UNKNOWN, "xxexe"},
    {"ApplyAdam|ResourceApplyAdam", UNKNOWN, "xxxeeeeeex"},
    {"ResourceApplyAdamWithAmsgrad", UNKNOWN, "xxxxeeeeeex"},
    {"ApplyRMSProp|ResourceApplyRMSProp", UNKNOWN, "xxxeeeex"},
    {"ApplyCenteredRMSProp|ResourceApplyCenteredRMSProp", UNKNOWN, "xxxxeeeex"},
    {"UnsortedSegmentSum|UnsortedSegmentProd|UnsortedSegmentMax|UnsortedSegmentMin", UNKNOWN, "xnk"},
    {"SegmentSum|SegmentMean|SegmentProd|SegmentMax|SegmentMin", UNKNOWN, "xo"},
    {"Bincount|DenseBincount", 1, "nkx"},
    {"SparseToDense", UNKNOWN, "ihwe"},
    {"SparseTensorDenseAdd|SparseReorder", UNKNOWN, "iwhx"},
    {"SparseReduceSum|SparseReduceSumSparse", UNKNOWN, "iwhw"},
    {"SparseTensorDenseMatMul", 2, "iwhm"},
    {"SparseAdd", UNKNOWN, "iwhiwhe"},
    {"SparseAddGrad", UNKNOWN, "wiii"},
    {"ScatterNd", UNKNOWN, "juh"},
    {"*Scatter", UNKNOWN, "xju"},
    {"TensorArrayScatterV3", 1, "eawe"},
    {"TensorListScatterV2", 1, "waek"},
    {"TensorArrayV3", UNKNOWN, "k"},
    {"TensorArrayWriteV3|TensorListSetItem", UNKNOWN, "eexe"},
    {"Transpose", UNKNOWN, "xt"},
    {"InvertPermutation", UNKNOWN, "t"},
    {"Reshape|BroadcastTo", UNKNOWN, "bh"},
    {"Tile|Slice", UNKNOWN, "xvv"},
    {"SplitV", UNKNOWN, "xwe"},
    {"StridedSlice|Roll", UNKNOWN, "xwww"},
    {"StridedSliceGrad", UNKNOWN, "hwwwy"},
    {"Pad|PadV2|MirrorPad", UNKNOWN, "xpe"},
    {"ReverseSequence|DynamicPartition", UNKNOWN, "xn"},
    {"DynamicStitch", UNKNOWN, "nx"},
    {"GatherV2", UNKNOWN, "xye"},
    {"OneHot", UNKNOWN, "xkee"},
    {"MatrixDiagV3", UNKNOWN, "xweee"},
    {"MatrixDiagPartV3", UNKNOWN, "xwe"},
    {"MatrixSetDiag|MatrixSetDiagV3", UNKNOWN, "xbw"},
    {"SpaceToBatchND|BatchToSpaceND", UNKNOWN, "xwq"},
    {"Range", UNKNOWN, "eee"},
    {"RaggedRange", UNKNOWN, "wwk"},
    {"RaggedTensorToTensor", 1, "dweaaaa"},
    {"StringSplit", 1, "xe"},
    {"StringNGrams|UnicodeEncode", UNKNOWN, "wa"},
    {"SparseReshape", UNKNOWN, "ihh"},
    {"SparseFillEmptyRows", UNKNOWN, "iwhe"},
    {"*SparseSegment", UNKNOWN, "xnok"},
    {"EditDistance", 2, "iwhiwh"},
};

const char *roles_of(const OpDef *op, int *rank) {
  int found = -1;
  for (int i = 0; i < COUNT_OF(forms); i++) {
    const char *ops = forms[i].ops;
    if (*ops == '*' ? found < 0 && strstr(op->name, ops + 1) : is_choice(ops, op->name)) found = i;
  }
  *rank = found < 0 ? UNKNOWN : forms[found].rank;
  return found < 0 ? "" : forms[found].roles;
}

char guess_role(DType dtype) {
  const char *roles = dtype == DT_INT32 || dtype == DT_INT64 ? "xxbeeekvwwhy" : "xxxxbbecy";
  return roles[below((int)strlen(roles))];
}

static Shape vector(int32_t length) { return (Shape){1, {length}}; }

static Shape filter_for(const Shape *input) {
  int32_t side = PICK(int, 1, 1, 2, 3, 3, 5);
  int32_t channels = input->rank ? shape_dim(input, -1) : 1;
  if (input->rank == 5) return (Shape){5, {1 + below(2), side, side, channels, one_in(2) ? channels : 1}};
  return (Shape){4, {side, one_in(4) ? random_size() : side, channels, one_in(2) ? 1 : random_size()}};
}

Shape shape_for_role(char role, const Theme *theme) {
  const Shape *main = &theme->main;
  Shape shape = *main;
  int32_t first = main->rank ? main->dims[0] : 1;
  int32_t last = main->rank ? shape_dim(main, -1) : 1;
  switch (role) {
    case 'x':
      return shape;
    case 'y':
      return random_shape(below(4));
    case 'b':
      shape.rank = 0;
      for (int i = below(main->rank + 1); i < main->rank; i++)
        shape_push(&shape, one_in(3) ? 1 : main->dims[i]);
      return shape;
    case 'c':
      return vector(last);
    case 'z':
      return vector(one_in(2) ? 1 : random_size());
    case 'n':
    case 'o':
      return vector(first);
    case 'v':
    case 'h':
    case 't':
      return vector(main->rank);
    case 'a':
    case 'w':
      return vector(theme->length);
    case 'p':
      return (Shape){2, {main->rank, 2}};
    case 'q':
      return (Shape){2, {theme->length, 2}};
    case 'd':
      return vector(2);
    case 'f':
      return filter_for(main);
    case 'F':
      return vector(main->rank == 5 ? 5 : 4);
    case 'm':
      if (main->rank < 2 || one_in(4)) return (Shape){2, {last, random_size()}};
      shape.dims[main->rank - 2] = last;
      shape.dims[main->rank - 1] = random_size();
      return shape;
    case 'i':
      return (Shape){2, {theme->length, main->rank}};
    case 'j':
      return (Shape){2, {theme->length, 1}};
    case 'u':
      shape.dims[0] = theme->length;
      return shape;
    default:
      return (Shape){0};
  }
}

void fill_for_role(char role, const Theme *theme, Tensor *tensor) {
  const Shape *main = &theme->main;
  Shape filter = role == 'F' ? filter_for(main) : *main;
  int64_t running = role == 't' ? below(main->rank) : 0;
  for (int i = 0, count = (int)tensor_count(tensor); i < count; i++) {
    int64_t value = tensor_int(tensor, i);
    if (role == 'h' || role == 'F') value = filter.dims[i];
    if (role == 'k' || role == 'd') value = 1 + below(5);
    if (role == 'n' || role == 'p' || role == 'q') value = below(3);
    if (role == 'o') value = running += below(2);
    if (role == 'a') value = i;
    if (role == 't') value = (running + count - i) % count;
    if (role == 'j') value = below(main->rank ? main->dims[0] : 1);
    if (role == 'i') value = i % main->rank ? below(main->dims[i % main->rank]) : i / main->rank;
    if (!goes_wild(10)) tensor_set_int(tensor, i, value);
  }
}
