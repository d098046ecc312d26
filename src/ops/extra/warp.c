// Projective transforms of images: rotation, zoom, translation and shear.
#include <math.h>

#include "op/infer.h"

enum { TRANSFORM_SIZE = 8 };

static bool infer_warp(OpCall *call) {
  Shape size;
  if (!require_rank(call, 0, 4) || !require_scalars(call, 3) || !shape_from_input(call, 2, &size))
    return false;
  if (!shape_merge(&size, &(Shape){2, {UNKNOWN, UNKNOWN}}))
    return invalid("'output_shape' is %s, but must be a height and a width", shape_text(&size));
  const Shape *images = &call->inputs[0]->shape;
  int32_t batch = shape_dim(images, 0);
  Shape transforms = {2, {UNKNOWN, TRANSFORM_SIZE}};
  if (!shape_merge(&transforms, &call->inputs[1]->shape) ||
      (transforms.dims[0] != 1 && batch != UNKNOWN && !dim_merge(&transforms.dims[0], batch))) {
    return invalid("'transforms' has shape %s, but needs a row of 8 numbers for all the images or for each",
                   shape_text(&call->inputs[1]->shape));
  }
  call->outputs[0]->shape = (Shape){4, {batch, size.dims[0], size.dims[1], shape_dim(images, 3)}};
  return true;
}

typedef enum { FILL_CONSTANT, FILL_NEAREST, FILL_REFLECT, FILL_WRAP } FillMode;

typedef struct {
  const float *pixels;
  int height;
  int width;
  size_t depth;
  FillMode fill_mode;
  float fill_value;
  bool is_nearest;
} Source;

static FillMode fill_mode_of(const OpCall *call) {
  if (attr_is(call, "fill_mode", "REFLECT")) return FILL_REFLECT;
  if (attr_is(call, "fill_mode", "WRAP")) return FILL_WRAP;
  return attr_is(call, "fill_mode", "NEAREST") ? FILL_NEAREST : FILL_CONSTANT;
}

// Where a position outside an axis takes its value from.
static float brought_inside(float at, int size, FillMode mode) {
  float length = (float)size;
  float last = length - 1;
  if (mode == FILL_CONSTANT || (at >= 0 && at <= last)) return at;
  if (mode == FILL_REFLECT) {
    at -= 2 * length * floorf(at / (2 * length));
    if (at >= length) at = length + last - at;
  } else if (mode == FILL_WRAP && size > 1) {
    // TensorFlow counts the turns in spans of `last`.
    at -= length * (truncf(at / last) - (float)(at < 0));
  }
  return fminf(fmaxf(at, 0), last);
}

// NULL outside the image.
static const float *pixel_at(const Source *source, float row, float column) {
  if (!(row >= 0 && row < (double)source->height && column >= 0 && column < (double)source->width))
    return NULL;
  return source->pixels + ((size_t)row * source->width + (size_t)column) * source->depth;
}

static float channel_of(const Source *source, const float *pixel, size_t channel) {
  return pixel ? pixel[channel] : source->fill_value;
}

static void sample(const Source *source, float y, float x, float *out) {
  if (source->is_nearest || !isfinite(x + y)) {
    const float *pixel = pixel_at(source, roundf(y), roundf(x));
    for (size_t c = 0; c < source->depth; c++) out[c] = channel_of(source, pixel, c);
    return;
  }
  float top = floorf(y);
  float left = floorf(x);
  const float *corners[] = {pixel_at(source, top, left), pixel_at(source, top, left + 1),
                            pixel_at(source, top + 1, left), pixel_at(source, top + 1, left + 1)};
  float down = y - top;
  float across = x - left;
  for (size_t c = 0; c < source->depth; c++) {
    float upper =
        (1 - across) * channel_of(source, corners[0], c) + across * channel_of(source, corners[1], c);
    float lower =
        (1 - across) * channel_of(source, corners[2], c) + across * channel_of(source, corners[3], c);
    out[c] = (1 - down) * upper + down * lower;
  }
}

// `t` takes an output's column and row to the source's.
static void warp(const Source *source, const float *t, const int32_t *size, float *out) {
  for (int row = 0; row < size[0]; row++) {
    for (int column = 0; column < size[1]; column++, out += source->depth) {
      float x = (float)column;
      float y = (float)row;
      float scale = t[6] * x + t[7] * y + 1;
      float from_x = brought_inside((t[0] * x + t[1] * y + t[2]) / scale, source->width, source->fill_mode);
      float from_y = brought_inside((t[3] * x + t[4] * y + t[5]) / scale, source->height, source->fill_mode);
      sample(source, scale == 0 ? NAN : from_y, from_x, out);
    }
  }
}

static bool run_warp(OpCall *call) {
  const Tensor *images = call->inputs[0];
  const Tensor *transforms = call->inputs[1];
  const Tensor *warped = call->outputs[0];
  const int32_t *dims = images->shape.dims;
  Source source = {.height = dims[1],
                   .width = dims[2],
                   .depth = dims[3],
                   .fill_mode = fill_mode_of(call),
                   .fill_value = (float)tensor_double(call->inputs[3], 0),
                   .is_nearest = attr_is(call, "interpolation", "NEAREST")};
  for (size_t i = 0; tensor_count(warped) && i < (size_t)dims[0]; i++) {
    source.pixels = (float *)images->data + i * shape_span(&images->shape, 1, 4);
    warp(&source, (float *)transforms->data + (transforms->shape.dims[0] > 1 ? i : 0) * TRANSFORM_SIZE,
         warped->shape.dims + 1, (float *)warped->data + i * shape_span(&warped->shape, 1, 4));
  }
  return true;
}

OP_TABLE = {
    {"ImageProjectiveTransformV3",
     "images:float32 transforms:float32 output_shape:int32 fill_value:float32 -> transformed_images:float32; "
     "interpolation:BILINEAR|NEAREST fill_mode:CONSTANT|NEAREST|REFLECT|WRAP=CONSTANT",
     infer_warp, run_warp},
};
