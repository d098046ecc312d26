// The constant scales and shifts that follow a convolution or matmul, as one scale and shift for each
// channel. They are composed in float64, and a step is refused unless folding it changes no more than the
// rounding.
#pragma once

#include "session/plan/plan.h"

typedef struct {
  double scale, shift;
  bool flips_zero;     // the steps give -0 where scaled weights would give 0
  bool may_underflow;  // a scaled weight, or a result on the way
} ChannelMap;

// The magnitudes of one channel's weights.
typedef struct {
  float sum;
  float least;  // of those that are not zero
} WeightSizes;

typedef struct {
  int channels;
  const Tensor *weights;  // constant, with the channels last; NULL if they cannot be scaled
  WeightSizes *sizes;     // measured when first needed
  ChannelMap *folded;     // the steps up to the last affine_commit
  ChannelMap *trial;      // and those followed since
} Affine;

static inline bool is_per_channel(const Tensor *tensor, int channels) {
  const Shape *shape = &tensor->shape;
  return shape->rank && shape_dim(shape, -1) == channels && shape_count(shape) == channels;
}

// `bias` is constant, or NULL. False with an error; call affine_end either way.
bool affine_begin(Affine *affine, int channels, const Tensor *weights, const Tensor *bias);
void affine_end(Affine *affine);

// Adds to the trial a step whose input `position` is the result so far. After false, the trial is spoilt.
bool affine_follow(Affine *affine, const Plan *plan, const PlanStep *step, int position);
// Accepts the trial, unless it needs a later shift to hide an underflow or give zeros their right sign.
bool affine_commit(Affine *affine);

// Whether the weights change.
bool affine_scales(const Affine *affine);

// Each gives a new reference, or NULL with an error.
Tensor *affine_bias(const Affine *affine);
Tensor *affine_weights(const Affine *affine);  // only if affine_scales
