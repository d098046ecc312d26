// The gradient of a slice or a gather is as large as the tensor that it picks from, so summing one for each
// of a tensor's rows would take quadratic time. Instead, the picks' own gradients are collected, and all go
// to their places in one pass.
#include <string.h>

#include "autodiff/flows.h"
#include "ops/array/support.h"

enum {
  PLAIN_PICKS = 4,  // so many of a tensor's are quicker by their ops' own gradients
  SMALL_SHARE = 8,  // and so is one that takes more than this part of the tensor
  MOST_HELD = 2,    // times the tensor's size
};

typedef struct {
  const OpCall *step;
  Tensor *dy;
} Pick;

typedef struct Picks {
  Object header;
  Tensor *whole;
  LIST(Pick) waiting;
  int seen;
  double held;  // the size of the waiting gradients, as a share of the whole
} Picks;

static void forget_waiting(Picks *picks) {
  while (picks->waiting.count) release(picks->waiting.at[--picks->waiting.count].dy);
  picks->held = 0;
}

static void picks_destroy(void *picks) {
  forget_waiting(picks);
  free(((Picks *)picks)->waiting.at);
}

static bool is_pick(const OpCall *step) {
  static const char *const types[] = {"StridedSlice", "Slice", "GatherV2", "Gather", "GatherNd"};
  for (int i = 0; i < COUNT_OF(types); i++) {
    if (!strcmp(step->op->name, types[i])) return dtype_is(step->inputs[0]->dtype, KIND_FLOAT);
  }
  return false;
}

// A size that is unknown in both shapes is taken to be the same batch. Zero if they cannot be compared.
static double share_of(const Shape *part, const Shape *whole) {
  double share = 1;
  int unknown = 0;
  for (int i = 0; i < part->rank; i++) {
    unknown += part->dims[i] == UNKNOWN;
    share *= abs(part->dims[i]);
  }
  for (int i = 0; i < whole->rank; i++) {
    unknown -= whole->dims[i] == UNKNOWN;
    share /= whole->dims[i] ? abs(whole->dims[i]) : 1;
  }
  return unknown || part->rank == UNKNOWN || whole->rank == UNKNOWN ? 0 : share;
}

// Whether its gradient only goes on to the input of its maker, with the elements in the same order. Each use
// of a variable is such a tensor.
static bool is_handed_on(const Flow *flow) {
  if (!flow->maker || flow->is_source || flow->is_stop) return false;
  return flow->maker->op->gradient == pass_gradient || flow->maker->op->gradient == reshape_gradient;
}

bool picks_collect(const Map *flows, const OpCall *step, Tensor *dy) {
  if (!is_pick(step)) return false;
  double share = share_of(&dy->shape, &step->inputs[0]->shape);
  Tensor *whole = step->inputs[0];
  Flow *flow = find_flow(flows, whole);
  while (flow && is_handed_on(flow)) flow = find_flow(flows, whole = flow->maker->inputs[0]);
  if (!flow || share * SMALL_SHARE > 1) return false;
  if (!flow->picks) flow->picks = object_new(sizeof(Picks), picks_destroy);
  Picks *picks = flow->picks;
  if (!picks || ++picks->seen <= PLAIN_PICKS) return false;
  picks->whole = whole;
  picks->held += share;
  if (LIST_PUSH(picks->waiting, (Pick){step, retain(dy)}) && picks->held > MOST_HELD) picks_settle(flow);
  return true;
}

static Tensor *joined(Tensor **parts, int count) {
  parts[count] = int_scalar(0);
  return count > 1 ? build("ConcatV2", NO_ATTRS, parts, count + 1) : parts[0];
}

// Applied to the elements' positions, each pick tells where its elements came from.
void picks_settle(Flow *flow) {
  Picks *picks = flow->picks;
  int count = picks->waiting.count;
  Tensor **values = count ? allocate_zeroed(2 * (count + 1ULL), sizeof(Tensor *)) : NULL;
  if (!values) return;
  Tensor **origins = values + count + 1;
  Tensor *positions = element_positions(picks->whole), *flat = INT_VECTOR(-1);
  for (int i = 0; i < count; i++) {
    const Pick *pick = &picks->waiting.at[i];
    Tensor *input = pick->step->inputs[0];
    Tensor *numbered = input->id == picks->whole->id ? positions : reshape_like(positions, input);
    origins[i] = op2("Reshape", reapply(pick->step, numbered), flat);
    values[i] = op2("Reshape", pick->dy, flat);
  }
  Tensor *sum = sum_at_positions(joined(values, count), joined(origins, count), picks->whole);
  accumulate(flow, picks->whole, sum);
  forget_waiting(picks);
  free(values);
}
