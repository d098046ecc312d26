#include "op/builder.h"

#include "op/execute.h"

Builder *current_builder;
bool (*op_observer)(const OpCall *call);

// Shared by all open builders, so that opening one allocates nothing.
static LIST(Tensor *) owned;

static Tensor *failed_result(void) {
  static Tensor placeholder = {{UINT32_MAX / 2}, DT_FLOAT32, .shape = {UNKNOWN}};
  return &placeholder;
}

void builder_open(Builder *builder) {
  builder->outer = current_builder;
  builder->first_owned = owned.count;
  current_builder = builder;
}

bool builder_close(void) {
  builder_release_to(current_builder->first_owned);
  current_builder = current_builder->outer;
  return !failed();
}

int builder_mark(void) { return owned.count; }

void builder_release_to(int mark) {
  while (owned.count > mark) release(owned.at[--owned.count]);
}

Tensor *builder_own(Tensor *tensor) {
  if (tensor && LIST_PUSH(owned, tensor)) return tensor;
  release(tensor);
  return failed_result();
}

Tensor *output_at(Outputs outputs, int index) {
  return index < outputs.count ? owned.at[outputs.first + index] : failed_result();
}

Outputs own_each(Tensor *const *tensors, int count) {
  Outputs outputs = {owned.count, LIST_RESERVE(owned, count) ? count : 0};
  for (int i = 0; i < outputs.count; i++) LIST_APPEND(owned, retain(tensors[i]));
  return outputs;
}

Outputs builder_apply(const OpDef *op, const char *name, Attrs attrs, Tensor *const *inputs,
                      int input_count) {
  if (failed()) return (Outputs){0};
  Tensor *room[4];
  OpCall call = {op, attrs, (Tensor **)inputs, room, input_count, COUNT_OF(room)};
  bool ok = current_builder->apply(current_builder, &call, name) && (!op_observer || op_observer(&call)) &&
            LIST_RESERVE(owned, call.output_count);
  Outputs outputs = {owned.count, ok ? call.output_count : 0};
  for (int i = 0; i < outputs.count; i++) LIST_APPEND(owned, retain(call.outputs[i]));
  op_release_outputs(&call, room);
  return outputs;
}

Outputs build_all(const char *type, Attrs attrs, Tensor *const *inputs, int input_count) {
  return builder_apply(op_find(type), NULL, attrs, inputs, input_count);
}

Tensor *build(const char *type, Attrs attrs, Tensor *const *inputs, int input_count) {
  return output_at(build_all(type, attrs, inputs, input_count), 0);
}

Tensor *op1(const char *type, Tensor *a) { return BUILD(type, NO_ATTRS, a); }
Tensor *op2(const char *type, Tensor *a, Tensor *b) { return BUILD(type, NO_ATTRS, a, b); }
Tensor *op3(const char *type, Tensor *a, Tensor *b, Tensor *c) { return BUILD(type, NO_ATTRS, a, b, c); }
