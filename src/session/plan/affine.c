#include "session/plan/affine.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "op/signature.h"
#include "tensor/derived.h"

// A step that is moved ahead of a shift adds a rounding error of that shift's size, however small the result.
// So the shift may be only this many times the size that results are expected to have.
enum { MOST_SHIFT = 32 };
// Large weights do not show that results are large: a shift of their size may be there to cancel them.
enum { MOST_GAIN = 4 };
// Further from 1, a scale or a weight would often decide whether a sum overflows or underflows.
static const double MOST_SCALE = 0x1p24;

// What one step makes of x in one channel: (x + before) * factor + after.
typedef struct {
  double before, factor, after;
  double deviation;  // of x, if the step states it
} Terms;

// Adding -0 changes nothing, not even the sign of a zero.
static const Terms IDENTITY = {-0.0, 1, -0.0};

bool affine_begin(Affine *affine, int channels, const Tensor *weights, const Tensor *bias) {
  *affine = (Affine){channels, weights, .folded = allocate_zeroed(channels, 2 * sizeof(ChannelMap))};
  if (!affine->folded) return false;
  affine->trial = affine->folded + channels;
  for (int c = 0; c < channels; c++)
    affine->folded[c] = affine->trial[c] = (ChannelMap){1, bias ? tensor_double(bias, c) : IDENTITY.after};
  return true;
}

void affine_end(Affine *affine) {
  free(affine->folded);
  free(affine->sizes);
}

static bool is_op(const PlanStep *step, const char *names) { return is_choice(names, step->op->name); }

static bool is_batch_norm(const PlanStep *step) {
  const Attr *is_training = attrs_find(step->attrs, "is_training");
  return is_op(step, "FusedBatchNorm|FusedBatchNormV2|FusedBatchNormV3") && is_training &&
         !is_training->integer;
}

static bool is_affine(const Affine *affine, const Plan *plan, const PlanStep *step, int position) {
  bool has_formula = is_op(step, "Add|AddV2|Sub|Mul") ||
                     (position == 0 && (is_op(step, "BiasAdd|RealDiv") || is_batch_norm(step)));
  for (int i = 0; has_formula && i < step->input_count; i++) {
    if (i == position) continue;
    const Slot *slot = &plan->slots.at[step_inputs(plan, step)[i]];
    if (!slot->is_constant) return false;
    if (tensor_count(slot->tensor) != 1 && !is_per_channel(slot->tensor, affine->channels)) return false;
  }
  return has_formula;
}

static double operand(const Plan *plan, const PlanStep *step, int input, int channel) {
  const Tensor *tensor = step_input(plan, step, input);
  return tensor_double(tensor, tensor_count(tensor) == 1 ? 0 : channel);
}

static Terms terms_of(const Plan *plan, const PlanStep *step, int position, int channel) {
  enum { SCALE = 1, OFFSET, MEAN, VARIANCE };
  Terms terms = IDENTITY;
  if (is_batch_norm(step)) {
    float epsilon = (float)attr_float(&step->node->call, "epsilon");
    terms.deviation = sqrt(operand(plan, step, VARIANCE, channel) + epsilon);
    terms.before = -operand(plan, step, MEAN, channel);
    terms.factor = operand(plan, step, SCALE, channel) / terms.deviation;
    terms.after = operand(plan, step, OFFSET, channel);
    return terms;
  }
  double other = operand(plan, step, !position, channel);
  if (is_op(step, "Mul")) {
    terms.factor = other;
  } else if (is_op(step, "RealDiv")) {
    terms.factor = 1 / other;
  } else if (is_op(step, "Sub")) {
    terms.factor = position ? -1 : 1;
    terms.after = position ? other : -other;
  } else {
    terms.after = other;
  }
  return terms;
}

static bool measure_weights(Affine *affine) {
  if (affine->sizes) return true;
  if (!affine->weights) return false;
  affine->sizes = allocate_zeroed(affine->channels, sizeof(WeightSizes));
  if (!affine->sizes) return false;
  for (int c = 0; c < affine->channels; c++) affine->sizes[c].least = INFINITY;
  const float *weight = affine->weights->data, *end = weight + tensor_count(affine->weights);
  while (weight < end) {
    for (WeightSizes *sizes = affine->sizes; sizes < affine->sizes + affine->channels; sizes++) {
      float size = fabsf(*weight++);
      sizes->sum += size;
      if (size < sizes->least && size != 0) sizes->least = size;
    }
  }
  return true;
}

