// Ops on strings, which are bytes unless an attribute says UTF-8.
#include <string.h>

#include "base/host.h"
#include "kernels/move.h"
#include "op/infer.h"
#include "ops/folding.h"
#include "tensor/span.h"

// ---- One string at a time

static bool infer_case(OpCall *call) {
  const char *encoding = attr_string(call, "encoding");
  if (*encoding && !attr_is(call, "encoding", "utf-8")) {
    return invalid("encoding is '%s' but must be 'utf-8', or '' for ASCII", encoding);
  }
  return infer_same_shape(call);
}

static bool change_unicode_case(Span text, bool upper, Tensor *out, size_t index) {
  char *changed = allocate((uint64_t)text.length * CASE_GROWTH + 1);
  bool ok = changed &&
            span_store(out, index, (Span){changed, host_change_case(text.at, text.length, upper, changed)});
  free(changed);
  return ok;
}

static bool change_ascii_case(Span text, bool upper, Tensor *out, size_t index) {
  char *bytes = span_store(out, index, text);
  for (size_t i = 0; bytes && i < text.length; i++) {
    if ((unsigned)(bytes[i] - (upper ? 'a' : 'A')) < 26) bytes[i] ^= 'a' - 'A';
  }
  return bytes;
}

static bool run_case(OpCall *call) {
  bool (*change)(Span, bool, Tensor *, size_t) =
      *attr_string(call, "encoding") ? change_unicode_case : change_ascii_case;
  for (size_t i = 0, count = tensor_count(call->outputs[0]); i < count; i++) {
    if (!change(span_at(call->inputs[0], i), call->op->detail.to_upper, call->outputs[0], i)) return false;
  }
  return true;
}

static bool run_strip(OpCall *call) {
  for (size_t i = 0, count = tensor_count(call->outputs[0]); i < count; i++) {
    if (!span_store(call->outputs[0], i, span_strip(span_at(call->inputs[0], i)))) return false;
  }
  return true;
}

static bool starts_unit(char byte, bool in_chars) { return !in_chars || (byte & 0xC0) != 0x80; }

static int64_t count_units(Span text, bool in_chars) {
  if (!in_chars) return (int64_t)text.length;
  int64_t count = 0;
  for (size_t i = 0; i < text.length; i++) count += starts_unit(text.at[i], true);
  return count;
}

// The bytes in the first `units` bytes or characters, or in all if there are fewer.
static size_t prefix_length(Span text, int64_t units, bool in_chars) {
  size_t length = 0;
  while (length < text.length && (!starts_unit(text.at[length], in_chars) || units-- > 0)) length++;
  return length;
}

static bool run_length(OpCall *call) {
  bool in_chars = attr_is(call, "unit", "UTF8_CHAR");
  int32_t *lengths = call->outputs[0]->data;
  for (size_t i = 0, count = tensor_count(call->outputs[0]); i < count; i++) {
    lengths[i] = (int32_t)count_units(span_at(call->inputs[0], i), in_chars);
  }
  return true;
}

static bool infer_substr(OpCall *call) {
  Shape positions = call->inputs[1]->shape;
  if (!shape_merge(&positions, &call->inputs[2]->shape)) {
    return invalid("'pos' and 'len' must have one shape, but have %s and %s", shape_text(&positions),
                   shape_text(&call->inputs[2]->shape));
  }
  return infer_broadcast(call);
}

// Which element of `source` lands at `index` when it is broadcast to `shape`.
static size_t broadcast_source(const Tensor *source, const Shape *shape, size_t index) {
  size_t offset = 0;
  size_t stride = 1;
  for (int axis = -1; axis >= -source->shape.rank; axis--) {
    size_t size = shape_dim(&source->shape, axis);
    offset += index % size * stride;
    stride *= size;
    index /= shape_dim(shape, axis);
  }
  return offset;
}

