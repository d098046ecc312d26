// Bicubic, area and antialiased resizing. Each filters the rows and then the columns; only the weights
// differ. Positions are computed in float32, as TensorFlow's are.
#include <math.h>
#include <string.h>

#include "kernels/cast.h"
#include "kernels/extra/filter.h"
#include "op/gradient.h"
#include "op/infer.h"

enum { SCALE_INPUT = 2, TRANSLATION_INPUT = 3, BICUBIC_STEPS = 1024 };

static bool is_scaling(const OpCall *call) { return call->input_count > SCALE_INPUT; }
static bool is_backward(const OpCall *call) { return call->op->detail.resize.sized_by_image; }

static bool infer_filtered(OpCall *call) {
  Shape size = call->inputs[1]->shape;
  bool back = is_backward(call);
  if (!require_rank(call, 0, 4) || !(back ? require_rank(call, 1, 4) : shape_from_input(call, 1, &size)))
    return false;
  if (!back && !shape_merge(&size, &(Shape){2, {UNKNOWN, UNKNOWN}}))
    return invalid("the size is %s but must be a height and a width", shape_text(&size));
  for (int i = SCALE_INPUT; i < call->input_count; i++) {
    if (!shape_merge(&(Shape){1, {2}}, &call->inputs[i]->shape))
      return invalid("the scale and the translation must each be two numbers");
  }
  const Shape *images = &call->inputs[0]->shape;
  Shape *shape = &call->outputs[0]->shape;
  *shape = (Shape){
      4, {shape_dim(images, 0), shape_dim(&size, back), shape_dim(&size, 1 + back), shape_dim(images, 3)}};
  for (int axis = 1; axis < 4; axis++) {
    if (shape->dims[axis] && shape_dim(images, axis)) continue;
    return invalid("cannot resize %s to %s: the height, the width and the channels must be at least 1",
                   shape_text(images), shape_text(shape));
  }
  return true;
}

typedef enum { LANCZOS, GAUSSIAN, BOX, TRIANGLE, KEYS, MITCHELL, SHARP_KEYS, AREA } Curve;

// Output i is centred at `(i + 0.5) * step + offset`, where input j covers j to j + 1.
typedef struct {
  Curve curve;
  float radius, stretch, step, offset;
} Filter;

static float keys_cubic(float x, float a) {
  return x < 1 ? ((a + 2) * x - (a + 3)) * x * x + 1 : ((a * x - 5 * a) * x + 8 * a) * x - 4 * a;
}

static float weight_at(const Filter *filter, float distance) {
  float x = distance / filter->stretch, radius = filter->radius, angle = 3.14159265F * x;
  if (x >= radius) return 0;
  switch (filter->curve) {
    case LANCZOS:
      return x <= 1e-3F
                 ? 1
                 : radius * (float)(sin((double)angle) * sin((double)(angle / radius))) / (angle * angle);
    case GAUSSIAN:
      return (float)exp(-2.0 * x * x);
    case BOX:
      return x == 0.5F ? 0.5F : (float)(x < 0.5F);
    case TRIANGLE:
      return 1 - x;
    case KEYS:
      return keys_cubic(x, -0.5F);
    case SHARP_KEYS:
      return keys_cubic(x, -0.75F);
    case MITCHELL:
      return x < 1 ? (7.0F / 6 * x - 2) * x * x + 8.0F / 9
                   : ((2 - 7.0F / 18 * x) * x - 10.0F / 3) * x + 16.0F / 9;
    default:
      return fminf(radius - x, fminf(filter->step, 1));  // the length that two pixels share
  }
}

static Filter scaling_filter(const OpCall *call, int axis) {
  static const struct {
    const char *name;
    Curve curve;
    float radius;
  } KERNELS[] = {{"lanczos1", LANCZOS, 1}, {"lanczos3", LANCZOS, 3},      {"lanczos5", LANCZOS, 5},
                 {"box", BOX, 1},          {"gaussian", GAUSSIAN, 1.5F},  {"triangle", TRIANGLE, 1},
                 {"keyscubic", KEYS, 2},   {"mitchellcubic", MITCHELL, 2}};
  int kind = 0;
  while (!attr_is(call, "kernel_type", KERNELS[kind].name)) kind++;
  float step = 1 / (float)tensor_double(call->inputs[SCALE_INPUT], axis);
  return (Filter){KERNELS[kind].curve, KERNELS[kind].radius,
                  attr_bool(call, "antialias") ? fmaxf(step, 1) : 1, step,
                  -step * (float)tensor_double(call->inputs[TRANSLATION_INPUT], axis)};
}

static Filter filter_of(const OpCall *call, int axis, int32_t size, int32_t count) {
  if (is_scaling(call)) return scaling_filter(call, axis);
  int spare = attr_bool(call, "align_corners") && count > 1;
  float step = (float)(size - spare) / (float)(count - spare);
  if (!strcmp(call->op->name, "ResizeArea")) return (Filter){AREA, (step + 1) / 2, 1, step};
  return (Filter){attr_bool(call, "half_pixel_centers") ? KEYS : SHARP_KEYS, 2, 1, step};
}

// ResizeBicubic reads its weights from a table, which rounds the position.
static float bicubic_centre(const Filter *filter, float i) {
  float at = filter->curve == KEYS ? (i + 0.5F) * filter->step - 0.5F : i * filter->step;
  return floorf(at) + 0.5F + rintf((at - floorf(at)) * BICUBIC_STEPS) / BICUBIC_STEPS;
}

static int32_t within(double index, int32_t size) {
  return index > 0 ? index < size ? (int32_t)index : size - 1 : 0;
}

