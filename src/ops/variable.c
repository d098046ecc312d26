// Variables and assignment. A variable is a mutable Tensor that ops receive as it is, so version 1's
// reference ops and version 2's resource ops share their code.
#include "op/execute.h"
#include "op/gradient.h"
#include "op/infer.h"

static bool infer_variable(OpCall *call) {
  call->outputs[0]->is_variable = true;
  return attr_shape(call, "shape", &call->outputs[0]->shape);
}

static bool run_variable(OpCall *call) {
  if (!*call->state) *call->state = retain(call->outputs[0]);
  Tensor *variable = retain(*call->state);
  release(call->outputs[0]);
  call->outputs[0] = variable;
  return true;
}

static bool infer_update(OpCall *call) {
  Shape shape = call->inputs[0]->shape;
  const Shape *given = &call->inputs[1]->shape;
  if (!shape_merge(&shape, given)) {
    return invalid("the variable has shape %s but the value has shape %s; they must be equal",
                   shape_text(&shape), shape_text(given));
  }
  return give_variable(call, &shape);
}

static bool infer_assign(OpCall *call) {
  return attr_bool(call, "validate_shape") ? infer_update(call)
                                           : give_variable(call, &call->inputs[1]->shape);
}

static bool run_assign(OpCall *call) {
  const Tensor *value = call->inputs[1];
  if (!value->data) {
    return fail(ERROR_FAILED_PRECONDITION, "the value is a variable that has not been initialised");
  }
  call->inputs[0]->shape = value->shape;
  tensor_share(call->inputs[0], value);
  return true;
}

static bool run_update(OpCall *call) {
  Tensor *result[1];
  OpCall combine = {op_find(call->op->detail.combining_op), NO_ATTRS, call->inputs, result, 2, 1};
  if (!combine.op) return false;
  bool ok = op_execute(&combine);
  if (ok) tensor_share(call->inputs[0], result[0]);
  op_release_outputs(&combine, result);
  return ok;
}

static bool run_is_initialized(OpCall *call) {
  *(bool *)call->outputs[0]->data = call->inputs[0]->data != NULL;
  return true;
}

static const char update_ref[] = "ref:&T value:T -> output_ref:&T; T:number";
static const char update_resource[] = "resource:&dtype value:dtype ->; dtype:number";

OP_TABLE = {
    {"VariableV2", "-> ref:dtype; shape:shape dtype:any", infer_variable, run_variable, no_gradient, 0,
     OP_STATEFUL | OP_VARIABLE | OP_ALLOCATES},
    {"VarHandleOp", "-> resource:dtype; shape:shape dtype:any", infer_variable, run_variable, no_gradient, 0,
     OP_STATEFUL | OP_VARIABLE | OP_ALLOCATES},
    {"VarIsInitializedOp", "resource:&dtype -> is_initialized:bool; dtype:any", infer_scalars,
     run_is_initialized, no_gradient, 0, OP_STATEFUL | OP_TAKES_UNSET},
    {"ReadVariableOp", "resource:&dtype -> value:dtype; dtype:any", NULL, NULL, pass_gradient, 0,
     OP_STATEFUL | OP_VIEW},
    {"IsVariableInitialized", "ref:&dtype -> is_initialized:bool; dtype:any", infer_scalars,
     run_is_initialized, no_gradient, 0, OP_STATEFUL | OP_TAKES_UNSET},
    {"Assign", "ref:&T value:T -> output_ref:&T; T:any validate_shape:bool=true", infer_assign, run_assign,
     no_gradient, 0, OP_STATEFUL | OP_TAKES_UNSET},
    {"AssignVariableOp", "resource:&dtype value:dtype ->; dtype:any validate_shape:bool=false", infer_assign,
     run_assign, no_gradient, 0, OP_STATEFUL | OP_TAKES_UNSET},
    {"AssignAdd", update_ref, infer_update, run_update, no_gradient, 0, OP_STATEFUL,
     .detail.combining_op = "AddV2"},
    {"AssignSub", update_ref, infer_update, run_update, no_gradient, 0, OP_STATEFUL,
     .detail.combining_op = "Sub"},
    {"AssignAddVariableOp", update_resource, infer_update, run_update, no_gradient, 0, OP_STATEFUL,
     .detail.combining_op = "AddV2"},
    {"AssignSubVariableOp", update_resource, infer_update, run_update, no_gradient, 0, OP_STATEFUL,
     .detail.combining_op = "Sub"},
};
