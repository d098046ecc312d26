#include <string.h>

#include "base/text.h"
#include "op/execute.h"
#include "op/signature.h"
#include "schedule/step.h"
#include "session/plan/plan.h"
#include "session/plan/unbroadcast.h"

// A folded value is kept for as long as the plan, so it may not be much larger than what it was made from.
enum { FOLD_GROWTH = 4, FOLD_ALLOWANCE = 4096, SMALL_CONSTANT_BYTES = 64 };

typedef struct {
  Plan *plan;
  int *slot_for;  // by the schedule's slots
  Map seen;       // what a step or small constant computes, to its first slot plus one
  Text key;
  int epoch;
} Specialiser;

static void plan_destroy(void *object) {
  Plan *plan = object;
  for (int i = 0; i < plan->slots.count; i++) {
    release(plan->slots.at[i].tensor);
    release(plan->slots.at[i].shared);
  }
  for (int i = 0; i < plan->steps.count; i++) {
    if (plan->steps.at[i].owns_attrs) attrs_free(plan->steps.at[i].attrs);
  }
  free(plan->slots.at);
  free(plan->steps.at);
  free(plan->inputs.at);
  free(plan->fetches.at);
}

int plan_add_slot(Plan *plan, Tensor *tensor, bool is_constant) {
  int index = plan->slots.count;
  Slot slot = {tensor, NULL, NONE, .owner = index, is_constant, .chain_register = NONE, .offset = NONE};
  if (tensor && LIST_PUSH(plan->slots, slot)) return index;
  release(tensor);
  return NONE;
}

static void add_to_key(Specialiser *s, const void *bytes, size_t length) {
  text_append(&s->key, (const char *)&length, sizeof length);
  text_append(&s->key, bytes, length);
}

// The slot that the key was first seen with; if it is new, the next slot to be added.
static int first_slot_for_key(Specialiser *s) {
  MapValue *entry = failed() ? NULL : map_insert(&s->seen, s->key.at, s->key.count);
  s->key.count = 0;
  if (entry && !entry->number) entry->number = s->plan->slots.count + 1;
  return entry ? (int)entry->number - 1 : s->plan->slots.count;
}

static bool is_small(const Tensor *constant) {
  return !dtype_is(constant->dtype, KIND_BOXED) && tensor_bytes(constant) <= SMALL_CONSTANT_BYTES;
}

static int add_constant(Specialiser *s, Tensor *value) {
  if (is_small(value)) {
    add_to_key(s, &value->dtype, sizeof value->dtype);
    add_to_key(s, value->shape.dims, value->shape.rank * sizeof(int32_t));
    add_to_key(s, value->data, tensor_bytes(value));
    int first = first_slot_for_key(s);
    if (first < s->plan->slots.count) return first;
  }
  return plan_add_slot(s->plan, retain(value), true);
}

// Reading a variable is the one stateful thing that may be merged, between two writes.
static bool has_effects(const OpDef *op) { return op->flags & OP_STATEFUL && !(op->flags & OP_VIEW); }

static int earlier_twin(Specialiser *s, const OpCall *call, const int *inputs) {
  if (has_effects(call->op) || !call->output_count) return s->plan->slots.count;
  add_to_key(s, (const void *)&call->op, sizeof(OpDef *));
  add_to_key(s, inputs, call->input_count * sizeof(int));
  add_to_key(s, &s->epoch, sizeof s->epoch);
  for (const Attr *attr = call->attrs.at; attr && attr < call->attrs.at + call->attrs.count; attr++) {
    add_to_key(s, attr->name, strlen(attr->name));
    add_to_key(s, &attr->count, sizeof attr->count);
    if (attr->kind < ATTR_INTS) add_to_key(s, &attr->integer, sizeof attr->integer);
    if (attr->kind >= ATTR_TENSOR) add_to_key(s, (const void *)&attr->object, sizeof attr->object);
    add_to_key(s, attr->text, attr_payload_bytes(attr));
  }
  return first_slot_for_key(s);
}

static bool has_known_shapes(Tensor *const *tensors, int count) {
  for (int i = 0; i < count; i++) {
    if (!shape_is_known(&tensors[i]->shape) || shape_count(&tensors[i]->shape) > MAX_ELEMENTS) return false;
    if (!tensors[i]->dtype || dtype_is(tensors[i]->dtype, KIND_HANDLE)) return false;
  }
  return true;
}

