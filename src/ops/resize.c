// Resizing images, and the gradients, which add each output back where it came from.
#include <math.h>

#include "kernels/cast.h"
#include "kernels/move.h"
#include "kernels/resize.h"
#include "op/infer.h"
#include "ops/elementwise.h"

static bool is_bilinear(const OpCall *call) { return call->op->detail.resize.bilinear; }

static bool infer_resize(OpCall *call) {
  if (!require_rank(call, 0, 4)) return false;
  if (attr_bool(call, "align_corners") && attr_bool(call, "half_pixel_centers")) {
    return invalid("align_corners and half_pixel_centers are both set; give only one");
  }
  const Shape *images = &call->inputs[0]->shape;
  Shape size = call->inputs[1]->shape;
  bool by_example = call->op->detail.resize.sized_by_image;
  if (by_example ? !require_rank(call, 1, 4) : !shape_from_input(call, 1, &size)) return false;
  if (!by_example && size.rank != 2 && size.rank != UNKNOWN) {
    return invalid("the size is %s but must be a height and a width", shape_text(&size));
  }
  Shape *shape = &call->outputs[0]->shape;
  *shape = (Shape){4,
                   {shape_dim(images, 0), shape_dim(&size, by_example), shape_dim(&size, 1 + by_example),
                    shape_dim(images, 3)}};
  for (int axis = 1; axis < 4; axis++) {
    if (shape->dims[axis] && shape_dim(images, axis)) continue;
    return invalid("cannot resize %s to %s: the height, the width and the channels must be at least 1",
                   shape_text(images), shape_text(shape));
  }
  return true;
}

// Where each of `count` outputs lies among `size` inputs. The arithmetic is TensorFlow's, in float32.
static Sample *samples(const OpCall *call, int32_t size, int32_t count) {
  bool corners = attr_bool(call, "align_corners"), centers = attr_bool(call, "half_pixel_centers");
  int spare = corners && count > 1;
  float scale = (float)(size - spare) / (float)(count - spare), shift = centers ? 0.5F : 0;
  Sample *all = scratch((uint64_t)count * sizeof *all);
  for (int32_t i = 0; all && i < count; i++) {
    float at = ((float)i + shift) * scale;
    at = is_bilinear(call) ? at - shift : floorf(at) + (float)(corners && at - floorf(at) >= 0.5F);
    int64_t low = (int64_t)floorf(at), high = (int64_t)ceilf(at), last = size - 1;
    all[i] = (Sample){(int32_t)(low < 0      ? 0
                                : low > last ? last
                                             : low),
                      (int32_t)(high > last ? last : high), at - floorf(at)};
  }
  return all;
}

// `small` and `large` are named for enlarging: the original's side of the op, and the resized side.
static bool resample(const OpCall *call, Tensor *small, Tensor *large, bool backward) {
  const int32_t *from = small->shape.dims, *to = large->shape.dims;
  const Sample *rows = samples(call, from[1], to[1]), *columns = samples(call, from[2], to[2]);
  int32_t *nearest = scratch((uint64_t)to[2] * sizeof *nearest);
  float *slots = scratch(2ULL * to[2] * to[3] * sizeof(float)), *held[2] = {0};
  ElementLoop *add_loop = backward ? loop_for(&add_loops, small->dtype) : NULL;
  if (failed()) return false;
  for (int32_t x = 0; x < to[2]; x++) nearest[x] = columns[x].low;
  size_t channels = from[3], pixel = channels * dtype_size(small->dtype), line = from[2] * pixel;
  if (backward) tensor_clear(small);
  for (size_t row = 0; row < (size_t)to[0] * to[1]; row++) {
    Sample y = rows[row % to[1]];
    char *image = (char *)small->data + row / to[1] * from[1] * line, *top = image + y.low * line;
    char *resized = (char *)large->data + row * to[2] * pixel;
    if (is_bilinear(call)) {
      // Neighbouring rows of the original take different slots, where they wait for the next row of the
      // result.
      float *blended[2];
      for (int side = 0; side < 2; side++) {
        size_t at = side ? y.high : y.low;
        float *source = (float *)(image + at * line);
        blended[side] = slots + at % 2 * to[2] * channels;
        if (backward) {
          resample_row_back(source, (float *)resized, columns, to[2], channels,
                            side ? y.weight : 1 - y.weight);
        } else if (held[at % 2] != source) {
          resample_row(blended[side], held[at % 2] = source, columns, to[2], channels);
        }
      }
      if (!backward) blend_rows((float *)resized, blended[0], blended[1], y.weight, to[2] * channels);
    } else if (!add_loop) {
      gather_rows(resized, top, pixel, nearest, to[2]);
    } else {
      for (int32_t x = 0; x < to[2]; x++) {
        char *sum = top + nearest[x] * pixel;
        add_loop(channels, sum, sum, resized + x * pixel, NULL);
      }
    }
  }
  return true;
}

static bool run_resize(OpCall *call) {
  Tensor *images = tensor_cast(call->inputs[0], call->outputs[0]->dtype);
  bool ok = images && resample(call, images, call->outputs[0], false);
  release(images);
  return ok;
}

static bool run_resize_grad(OpCall *call) {
  Tensor *result = call->outputs[0], *grads = call->inputs[0], sums = *result;
  sums.dtype = grads->dtype;
  if (sums.dtype != result->dtype) sums.data = scratch((uint64_t)tensor_count(result) * sizeof(float));
  if (!sums.data || !resample(call, &sums, grads, true)) return false;
  if (sums.data != result->data)
    cast_elements(tensor_count(result), result->data, result->dtype, sums.data, sums.dtype);
  return true;
}

// The height and the width.
static Tensor *image_size(Tensor *images) {
  return op3("Slice", shape_of(images), INT_VECTOR(1), INT_VECTOR(2));
}

static void resize_gradient(Gradient *g) {
  g->dx[0] = is_bilinear(g->call)
                 ? BUILD("ResizeBilinearGrad", g->call->attrs, g->dy[0], g->x[0])
                 : BUILD("ResizeNearestNeighborGrad", g->call->attrs, g->dy[0], image_size(g->x[0]));
}

static void resize_grad_gradient(Gradient *g) {
  if (!g->wanted[0]) return;
  const char *type = is_bilinear(g->call) ? "ResizeBilinear" : "ResizeNearestNeighbor";
  g->dx[0] = BUILD(type, g->call->attrs, g->dy[0], image_size(g->x[0]));
}

#define RULES " align_corners:bool=false half_pixel_centers:bool=false"

OP_TABLE = {
    {"ResizeBilinear", "images:T size:int32 -> resized_images:float32; T:number" RULES, infer_resize,
     run_resize, resize_gradient, KEEP_FIRST, .detail.resize.bilinear = true},
    {"ResizeNearestNeighbor", "images:T size:int32 -> resized_images:T; T:number" RULES, infer_resize,
     run_resize, resize_gradient},
    {"ResizeBilinearGrad", "grads:float32 original_image:T -> output:T; T:floating" RULES, infer_resize,
     run_resize_grad, resize_grad_gradient, .detail.resize = {.bilinear = true, .sized_by_image = true}},
    {"ResizeNearestNeighborGrad", "grads:T size:int32 -> output:T; T:number" RULES, infer_resize,
     run_resize_grad, resize_grad_gradient, 0, OP_WIDENS},
};
