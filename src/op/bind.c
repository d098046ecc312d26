// Checks one call against its op's signature, and infers the dtypes of its outputs.
#include <string.h>

#include "op/signature.h"

// The lists among an op's inputs are equally long.
static int list_length(const OpCall *call) {
  const Signature *signature = call->op->parsed;
  if (!signature->list_count) return 0;
  return (call->input_count - signature->input_count + signature->list_count) / signature->list_count;
}

const Parameter *signature_input(const OpCall *call, int index) {
  const Parameter *parameter = call->op->parsed->inputs;
  for (int length = list_length(call); (index -= parameter->is_list ? length : 1) >= 0;) parameter++;
  return parameter;
}

// Why a tensor of one dtype will not do where the other is wanted.
static ErrorReason mismatch(DType a, DType b) {
  if (dtype_is(a, KIND_BOXED) || dtype_is(b, KIND_BOXED)) return REASON_WRONG_TYPE;
  bool mixes = (a == DT_INT32 && dtype_is(b, KIND_FLOAT)) || (b == DT_INT32 && dtype_is(a, KIND_FLOAT));
  return mixes ? REASON_INT_FOR_FLOAT : REASON_NEEDS_CAST;
}

static bool check_dtype(const AttrDef *def, const char *subject, int64_t dtype) {
  if (dtype == DT_UNKNOWN && def->is_derived) return true;
  if (!dtype_exists(dtype)) return invalid("'%s' is %lld, which is no dtype", subject, (long long)dtype);
  if (def->dtypes >> dtype & 1) return true;
  const char *wanted = def->dtypes >> DT_FLOAT32 & 1
                           ? (def->dtypes >> DT_INT32 & 1 ? "a number type" : "a float type")
                       : def->dtypes >> DT_INT8 & 1 ? "an integer type"
                                                    : "int32 or int64";
  DType example = def->dtypes >> DT_FLOAT32 & 1 ? DT_FLOAT32 : DT_INT64;
  return invalid_for(def->is_derived ? mismatch(dtype, example) : REASON_WRONG_TYPE,
                     "'%s' is %s but must be %s", subject, dtype_name(dtype), wanted);
}

static bool check_input(const OpCall *call, const Parameter *parameter, const Tensor *input,
                        const Tensor **first) {
  const Signature *signature = call->op->parsed;
  if (parameter->is_variable && !input->is_variable) {
    return invalid_for(REASON_NOT_A_VARIABLE, "'%s' must be a variable: other tensors never change",
                       parameter->name);
  }
  if (input->dtype == DT_UNKNOWN) return true;
  if (parameter->type_attr == NO_ATTR) {
    return input->dtype == parameter->dtype ||
           invalid_for(REASON_WRONG_TYPE, "'%s' is %s but must be %s", parameter->name,
                       dtype_name(input->dtype), dtype_name(parameter->dtype));
  }
  const AttrDef *def = &signature->attrs[parameter->type_attr];
  if (def->fallback.kind == ATTR_TYPES) return true;
  const Tensor **earlier = &first[parameter->type_attr];
  if (!*earlier) {
    *earlier = input;
    return check_dtype(def, parameter->name, input->dtype);
  }
  return input->dtype == (*earlier)->dtype ||
         invalid_for(mismatch((*earlier)->dtype, input->dtype),
                     "the inputs must have one dtype, but %s comes before '%s', which is %s",
                     dtype_name((*earlier)->dtype), parameter->name, dtype_name(input->dtype));
}

// `first` gets, for each type attribute, the first input that has that type.
static bool check_inputs(const OpCall *call, const Tensor **first) {
  const Signature *signature = call->op->parsed;
  int length = list_length(call);
  int expected = signature->input_count + signature->list_count * (length - 1);
  if (length < 0 || call->input_count != expected) {
    return invalid("takes %d inputs but was given %d", signature->input_count, call->input_count);
  }
  Tensor **input = call->inputs;
  for (const Parameter *p = signature->inputs; p < signature->inputs + signature->input_count; p++) {
    if (p->count_attr != NO_ATTR && !length) return invalid("'%s' needs at least one tensor", p->name);
    for (int left = p->is_list ? length : 1; left > 0; left--) {
      if (!check_input(call, p, *input++, first)) return false;
    }
  }
  return true;
}

