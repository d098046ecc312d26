// Where a debugger watches the engine work. Both hooks are NULL while nobody watches.
#pragma once

#include "op/op.h"

struct Graph;
struct Node;

// Takes the place of op_execute for an eager op, which has no node, and for each node of a run. While it is
// set, sessions compile no plans, since a plan never stores most of its nodes' values.
typedef bool (*OpWatcher)(OpCall *call, const struct Node *node);
extern OpWatcher op_watcher;

// A session's run, or a call of a function, branch or loop body, is about to start with these feeds.
extern void (*run_watcher)(const struct Graph *graph, Tensor *const *fed, Tensor *const *values, int count);
