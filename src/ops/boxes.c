// What object detectors do with boxes, each of which is (y1, x1, y2, x2).
#include <math.h>
#include <string.h>

#include "op/infer.h"

static bool require_boxes(const OpCall *call, int input, int32_t *count) {
  Shape boxes = {2, {UNKNOWN, 4}};
  const Shape *each = &call->inputs[input + 1]->shape;
  if (!require_rank(call, input + 1, 1)) return false;
  if (shape_merge(&boxes, &call->inputs[input]->shape) && dim_merge(&boxes.dims[0], shape_dim(each, 0))) {
    *count = boxes.dims[0];
    return true;
  }
  return invalid("'boxes' has shape %s and '%s' has shape %s, but they must be (n, 4) and (n,)",
                 shape_text(&call->inputs[input]->shape), input_name(call, input + 1), shape_text(each));
}

// ---- Non-maximum suppression

static bool infer_suppression(OpCall *call) {
  if (!require_scalars(call, 2)) return false;
  for (int i = 0; i < call->output_count; i++)
    shape_of_rank(&call->outputs[i]->shape, !i || i < call->output_count - 1);
  return require_boxes(call, 0, &(int32_t){0});
}

typedef struct {
  float score;
  int32_t box;
  int32_t compared;  // with how many of the chosen boxes
} Candidate;

static bool comes_first(const Candidate *a, const Candidate *b) {
  return a->score > b->score || (a->score == b->score && a->box < b->box);
}

static void sift_down(Candidate *heap, int64_t count, int64_t at) {
  for (int64_t child; (child = 2 * at + 1) < count; at = child) {
    child += child + 1 < count && comes_first(&heap[child + 1], &heap[child]);
    if (!comes_first(&heap[child], &heap[at])) return;
    Candidate parent = heap[at];
    heap[at] = heap[child];
    heap[child] = parent;
  }
}

// Either pair of opposite corners may be given.
static float overlap(const float *a, const float *b) {
  float area_a = 1;
  float area_b = 1;
  float shared = 1;
  for (int i = 0; i < 2; i++) {
    area_a *= fabsf(a[i + 2] - a[i]);
    area_b *= fabsf(b[i + 2] - b[i]);
    shared *= fmaxf(0, fminf(fmaxf(a[i], a[i + 2]), fmaxf(b[i], b[i + 2])) -
                           fmaxf(fminf(a[i], a[i + 2]), fminf(b[i], b[i + 2])));
  }
  return area_a > 0 && area_b > 0 ? shared / (area_a + area_b - shared) : 0;
}

typedef struct {
  int64_t most;
  float max_overlap;
  float min_score;
  float sigma;  // above 0, an overlap lowers a box's score instead of ruling it out
} Suppression;

static int choose_boxes(const Suppression *rule, const float *boxes, Candidate *heap, int count,
                        Candidate *chosen) {
  int chosen_count = 0;
  for (int i = count / 2; i--;) sift_down(heap, count, i);
  while (count && chosen_count < rule->most) {
    float before = heap->score;
    for (int j = chosen_count; j-- > heap->compared && heap->score > rule->min_score;) {
      float ratio = overlap(boxes + 4 * (size_t)heap->box, boxes + 4 * (size_t)chosen[j].box);
      if (rule->sigma > 0) heap->score *= expf(-0.5F / rule->sigma * ratio * ratio);
      if (rule->sigma == 0 && ratio > rule->max_overlap) heap->score = -INFINITY;
    }
    heap->compared = chosen_count;
    if (heap->score == before) chosen[chosen_count++] = *heap;
    if (heap->score == before || !(heap->score > rule->min_score)) *heap = heap[--count];
    sift_down(heap, count, 0);
  }
  return chosen_count;
}

static float optional(const OpCall *call, int input, float otherwise) {
  return input < call->input_count ? (float)tensor_double(call->inputs[input], 0) : otherwise;
}

static bool run_suppression(OpCall *call) {
  Suppression rule = {tensor_int(call->inputs[2], 0), optional(call, 3, 0), optional(call, 4, -INFINITY),
                      optional(call, 5, 0)};
  if (rule.most < 0 || rule.sigma < 0)
    return invalid("max_output_size and soft_nms_sigma cannot be negative");
  if (!(rule.max_overlap >= 0 && rule.max_overlap <= 1)) return invalid("iou_threshold must be from 0 to 1");
  if (call->inputs[0]->dtype != DT_FLOAT32) return invalid_for(REASON_NEEDS_CAST, "'boxes' must be float32");
  const float *scores = call->inputs[1]->data;
  int total = (int)tensor_count(call->inputs[1]);
  Candidate *heap = scratch(2ULL * total * sizeof *heap);
  if (!heap) return false;
  int count = 0;
  for (int i = 0; i < total; i++) {
    if (scores[i] > rule.min_score) heap[count++] = (Candidate){scores[i], i};
  }
  Candidate *chosen = heap + total;
  count = choose_boxes(&rule, call->inputs[0]->data, heap, count, chosen);
  bool pads = call->output_count > 1 && attr_bool(call, "pad_to_max_output_size");
  for (int i = 0; i < call->output_count; i++) {
    Tensor *output = call->outputs[i];
    output->shape.dims[0] = pads ? (int32_t)rule.most : count;
    if (!tensor_allocate(output)) return false;
    tensor_clear(output);
    if (!output->shape.rank) tensor_set_int(output, 0, count);
    for (int j = 0; output->shape.rank && j < count; j++)
      memcpy((int32_t *)output->data + j, i ? (void *)&chosen[j].score : &chosen[j].box, sizeof(int32_t));
  }
  return true;
}

