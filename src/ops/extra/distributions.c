// Gamma and Poisson numbers, and sampled classes. Each consumes its stream as TensorFlow's kernel does.
#include <math.h>

#include "base/map.h"
#include "kernels/cast.h"
#include "op/infer.h"
#include "ops/random.h"

// A block of the stream gives two doubles. These wait for their turn.
typedef struct {
  double values[2];
  int left;
} Pair;

static double draw(Philox *from, Pair *pair, bool is_normal) {
  if (!pair->left) {
    if (is_normal) {
      philox_normal(*from, pair->values, 2, true, false);
    } else {
      philox_uniform_f64(*from, pair->values, 2);
    }
    from->block++;
    pair->left = 2;
  }
  return pair->values[--pair->left];
}

// Marsaglia and Tsang's method (2000).
static double draw_gamma(Philox from, double alpha) {
  Pair normal = {0}, uniform = {0};
  if (!(alpha > 0) || isinf(alpha)) return alpha >= 0 ? alpha : NAN;
  if (alpha == 1) return -log1p(-draw(&from, &uniform, false));
  double d = alpha + (alpha < 1 ? 2.0 : -1.0) / 3, c = 1 / (3 * sqrt(d));
  for (;;) {
    double x = draw(&from, &normal, true), v = 1 + c * x;
    if (v <= 0) continue;
    v = v * v * v;
    double u = draw(&from, &uniform, false);
    if (u >= 1 - 0.0331 * x * x * x * x && log(u) >= x * x / 2 + d * (1 - v + log(v))) continue;
    return d * v * (alpha < 1 ? pow(draw(&from, &uniform, false), 1 / alpha) : 1);
  }
}

// Knuth's product for a low rate, and otherwise Hörmann's transformed rejection (1993).
static double draw_poisson(Philox from, double rate) {
  Pair uniform = {0};
  if (!(rate > 0) || isinf(rate)) return rate >= 0 ? rate : NAN;
  if (rate < 10) {
    int count = 0;
    for (double product = 1; (product *= draw(&from, &uniform, false)) > exp(-rate);) count++;
    return count;
  }
  double b = 0.931 + 2.53 * sqrt(rate), a = -0.059 + 0.02483 * b, hat = 1.1239 + 1.1328 / (b - 3.4);
  for (;;) {
    double u = draw(&from, &uniform, false) - 0.5, v = draw(&from, &uniform, false), margin = 0.5 - fabs(u);
    double k = floor((2 * a / margin + b) * u + rate + 0.43);
    if (margin >= 0.07 && v <= 0.9277 - 3.6224 / (b - 2)) return k;
    if (k < 0 || (margin < 0.013 && v > margin)) continue;
    if (log(v * hat / (a / (margin * margin) + b)) <= k * log(rate) - rate - lgamma(k + 1)) return k;
  }
}

// The parameter's axes come after those of the sample.
static bool infer_samples(OpCall *call) {
  Shape *shape = &call->outputs[0]->shape;
  const Shape *parameter = &call->inputs[1]->shape;
  if (!require_rank(call, 0, 1) || !shape_from_input(call, 0, shape)) return false;
  if (parameter->rank == UNKNOWN) *shape = UNKNOWN_SHAPE;
  return shape->rank == UNKNOWN || shape_extend(shape, parameter, 0, parameter->rank);
}

static bool fill_samples(OpCall *call, double draw_one(Philox, double)) {
  Tensor *out = call->outputs[0];
  size_t count = tensor_count(out), parameters = tensor_count(call->inputs[1]);
  Philox from;
  if (!reserve_stream(call, (uint64_t)count * PHILOX_RESERVATION, &from)) return false;
  for (size_t p = 0; p < parameters; p++) {
    for (size_t i = p; i < count; i += parameters, from.block += PHILOX_RESERVATION) {
      double value = draw_one(from, tensor_double(call->inputs[1], p));
      cast_elements(1, tensor_element(out, i), out->dtype, &value, DT_FLOAT64);
    }
  }
  return true;
}

