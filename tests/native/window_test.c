// Convolution and pooling on random geometries, against naive loops. Elements are small whole numbers, so
// every method must give the exact answer.
#include "ops/window/window.h"
#include "check.h"
#include "op/execute.h"

enum { TRIALS = 700 };

static int below(int limit) {
  static uint32_t state = 7;
  state = state * 1664525 + 1013904223;
  return (int)((state >> 8) % (uint32_t)limit);
}

typedef struct {
  Family family;
  DType dtype;
  bool channels_first;
  int batch, depth, groups, filters;  // the last three: channels in a group, groups, and outputs of a group
  WindowAxis axes[2];
  int64_t strides[4], dilations[4], ksize[4], paddings[8];
  Tensor *at[ROLE_COUNT], *bias;
  bool allows_large_tiles;
} Case;

static Tensor *random_tensor(DType dtype, Shape shape) {
  Tensor *tensor = tensor_new(dtype, &shape);
  for (size_t i = 0; i < tensor_count(tensor); i++) tensor_set_int(tensor, i, below(7) - 3);
  return tensor;
}

static Shape image_shape(const Case *c, int rows, int columns, int channels) {
  return c->channels_first ? (Shape){4, {c->batch, channels, rows, columns}}
                           : (Shape){4, {c->batch, rows, columns, channels}};
}

static size_t index_of(const Case *c, Role role, int n, int row, int column, int channel) {
  const int32_t *d = c->at[role]->shape.dims;
  return c->channels_first ? ((n * d[1] + channel) * d[2] + row) * d[3] + column
                           : ((n * d[1] + row) * d[2] + column) * d[3] + channel;
}

// Each makes cases that one method suits.
typedef enum { ANY, SMALL_TILES, LARGER_TILES, PAIRS } Bent;

static void choose_axis(Case *c, int i, Bent bent) {
  WindowAxis *a = &c->axes[i];
  bool filters = c->family < MAX_POOL, suits_winograd = bent == SMALL_TILES || bent == LARGER_TILES;
  a->taps = bent == SMALL_TILES ? 3
            : bent == PAIRS     ? 1 + below(2)
            : i && below(2)     ? c->axes[0].taps
                                : 1 + below(5);
  a->stride = suits_winograd ? 1 : i && c->family == DEPTHWISE ? c->axes[0].stride : 1 + below(5) / 2;
  if (bent == PAIRS) a->stride = a->taps;
  a->dilation = filters && !suits_winograd && !below(4) ? 2 + below(2) : 1;
  int span = (a->taps - 1) * a->dilation + 1, most = filters ? span + 1 : bent == PAIRS ? 1 : a->taps;
  int after = below(2) * below(most);
  a->padding = below(2) * below(most);
  a->size = (bent == LARGER_TILES ? 18
             : suits_winograd     ? 8
                                  : span) +
            below(i && c->family == DEPTHWISE ? 30 : 8);
  if (filters && !below(8) && a->padding + after + 1 >= span) a->size = 1;
  a->outputs = (a->size + a->padding + after - span) / a->stride + 1;
  if (c->family == AVERAGE_POOL) {
    a->outputs = (a->size + a->stride - 1) / a->stride;
    int total = (a->outputs - 1) * a->stride + span - a->size;
    a->padding = total > 0 ? total / 2 : 0;
  }
  size_t axis = 1 + c->channels_first + i;
  c->strides[axis] = a->stride;
  c->dilations[axis] = a->dilation;
  c->ksize[axis] = a->taps;
  c->paddings[2 * axis] = a->padding;
  c->paddings[2 * axis + 1] = after;
}

static Case random_case(void) {
  Case c = {below(2)   ? CONVOLUTION
            : below(2) ? DEPTHWISE
                       : MAX_POOL + below(2),
            below(8) ? DT_FLOAT32 : DT_FLOAT64,
            !below(6),
            1 + below(3),
            1,
            1 + below(12),
            1,
            .strides = {1, 1, 1, 1},
            .dilations = {1, 1, 1, 1},
            .ksize = {1, 1, 1, 1}};
  Bent bent = c.family == CONVOLUTION && !below(4) ? SMALL_TILES + !below(3)
              : c.family == MAX_POOL && below(2)   ? PAIRS
                                                   : ANY;
  bool suits_winograd = c.family == CONVOLUTION && bent != ANY, is_deep = bent != LARGER_TILES && !below(20);
  c.allows_large_tiles = bent == LARGER_TILES;
  if (c.family == DEPTHWISE) c.filters += below(4) / 3;
  if (c.family == CONVOLUTION) {
    c.groups = suits_winograd || below(4) ? 1 : 2 + below(2);
    c.depth = (is_deep ? 66 : suits_winograd ? 8 : 1) + below(9);
    c.filters = (suits_winograd ? (is_deep ? 64 : 8) : 1) + below(12);
  }
  for (int i = 0; i < 2; i++) choose_axis(&c, i, bent);
  const WindowAxis *a = c.axes;
  Shape shapes[] = {image_shape(&c, a[0].size, a[1].size, c.depth * c.groups),
                    {4, {a[0].taps, a[1].taps, c.depth, c.filters * c.groups}},
                    image_shape(&c, a[0].outputs, a[1].outputs, c.filters * c.groups)};
  if (c.family == DEPTHWISE) shapes[W] = (Shape){4, {a[0].taps, a[1].taps, c.groups, c.filters}};
  for (Role role = X; role < ROLE_COUNT; role++) c.at[role] = random_tensor(c.dtype, shapes[role_kind(role)]);
  c.bias = random_tensor(c.dtype, (Shape){1, {c.filters * c.groups}});
  return c;
}