bool is_choice(const char *choices, const char *text) {
  size_t length = strlen(text);
  for (const char *start = choices, *at = choices;; at++) {
    if (*at && *at != '|') continue;
    if ((size_t)(at - start) == length && !memcmp(start, text, length)) return true;
    if (!*at) return false;
    start = at + 1;
  }
}

static bool check_attr(const OpCall *call, const AttrDef *def) {
  const char *name = def->fallback.name;
  const Attr *attr = attrs_find(call->attrs, name);
  if (!attr) return def->has_default || invalid("the attribute '%s' is missing", name);
  if (attr->kind != def->fallback.kind && (attr->kind > ATTR_TYPE || def->fallback.kind > ATTR_TYPE)) {
    return invalid("the attribute '%s' holds the wrong kind of value", name);
  }
  for (int i = 0; attr->kind == ATTR_TYPES && i < attr->count; i++) {
    if (!attr->ints[i] && call->op->flags & OP_STAND_IN) continue;
    if (!dtype_exists(attr->ints[i])) return invalid("the attribute '%s' holds an unsupported dtype", name);
  }
  if (def->dtypes) return check_dtype(def, name, attr->integer);
  return !def->allowed || is_choice(def->allowed, attr->text) ||
         invalid("%s is '%s' but must be one of %s", name, attr->text, def->allowed);
}

static int64_t output_length(const OpCall *call, const Parameter *parameter) {
  if (!parameter->is_list) return 1;
  bool counted = parameter->count_attr != NO_ATTR;
  const AttrDef *def = &call->op->parsed->attrs[counted ? parameter->count_attr : parameter->type_attr];
  if (def->is_derived) return list_length(call);
  const Attr *attr = attr_of(call, def->fallback.name);
  return counted ? attr->integer : attr->count;
}

static DType output_dtype(const OpCall *call, const Parameter *parameter, int position,
                          const Tensor **first) {
  if (parameter->type_attr == NO_ATTR) return parameter->dtype;
  const AttrDef *def = &call->op->parsed->attrs[parameter->type_attr];
  if (!def->is_derived) {
    const Attr *attr = attr_of(call, def->fallback.name);
    return attr->kind == ATTR_TYPES ? attr->ints[position] : attr->integer;
  }
  if (def->fallback.kind == ATTR_TYPES)
    return call->inputs[call->input_count - list_length(call) + position]->dtype;
  return first[parameter->type_attr] ? first[parameter->type_attr]->dtype : DT_UNKNOWN;
}

static bool declare_outputs(OpCall *call, int room, const Tensor **first) {
  const Signature *signature = call->op->parsed;
  const Parameter *end = signature->outputs + signature->output_count;
  int total = 0;
  for (const Parameter *p = signature->outputs; p < end; p++) {
    int64_t length = output_length(call, p);
    if (length < 0 || length > MAX_OP_TENSORS - total) {
      return invalid("cannot give %lld tensors: an op has from 0 to %d", (long long)length, MAX_OP_TENSORS);
    }
    total += (int)length;
  }
  Tensor **outputs = total <= room ? call->outputs : allocate(total * sizeof(Tensor *));
  if (total && !outputs) return false;
  int count = 0;
  for (const Parameter *p = signature->outputs; p < end; p++) {
    for (int i = 0, length = (int)output_length(call, p); i < length; i++) {
      outputs[count++] = tensor_declare(output_dtype(call, p, i, first), &UNKNOWN_SHAPE);
    }
  }
  if (failed()) {
    release_each(outputs, count);
    if (outputs != call->outputs) free(outputs);
    return false;
  }
  call->outputs = outputs;
  call->output_count = count;
  return true;
}

bool signature_bind(OpCall *call) {
  const Signature *signature = call->op->parsed;
  int room = call->output_count;
  call->output_count = 0;
  const Tensor *first[MAX_PARAMETERS] = {0};
  if (!check_inputs(call, first)) return false;
  for (int i = 0; i < signature->attr_count; i++) {
    if (!signature->attrs[i].is_derived && !check_attr(call, &signature->attrs[i])) return false;
  }
  return declare_outputs(call, room, first);
}
