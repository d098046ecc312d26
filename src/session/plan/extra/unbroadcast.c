#include "session/plan/unbroadcast.h"

#include <string.h>

bool finds_broadcast_axes(const OpCall *call) {
  return !strcmp(call->op->name, "BroadcastGradientArgs") && call->inputs[0]->data && call->inputs[1]->data;
}

bool sums_known_axes(const OpCall *call) { return !strcmp(call->op->name, "Sum") && call->inputs[1]->data; }
