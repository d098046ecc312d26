#include "graph/graph.h"

#include <string.h>

#include "base/text.h"
#include "graph/known_values.h"
#include "op/execute.h"

static void node_free(Node *node) {
  // A tape or a function may still hold an output.
  for (int i = 0; i < node->call.output_count; i++) node->call.outputs[i]->producer = NULL;
  op_release_outputs(&node->call, NULL);
  attrs_free(node->call.attrs);
  free((char *)node->call.name);
  free(node);
}

static void graph_destroy(void *object) {
  Graph *graph = object;
  for (int i = 0; i < graph->nodes.count; i++) node_free(graph->nodes.at[i]);
  for (int i = 0; i < graph->captures.count; i++) release(graph->captures.at[i].outside);
  free(graph->nodes.at);
  free(graph->captures.at);
  free(graph->controls.at);
  map_clear(&graph->by_name, NULL);
  map_clear(&graph->captured, NULL);
  names_clear(&graph->names);
}

Graph *graph_new(bool is_function) {
  Graph *graph = object_new(sizeof *graph, graph_destroy);
  if (graph) graph->is_function = is_function;
  return graph;
}

Node *graph_find(const Graph *graph, const char *name) {
  const MapValue *entry = map_find(&graph->by_name, name, strlen(name));
  return entry ? entry->pointer : NULL;
}

bool graph_set_controls(Graph *graph, Node *const *controls, int count) {
  if (!LIST_RESERVE(graph->controls, count - graph->controls.count)) return false;
  graph->controls.count = 0;
  for (int i = 0; i < count; i++) LIST_APPEND(graph->controls, controls[i]);
  return true;
}

bool graph_close_loop(Node *merge, int input, Tensor *next_value) {
  Tensor **edge = &merge->call.inputs[input];
  if ((*edge)->dtype != next_value->dtype && !(next_value->producer->call.op->flags & OP_STAND_IN)) {
    invalid("a loop variable cannot change from %s to %s", dtype_name((*edge)->dtype),
            dtype_name(next_value->dtype));
    return op_refuse(&merge->call);
  }
  *edge = next_value;
  return true;
}

bool graph_refine_shape(Tensor *output, const Shape *shape) {
  return shape_merge(&output->shape, shape) ||
         invalid("shape %s does not agree with %s, which is already known", shape_text(shape),
                 shape_text(&output->shape));
}

// The node and its lists of inputs and controls share one block.
static Node *node_new(Graph *graph, const OpCall *request, int control_count) {
  Node *node =
      allocate_zeroed(sizeof *node + ((uint64_t)request->input_count + control_count) * sizeof(void *), 1);
  if (!node) return NULL;
  node->call = (OpCall){request->op, .inputs = (Tensor **)(node + 1), .input_count = request->input_count};
  node->graph = graph;
  node->controls = (Node **)(node->call.inputs + request->input_count);
  while (node->control_count < control_count) {
    node->controls[node->control_count] = graph->controls.at[node->control_count];
    node->control_count++;
  }
  for (int i = 0; i < request->input_count && !failed(); i++) {
    node->call.inputs[i] = graph_capture(graph, request->inputs[i]);
  }
  if (!failed() && attrs_copy(&node->call.attrs, request->attrs)) return node;
  node_free(node);
  return NULL;
}

static bool enlist(Graph *graph, Node *node) {
  const char *name = node->call.name;
  if (!*name) return invalid("an op's name cannot be empty");
  if (graph->nodes.count == MAX_NODES) {
    return fail(ERROR_RESOURCE_EXHAUSTED, "a graph holds at most %d nodes. Is it being built inside a loop?",
                MAX_NODES);
  }
  MapValue *entry = map_insert(&graph->by_name, name, strlen(name));
  if (!entry || !LIST_RESERVE(graph->nodes, 1) || !names_reserve(&graph->names, name)) return false;
  if (entry->pointer)
    return invalid("the graph already has a node of this name; without a trailing / it is made unique");
  entry->pointer = node;
  node->id = graph->nodes.count;
  LIST_APPEND(graph->nodes, node);
  for (int i = 0; i < node->call.output_count; i++) {
    node->call.outputs[i]->producer = node;
    node->call.outputs[i]->output_index = i;
  }
  return true;
}

