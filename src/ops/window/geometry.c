#include "op/infer.h"
#include "ops/fusion.h"
#include "ops/window/window.h"

bool is_channels_first(const OpCall *call) { return attr_is(call, "data_format", "NCHW"); }

static Shape channels_last(const Shape *s) {
  return (Shape){4, {s->dims[0], s->dims[2], s->dims[3], s->dims[1]}};
}
static Shape channels_first(const Shape *s) {
  return (Shape){4, {s->dims[0], s->dims[3], s->dims[1], s->dims[2]}};
}

// Reads an attribute that has `each` values for every axis, and gives those of the rows and then the columns.
static bool spatial_values(const OpCall *call, const char *name, int each, int32_t *values) {
  const Attr *attr = attr_of(call, name);
  int neutral = each == 1, first = (1 + is_channels_first(call)) * each;
  if (attr->count != 4 * each) return invalid("%s has %d values but needs %d", name, attr->count, 4 * each);
  for (int i = 0; i < attr->count; i++) {
    long long value = attr->ints[i];
    if (value < neutral || value > INT32_MAX) {
      return invalid("%s holds %lld, but its values go from %d to %d", name, value, neutral, INT32_MAX);
    }
    if (i >= first && i < first + 2 * each) {
      values[i - first] = (int32_t)value;
    } else if (value != neutral) {
      return invalid("%s holds %lld for the batch or the channels, where it must be %d", name, value,
                     neutral);
    }
  }
  return true;
}

static bool place_window(const OpCall *call, WindowAxis *a, int32_t padding_after) {
  bool same = attr_is(call, "padding", "SAME");
  int64_t span = (int64_t)(a->taps - 1) * a->dilation + 1,
          padded = (int64_t)a->size + a->padding + padding_after;
  int64_t outputs = (same ? a->size - 1LL + a->stride : padded - span + a->stride) / a->stride;
  a->outputs = same && a->size != UNKNOWN ? (int32_t)outputs : UNKNOWN;
  if (!a->taps) return invalid("the filter has no rows or no columns");
  if (a->size == UNKNOWN || a->taps == UNKNOWN) return true;
  if (same) padded = (outputs - 1) * a->stride + span;
  if (same) a->padding = padded > a->size ? (int32_t)((padded - a->size) / 2) : 0;
  if (padded > INT32_MAX) return invalid("the padded input would have a side of more than %d", INT32_MAX);
  // Like TensorFlow, a run takes a window that is a little too large, and gives no outputs.
  if (!same && (outputs < 0 || (padded < span && !call->inputs[0]->data))) {
    return invalid(
        "a window of size %lld does not fit in an input of size %lld. Use SAME padding, or a smaller window",
        (long long)span, (long long)padded);
  }
  a->outputs = (int32_t)outputs;
  return true;
}

static bool read_window(const OpCall *call, Window *window, Shape shapes[3]) {
  Family family = window_op(call)->family;
  int32_t strides[2] = {1, 1}, dilations[2] = {1, 1}, paddings[4] = {0}, *taps = shapes[W].dims;
  if (!spatial_values(call, "strides", 1, strides) ||
      !spatial_values(call, family < MAX_POOL ? "dilations" : "ksize", 1,
                      family < MAX_POOL ? dilations : taps) ||
      (attr_is(call, "padding", "EXPLICIT") && !spatial_values(call, "explicit_paddings", 2, paddings))) {
    return false;
  }
  if (family == DEPTHWISE && strides[0] != strides[1]) {
    return invalid("the strides are %d and %d, but must be equal", strides[0], strides[1]);
  }
  for (size_t i = 0; i < 2; i++) {
    WindowAxis *axis = i ? &window->columns : &window->rows;
    int32_t before = paddings[2 * i], after = paddings[2 * i + 1];
    *axis = (WindowAxis){shapes[X].dims[1 + i], UNKNOWN, taps[i], strides[i], dilations[i], before};
    if (family == MAX_POOL && (before >= taps[i] || after >= taps[i])) {
      return invalid("the padding (%d, %d) must be less than the window's size, %d", before, after, taps[i]);
    }
    if (!place_window(call, axis, after)) return false;
  }
  return true;
}

// Merges what input `i` says into the shape of its role.
static bool read_shape(const OpCall *call, int i, Shape shapes[3]) {
  const WindowOp *op = window_op(call);
  Role kind = role_kind(op->inputs[i]);
  Shape shape = call->inputs[i]->shape, given;
  if (op->inputs[i] == op->result && !shape_from_input(call, i, &shape)) return false;
  given = shape;
  if (op->inputs[i] == DX && op->family == CONVOLUTION && shape.rank == 2) {
    shape = (Shape){4, {UNKNOWN, given.dims[0], given.dims[1], shape_dim(&shapes[W], 2)}};
    shape.dims[0] = shapes[Y].dims[0];
  } else if (shape.rank == 4 && kind != W && is_channels_first(call)) {
    shape = channels_last(&given);
  }
  if (shape.rank != 4 && shape.rank != UNKNOWN) {
    return invalid("'%s' gives the shape %s, but needs 4 axes: %s", input_name(call, i), shape_text(&given),
                   kind == W ? "height, width, channels in and out" : "batch, height, width and channels");
  }
  return shape_merge(&shapes[kind], &shape) ||
         invalid("'%s' has shape %s, which does not match the other inputs", input_name(call, i),
                 shape_text(&given));
}

bool window_geometry(const OpCall *call, Window *window, Shape shapes[3]) {
  const WindowOp *op = window_op(call);
  for (int kind = X; kind <= Y; kind++) shape_of_rank(&shapes[kind], 4);
  for (int i = op->input_count; i--;) {
    if (!read_shape(call, i, shapes)) return false;
  }
  if (!read_window(call, window, shapes)) return false;
  int32_t *channels = &shapes[X].dims[3], depth = shapes[W].dims[2], filters = shapes[W].dims[3];
  int64_t outputs = op->family == CONVOLUTION ? filters : *channels;
  bool fits = true;
  if (op->family == DEPTHWISE) {
    fits = dim_merge(channels, depth);
    outputs = *channels == UNKNOWN || filters == UNKNOWN ? UNKNOWN : (int64_t)*channels * filters;
  } else if (op->family == CONVOLUTION && depth != UNKNOWN && *channels != UNKNOWN) {
    // A filter with a fraction of the channels divides them, and its outputs, into groups.
    fits = depth && *channels && *channels % depth == 0 &&
           (filters == UNKNOWN || filters % (*channels / depth) == 0);
  }
  if (!fits) {
    return invalid(
        "the input has %d channels, which a filter of shape %s does not fit. Its axes are height, "
        "width, channels in and out",
        *channels, shape_text(&shapes[W]));
  }
  Shape y = {3, {shapes[X].dims[0], window->rows.outputs, window->columns.outputs}};
  return shape_push(&y, outputs) && (shape_merge(&shapes[Y], &y) ||
                                     invalid("this window takes shape %s to %s, and not to the given %s",
                                             shape_text(&shapes[X]), shape_text(&y), shape_text(&shapes[Y])));
}

bool infer_window(OpCall *call) {
  Window window;
  Shape shapes[3];
  if (!window_geometry(call, &window, shapes)) return false;
  Role kind = role_kind(window_op(call)->result);
  call->outputs[0]->shape =
      kind != W && is_channels_first(call) ? channels_first(&shapes[kind]) : shapes[kind];
  return check_fused_ops(call);
}
