#include "schedule/step.h"

#include "base/host.h"
#include "op/execute.h"
#include "op/watch.h"

bool hands_on_variable(const Node *node) {
  return node->call.op->flags & OP_IDENTITY && !node->control_count &&
         node->call.inputs[0]->producer->call.op->flags & OP_VARIABLE;
}

bool refuse_unset(const Tensor *read) {
  const Node *node = read->producer;
  while (node->call.input_count) node = node->call.inputs[0]->producer;
  fail_for(ERROR_FAILED_PRECONDITION, REASON_UNINITIALISED,
           "the variable '%s' has no value in this session yet", node->call.name);
  return error_blame(node->call.op->name, node->call.name, true);
}

void charge(Session *session, const Node *node, Tensor *const *outputs, int count) {
  if (!session->costs) return;
  double now = host_milliseconds();
  if (node) {
    NodeCost *cost = &session->costs[node->id];
    cost->milliseconds += now - session->charged_at;
    cost->runs++;
    for (int i = 0; i < count && !(node->call.op->flags & OP_VIEW); i++) {
      if (outputs[i] && outputs[i]->data && !outputs[i]->is_variable)
        cost->bytes += (double)tensor_bytes(outputs[i]);
    }
  }
  session->charged_at = now;
}

bool run_node(Session *session, const Node *node, Tensor **inputs, Tensor **outputs) {
  if (hands_on_variable(node)) {
    if (!outputs[0]) outputs[0] = retain(inputs[0]);
    return true;
  }
  for (int i = 0; i < node->call.input_count; i++) {
    bool may_be_unset = node->call.op->flags & OP_TAKES_UNSET && inputs[i]->is_variable;
    if (inputs[i]->data || may_be_unset) continue;
    refuse_unset(node->call.inputs[i]);
    return op_blame(&node->call);
  }
  Tensor *room[4];
  OpCall call = node->call;
  call.inputs = inputs;
  call.outputs = room;
  call.output_count = COUNT_OF(room);
  call.state = &session->states.at[node->id];
  bool ok = op_watcher ? op_watcher(&call, node) : op_execute(&call);
  // A slot that is already full was fed.
  for (int i = 0; ok && i < call.output_count; i++) {
    if (!outputs[i]) outputs[i] = retain(call.outputs[i]);
  }
  charge(session, node, call.outputs, call.output_count);
  op_release_outputs(&call, room);
  return ok;
}