static bool run_substr(OpCall *call) {
  bool in_chars = attr_is(call, "unit", "UTF8_CHAR");
  Tensor *out = call->outputs[0];
  for (size_t i = 0, count = tensor_count(out); i < count; i++) {
    Span text = span_at(call->inputs[0], broadcast_source(call->inputs[0], &out->shape, i));
    size_t which = broadcast_source(call->inputs[1], &out->shape, i);
    int64_t position = tensor_int(call->inputs[1], which);
    int64_t length = tensor_int(call->inputs[2], which);
    int64_t units = count_units(text, in_chars);
    if (position < -units || position > units) {
      return invalid("pos %lld is out of range for '%.*s', whose length is %lld", (long long)position,
                     QUOTED(text), (long long)units);
    }
    text = span_from(text, prefix_length(text, position < 0 ? position + units : position, in_chars));
    // TensorFlow reads a negative length as the rest of the bytes, but as none of the characters.
    if (length >= 0 || in_chars) text.length = prefix_length(text, length, in_chars);
    if (!span_store(out, i, text)) return false;
  }
  return true;
}

// ---- Joining

static bool store_joined(const OpCall *call, const Attr *separator, size_t index, const Span *parts,
                         size_t count) {
  size_t gap = separator->count - 1;
  uint64_t length = 0;
  for (size_t i = 0; i < count; i++) length += parts[i].length + (i ? gap : 0);
  if (length > MAX_ELEMENTS) {
    return fail(ERROR_RESOURCE_EXHAUSTED, "a string holds at most %d bytes, not %llu", MAX_ELEMENTS,
                (unsigned long long)length);
  }
  char *end = span_store(call->outputs[0], index, (Span){NULL, (size_t)length});
  for (size_t i = 0; end && i < count; i++) {
    if (i) copy_bytes(end, separator->text, gap);
    end += i ? gap : 0;
    copy_bytes(end, parts[i].at, parts[i].length);
    end += parts[i].length;
  }
  return end;
}

static bool infer_join(OpCall *call) {
  Shape shape = UNKNOWN_SHAPE;
  bool all_scalars = true;
  for (int i = 0; i < call->input_count; i++) {
    const Shape *other = &call->inputs[i]->shape;
    if (!other->rank) continue;
    all_scalars = false;
    if (!shape_merge(&shape, other)) {
      return invalid("shapes %s and %s must be equal, or one of them a scalar's", shape_text(&shape),
                     shape_text(other));
    }
  }
  call->outputs[0]->shape = all_scalars ? (Shape){0} : shape;
  return true;
}

static bool run_join(OpCall *call) {
  const Attr *separator = attr_of(call, "separator");
  Span *parts = scratch(call->input_count * sizeof *parts);
  if (!parts) return false;
  for (size_t i = 0, count = tensor_count(call->outputs[0]); i < count; i++) {
    for (int k = 0; k < call->input_count; k++) {
      parts[k] = span_at(call->inputs[k], call->inputs[k]->shape.rank ? i : 0);
    }
    if (!store_joined(call, separator, i, parts, call->input_count)) return false;
  }
  return true;
}

// Every axis of the input, fastest first: the joined ones as they were listed, then the kept from the last.
static bool join_order(const OpCall *call, int *order) {
  int rank = call->inputs[0]->shape.rank;
  int count = 0;
  bool joined[MAX_RANK] = {0};
  for (size_t i = 0; i < tensor_count(call->inputs[1]); i++) {
    int axis;
    if (!resolve_axis(tensor_int(call->inputs[1], i), rank, &axis)) return false;
    if (joined[axis]) return invalid("axis %d is listed twice", axis);
    joined[axis] = true;
    order[count++] = axis;
  }
  for (int axis = rank - 1; axis >= 0; axis--) {
    if (!joined[axis]) order[count++] = axis;
  }
  return true;
}

static bool run_reduce_join(OpCall *call) {
  const Tensor *x = call->inputs[0];
  size_t count = tensor_count(call->outputs[0]);
  size_t each = tensor_count(x) / count;
  int order[MAX_RANK] = {0};
  const Attr *separator = attr_of(call, "separator");
  Span *parts = scratch((uint64_t)each * sizeof *parts);
  if (!parts || !join_order(call, order)) return false;
  for (size_t i = 0; i < count; i++) {
    for (size_t k = 0; k < each; k++) {
      size_t offset = 0;
      size_t rest = i * each + k;
      for (const int *axis = order; axis < order + x->shape.rank; rest /= x->shape.dims[*axis++]) {
        offset += rest % x->shape.dims[*axis] * (size_t)shape_span(&x->shape, *axis + 1, x->shape.rank);
      }
      parts[k] = span_at(x, offset);
    }
    if (!store_joined(call, separator, i, parts, each)) return false;
  }
  return true;
}

