// Graphs spell some functions with several plain ops. This runs each as one op of ops/extra/recognised.c.
#include "session/plan/extra/pattern.h"

#define OP(ops, ...) (&(const Pattern){ops, {__VA_ARGS__}})
#define PRIVATE(ops, ...) (&(const Pattern){ops, {__VA_ARGS__}, true})
#define NUMBER(value) (&(const Pattern){.constant = (value)})
#define MUL(a, b) OP("Mul", a, b)
#define ADD(a, b) OP("Add|AddV2|AddN", a, b)

#define ROOT_HALF 0.70710678F

static const Pattern x = {.leaf = 1}, dy = {.leaf = 2}, half = {.constant = 0.5F}, one = {.constant = 1};
static const Pattern root_half = {.constant = ROOT_HALF}, minus_root_half = {.constant = -ROOT_HALF};
static const Pattern half_x = {"Mul", {&half, &x}}, erfc_argument = {"Mul", {&minus_root_half, &x}};

// An op's inputs are the leaves, in order.
static const struct {
  const char *op;
  const Pattern *formula;
} rules[] = {
    // As tf.nn.gelu writes it here, in TensorFlow, in older TensorFlow, and there after its own optimisation.
    {"_Gelu", MUL(PRIVATE("Erfc", &erfc_argument), &half_x)},
    {"_Gelu", MUL(PRIVATE("Erfc", MUL(&root_half, OP("Neg", &x))), &half_x)},
    {"_Gelu", MUL(ADD(PRIVATE("Erf", OP("RealDiv", &x, NUMBER(2 * ROOT_HALF))), &one), &half_x)},
    {"_Gelu", MUL(ADD(PRIVATE("Erf", MUL(&root_half, &x)), &one), &half_x)},
    // TensorFlow's has a factor, beta.
    {"_Swish", MUL(PRIVATE("Sigmoid", &x), &x)},
    {"_Swish", MUL(PRIVATE("Sigmoid", MUL(&one, &x)), &x)},
    // What backpropagation makes of the first gelu, and of Softmax.
    {"_GeluGrad", ADD(MUL(&half, MUL(OP("Erfc", &erfc_argument), &dy)),
                      MUL(&minus_root_half,
                          MUL(MUL(NUMBER(1.1283792F), OP("Exp", OP("Neg", OP("Square", &erfc_argument)))),
                              OP("Neg", MUL(&half_x, &dy)))))},
    {"_SoftmaxGrad", MUL(OP("Sub", &dy, OP("Sum", MUL(&dy, &x))), &x)},
};

// Takes back one use of each input, and drops the steps whose results nothing needs any more.
static void release_inputs(Plan *plan, const PlanStep *step) {
  for (int i = 0; i < step->input_count; i++) {
    Slot *input = &plan->slots.at[step_inputs(plan, step)[i]];
    PlanStep *producer = --input->uses || input->producer == NONE ? NULL : &plan->steps.at[input->producer];
    if (!producer || producer->kind != STEP_STATIC || producer->output_count != 1) continue;
    producer->kind = STEP_GONE;
    release_inputs(plan, producer);
  }
}

static void replace(Plan *plan, PlanStep *step, const OpDef *op, const int *leaves) {
  if (!op || !LIST_RESERVE(plan->inputs, MAX_LEAVES)) return;
  PlanStep old = *step;
  step->op = op;
  step->attrs = NO_ATTRS;
  step->first_input = plan->inputs.count;
  for (int i = 0; i < MAX_LEAVES && leaves[i] != NONE; i++) {
    LIST_APPEND(plan->inputs, leaves[i]);
    plan->slots.at[leaves[i]].uses++;
  }
  step->input_count = plan->inputs.count - step->first_input;
  release_inputs(plan, &old);
}

// Last step first, since a gradient shares the steps of its function until it is itself replaced.
void plan_recognise(Plan *plan) {
  for (int at = plan->steps.count; at-- && !failed();) {
    PlanStep *step = &plan->steps.at[at];
    for (int i = 0, leaves[MAX_LEAVES]; i < COUNT_OF(rules) && step->kind == STEP_STATIC; i++) {
      if (pattern_matches(plan, rules[i].formula, step->first_output, leaves))
        replace(plan, step, op_find(rules[i].op), leaves);
    }
  }
}
