#include "ops/extra/volume/geometry.h"

#include <string.h>

// Where an axis lies in the op's data_format.
static int place_of(const OpCall *call, int axis) {
  return axis == BATCH || !is_channels_first(call) ? axis : axis == CHANNELS ? 1 : axis + 1;
}

static bool read_per_axis(const OpCall *call, const char *name, int64_t *values) {
  const Attr *attr = attr_of(call, name);
  if (!attr->count && !strcmp(name, "dilations")) return true;
  if (attr->count != RANK) return invalid("'%s' has %d values but needs 5", name, attr->count);
  for (int axis = 0; axis < RANK; axis++) {
    values[axis] = attr->ints[place_of(call, axis)];
    int64_t most = axis == BATCH || axis == CHANNELS ? 1 : MAX_ELEMENTS;
    if (values[axis] < 1 || values[axis] > most) {
      return invalid("'%s' holds %lld, but must be positive, and 1 for the batch and the channels", name,
                     (long long)values[axis]);
    }
  }
  return true;
}

// The shape of an input, or the one that it spells if it holds sizes.
static bool read_shape(const OpCall *call, int input, Shape *shape) {
  Shape given = call->inputs[input]->shape;
  if (dtype_is(call->inputs[input]->dtype, KIND_INTEGER) && !shape_from_input(call, input, &given))
    return false;
  shape_of_rank(shape, RANK);
  return shape_merge(shape, &given) ||
         invalid("'%s' needs 5 axes, but stands for shape %s", input_name(call, input), shape_text(&given));
}

static bool read_filter(const OpCall *call, VolumeGeometry *g) {
  if (!read_shape(call, 1, &g->filter) || !read_per_axis(call, "dilations", g->dilations)) return false;
  for (int axis = DEPTH; axis <= WIDTH; axis++) g->taps[axis] = g->filter.dims[axis - DEPTH];
  int32_t channels = g->x.dims[CHANNELS], read = g->filter.dims[3];
  g->y.dims[CHANNELS] = g->filter.dims[4];
  if (shape_span(&g->filter, 0, 4) == 0 || (channels != UNKNOWN && read > 0 && channels % read)) {
    return invalid("a filter of shape %s does not fit an input of %d channels", shape_text(&g->filter),
                   channels);
  }
  return true;
}

bool read_volume_geometry(const OpCall *call, VolumeGeometry *g) {
  *g = (VolumeGeometry){.x = {RANK}, .dilations = {1, 1, 1, 1, 1}};
  Shape given;
  if (!read_shape(call, 0, &given) || !read_per_axis(call, "strides", g->strides)) return false;
  for (int axis = 0; axis < RANK; axis++) g->x.dims[axis] = given.dims[place_of(call, axis)];
  g->y = g->x;
  if (!(is_convolution(call) ? read_filter(call, g) : read_per_axis(call, "ksize", g->taps))) return false;
  bool is_same = attr_is(call, "padding", "SAME");
  for (int axis = DEPTH; axis <= WIDTH; axis++) {
    int64_t size = g->x.dims[axis], stride = g->strides[axis];
    g->y.dims[axis] = UNKNOWN;
    if (size == UNKNOWN || (!is_same && g->taps[axis] == UNKNOWN)) continue;
    int64_t starts = is_same ? size : size - window_reach(g, axis) + 1;
    if (starts < 0) {
      return invalid("a window that spans %lld does not fit in an input of shape %s. Use SAME padding",
                     (long long)window_reach(g, axis), shape_text(&given));
    }
    g->y.dims[axis] = (int32_t)((starts + stride - 1) / stride);
  }
  return true;
}

static Shape in_format(const OpCall *call, const Shape *shape) {
  Shape placed = {RANK};
  for (int axis = 0; axis < RANK; axis++) placed.dims[place_of(call, axis)] = shape->dims[axis];
  return placed;
}

static bool require_shape(const OpCall *call, int input, const Shape *shape) {
  Shape wanted = in_format(call, shape);
  return shape_merge(&wanted, &call->inputs[input]->shape) ||
         invalid("'%s' has shape %s but must have %s", input_name(call, input),
                 shape_text(&call->inputs[input]->shape), shape_text(&wanted));
}

bool infer_volume_forward(OpCall *call) {
  VolumeGeometry g;
  if (!read_volume_geometry(call, &g)) return false;
  call->outputs[0]->shape = in_format(call, &g.y);
  return call->input_count < 3 || require_shape(call, 2, &g.x);
}

bool infer_volume_to_input(OpCall *call) {
  VolumeGeometry g;
  if (!read_volume_geometry(call, &g)) return false;
  call->outputs[0]->shape = in_format(call, &g.x);
  return require_shape(call, call->input_count - 1, &g.y);
}

bool infer_volume_to_filter(OpCall *call) {
  return infer_volume_to_input(call) && read_shape(call, 1, &call->outputs[0]->shape);
}
