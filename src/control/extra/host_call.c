// An op whose outputs JavaScript computes, such as a dataset's next element.
#include "control/callback.h"
#include "op/infer.h"

static bool run_host_call(OpCall *call) {
  Tensor **results = allocate_zeroed(call->output_count + 1, sizeof(Tensor *));
  if (!results) return false;
  bool ok = call_back(call, call->inputs, call->input_count, results);
  for (int i = 0; i < call->output_count; i++) {
    if (ok && results[i] && results[i]->dtype == call->outputs[i]->dtype) {
      call->outputs[i]->shape = results[i]->shape;
      tensor_share(call->outputs[i], results[i]);
    } else if (ok) {
      ok = invalid("its callback's result %d is missing or has another dtype", i);
    }
    release(results[i]);
  }
  free(results);
  return ok;
}

OP_TABLE = {
    {"HostCall", "input:*Tin -> output:*Tout; Tin:types Tout:types callback:int", do_nothing, run_host_call,
     no_gradient, 0, OP_STATEFUL | OP_ALLOCATES},
};
