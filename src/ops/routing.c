// Version 1's control flow, and the stand-in for an imported node that cannot run. None of these computes
// anything: src/session/frames.c routes the values, and a run that reaches a stand-in fails.
#include "op/infer.h"

static bool infer_passing(OpCall *call) {
  for (int i = 0; i < call->output_count; i++) {
    call->outputs[i]->shape = call->inputs[0]->shape;
    call->outputs[i]->is_variable = call->inputs[0]->is_variable;
  }
  return true;
}

// A loop variable may change its shape from one iteration to the next.
static bool infer_enter(OpCall *call) {
  infer_passing(call);
  if (!attr_bool(call, "is_constant")) call->outputs[0]->shape = UNKNOWN_SHAPE;
  return true;
}

static bool infer_merge(OpCall *call) {
  Tensor *output = call->outputs[0];
  output->shape = call->inputs[0]->shape;
  output->is_variable = call->inputs[0]->is_variable;
  for (int i = 1; i < call->input_count; i++) shape_relax(&output->shape, &call->inputs[i]->shape);
  call->outputs[1]->shape.rank = 0;
  return true;
}

static const char switching[] = "data:T pred:bool -> output_false:T output_true:T; T:any";
static const char merging[] = "inputs:N*T -> output:T value_index:int32; T:any N:int";
static const char entering[] = "data:T -> output:T; T:any frame_name:string is_constant:bool=false";
static const char passing[] = "data:T -> output:T; T:any";

#define ROUTING(name, signature, infer, kind) \
  { name, signature, infer, .flags = OP_ROUTES, .detail.route = (kind) }

OP_TABLE = {
    ROUTING("Switch", switching, infer_passing, ROUTE_SWITCH),
    ROUTING("RefSwitch", switching, infer_passing, ROUTE_SWITCH),
    ROUTING("Merge", merging, infer_merge, ROUTE_MERGE),
    ROUTING("RefMerge", merging, infer_merge, ROUTE_MERGE),
    ROUTING("Enter", entering, infer_enter, ROUTE_ENTER),
    ROUTING("RefEnter", entering, infer_enter, ROUTE_ENTER),
    ROUTING("Exit", passing, infer_passing, ROUTE_EXIT),
    ROUTING("RefExit", passing, infer_passing, ROUTE_EXIT),
    ROUTING("NextIteration", passing, infer_passing, ROUTE_NEXT),
    ROUTING("RefNextIteration", passing, infer_passing, ROUTE_NEXT),
    ROUTING("RefIdentity", "input:T -> output:T; T:any", infer_passing, ROUTE_PASS),
    ROUTING("LoopCond", "input:bool -> output:bool", infer_passing, ROUTE_PASS),
    ROUTING("ControlTrigger", "->", NULL, ROUTE_TRIGGER),
    // `missing` lists the op types, its own or those in its functions, that the engine lacks.
    {"Unsupported",
     "inputs:*Tin -> outputs:*Tout; Tin:types Tout:types type:string reason:string missing:strings",
     do_nothing, .flags = OP_STAND_IN | OP_STATEFUL},
};
