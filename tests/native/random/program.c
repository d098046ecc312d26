// Makes up each step by trial: it draws arguments until eager execution accepts some.
#include "program.h"

#include "../check.h"
#include "base/complex.h"
#include "bindings/boundary.h"
#include "eager/eager.h"
#include "op/execute.h"
#include "roles.h"

enum { ATTEMPTS = 24, MOST_OUTPUTS = 6, MOST_RESULT_ELEMENTS = 20000 };

static const char products[] =
    "MatMul|Conv2D|DepthwiseConv2dNative|_FusedMatMul|_FusedConv2D|FusedDepthwiseConv2dNative";
// What a plan can fuse with them. None of these turns a small error into a large one.
static const char followers[] =
    "BiasAdd|AddV2|Add|AddN|Sub|Mul|RealDiv|Relu|Relu6|Elu|LeakyRelu|Prelu|Sigmoid|Tanh|FusedBatchNormV3|Pad";

bool is_traced;

int op_count(void) {
  int count = 0;
  while (op_at(count)) count++;
  return count;
}

static void drop_values(Program *program, int count) {
  while (program->value_count > count) {
    Value *value = &program->values[--program->value_count];
    release(value->tensor);
    release(value->current);
  }
}

static int add_value(Program *program, ValueKind kind, Tensor *tensor) {
  program->values[program->value_count] =
      (Value){kind, tensor, kind == VARIABLE ? make_variable(tensor) : retain(tensor)};
  return program->value_count++;
}

// An earlier value, the later the likelier, or -1. A NULL shape or unknown dtype matches any.
static int find_value(const Program *program, DType dtype, const Shape *shape, bool is_variable) {
  for (int i = program->value_count - 1; i >= 0; i--) {
    const Value *value = &program->values[i];
    const Tensor *tensor = value->current;
    bool fits = !value->is_random && (is_variable ? value->kind == VARIABLE : !tensor->is_variable) &&
                (!dtype || tensor->dtype == dtype) && (!shape || shape_equal(shape, &tensor->shape));
    if (fits && !one_in(6)) return i;
  }
  return -1;
}

static int choose_input(Program *program, const Parameter *parameter, DType dtype, char role,
                        const Theme *theme, bool is_first) {
  if (dtype_is(dtype, KIND_HANDLE)) role = 'e';
  Shape shape = shape_for_role(role, theme);
  bool reuses = dtype_is(dtype, KIND_HANDLE) || (is_first && role == 'x') || one_in(4);
  int found = reuses ? find_value(program, dtype, &shape, parameter->is_variable) : -1;
  if (found >= 0) return found;
  Tensor *tensor = random_tensor(dtype, &shape);
  if (!tensor) return -1;
  if (dtype_is(dtype, KIND_INTEGER)) fill_for_role(role, theme, tensor);
  return add_value(program, parameter->is_variable ? VARIABLE : LEAF, tensor);
}

static bool choose_arguments(Program *program, Instruction *step, bool goes_on) {
  const Signature *signature = step->op->parsed;
  int rank;
  const char *roles = roles_of(step->op, &rank);
  if (rank == UNKNOWN || goes_wild(20))
    rank = goes_wild(20) ? below(MAX_RANK + 1) : PICK(int, 0, 1, 1, 2, 2, 2, 3, 3, 4, 5);
  Theme theme = {random_shape(rank), goes_wild(10) ? 0 : 1 + below(2)};
  if (rank >= 2 && one_in(3)) theme.main.dims[rank - 2] = theme.main.dims[rank - 1];
  int earlier = goes_on ? find_value(program, DT_UNKNOWN, NULL, false) : -1;
  const Tensor *model = earlier < 0 ? NULL : program->values[earlier].current;
  if (model) theme.main = model->shape;
  int list_length = goes_wild(10) ? 0 : 1 + below(3);
  DType dtypes[MAX_PARAMETERS] = {0};
  for (int i = 0; i < signature->attr_count; i++) {
    uint32_t allowed = signature->attrs[i].dtypes;
    // An op's complex form takes what its signature does not list.
    if (allowed >> DT_FLOAT32 & 1) allowed |= 1U << DT_COMPLEX64 | 1U << DT_COMPLEX128;
    if (allowed) dtypes[i] = model && allowed >> model->dtype & 1 ? model->dtype : random_dtype(allowed);
  }
  for (int i = 0; i < signature->input_count; i++) {
    const Parameter *parameter = &signature->inputs[i];
    DType dtype = parameter->type_attr == NO_ATTR ? parameter->dtype : dtypes[parameter->type_attr];
    for (int left = parameter->is_list ? list_length : 1; left; left--) {
      if (!dtype || goes_wild(100)) dtype = random_dtype(UINT32_MAX);
      char role = i < (int)strlen(roles) && !goes_wild(15) ? roles[i]
                  : !step->input_count && !one_in(4)       ? 'x'
                                                           : guess_role(dtype);
      int input = choose_input(program, parameter, dtype, role, &theme, !step->input_count);
      if (input < 0 || step->input_count == MOST_INPUTS) return false;
      step->inputs[step->input_count++] = input;
    }
  }
  return random_attrs(signature, &theme.main, list_length, &step->attrs);
}

static bool are_few_and_small(const OpCall *call) {
  for (int i = 0; i < call->output_count; i++) {
    if (shape_count(&call->outputs[i]->shape) > MOST_RESULT_ELEMENTS) return false;
  }
  return call->output_count <= MOST_OUTPUTS;
}

