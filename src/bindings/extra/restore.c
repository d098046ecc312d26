// Gives a session's variable a value with no node in the graph, so that an opened model is drawn as its file
// has it. The other end is js/io/meta-graph/restore.ts.
#include "session/session.h"

#ifdef __EMSCRIPTEN__
#include <emscripten.h>

// `tensors` holds the output of a variable's node, and a value of its dtype and shape.
EMSCRIPTEN_KEEPALIVE bool restore_variable(Session *session, Tensor *const *tensors) {
  if (!session_grow(session)) return false;
  void **state = &session->states.at[tensors[0]->producer->id];
  if (!*state) *state = tensor_view(tensors[1]);
  Tensor *variable = *state;
  if (!variable) return false;
  variable->is_variable = true;
  variable->shape = tensors[1]->shape;
  tensor_share(variable, tensors[1]);
  return true;
}
#endif
