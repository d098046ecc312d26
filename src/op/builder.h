// Where ops go: run at once, or added to a graph. Code written against this works in both modes.
//
// The innermost open builder owns every tensor that it makes, so callers release nothing, and retain what
// they keep. After a failure each call does nothing and gives a harmless placeholder, never NULL, so a
// formula needs no checks of its own: whoever opened the builder asks `failed()` once at the end.
#pragma once

#include "op/op.h"

typedef struct Builder Builder;

struct Builder {
  // Gives the call its outputs, as op_infer does. `name` is wanted for the node, or NULL for the op's own.
  bool (*apply)(Builder *self, OpCall *call, const char *name);
  // Enters a name scope for the gradient of `step`, or leaves it when `step` is NULL. May itself be NULL.
  void (*scope_gradient)(Builder *self, const OpCall *step);
  struct Graph *graph;  // NULL when ops run at once
  Builder *outer;
  int first_owned;
};

extern Builder *current_builder;

// Told of each op that any builder applies. Tapes record through it.
extern bool (*op_observer)(const OpCall *call);

void builder_open(Builder *builder);
// Releases what the builder owns. Returns whether all went well.
bool builder_close(void);

// To release temporaries early: everything made since the mark goes.
int builder_mark(void);
void builder_release_to(int mark);

// Hands the builder a reference (NULL after a failure) and returns the tensor.
Tensor *builder_own(Tensor *tensor);

// The outputs of an op. They are read by position because later calls may move the list that holds them.
typedef struct {
  int first;
  int count;
} Outputs;
Tensor *output_at(Outputs outputs, int index);
// Gives the builder a new reference to each.
Outputs own_each(Tensor *const *tensors, int count);

Outputs builder_apply(const OpDef *op, const char *name, Attrs attrs, Tensor *const *inputs, int input_count);
Outputs build_all(const char *type, Attrs attrs, Tensor *const *inputs, int input_count);

// These give output 0: `BUILD("MatMul", ATTRS(int_attr("transpose_a", true)), a, b)`, `op2("Mul", a, b)`.
Tensor *build(const char *type, Attrs attrs, Tensor *const *inputs, int input_count);
#define TENSORS(...) \
  (Tensor *const[]){__VA_ARGS__}, (int)(sizeof((Tensor *const[]){__VA_ARGS__}) / sizeof(Tensor *))
#define BUILD(type, attrs, ...) build(type, attrs, TENSORS(__VA_ARGS__))
Tensor *op1(const char *type, Tensor *a);
Tensor *op2(const char *type, Tensor *a, Tensor *b);
Tensor *op3(const char *type, Tensor *a, Tensor *b, Tensor *c);
