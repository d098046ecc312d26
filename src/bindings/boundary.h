// What the facade calls, where the core's own functions do not already suit it: everything is a number or a
// pointer, and a failure is found in `error_code`. exports.h lists what is exported.
#pragma once

#include "autodiff/backprop.h"
#include "control/function.h"
#include "ops/window/window.h"

// Calls that give several tensors leave them here, each a new reference or NULL.
typedef LIST(Tensor *) Results;
Results *results_address(void);
ErrorCode *error_address(void);

// `graph` is NULL to run at once.
void apply_op(const OpDef *op, Graph *graph, const char *name, const Attr *attrs, int attr_count,
              Tensor *const *inputs, int input_count);
// `tensors` holds the targets, their seeds, the sources and the stops. Without a tape, the graph is
// differentiated.
void differentiate(Tape *tape, Graph *graph, Tensor **tensors, int target_count, int source_count,
                   int stop_count);
// `items` holds the fetches, the feeds, the feeds' values and the target nodes.
void run_session(Session *session, void *const *items, int fetch_count, int feed_count, int target_count);

// As function_call. `graph` is NULL to run at once.
void call_function(const Function *function, Session *session, Graph *graph, Tensor *const *arguments);

// `sizes` are doubles, so that the facade's numbers arrive whole and are refused by name.
Tensor *make_tensor(DType dtype, const double *sizes, int rank);
Tensor *declare_tensor(DType dtype, const double *sizes, int rank);
Tensor *make_variable(const Tensor *value);
void refine_shape(Tensor *output, const double *sizes, int rank);
// Captures a variable under its declared shape, which may say less than its present one.
void capture_variable(Graph *body, Tensor *variable, const double *sizes, int rank);
// The string's bytes, for the facade to fill in. Seal the tensor after the last.
char *make_string(Tensor *tensor, int index, uint32_t length);
void seal_tensor(Tensor *tensor);
double tensor_identity(const Tensor *tensor);
void set_tensor_identity(Tensor *tensor, double id);
// Good until the next call.
const char *print_tensor(const Tensor *tensor, int style, int summarize);

void allow_any_name(Graph *graph, bool allows);
bool enter_scope(Graph *graph, const char *name);
void leave_scope(Graph *graph);
const char *current_scope(const Graph *graph);
void *allocate_bytes(double bytes);
