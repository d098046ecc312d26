// Regular expressions, which JavaScript has built in.
#include "op/formula.h"
#include "op/gradient.h"
#include "ops/extra/text/support.h"

static bool infer_hosted(OpCall *call) {
  call->outputs[0]->shape = call->inputs[0]->shape;
  return require_scalars(call, 1);
}

// The static forms of the ops have an attribute where the others have an input.
static Tensor *input_or_attr(const OpCall *call, int input, const char *name) {
  return input < call->input_count ? call->inputs[input] : string_attr_tensor(call, name);
}

static void replace(const OpCall *call, Tensor *const *x, Tensor **y) {
  y[0] = ask_host(attr_bool(call, "replace_global") ? "replaceAll" : "replaceFirst", DT_STRING,
                  TENSORS(x[0], input_or_attr(call, 1, "pattern"), input_or_attr(call, 2, "rewrite")));
}

static void full_match(const OpCall *call, Tensor *const *x, Tensor **y) {
  y[0] = ask_host("fullMatch", DT_BOOL, TENSORS(x[0], input_or_attr(call, 1, "pattern")));
}

#define HOSTED(function) infer_hosted, run_formula, no_gradient, 0, OP_ALLOCATES, .detail.formula = function

OP_TABLE = {
    {"RegexReplace", "input:string pattern:string rewrite:string -> output:string; replace_global:bool=true",
     HOSTED(replace)},
    {"StaticRegexReplace",
     "input:string -> output:string; pattern:string rewrite:string replace_global:bool=true",
     HOSTED(replace)},
    {"RegexFullMatch", "input:string pattern:string -> output:bool", HOSTED(full_match)},
    {"StaticRegexFullMatch", "input:string -> output:bool; pattern:string", HOSTED(full_match)},
};
