// A schedule compiled for one set of feed shapes. It is a private copy: the graph does not change, and
// whatever the request feeds or fetches keeps its value. The passes run in the order that they are declared
// here.
#pragma once

#include "schedule/session_state.h"

enum { NONE = -1, FUSED_INPUTS = 5 };

typedef struct SharedConstant SharedConstant;

typedef struct {
  Tensor *tensor;        // the dtype and shape; for a constant, the elements too
  const Tensor *origin;  // the graph's tensor that it stands for, if any
  int producer;          // a step, or NONE for a feed or a constant
  int uses;              // as an input or a fetch
  int holders;           // while it is being specialised: the live slots of the schedule that stand for it
  int last_use;          // a step; past the last one if it is fetched
  int owner;             // the slot whose elements it shows: itself, unless it is a view
  bool is_constant;
  bool escapes;            // something may keep its buffer, so it needs one of its own
  bool is_overwritten;     // another value has taken over its place in the arena
  int chain_register;      // for a value that exists only block by block inside a chain; else NONE
  int frozen;              // for a variable: the constant slot that is read in its place; or 0
  int64_t offset;          // in the arena, or NONE
  SharedConstant *shared;  // through which other plans find a large constant; or NULL
} Slot;

typedef struct LoopCode LoopCode;

typedef enum {
  STEP_GONE,     // absorbed by another
  STEP_STATIC,   // its shapes are known, so a run only computes
  STEP_DYNAMIC,  // its node is run as it would be without a plan
} StepKind;

typedef struct {
  StepKind kind;
  const Node *node;  // for its name and state
  const OpDef *op;
  Attrs attrs;
  int first_input, input_count;    // in the plan's `inputs`
  int first_output, output_count;  // consecutive slots
  int epoch;                       // how many steps before it may have changed a variable
  int chain_end;                   // one past the last step of the chain that starts here, or 0
  size_t chain_block;              // how many elements that chain does at a time
  const LoopCode *code;            // the JIT loop that starts at this step of a chain, or NULL
  int code_span;                   // how many steps it does, not counting those that are gone
  bool owns_attrs;                 // else they are the node's
} PlanStep;

typedef struct {
  Object header;
  LIST(Slot) slots;  // the feeds come first
  LIST(PlanStep) steps;
  LIST(int) inputs;
  LIST(int) fetches;
  uint64_t arena_bytes;
  int most_inputs;
  bool is_frozen;          // it holds only while some variables keep their values
  bool reshapes_variable;  // then no plan for this graph can trust a variable's shape
} Plan;

static inline int *step_inputs(const Plan *plan, const PlanStep *step) {
  return plan->inputs.at + step->first_input;
}

static inline Tensor *step_input(const Plan *plan, const PlanStep *step, int input) {
  return plan->slots.at[step_inputs(plan, step)[input]].tensor;
}

static inline Tensor *step_output(const Plan *plan, const PlanStep *step) {
  return plan->slots.at[step->first_output].tensor;
}

// Counts through the step's inputs and then its outputs.
static inline int step_slot(const Plan *plan, const PlanStep *step, int i) {
  return i < step->input_count ? step_inputs(plan, step)[i] : step->first_output + i - step->input_count;
}

// One past the steps that run together with this one.
static inline int step_end(const Plan *plan, int at) {
  return plan->steps.at[at].chain_end ? plan->steps.at[at].chain_end : at + 1;
}

// Takes over the reference. NONE when memory runs out.
int plan_add_slot(Plan *plan, Tensor *tensor, bool is_constant);

// Infers every shape, folds constants, drops identities and merges common subexpressions.
Plan *plan_specialise(const Schedule *schedule, const RunRequest *request, Tensor *const *values);
// Gives large constants the buffers of equal ones in other plans.
bool plan_share_constants(Plan *plan);
// Replaces the steps that spell a known formula by one. It is in `extra`, so NULL in the core's engine.
__attribute__((weak)) void plan_recognise(Plan *plan);
// Takes the variables of a large convolutional network as constants, in a plan that writes none. A frozen
// plan is stale once one of them has changed. These too are in `extra`.
__attribute__((weak)) void plan_freeze(Plan *plan, const Session *session, Tensor *const *feeds);
__attribute__((weak)) bool plan_is_stale(const Plan *plan, const Session *session, Tensor *const *feeds);
// Folds padding, batch norm, bias, residual and activation into convolutions and matmuls.
bool plan_fuse(Plan *plan);
// Its last part, in `extra`: allows Winograd's larger tiles, and saves passes in batch norm's gradient.
__attribute__((weak)) void plan_tune_training(Plan *plan);
// Finds each slot's last use; then also what views keep alive, and which values escape.
void plan_find_last_uses(Plan *plan);
void plan_find_lifetimes(Plan *plan);
// Joins neighbouring elementwise steps, to be run block by block while their values are in cache.
void plan_find_chains(Plan *plan);
// Places values in one arena, where those whose lives do not overlap share memory.
void plan_lay_out(Plan *plan);
// The place of a dying value that step `at`, of the chain that starts at `first`, takes over; or NONE. It is
// in `extra`.
__attribute__((weak)) int64_t plan_overwritten_offset(Plan *plan, int first, int at);

// `fetched` gets a new reference for each fetch, or nothing on failure.
bool plan_run(const Plan *plan, Session *session, Tensor *const *feeds, int feed_count, Tensor **fetched);
// `values` has a tensor for each slot that the chain reads from outside or writes in full.
bool plan_run_chain(const Plan *plan, int first_step, Tensor *const *values);
