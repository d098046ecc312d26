// Finds the sources that the targets only gather rows from, whose gradients can stay sparse. The other end
// is js/autodiff/extra/sparse-gradients.ts.
#include "autodiff/backprop.h"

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

// `tensors` holds the sources and then the targets, and `tables` the sources as the caller knows them.
static void list_gathers(const Steps *steps, Tensor *const *tensors, Tensor **tables, int source_count,
                         int count) {
  Map readers = {0};
  for (int i = 0; i < source_count; i++) add_reader(&readers, tensors[i], &tables[i]);
  for (int s = steps->count - 1; s >= 0; s--) {
    const OpCall *step = steps->at[s];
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
  Results *results = results_address();
  for (int s = steps->count - 1; s >= 0; s--) {
    const OpCall *step = steps->at[s];
    Tensor **source = step->input_count ? source_of(&readers, step->inputs[0]) : NULL;
    if (!source || !*source || !gathers_rows(step) || !LIST_RESERVE(*results, 3)) continue;
    LIST_APPEND(*results, *source);
    LIST_APPEND(*results, step->inputs[1]);
    LIST_APPEND(*results, step->outputs[0]);
  }
  map_clear(&readers, NULL);
}

// `given` holds the sources and then the targets, and is overwritten. Without a tape, the graph is searched.
// It leaves three results for each gather, all borrowed: the source, the indices and the output.
EMSCRIPTEN_KEEPALIVE void find_gathers(const Tape *tape, Graph *graph, Tensor **given, int source_count,
                                       int count) {
  results_address()->count = 0;
  Tensor **tensors = allocate_zeroed(count, sizeof(Tensor *));
  // A function's nodes know outside tensors by their stand-ins.
  for (int i = 0; i < count && !failed(); i++)
    tensors[i] = !tape && graph->is_function ? graph_capture(graph, given[i]) : given[i];
  Builder builder = {.graph = graph};
  builder_open(&builder);
  if (!failed()) {
    Steps steps = steps_behind(
        &(GradientRequest){tape, tensors + source_count, NULL, count - source_count, tensors, source_count});
    list_gathers(&steps, tensors, given, source_count, count);
    free(steps.at);
  }
  builder_close();
  free(tensors);
}
#endif