// ---- Crops

static bool infer_crops(OpCall *call) {
  Shape size;
  int32_t count;
  if (!require_rank(call, 0, 4) || !require_boxes(call, 1, &count) || !shape_from_input(call, 3, &size))
    return false;
  if (!shape_merge(&size, &(Shape){2, {UNKNOWN, UNKNOWN}}) || !size.dims[0] || !size.dims[1])
    return invalid("'crop_size' is %s, but must be a height and a width above 0", shape_text(&size));
  call->outputs[0]->shape =
      (Shape){4, {count, size.dims[0], size.dims[1], shape_dim(&call->inputs[0]->shape, 3)}};
  return true;
}

// Where pixel `at` of `count` falls in the image, along the axis whose ends in the box are edge[0] and
// edge[2]. Negative outside the image.
static float crop_position(const float *edge, int at, int count, int size, bool is_nearest) {
  float last = (float)(size - 1);
  float position = count > 1 ? edge[0] * last + (float)at * ((edge[2] - edge[0]) * last / (float)(count - 1))
                             : 0.5F * (edge[0] + edge[2]) * last;
  if (!(position >= 0 && (double)position <= size - 1)) return -1;
  return is_nearest ? (float)floor(position + 0.5) : position;
}

static float between(float a, float b, float position) { return a + (b - a) * (position - floorf(position)); }

static void crop(const OpCall *call, const float *image, const float *box, float *out) {
  const int32_t *from = call->inputs[0]->shape.dims;
  const int32_t *to = call->outputs[0]->shape.dims;
  bool is_nearest = attr_is(call, "method", "nearest");
  float outside = (float)attr_float(call, "extrapolation_value");
  size_t depth = from[3];
  for (int pixel = 0; pixel < to[1] * to[2]; pixel++, out += depth) {
    float y = crop_position(box, pixel / to[2], to[1], from[1], is_nearest);
    float x = crop_position(box + 1, pixel % to[2], to[2], from[2], is_nearest);
    if (y < 0 || x < 0) {
      for (size_t c = 0; c < depth; c++) out[c] = outside;
      continue;
    }
    const float *top = image + ((size_t)y * from[2] + (size_t)x) * depth;
    const float *bottom = top + (y > floorf(y)) * depth * from[2];
    size_t right = (x > floorf(x)) * depth;
    for (size_t c = 0; c < depth; c++) {
      out[c] = is_nearest
                   ? top[c]
                   : between(between(top[c], top[c + right], x), between(bottom[c], bottom[c + right], x), y);
    }
  }
}

static bool run_crops(OpCall *call) {
  Tensor *images = tensor_cast(call->inputs[0], DT_FLOAT32);
  const Tensor *crops = call->outputs[0];
  for (size_t i = 0; !failed() && i < (size_t)crops->shape.dims[0]; i++) {
    int64_t index = tensor_int(call->inputs[2], i);
    if (index < 0 || index >= images->shape.dims[0]) {
      invalid("'box_ind' holds %lld, but there are %d images", (long long)index, images->shape.dims[0]);
    } else {
      crop(call, (float *)images->data + index * shape_span(&images->shape, 1, 4),
           (float *)call->inputs[1]->data + 4 * i,
           (float *)crops->data + i * shape_span(&crops->shape, 1, 4));
    }
  }
  release(images);
  return !failed();
}

#define SUPPRESSION(rest)                                                                             \
  "boxes:T scores:T max_output_size:int32 " rest, infer_suppression, run_suppression, no_gradient, 0, \
      OP_ALLOCATES | OP_WIDENS
#define THRESHOLDS "iou_threshold:T_threshold score_threshold:T_threshold -> selected_indices:int32"
#define TYPES "; T:floating T_threshold:floating"

OP_TABLE = {
    {"NonMaxSuppressionV2", SUPPRESSION("iou_threshold:T_threshold -> selected_indices:int32" TYPES)},
    {"NonMaxSuppressionV3", SUPPRESSION(THRESHOLDS TYPES)},
    {"NonMaxSuppressionV4",
     SUPPRESSION(THRESHOLDS " valid_outputs:int32" TYPES " pad_to_max_output_size:bool=false")},
    {"NonMaxSuppressionV5",
     SUPPRESSION(
         "iou_threshold:T score_threshold:T soft_nms_sigma:T -> selected_indices:int32 selected_scores:T "
         "valid_outputs:int32; T:floating pad_to_max_output_size:bool=false")},
    {"CropAndResize",
     "image:T boxes:float32 box_ind:int32 crop_size:int32 -> crops:float32; T:number "
     "method:bilinear|nearest=bilinear "
     "extrapolation_value:float=0",
     infer_crops, run_crops},
};
