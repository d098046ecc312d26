#include "op/formula.h"

#include "op/execute.h"

static bool execute(Builder *self, OpCall *call, const char *name) {
  (void)self;
  (void)name;
  return op_execute(call);
}

bool run_formula(OpCall *call) {
  // A tape records the op, and not its parts.
  bool (*observer)(const OpCall *) = op_observer;
  op_observer = NULL;
  Builder builder = {execute};
  builder_open(&builder);
  Tensor *values[MAX_FORMULA_OUTPUTS];
  call->op->detail.formula(call, call->inputs, values);
  for (int i = 0; i < call->output_count && !failed(); i++) {
    call->outputs[i]->shape = values[i]->shape;
    tensor_share(call->outputs[i], values[i]);
  }
  op_observer = observer;
  return builder_close();
}
