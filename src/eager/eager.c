#include "eager/eager.h"

#include "graph/graph.h"
#include "op/execute.h"
#include "op/watch.h"

static bool can_run_now(const OpCall *call) {
  // A placeholder with a default is a view, and gives that default.
  if (!(call->op->flags & OP_VIEW) && (call->op->flags & (OP_FEEDABLE | OP_VARIABLE) || !call->op->run)) {
    return fail_for(ERROR_FAILED_PRECONDITION, REASON_GRAPH_ONLY, "this op exists only in graphs");
  }
  for (int i = 0; i < call->input_count; i++) {
    if (call->inputs[i]->producer) return require_eager(call->inputs[i]);
  }
  return true;
}

bool eager_apply(OpCall *call, const Node *node) {
  if (can_run_now(call)) return op_watcher ? op_watcher(call, node) : op_execute(call);
  call->output_count = 0;
  return op_refuse(call);
}

static bool apply_now(Builder *self, OpCall *call, const char *name) {
  (void)self;
  (void)name;
  return eager_apply(call, NULL);
}

Builder eager_builder(void) { return (Builder){apply_now}; }