static uint64_t total_bytes(Tensor *const *tensors, int count) {
  uint64_t bytes = 0;
  for (int i = 0; i < count; i++) bytes += (uint64_t)tensor_count(tensors[i]) * dtype_size(tensors[i]->dtype);
  return bytes;
}

static bool can_fold(const OpCall *call) {
  if (call->op->flags & OP_STATEFUL || !call->output_count) return false;
  if (finds_broadcast_axes && finds_broadcast_axes(call)) return true;
  if (!has_known_shapes(call->inputs, call->input_count) ||
      !has_known_shapes(call->outputs, call->output_count))
    return false;
  if (!call->input_count) return true;
  uint64_t read = 0;
  for (int i = 0; i < call->input_count && !(call->op->flags & OP_SHAPE_ONLY); i++) {
    if (!call->inputs[i]->data) return false;
    read += total_bytes(&call->inputs[i], 1);
  }
  return total_bytes(call->outputs, call->output_count) <= read * FOLD_GROWTH + FOLD_ALLOWANCE;
}

static bool is_static(const OpCall *call) {
  if (has_effects(call->op) || call->op->flags & OP_ALLOCATES || !call->output_count) return false;
  return has_known_shapes(call->inputs, call->input_count) &&
         has_known_shapes(call->outputs, call->output_count) &&
         !dtype_is(call->outputs[0]->dtype, KIND_BOXED);
}

static bool changes_nothing(const Node *node, const OpCall *call) {
  if (hands_on_variable(node)) return true;
  // Sizes that arrive only with the run have yet to be checked.
  if (call->input_count > 1 && !call->inputs[1]->data) return false;
  bool may_copy = call->op->flags & OP_VIEW || (sums_known_axes && sums_known_axes(call));
  return may_copy && !call->inputs[0]->is_variable && is_static(call) &&
         call->inputs[0]->dtype == call->outputs[0]->dtype &&
         shape_equal(&call->inputs[0]->shape, &call->outputs[0]->shape);
}

// TensorFlow puts an IdentityN after each function that has a custom gradient, such as swish.
static bool hands_on_each(const OpCall *call) {
  for (int i = 0; i < call->input_count; i++) {
    if (call->inputs[i]->is_variable) return false;
  }
  return is_choice("IdentityN", call->op->name);
}

static void note_writes(Specialiser *s, const OpCall *call) {
  if (!has_effects(call->op)) return;
  // Any op with effects counts, since one that calls a function or the facade can write too.
  s->epoch += !(call->op->flags & OP_VARIABLE);
  if (!(call->op->flags & OP_TAKES_UNSET) || call->input_count != 2 || !signature_input(call, 0)->is_variable)
    return;
  Shape shape = call->inputs[0]->shape;
  bool is_sure = shape_is_known(&call->inputs[1]->shape) || attr_bool(call, "validate_shape");
  s->plan->reshapes_variable |=
      shape_is_known(&shape) && !(is_sure && shape_merge(&shape, &call->inputs[1]->shape));
}

// Gives the first of the step's output slots.
static int add_step(Specialiser *s, const Node *node, const OpCall *call, const int *inputs) {
  Plan *plan = s->plan;
  int first = earlier_twin(s, call, inputs);
  if (first < plan->slots.count) return first;
  PlanStep step = {is_static(call) ? STEP_STATIC : STEP_DYNAMIC,
                   node,
                   call->op,
                   call->attrs,
                   plan->inputs.count,
                   call->input_count,
                   first,
                   call->output_count,
                   s->epoch};
  if (!LIST_PUSH(plan->steps, step) || !LIST_RESERVE(plan->inputs, call->input_count + 1)) return NONE;
  for (int i = 0; i < call->input_count; i++) {
    LIST_APPEND(plan->inputs, inputs[i]);
    plan->slots.at[inputs[i]].uses++;
  }
  for (int i = 0; i < call->output_count; i++) {
    // Whatever inference knew of the elements, the step gives them at each run.
    tensor_share(call->outputs[i], NULL);
    if (plan_add_slot(plan, retain(call->outputs[i]), false) == NONE) return NONE;
    plan->slots.at[first + i].producer = plan->steps.count - 1;
    plan->slots.at[first + i].origin = node->call.outputs[i];
  }
  note_writes(s, call);
  return first;
}