static Node *add_node(Graph *graph, const OpCall *request, const char *name, int control_count) {
  Node *node = node_new(graph, request, control_count);
  if (!node) {
    op_refuse(request);
    return NULL;
  }
  node->call.name = names_claim(&graph->names, name ? name : request->op->name);
  if (node->call.name && op_infer(&node->call) && infer_known_values(&node->call) && enlist(graph, node))
    return node;
  op_refuse(&node->call);
  node_free(node);
  return NULL;
}

static Tensor *add_source(Graph *graph, const char *type, const char *name, Attrs attrs) {
  const OpDef *op = op_find(type);
  Node *node = op ? add_node(graph, &(OpCall){op, attrs}, name, 0) : NULL;
  return node ? node->call.outputs[0] : NULL;
}

static Tensor *add_capture(Graph *graph, Tensor *outside) {
  MapValue *entry = map_insert(&graph->captured, (const void *)&outside, sizeof(Tensor *));
  if (!entry || entry->pointer) return entry ? entry->pointer : NULL;
  int64_t sizes[MAX_RANK];
  Attrs attrs = ATTRS(int_attr("dtype", outside->dtype), shape_attr("shape", &outside->shape, sizes));
  Tensor *inside =
      LIST_RESERVE(graph->captures, 1) ? add_source(graph, "Placeholder", "captured", attrs) : NULL;
  if (!inside) return NULL;
  inside->is_variable = outside->is_variable;
  if (!outside->is_variable) tensor_share(inside, outside);
  LIST_APPEND(graph->captures, (Capture){retain(outside), inside});
  return entry->pointer = inside;
}

bool require_eager(const Tensor *tensor) {
  const Node *node = tensor->producer;
  if (!node) return true;
  if (node->graph->is_function) {
    return invalid_for(REASON_ESCAPED_TENSOR,
                       "'%s:%d' was made while tracing a tf.function, and has no value outside it",
                       node->call.name, tensor->output_index);
  }
  return invalid_for(REASON_WRONG_TYPE,
                     "'%s:%d' is a node's output and has no value outside its graph. Run it in a Session",
                     node->call.name, tensor->output_index);
}

Tensor *graph_capture(Graph *graph, Tensor *tensor) {
  if (tensor->producer && tensor->producer->graph == graph) return tensor;
  if (graph->is_function) return add_capture(graph, tensor);
  if (tensor->producer && tensor->producer->graph->is_function) {
    require_eager(tensor);
  } else if (tensor->producer) {
    invalid("'%s:%d' belongs to another graph. Make an op and its inputs in the same graph",
            tensor->producer->call.name, tensor->output_index);
  } else if (tensor->is_variable || !tensor->data) {
    invalid_for(REASON_EAGER_VARIABLE, "a variable made in eager mode cannot be used in this graph");
  }
  if (failed()) return NULL;
  return add_source(graph, "Const", NULL,
                    ATTRS(tensor_attr("value", tensor), int_attr("dtype", tensor->dtype)));
}

// The caller's inputs stay as they were, not as captured, so that a tape follows the tensors that it watches.
static bool apply_to_graph(Builder *self, OpCall *call, const char *name) {
  int room = call->output_count;
  call->output_count = 0;
  const Node *node = add_node(self->graph, call, name, self->graph->controls.count);
  if (!node) return false;
  int count = node->call.output_count;
  Tensor **outputs = count <= room ? call->outputs : allocate(count * sizeof(Tensor *));
  if (!outputs) return false;
  for (int i = 0; i < count; i++) outputs[i] = retain(node->call.outputs[i]);
  call->outputs = outputs;
  call->output_count = count;
  call->name = node->call.name;
  return true;
}

static void scope_gradient(Builder *self, const OpCall *step) {
  if (!step) {
    names_leave(&self->graph->names);
    return;
  }
  const Node *node = step->outputs[0]->producer;
  Text name = {0};
  if (text_printf(&name, "%s_grad", node ? node->call.name : step->op->name))
    names_enter(&self->graph->names, name.at);
  free(name.at);
}

Builder graph_builder(Graph *graph) { return (Builder){apply_to_graph, scope_gradient, graph}; }
