#include "op/op.h"

#include <string.h>

#include "base/map.h"
#include "op/signature.h"

// NOLINTNEXTLINE(bugprone-reserved-identifier): the linker's names for the ends of a section
extern OpDef __start_op_table[], __stop_op_table[];

const OpDef *op_at(int index) {
  return index < __stop_op_table - __start_op_table ? __start_op_table + index : NULL;
}

static OpDef *search_table(const char *name) {
  for (OpDef *op = __start_op_table; op < __stop_op_table; op++) {
    if (!strcmp(op->name, name)) return op;
  }
  return NULL;
}

// An op is parsed and indexed on first use, so start-up pays nothing for the rest.
const OpDef *op_find(const char *name) {
  static Map in_use;
  MapValue *entry = map_find(&in_use, name, strlen(name));
  if (entry) return entry->pointer;
  OpDef *op = search_table(name);
  if (!op) {
    fail_for(ERROR_UNIMPLEMENTED, REASON_MISSING_OPS, "there is no op '%s'", name);
    return NULL;
  }
  if (!op->parsed) op->parsed = signature_parse(op->signature);
  entry = op->parsed ? map_insert(&in_use, name, strlen(name)) : NULL;
  return entry ? entry->pointer = op : NULL;
}

void no_gradient(Gradient *g) { (void)g; }

bool do_nothing(OpCall *call) {
  (void)call;
  return true;
}

bool run_each_unchanged(OpCall *call) {
  for (int i = 0; i < call->output_count; i++) tensor_share(call->outputs[i], call->inputs[i]);
  return true;
}

void *node_state(const OpCall *call, size_t bytes, void (*destroy)(void *)) {
  if (!call->state) return NULL;
  if (!*call->state) *call->state = object_new(bytes, destroy);
  return *call->state;
}

const Attr *attr_of(const OpCall *call, const char *name) {
  const Attr *given = attrs_find(call->attrs, name);
  if (given) return given;
  const AttrDef *def = call->op->parsed->attrs;
  while (strcmp(def->fallback.name, name) != 0) {
    def++;
    assert(def < call->op->parsed->attrs + call->op->parsed->attr_count);
  }
  return &def->fallback;
}

int64_t attr_int(const OpCall *call, const char *name) { return attr_of(call, name)->integer; }
bool attr_bool(const OpCall *call, const char *name) { return attr_int(call, name) != 0; }
double attr_float(const OpCall *call, const char *name) { return attr_of(call, name)->real; }
const char *attr_string(const OpCall *call, const char *name) { return attr_of(call, name)->text; }

bool attr_is(const OpCall *call, const char *name, const char *choice) {
  return !strcmp(attr_string(call, name), choice);
}

bool attr_shape(const OpCall *call, const char *name, Shape *shape) {
  const Attr *attr = attr_of(call, name);
  shape->rank = attr->count == UNKNOWN ? UNKNOWN : 0;
  for (int i = 0; i < attr->count; i++) {
    if (!shape_push(shape, attr->ints[i])) return false;
  }
  return true;
}