// `outputs` gets the plan's slot for each output that was not fed.
static void specialise_node(Specialiser *s, const Node *node, Tensor **tensors, const int *inputs,
                            int *outputs) {
  void *no_state = NULL;
  OpCall call = {node->call.op,   node->call.attrs, tensors, NULL, node->call.input_count, 0,
                 node->call.name, &no_state};
  if (op_infer(&call)) {
    call.state = NULL;
    bool is_alias = call.output_count && (changes_nothing(node, &call) || hands_on_each(&call));
    bool is_folded = !is_alias && can_fold(&call) && op_compute(&call);
    int first = is_alias || is_folded ? NONE : add_step(s, node, &call, inputs);
    for (int i = 0; i < call.output_count && !failed(); i++) {
      if (outputs[i] == NONE)
        outputs[i] = is_alias ? inputs[i] : is_folded ? add_constant(s, call.outputs[i]) : first + i;
    }
  }
  op_release_outputs(&call, NULL);
}

// Folding a long chain must not hold every link.
static void drop_if_unused(Specialiser *s, int schedule_slot) {
  if (s->slot_for[schedule_slot] == NONE) return;
  Slot *slot = &s->plan->slots.at[s->slot_for[schedule_slot]];
  s->slot_for[schedule_slot] = NONE;
  if (!--slot->holders && slot->is_constant && !slot->uses && !is_small(slot->tensor))
    tensor_share(slot->tensor, NULL);
}

static void specialise_steps(Specialiser *s, const Schedule *schedule, Tensor **tensors) {
  int *inputs = (int *)(tensors + schedule->most_inputs);
  for (int at = 0; at < schedule->steps.count; at++) {
    const Step *step = &schedule->steps.at[at];
    const OpCall *call = &step->node->call;
    for (int i = 0; i < call->input_count; i++) {
      inputs[i] = s->slot_for[schedule->input_slots.at[step->first_input + i]];
      tensors[i] = s->plan->slots.at[inputs[i]].tensor;
    }
    int *outputs = s->slot_for + step->first_output_slot;
    specialise_node(s, step->node, tensors, inputs, outputs);
    if (failed()) return;
    for (int i = 0; i < call->output_count; i++) s->plan->slots.at[outputs[i]].holders++;
    for (int i = 0; i < call->input_count; i++) {
      int slot = schedule->input_slots.at[step->first_input + i];
      if (schedule->last_use[slot] == at) drop_if_unused(s, slot);
    }
  }
}

Plan *plan_specialise(const Schedule *schedule, const RunRequest *request, Tensor *const *values) {
  Specialiser s = {object_new(sizeof(Plan), plan_destroy),
                   allocate_zeroed(schedule->slot_count, sizeof(int))};
  Tensor **tensors = allocate_zeroed(schedule->most_inputs, sizeof(Tensor *) + sizeof(int));
  for (int i = 0; !failed() && i < schedule->slot_count; i++) s.slot_for[i] = NONE;
  for (int i = 0; !failed() && i < request->feed_count; i++) {
    const Tensor *feed = request->tensors[request->fetch_count + i];
    // A variable can change shape during the run, within what its placeholder declares.
    const Shape *shape = values[i]->is_variable ? &feed->shape : &values[i]->shape;
    if (plan_add_slot(s.plan, tensor_declare(values[i]->dtype, shape), false) == NONE) break;
    s.plan->slots.at[i].tensor->is_variable = values[i]->is_variable;
    s.plan->slots.at[i].origin = feed;
    s.slot_for[schedule->request_slots.at[request->fetch_count + i]] = i;
  }
  if (!failed()) specialise_steps(&s, schedule, tensors);
  for (int i = 0; !failed() && i < request->fetch_count; i++) {
    int slot = s.slot_for[schedule->request_slots.at[i]];
    if (LIST_PUSH(s.plan->fetches, slot)) s.plan->slots.at[slot].uses++;
  }
  if (s.plan) s.plan->most_inputs = schedule->most_inputs + FUSED_INPUTS;
  free(tensors);
  free(s.slot_for);
  free(s.key.at);
  map_clear(&s.seen, NULL);
  if (!failed()) return s.plan;
  release(s.plan);
  return NULL;
}