// The largest result that inputs of size 1 can give, up to MOST_GAIN. It is the whole layer's, because
// trained layers have dead channels, with a shift and next to no weights.
static double gain(const Affine *affine) {
  double largest = 0;
  for (int c = 0; c < affine->channels; c++) {
    double size = affine->sizes[c].sum * fabs(affine->trial[c].scale);
    if (size > largest) largest = size;
  }
  return largest < MOST_GAIN ? largest : MOST_GAIN;
}

static bool is_safe_from_overflow(WeightSizes sizes, double scale) {
  return fabs(scale) <= MOST_SCALE && sizes.sum <= MOST_SCALE && sizes.sum * fabs(scale) <= MOST_SCALE;
}

static bool is_safe_from_underflow(WeightSizes sizes, double scale) {
  return fabs(scale) >= 1 / MOST_SCALE && sizes.least * fabs(scale) >= FLT_MIN;
}

static bool is_minus_zero(double x) { return x == 0 && signbit(x); }

bool affine_follow(Affine *affine, const Plan *plan, const PlanStep *step, int position) {
  if (!is_affine(affine, plan, step, position)) return false;
  // Only a batch norm, whole or in parts, is worth moving ahead of a shift.
  bool may_pass_shift = is_batch_norm(step) || tensor_count(step_input(plan, step, !position)) > 1;
  bool has_shift = is_batch_norm(step);
  for (int c = 0; c < affine->channels; c++) has_shift |= affine->trial[c].shift != 0;
  if (has_shift && !(may_pass_shift && measure_weights(affine))) return false;
  double expected = has_shift ? gain(affine) : 0;
  for (int c = 0; c < affine->channels; c++) {
    ChannelMap *map = &affine->trial[c];
    Terms terms = terms_of(plan, step, position, c);
    double most_shift = MOST_SHIFT * (terms.deviation > expected ? terms.deviation : expected);
    if (!(fabs(map->shift) <= most_shift && fabs(terms.before) <= most_shift)) return false;
    map->scale *= terms.factor;
    map->shift = (map->shift + terms.before) * terms.factor + terms.after;
    map->flips_zero = (map->flips_zero || terms.factor < 0) && is_minus_zero(terms.after);
    if (has_shift && !(fabs(map->shift) <= FLT_MAX)) return false;
    if (terms.factor == 1) continue;
    if (!measure_weights(affine) || !is_safe_from_overflow(affine->sizes[c], map->scale)) return false;
    map->may_underflow |= !is_safe_from_underflow(affine->sizes[c], map->scale);
  }
  return true;
}

bool affine_commit(Affine *affine) {
  for (int c = 0; c < affine->channels; c++) {
    const ChannelMap *map = &affine->trial[c];
    // Adding a shift rounds away all that underflow could lose, as in a dead channel of a batch norm.
    if (map->flips_zero || (map->may_underflow && fabs(map->shift) < 1 / MOST_SCALE)) return false;
  }
  memcpy(affine->folded, affine->trial, affine->channels * sizeof(ChannelMap));
  return true;
}

bool affine_scales(const Affine *affine) {
  for (int c = 0; c < affine->channels; c++) {
    if (affine->folded[c].scale != 1) return true;
  }
  return false;
}

Tensor *affine_bias(const Affine *affine) {
  Tensor *bias = tensor_new(DT_FLOAT32, &(Shape){1, {affine->channels}});
  for (int c = 0; bias && c < affine->channels; c++)
    ((float *)bias->data)[c] = (float)affine->folded[c].shift;
  return bias;
}

// The weights times `scales`, cached with their buffer. NULL with an error.
static Buffer *scaled_weights(const Tensor *weights, const double *scales, int channels) {
  Derived *entry = derived_entry(weights->buffer, DERIVED_SCALED, scales, channels * sizeof(double));
  if (!entry || entry->floats) return entry ? entry->floats : NULL;
  const float *from = weights->data, *end = from + tensor_count(weights);
  float *to = derived_allocate(entry, tensor_count(weights));
  while (to && from < end) {
    for (int c = 0; c < channels; c++) *to++ = (float)(*from++ * scales[c]);
  }
  return entry->floats;
}

Tensor *affine_weights(const Affine *affine) {
  double *scales = allocate_zeroed(affine->channels, sizeof(double));
  for (int c = 0; scales && c < affine->channels; c++) scales[c] = affine->folded[c].scale;
  Buffer *floats = scales ? scaled_weights(affine->weights, scales, affine->channels) : NULL;
  free(scales);
  Tensor *weights = floats ? tensor_declare(DT_FLOAT32, &affine->weights->shape) : NULL;
  if (weights) tensor_share(weights, &(Tensor){.buffer = floats, .data = floats->data});
  return weights;
}