static bool run_gamma(OpCall *call) { return fill_samples(call, draw_gamma); }
static bool run_poisson(OpCall *call) { return fill_samples(call, draw_poisson); }

// ---- Classes by Zipf's law

static bool infer_candidates(OpCall *call) {
  int64_t count = attr_int(call, "num_sampled"), range = attr_int(call, "range_max");
  if (count < 1 || range < (attr_bool(call, "unique") ? count : 1)) {
    return invalid("cannot sample %lld of %lld classes", (long long)count, (long long)range);
  }
  Shape *classes = &call->outputs[1]->shape;
  *classes = (Shape){2, {UNKNOWN, UNKNOWN}};
  if (!shape_set(classes, 1, attr_int(call, "num_true"))) return false;
  if (!shape_merge(classes, &call->inputs[0]->shape)) {
    return invalid("'true_classes' has shape %s but must have %s", shape_text(&call->inputs[0]->shape),
                   shape_text(classes));
  }
  call->outputs[0]->shape.rank = call->outputs[2]->shape.rank = 0;
  return shape_push(&call->outputs[0]->shape, count) && shape_push(&call->outputs[2]->shape, count);
}

static bool store_expected_counts(const OpCall *call, Tensor *counts, const Tensor *classes, double tries) {
  int64_t range = attr_int(call, "range_max");
  bool had_repeats = tries > (double)attr_int(call, "num_sampled");
  for (size_t i = 0; i < tensor_count(classes); i++) {
    int64_t id = tensor_int(classes, i);
    if (id < 0 || id >= range)
      return invalid("class %lld is not in [0, %lld)", (long long)id, (long long)range);
    double chance = log1p(1 / ((double)id + 1)) / log1p((double)range);
    ((float *)counts->data)[i] = (float)(had_repeats ? -expm1(tries * log1p(-chance)) : tries * chance);
  }
  return true;
}

static bool run_candidates(OpCall *call) {
  Tensor *sampled = call->outputs[0];
  int64_t range = attr_int(call, "range_max");
  size_t count = tensor_count(sampled), tries = 0;
  Philox from;
  if (!reserve_stream(call, 2ULL * count * PHILOX_RESERVATION, &from)) return false;
  Map seen = {0};
  double uniform[2];
  for (size_t found = 0; found < count; tries++) {
    if (tries % 2 == 0) philox_uniform_f64(from, uniform, 2);
    from.block += tries % 2;
    int64_t id = (int64_t)fmin(exp(uniform[tries % 2] * log1p((double)range)) - 1, 0x1p62) % range;
    MapValue *entry = map_insert(&seen, &id, sizeof id);
    if (!entry) break;
    if (!entry->number++ || !attr_bool(call, "unique")) tensor_set_int(sampled, found++, id);
  }
  map_clear(&seen, NULL);
  return !failed() && store_expected_counts(call, call->outputs[1], call->inputs[0], (double)tries) &&
         store_expected_counts(call, call->outputs[2], sampled, (double)tries);
}

OP_TABLE = {
    {"RandomGamma", "shape:S alpha:T -> output:T; S:index T:floating" SEEDS, infer_samples, run_gamma, NULL,
     .flags = OP_STATEFUL},
    {"RandomPoissonV2", "shape:S rate:R -> output:dtype; S:index R:number dtype:number=int64" SEEDS,
     infer_samples, run_poisson, NULL, .flags = OP_STATEFUL},
    {"LogUniformCandidateSampler",
     "true_classes:int64 -> sampled_candidates:int64 true_expected_count:float32 "
     "sampled_expected_count:float32; num_true:int num_sampled:int unique:bool range_max:int" SEEDS,
     infer_candidates, run_candidates, no_gradient, .flags = OP_STATEFUL},
};
