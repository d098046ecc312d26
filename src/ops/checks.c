// Ops that stop a run when something is wrong.
#include "base/text.h"
#include "op/formula.h"
#include "op/infer.h"
#include "tensor/print.h"

static bool run_assert(OpCall *call) {
  const Tensor *condition = call->inputs[0];
  if (!require_lone_condition(condition)) return false;
  if (*(const bool *)condition->data) return true;
  Text text = {0};
  for (int i = 1; i < call->input_count && text_append(&text, " ", 1); i++)
    tensor_print(&text, call->inputs[i], PRINT_TF, (int)attr_int(call, "summarize"));
  invalid("assertion failed:%s", text.at ? text.at : "");
  free(text.at);
  return false;
}

static void check_numerics(const OpCall *call, Tensor *const *x, Tensor **y) {
  Tensor *all_finite = op2("All", flatten(op1("IsFinite", x[0])), int_scalar(0));
  if (!failed() && !*(const bool *)all_finite->data)
    invalid("%s: the tensor holds NaN or infinity", attr_string(call, "message"));
  y[0] = x[0];
}

OP_TABLE = {
    {"Assert", "condition:bool data:*T ->; T:types summarize:int=3", NULL, run_assert, no_gradient, 0,
     OP_STATEFUL},
    {"CheckNumerics", "tensor:T -> output:T; T:floating message:string", NULL, run_formula, pass_gradient, 0,
     OP_ALLOCATES | OP_STATEFUL, .detail.formula = check_numerics},
    {"PreventGradient", "input:T -> output:T; T:any message:string=", NULL, NULL, NULL, 0, OP_VIEW},
};