typedef enum { ACCEPTED, REFUSED, UNSUITABLE } Verdict;

static Verdict try_step(Program *program, Instruction *step) {
  const OpDef *op = step->op;
  Tensor *inputs[MOST_INPUTS];
  bool is_rounded = false;
  for (int i = 0; i < step->input_count; i++) {
    inputs[i] = program->values[step->inputs[i]].current;
    is_rounded |= program->values[step->inputs[i]].is_rounded;
  }
  bool is_product = is_choice(products, op->name);
  if (is_rounded && !is_product && !is_choice(followers, op->name) &&
      !(op->flags & (OP_VIEW | OP_MOVES_DATA)))
    return UNSUITABLE;
  if (is_traced) instruction_print(program, step);
  OpCall call = {op, step->attrs, inputs, .input_count = step->input_count};
  bool is_suitable = !op_infer(&call) || are_few_and_small(&call);
  op_release_outputs(&call, NULL);
  error_clear();
  Builder eager = eager_builder();
  bool ran = is_suitable && eager.apply(&eager, &call, NULL);
  CHECK_THAT(!is_suitable || ran != failed(), "%s: its result and the error record disagree", op->name);
  bool is_refused = error_code == ERROR_INVALID_ARGUMENT;
  error_clear();
  ran = ran && are_few_and_small(&call);
  step->first_output = program->value_count;
  for (int i = 0; ran && i < call.output_count; i++, step->output_count++) {
    Value *value = &program->values[add_value(program, RESULT, retain(call.outputs[i]))];
    value->is_random = strstr(op->signature, " seed:");
    value->is_rounded = is_rounded || (is_product && value->tensor->dtype == DT_FLOAT32);
  }
  op_release_outputs(&call, NULL);
  return ran ? ACCEPTED : is_refused ? REFUSED : UNSUITABLE;
}

static void add_step(Program *program, const OpDef *op, bool may_end_badly) {
  int mark = program->value_count;
  for (int attempt = 0; attempt < ATTEMPTS && mark + MOST_INPUTS + 1 + MOST_OUTPUTS <= MOST_VALUES;
       attempt++) {
    choices_rewind();
    Instruction step = {op};
    Verdict verdict =
        choose_arguments(program, &step, attempt < ATTEMPTS / 2) ? try_step(program, &step) : UNSUITABLE;
    program->ends_badly = verdict == REFUSED && may_end_badly;
    if (verdict == ACCEPTED || program->ends_badly) {
      program->steps[program->step_count++] = step;
      return;
    }
    attrs_free(step.attrs);
    drop_values(program, mark);
  }
}

void program_make(Program *program, const uint8_t *bytes, size_t count) {
  *program = (Program){0};
  choices_from(bytes, count < HEADER_BYTES ? count : HEADER_BYTES);
  is_wild = one_in(2);
  bool is_network = one_in(6);
  bool may_end_badly = one_in(6);
  size_t at = HEADER_BYTES;
  for (; at + STEP_BYTES <= count && program->step_count < MOST_STEPS; at += STEP_BYTES) {
    choices_from(bytes + at + 2, STEP_BYTES - 2);
    const char *name = op_at((bytes[at] | bytes[at + 1] << 8) % op_count())->name;
    const OpDef *previous = program->step_count ? program->steps[program->step_count - 1].op : NULL;
    char word[40];
    if (is_network) {
      pick_word(one_in(previous && strcmp(previous->name, "Pad") != 0 ? 6 : 1) ? products : followers, word);
      name = previous || !one_in(4) ? word : "Pad";
    }
    // A list is of use only to the ops on lists.
    while (previous && strstr(previous->signature, "handle:") && !strstr(op_find(name)->signature, "handle:"))
      name = op_at(below(op_count()))->name;
    add_step(program, op_find(name), may_end_badly && at + 2 * STEP_BYTES > count);
  }
}

void program_free(Program *program) {
  drop_values(program, 0);
  while (program->step_count) attrs_free(program->steps[--program->step_count].attrs);
}

static void print_attr(const Attr *attr) {
  fprintf(stderr, " %s=", attr->name);
  if (attr->kind <= ATTR_TYPE) fprintf(stderr, "%lld", (long long)attr->integer);
  if (attr->kind == ATTR_FLOAT) fprintf(stderr, "%g", attr->real);
  for (int i = 0; i < attr->count; i++) {
    if (attr->kind < ATTR_STRING) fprintf(stderr, "%lld,", (long long)attr->ints[i]);
    if (attr->kind >= ATTR_STRING) fputc(attr->text[i] ? attr->text[i] : ';', stderr);
  }
}

void instruction_print(const Program *program, const Instruction *step) {
  fprintf(stderr, "v%d = %s", step->first_output, step->op->name);
  for (int i = 0; i < step->attrs.count; i++) print_attr(&step->attrs.at[i]);
  for (int i = 0; i < step->input_count; i++) {
    const Tensor *tensor = program->values[step->inputs[i]].tensor;
    fprintf(stderr, "\n  v%d %s %s", step->inputs[i], dtype_name(tensor->dtype), shape_text(&tensor->shape));
    for (size_t j = 0; j < tensor_count(tensor) && j < 10 && !dtype_is(tensor->dtype, KIND_BOXED); j++)
      fprintf(stderr, " %.12g", tensor_double(tensor, j));
  }
  fputc('\n', stderr);
}
