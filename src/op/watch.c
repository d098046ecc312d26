#include "op/watch.h"

OpWatcher op_watcher;
void (*run_watcher)(const struct Graph *graph, Tensor *const *fed, Tensor *const *values, int count);