// How each of `count` outputs is made from `size` inputs.
static Taps *taps_along(const OpCall *call, int axis, int32_t size, int32_t count) {
  Filter filter = filter_of(call, axis, size, count);
  if (is_scaling(call) && !(filter.step > 0 && isfinite(filter.step + filter.offset))) {
    invalid("the scale must be positive, and it and the translation finite");
    return NULL;
  }
  // The others leave out what lies beyond the edge.
  bool repeats_edge = filter.curve == SHARP_KEYS || filter.curve == AREA;
  double reach = (double)filter.radius * filter.stretch;
  size_t most = within(2 * reach + 2, size) + 1;
  Taps *all = scratch((uint64_t)count * sizeof *all);
  float *weights = scratch((uint64_t)count * most * sizeof *weights);
  if (failed()) return NULL;
  memset(weights, 0, count * most * sizeof *weights);
  for (int32_t i = 0; i < count; i++, weights += most) {
    float centre = is_scaling(call) || filter.curve == AREA ? ((float)i + 0.5F) * filter.step + filter.offset
                                                            : bicubic_centre(&filter, (float)i);
    double low = ceil(centre - reach - 0.5), high = floor(centre + reach - 0.5);
    int32_t first = within(low, size), last = within(high, size);
    bool is_outside = is_scaling(call) && (centre < 0 || centre > (float)size);
    all[i] = (Taps){first, is_outside ? 0 : last - first + 1, weights};
    float total = 0;
    for (int64_t j = repeats_edge ? (int64_t)low : first; j <= (repeats_edge ? (int64_t)high : last); j++) {
      float weight = weight_at(&filter, fabsf((float)j + 0.5F - centre));
      weights[within((double)j, size) - first] += weight;
      total += weight;
    }
    for (int32_t j = 0; total != 0 && j < all[i].count; j++) weights[j] /= total;
  }
  return all;
}

static bool run_filtered(OpCall *call) {
  bool back = is_backward(call);
  Tensor *original = back ? call->outputs[0] : call->inputs[0],
         *resized = back ? call->inputs[0] : call->outputs[0];
  const int32_t *from = original->shape.dims, *to = resized->shape.dims;
  size_t channels = from[3], length = from[2] * channels;
  const Taps *rows = taps_along(call, 0, from[1], to[1]);
  const Taps *columns = rows ? taps_along(call, 1, from[2], to[2]) : NULL;
  // Rows are converted one at a time, so that a photo is never held as floats.
  float *line = scratch((2ULL * length + 3) * sizeof *line);
  if (!columns || !line) return false;
  if (back) tensor_clear(original);
  for (size_t row = 0; row < (size_t)to[0] * to[1]; row++) {
    const Taps *taps = &rows[row % to[1]];
    float *pixels = (float *)resized->data + row * to[2] * channels;
    memset(line, 0, length * sizeof *line);
    if (back) filter_row_back(line, pixels, columns, to[2], channels);
    for (int32_t i = 0; i < taps->count; i++) {
      size_t start = (row / to[1] * from[1] + taps->first + i) * length;
      void *source = (char *)original->data + start * dtype_size(original->dtype);
      if (back) {
        add_weighted(source, line, taps->weights[i], length);
      } else {
        cast_elements(length, line + length, resized->dtype, source, original->dtype);
        add_weighted(line, line + length, taps->weights[i], length);
      }
    }
    if (!back) filter_row(pixels, line, columns, to[2], channels);
  }
  return true;
}

static Tensor *with_same_filter(Gradient *g, const char *scaling, const char *bicubic, Tensor *second) {
  return is_scaling(g->call)
             ? BUILD(scaling, g->call->attrs, g->dy[0], second, g->x[SCALE_INPUT], g->x[TRANSLATION_INPUT])
             : BUILD(bicubic, g->call->attrs, g->dy[0], second);
}

static void filtered_gradient(Gradient *g) {
  if (!g->wanted[0]) return;
  Tensor *original = cast(g->x[0], g->dy[0]->dtype);
  g->dx[0] =
      cast(with_same_filter(g, "ScaleAndTranslateGrad", "ResizeBicubicGrad", original), g->x[0]->dtype);
}

static void filtered_grad_gradient(Gradient *g) {
  if (!g->wanted[0]) return;
  Tensor *size = op3("Slice", shape_of(g->x[0]), INT_VECTOR(1), INT_VECTOR(2));
  g->dx[0] = with_same_filter(g, "ScaleAndTranslate", "ResizeBicubic", size);
}

#define RULES " align_corners:bool=false half_pixel_centers:bool=false"
#define KERNEL                                                                                      \
  " kernel_type:lanczos1|lanczos3|lanczos5|gaussian|box|triangle|keyscubic|mitchellcubic=lanczos3 " \
  "antialias:bool=true"

OP_TABLE = {
    {"ResizeArea", "images:T size:int32 -> resized_images:float32; T:number align_corners:bool=false",
     infer_filtered, run_filtered},
    {"ResizeBicubic", "images:T size:int32 -> resized_images:float32; T:number" RULES, infer_filtered,
     run_filtered, filtered_gradient, KEEP_FIRST},
    {"ResizeBicubicGrad", "grads:float32 original_image:T -> output:float32; T:floating" RULES,
     infer_filtered, run_filtered, filtered_grad_gradient, .detail.resize.sized_by_image = true},
    {"ScaleAndTranslate",
     "images:T size:int32 scale:float32 translation:float32 -> resized_images:float32; T:number" KERNEL,
     infer_filtered, run_filtered, filtered_gradient, KEEP_INPUTS},
    {"ScaleAndTranslateGrad",
     "grads:float32 original_image:T scale:float32 translation:float32 -> output:float32; T:floating" KERNEL,
     infer_filtered, run_filtered, filtered_grad_gradient, KEEP_REST, .detail.resize.sized_by_image = true},
};
