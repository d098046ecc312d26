// Reads the signature text of a descriptor. The text is ours, and a test parses all of it, so it is trusted.
#include "op/signature.h"

#include <assert.h>
#include <string.h>

#include "base/complex.h"

// Cuts the next piece off `*text`, which becomes NULL after the last.
static char *cut(char **text, char separator) {
  char *piece = *text;
  char *end = strchr(piece, separator);  // NOLINT(clang-analyzer-core.NonNullParamChecker): the text is ours
  if (end) *end++ = 0;
  *text = end;
  return piece;
}

static DType dtype_named(const char *name) {
  for (int dtype = 1; dtype < DT_COUNT; dtype++) {
    if (dtype_exists(dtype) && !strcmp(dtype_name(dtype), name)) return dtype;
  }
  return DT_UNKNOWN;
}

// No bits for a word that names no class of dtypes.
static uint32_t dtypes_of_class(const char *word) {
  static const struct {
    const char *name;
    DTypeKind kinds;
  } classes[] = {{"any", KIND_NUMBER | KIND_COMPLEX | KIND_BOOL | KIND_BOXED},
                 {"value", KIND_NUMBER | KIND_BOOL},
                 {"number", KIND_NUMBER},
                 {"floating", KIND_FLOAT},
                 {"integer", KIND_INTEGER}};
  uint32_t dtypes = strcmp(word, "index") ? 0 : 1U << DT_INT32 | 1U << DT_INT64;
  for (int i = 0; i < COUNT_OF(classes); i++) {
    if (strcmp(word, classes[i].name) != 0) continue;
    for (int dtype = 1; dtype < DT_COUNT; dtype++)
      dtypes |= (uint32_t)dtype_is(dtype, classes[i].kinds) << dtype;
  }
  return dtypes;
}

// Reads the likes of -1 and 0.001 without linking strtod.
static double parse_number(const char *text) {
  double digits = 0;
  double scale = *text == '-' ? -1 : 1;
  bool in_fraction = false;
  for (text += *text == '-'; *text; text++) {
    if (*text == '.') {
      in_fraction = true;
      continue;
    }
    digits = digits * 10 + (*text - '0');
    if (in_fraction) scale *= 10;
  }
  return digits / scale;
}

static void parse_default(AttrDef *def, char *text) {
  Attr *attr = &def->fallback;
  def->has_default = true;
  if (attr->kind == ATTR_INT) attr->integer = (int64_t)parse_number(text);
  if (attr->kind == ATTR_BOOL) attr->integer = *text == 't';
  if (attr->kind == ATTR_TYPE) attr->integer = dtype_named(text);
  if (attr->kind == ATTR_FLOAT) attr->real = parse_number(text);
  if (attr->kind == ATTR_SHAPE) attr->count = UNKNOWN;
  if (attr->kind == ATTR_STRING) *attr = string_attr(attr->name, text);
  if (attr->kind != ATTR_INTS) return;
  attr->ints = def->default_ints;
  while (text && *text) {
    assert(attr->count < COUNT_OF(def->default_ints));
    def->default_ints[attr->count++] = (int64_t)parse_number(cut(&text, ','));
  }
}

static void parse_attr(AttrDef *def, char *text) {
  static const char *const kinds[] = {"int",    "bool",   "type",   "float",   "ints",   "types", "shape",
                                      "shapes", "floats", "string", "strings", "tensor", "func"};
  def->fallback.name = cut(&text, ':');
  def->allowed = cut(&text, '=');
  def->dtypes = dtypes_of_class(def->allowed);
  def->fallback.kind = def->dtypes ? ATTR_TYPE : ATTR_STRING;
  for (int kind = 0; kind < COUNT_OF(kinds); kind++) {
    if (strcmp(def->allowed, kinds[kind]) != 0) continue;
    def->fallback.kind = kind;
    def->allowed = NULL;
    break;
  }
  if (text) parse_default(def, text);
}

static int8_t refer_to_attr(Signature *signature, const char *name, bool from_input) {
  int index = 0;
  while (index < signature->attr_count && strcmp(signature->attrs[index].fallback.name, name) != 0) index++;
  assert(index < signature->attr_count);
  signature->attrs[index].is_derived |= from_input;
  return (int8_t)index;
}

static Parameter parse_parameter(Signature *signature, char *text, bool is_input) {
  Parameter parameter = {cut(&text, ':'), .type_attr = NO_ATTR, .count_attr = NO_ATTR};
  parameter.is_variable = *text == '&';
  text += parameter.is_variable;
  parameter.is_list = strchr(text, '*');
  if (parameter.is_list) {
    const char *count = cut(&text, '*');
    if (*count) parameter.count_attr = refer_to_attr(signature, count, is_input);
    signature->list_count += is_input;
  }
  parameter.dtype = dtype_named(text);
  if (!parameter.dtype) parameter.type_attr = refer_to_attr(signature, text, is_input);
  return parameter;
}

Signature *signature_parse(const char *text) {
  size_t bytes = strlen(text) + 1;
  Signature *signature = allocate_zeroed(sizeof *signature + bytes, 1);
  if (!signature) return NULL;
  char *attrs = memcpy(signature->words, text, bytes);
  char *parameters = cut(&attrs, ';');
  while (attrs) {
    char *word = cut(&attrs, ' ');
    assert(!*word || signature->attr_count < MAX_PARAMETERS);
    if (*word) parse_attr(&signature->attrs[signature->attr_count++], word);
  }
  for (bool is_input = true; parameters;) {
    char *word = cut(&parameters, ' ');
    int *count = is_input ? &signature->input_count : &signature->output_count;
    if (*word == '-') {
      is_input = false;
    } else if (*word) {
      assert(*count < MAX_PARAMETERS);
      (is_input ? signature->inputs : signature->outputs)[(*count)++] =
          parse_parameter(signature, word, is_input);
    }
  }
  return signature;
}
