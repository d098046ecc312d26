// A graph: nodes in the order they were made, so that each comes after its inputs. Nodes are never changed or
// removed.
#pragma once

#include "graph/names.h"
#include "op/builder.h"

typedef struct Graph Graph;
typedef struct Node Node;

struct Node {
  OpCall call;  // owns its name, attributes and outputs
  Graph *graph;
  int32_t id;  // its position in the graph
  Node **controls;
  int32_t control_count;
};

// A value from outside that the body of a function uses, and the placeholder that stands for it.
typedef struct {
  Tensor *outside;
  Tensor *inside;
} Capture;

struct Graph {
  Object header;
  LIST(Node *) nodes;
  LIST(Capture) captures;
  Map by_name;
  Map captured;  // the address of an outside tensor to the tensor that stands for it
  Names names;
  LIST(Node *) controls;  // what each new node waits for
  bool is_function;
};

Graph *graph_new(bool is_function);

// A builder, ready to be opened, that adds nodes to the graph.
Builder graph_builder(Graph *graph);

// NULL, without an error, if there is none.
Node *graph_find(const Graph *graph, const char *name);

bool graph_set_controls(Graph *graph, Node *const *controls, int count);

// The tensor of this graph that stands for `tensor`: itself, a placeholder in a function's body, or else a
// constant with an eager tensor's value.
Tensor *graph_capture(Graph *graph, Tensor *tensor);

// Refuses a node's output where an eager value is needed.
bool require_eager(const Tensor *tensor);

// Gives a Merge its input from the end of a version 1 loop: the one kind of edge that comes from a later
// node.
bool graph_close_loop(Node *merge, int input, Tensor *next_value);

// Adds what `shape` knows to the static shape of a node's output.
bool graph_refine_shape(Tensor *output, const Shape *shape);
