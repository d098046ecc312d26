// The engine's side of js/engine/hooks.ts, which declares what is exported here.
#include "op/watch.h"

#ifdef __EMSCRIPTEN__
#include <emscripten.h>
#include <math.h>

#include "graph/graph.h"
#include "kernels/extra/find_nan.h"
#include "op/execute.h"

// Pointers above 2 GB arrive negative, hence the shifts. None of these throws.
// clang-format off
EM_JS(void, run_starts, (const Graph *graph, Tensor *const *fed, Tensor *const *values, int count), {
  Module['watcher']['runStarts'](graph >>> 0, fed >>> 0, values >>> 0, count);
})

EM_JS(void, stateful_op_starts, (const OpCall *call), { Module['watcher']['statefulOpStarts'](call >>> 0); })

EM_JS(void, op_ended, (const OpCall *call, const Node *node, const Graph *graph), {
  Module['watcher']['opEnded'](call >>> 0, node >>> 0, graph >>> 0);
})
// clang-format on

// The ops that another op is made of are not reported, unless they are nodes of a function that it calls.
static bool execute_watched(OpCall *call, const Node *node) {
  static int depth;
  bool is_reported = node || !depth;
  if (is_reported && call->op->flags & OP_STATEFUL) stateful_op_starts(call);
  depth++;
  bool ok = op_execute(call);
  depth--;
  if (ok && is_reported) op_ended(call, node, node ? node->graph : NULL);
  return ok;
}

EMSCRIPTEN_KEEPALIVE void watch_engine(bool is_on) {
  op_watcher = is_on ? execute_watched : NULL;
  run_watcher = is_on ? run_starts : NULL;
}

EMSCRIPTEN_KEEPALIVE bool holds_nan(const Tensor *tensor) {
  if (!tensor->data || !dtype_is(tensor->dtype, KIND_FLOAT)) return false;
  size_t count = tensor_count(tensor);
  if (tensor->dtype == DT_FLOAT32) return f32_any_nan(count, tensor->data);
  for (size_t i = 0; i < count; i++) {
    if (isnan(tensor_double(tensor, i))) return true;
  }
  return false;
}
#endif