// ---- Splitting

typedef struct {
  Span text;
  int32_t row;
  int32_t column;
} Token;

typedef LIST(Token) Tokens;

// Where the separator first occurs, or the text's length. The empty separator stands for white space.
static size_t find_separator(Span text, Span separator) {
  for (size_t at = 0; at < text.length && separator.length <= text.length - at; at++) {
    if (separator.length ? !memcmp(text.at + at, separator.at, separator.length) : is_space(text.at[at])) {
      return at;
    }
  }
  return text.length;
}

static bool split_row(Tokens *tokens, int32_t row, Span text, Span separator, int64_t limit) {
  int32_t column = 0;
  for (; column != limit; column++) {
    if (!separator.length) text = span_skip_spaces(text);
    size_t length = find_separator(text, separator);
    if (!separator.length && !length) return true;
    if (separator.length && length == text.length) break;
    if (!LIST_PUSH(*tokens, (Token){{text.at, length}, row, column})) return false;
    text = span_from(text, length + separator.length);
  }
  if (!separator.length && limit) text = span_skip_spaces(text);
  return LIST_PUSH(*tokens, (Token){text, row, column});
}

static bool infer_split(OpCall *call) {
  call->outputs[0]->shape = (Shape){2, {UNKNOWN, 2}};
  call->outputs[1]->shape = (Shape){1, {UNKNOWN}};
  call->outputs[2]->shape = (Shape){1, {2}};
  return require_rank(call, 0, 1) && require_rank(call, 1, 0);
}

static bool store_tokens(OpCall *call, const Tokens *tokens) {
  Tensor **out = call->outputs;
  out[0]->shape.dims[0] = out[1]->shape.dims[0] = tokens->count;
  if (!tensor_allocate(out[0]) || !tensor_allocate(out[1]) || !tensor_allocate(out[2])) return false;
  int64_t *indices = out[0]->data;
  int64_t *dense_shape = out[2]->data;
  dense_shape[0] = call->inputs[0]->shape.dims[0];
  dense_shape[1] = 0;
  for (int i = 0; i < tokens->count; i++) {
    const Token *token = &tokens->at[i];
    *indices++ = token->row;
    *indices++ = token->column;
    if (token->column == dense_shape[1]) dense_shape[1]++;
    if (!span_store(out[1], i, token->text)) return false;
  }
  return true;
}

static bool run_split(OpCall *call) {
  const Tensor *x = call->inputs[0];
  Span separator = span_at(call->inputs[1], 0);
  int64_t limit = attr_int(call, "maxsplit");
  Tokens tokens = {0};
  bool ok = true;
  for (int32_t row = 0; ok && row < x->shape.dims[0]; row++) {
    ok = split_row(&tokens, row, span_at(x, row), separator, limit);
  }
  ok = ok && store_tokens(call, &tokens);
  free(tokens.at);
  return ok;
}

#define UNIT " unit:BYTE|UTF8_CHAR=BYTE"

static const char CASE[] = "input:string -> output:string; encoding:string=";

OP_TABLE = {
    {"StringLower", CASE, infer_case, run_case, no_gradient},
    {"StringUpper", CASE, infer_case, run_case, no_gradient, .detail.to_upper = true},
    {"StringStrip", "input:string -> output:string", NULL, run_strip, no_gradient},
    {"StringLength", "input:string -> output:int32;" UNIT, NULL, run_length, no_gradient},
    {"Substr", "input:string pos:T len:T -> output:string; T:index" UNIT, infer_substr, run_substr,
     no_gradient},
    {"StringJoin", "inputs:N*string -> output:string; N:int separator:string=", infer_join, run_join,
     no_gradient},
    {"ReduceJoin",
     "inputs:string reduction_indices:int32 -> output:string; keep_dims:bool=false separator:string=",
     infer_reduction, run_reduce_join, no_gradient},
    {"StringSplitV2", "input:string sep:string -> indices:int64 values:string shape:int64; maxsplit:int=-1",
     infer_split, run_split, no_gradient, .flags = OP_ALLOCATES},
};
