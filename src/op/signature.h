// A descriptor's signature, parsed, and the checks that follow from it.
#pragma once

#include "op/op.h"

enum { MAX_PARAMETERS = 16, NO_ATTR = -1 };

typedef struct {
  const char *name;
  DType dtype;        // when it is fixed
  int8_t type_attr;   // else the attribute that holds its dtype, or its list of dtypes
  int8_t count_attr;  // for N tensors
  bool is_list;
  bool is_variable;
} Parameter;

typedef struct {
  Attr fallback;  // the name and kind, and the default if there is one
  bool has_default;
  bool is_derived;      // the inputs determine it
  uint32_t dtypes;      // a bit for each that a type attribute allows
  const char *allowed;  // as written: a class of dtypes, or choices
  int64_t default_ints[4];
} AttrDef;

typedef struct Signature {
  Parameter inputs[MAX_PARAMETERS];
  Parameter outputs[MAX_PARAMETERS];
  AttrDef attrs[MAX_PARAMETERS];
  int input_count;
  int output_count;
  int attr_count;
  int list_count;  // how many inputs are lists
  char words[];    // the text that the names point into
} Signature;

Signature *signature_parse(const char *text);

// Whether `text` is one of `choices`, such as SAME|VALID.
bool is_choice(const char *choices, const char *text);

// Which parameter the call's input fills.
const Parameter *signature_input(const OpCall *call, int index);

// Checks the call's inputs and attributes, and declares its outputs with their dtypes and unknown shapes.
// `call->outputs` is used if `call->output_count` says that it has room, and is otherwise replaced with an
// allocated array. After a failure there are no outputs and nothing to free.
bool signature_bind(OpCall *call);
