// Finds the sources that a tape has only gathered rows from, whose gradients can stay sparse. The other end
// is js/autodiff/extra/sparse-gradients.ts.
#include "eager/tape.h"

#ifdef __EMSCRIPTEN__
#include <emscripten.h>
#include <string.h>

#include "bindings/boundary.h"

static bool is_op(const OpCall *step, const char *name) { return !strcmp(step->op->name, name); }

static bool gathers_rows(const OpCall *step) {
  if (!is_op(step, "GatherV2")) return is_op(step, "Gather") || is_op(step, "ResourceGather");
  const Tensor *axis = step->inputs[2];
  return axis->data && !tensor_int(axis, 0) && !attr_int(step, "batch_dims");
}

// `readers` maps the ids of a source and of its reads to the source's place in the caller's list.
static Tensor **source_of(const Map *readers, const Tensor *tensor) {
  const MapValue *entry = map_find(readers, &tensor->id, sizeof tensor->id);
  return entry ? entry->pointer : NULL;
}

static void add_reader(Map *readers, const Tensor *tensor, Tensor **source) {
  MapValue *entry = map_insert(readers, &tensor->id, sizeof tensor->id);
  if (entry) entry->pointer = source;
}

// `tensors` holds the sources and then the targets, and is overwritten. It leaves three results for each
// gather, all borrowed: the source, the indices and the output.
EMSCRIPTEN_KEEPALIVE void find_gathers(const Tape *tape, Tensor **tensors, int source_count, int count) {
  Results *results = results_address();
  results->count = 0;
  Map readers = {0};
  for (int i = 0; i < source_count; i++) add_reader(&readers, tensors[i], &tensors[i]);
  for (int s = 0; s < tape->steps.count; s++) {
    const OpCall *step = tape->steps.at[s];
    for (int i = 0; i < step->input_count; i++) {
      Tensor **source = source_of(&readers, step->inputs[i]);
      if (!source) continue;
      if (is_op(step, "ReadVariableOp") || is_op(step, "Identity")) {
        add_reader(&readers, step->outputs[0], source);
      } else if (!gathers_rows(step)) {
        *source = NULL;
      }
    }
  }
  for (int i = source_count; i < count; i++) {
    Tensor **source = source_of(&readers, tensors[i]);
    if (source) *source = NULL;
  }
  for (int s = 0; s < tape->steps.count; s++) {
    const OpCall *step = tape->steps.at[s];
    Tensor **source = source_of(&readers, step->inputs[0]);
    if (!source || !*source || !gathers_rows(step) || !LIST_RESERVE(*results, 3)) continue;
    LIST_APPEND(*results, *source);
    LIST_APPEND(*results, step->inputs[1]);
    LIST_APPEND(*results, step->outputs[0]);
  }
  map_clear(&readers, NULL);
}
#endif