// Adds what output (n, row, column, k) contributes to each of Y, DX and DW.
static void naive_output(const Case *c, double *const values[], int n, int row, int column, int k) {
  const WindowAxis *a = c->axes;
  size_t y = index_of(c, Y, n, row, column, k), terms[5 * 5 * 80], weights[5 * 5 * 80], count = 0, best = 0;
  for (int tap = 0; tap < a[0].taps * a[1].taps; tap++) {
    int i = row * a[0].stride + tap / a[1].taps * a[0].dilation - a[0].padding;
    int j = column * a[1].stride + tap % a[1].taps * a[1].dilation - a[1].padding;
    for (int d = 0; d < c->depth && i >= 0 && i < a[0].size && j >= 0 && j < a[1].size; d++) {
      weights[count] = (tap * c->depth + d) * c->filters * c->groups + k;
      terms[count++] = index_of(c, X, n, i, j, k / c->filters * c->depth + d);
    }
  }
  for (size_t t = 0; t < count; t++) best = values[X][terms[t]] > values[X][terms[best]] ? t : best;
  for (size_t t = 0; t < count; t++) {
    double w = c->family < MAX_POOL    ? values[W][weights[t]]
               : c->family == MAX_POOL ? t == best
                                       : 1.0 / (double)count;
    values[Y][y] += values[X][terms[t]] * w;
    values[DX][terms[t]] += values[DY][y] * w;
    values[DW][weights[t]] += values[DY][y] * values[X][terms[t]];
  }
}

static void check_pass(const Case *c, const char *type, const double *expected) {
  const OpDef *op = op_find(type);
  const WindowOp *roles = op->detail.window;
  static const char steps[] = "BiasAdd\0Add\0Relu6";
  const Shape *shape = &c->at[roles->result]->shape;
  Tensor *inputs[4] = {[2] = c->bias, c->at[DY]}, *room[1],
         *sizes = tensor_from(DT_INT32, &(Shape){1, {4}}, DT_INT32, shape->dims);
  for (int i = 0; i < roles->input_count; i++)
    inputs[i] = roles->inputs[i] == roles->result ? sizes : c->at[roles->inputs[i]];
  OpCall call = {
      op,
      ATTRS((Attr){"fused_ops", ATTR_STRINGS, sizeof steps, .text = steps},
            ints_attr("strides", c->strides, 4), ints_attr("dilations", c->dilations, 4),
            ints_attr("ksize", c->ksize, 4), ints_attr("explicit_paddings", c->paddings, 8),
            string_attr("padding", c->family == AVERAGE_POOL ? "SAME" : "EXPLICIT"),
            string_attr("data_format", c->channels_first ? "NCHW" : "NHWC"),
            int_attr(c->allows_large_tiles && !strstr(type, "Fused") ? LARGE_TILES : "_unused", true)),
      inputs,
      room,
      strstr(type, "Fused") ? 4 : roles->input_count,
      1};
  CHECK_THAT(op_execute(&call), "%s", error_message());
  CHECK(shape_equal(&room[0]->shape, shape));
  for (size_t i = 0; i < tensor_count(room[0]); i++) {
    CHECK_THAT(fabs(tensor_double(room[0], i) - expected[i]) < 1e-5,
               "%s of %s by %s: element %zu is %g, not %g", type, shape_text(&c->at[X]->shape),
               shape_text(&c->at[W]->shape), i, tensor_double(room[0], i), expected[i]);
  }
  op_release_outputs(&call, room);
  release(sizes);
}

// DY serves as the residual.
static void check_fused(const Case *c, double *y) {
  size_t channels = tensor_count(c->bias),
         plane = c->channels_first ? c->axes[0].outputs * c->axes[1].outputs : 1;
  for (size_t i = 0; i < tensor_count(c->at[Y]); i++) {
    y[i] =
        fmin(6, fmax(0, y[i] + tensor_double(c->bias, i / plane % channels) + tensor_double(c->at[DY], i)));
  }
  check_pass(c, c->family == DEPTHWISE ? "FusedDepthwiseConv2dNative" : "_FusedConv2D", y);
}

static void check_case(Case *c) {
  static const char *const types[][3] = {
      {"Conv2D", "Conv2DBackpropInput", "Conv2DBackpropFilter"},
      {"DepthwiseConv2dNative", "DepthwiseConv2dNativeBackpropInput", "DepthwiseConv2dNativeBackpropFilter"},
      {"MaxPool", "MaxPoolGrad"},
      {"AvgPool", "AvgPoolGrad"}};
  double *values[ROLE_COUNT];
  for (Role role = X; role < ROLE_COUNT; role++) {
    values[role] = calloc(tensor_count(c->at[role]), sizeof(double));
    for (size_t i = 0; (role < Y || role == DY) && i < tensor_count(c->at[role]); i++)
      values[role][i] = tensor_double(c->at[role], i);
  }
  int rows = c->axes[0].outputs, columns = c->axes[1].outputs;
  for (int p = 0; p < c->batch * rows * columns; p++) {
    for (int k = 0; k < c->filters * c->groups; k++)
      naive_output(c, values, p / columns / rows, p / columns % rows, p % columns, k);
  }
  for (size_t i = 0; i < tensor_count(c->at[Y]); i++)
    tensor_set_int(c->at[Y], i, (int64_t)values[Y][i]);  // for MaxPoolGrad
  for (int pass = 0; pass < 3 && types[c->family][pass]; pass++)
    check_pass(c, types[c->family][pass], values[Y + pass]);
  if (c->family < MAX_POOL) check_fused(c, values[Y]);
  release(c->bias);
  for (Role role = X; role < ROLE_COUNT; role++) {
    free(values[role]);
    release(c->at[role]);
  }
}

int main(void) {
  for (int trial = 0; trial < TRIALS; trial++) {
    Case c = random_case();
    check_case(&c);
  }
  return 0;
}
