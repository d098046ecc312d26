// Text into tokens and n-grams, and tensors into text.
#include <string.h>

#include "ops/extra/text/support.h"
#include "tensor/print.h"

// ---- StringSplit: any byte of the delimiter ends a token, and with none each byte is a token

static bool infer_split(OpCall *call) {
  call->outputs[0]->shape = (Shape){2, {UNKNOWN, 2}};
  call->outputs[1]->shape = (Shape){1, {UNKNOWN}};
  call->outputs[2]->shape = (Shape){1, {2}};
  return require_rank(call, 0, 1) && require_rank(call, 1, 0);
}

// Counts the tokens, and also stores them if the outputs have room by now.
static int64_t walk_tokens(OpCall *call, bool stores) {
  Tensor **out = call->outputs;
  Span delimiters = span_at(call->inputs[1], 0);
  bool skips_empty = attr_bool(call, "skip_empty");
  int64_t count = 0;
  int64_t widest = 0;
  for (int32_t row = 0; row < call->inputs[0]->shape.dims[0]; row++) {
    Span text = span_at(call->inputs[0], row);
    int64_t column = 0;
    for (size_t start = 0, end = !delimiters.length; text.length && end <= text.length; end++) {
      if (delimiters.length && end < text.length && !memchr(delimiters.at, text.at[end], delimiters.length))
        continue;
      Span token = {text.at + start, end - start};
      start = end + (delimiters.length > 0);
      if (!token.length && skips_empty) continue;
      if (stores) {
        tensor_set_int(out[0], 2 * count, row);
        tensor_set_int(out[0], 2 * count + 1, column);
        if (!span_store(out[1], count, token)) return count;
      }
      count++;
      if (++column > widest) widest = column;
    }
  }
  tensor_set_int(out[2], 0, call->inputs[0]->shape.dims[0]);
  tensor_set_int(out[2], 1, widest);
  return count;
}

static bool run_split(OpCall *call) {
  if (!allocate_vector(call->outputs[2], 2)) return false;
  int64_t count = walk_tokens(call, false);
  if (allocate_matrix(call->outputs[0], count, 2) && allocate_vector(call->outputs[1], count))
    walk_tokens(call, true);
  return !failed();
}

// ---- StringNGrams

enum { MAX_NGRAM_WIDTH = 1 << 12 };

static bool infer_ngrams(OpCall *call) {
  const Attr *widths = attr_of(call, "ngram_widths");
  for (int i = 0; i < widths->count; i++) {
    if (widths->ints[i] < 1 || widths->ints[i] > MAX_NGRAM_WIDTH)
      return invalid("a width must be from 1 to %d, not %lld", MAX_NGRAM_WIDTH, (long long)widths->ints[i]);
  }
  if (attr_int(call, "pad_width") > MAX_NGRAM_WIDTH)
    return invalid("pad_width must be at most %d", MAX_NGRAM_WIDTH);
  call->outputs[0]->shape = (Shape){1, {UNKNOWN}};
  call->outputs[1]->shape = call->inputs[1]->shape;
  return require_rank(call, 0, 1) && require_rank(call, 1, 1);
}

typedef struct {
  OpCall *call;
  bool stores;  // else it only counts
  int64_t count;
  Text text;
} NGrams;

static Span attr_span(const OpCall *call, const char *name) {
  return (Span){attr_string(call, name), attr_of(call, name)->count - 1};
}

// Adds those of one width, from the tokens in [first, end).
static void add_ngrams(NGrams *grams, int64_t first, int64_t end, int64_t width) {
  const OpCall *call = grams->call;
  int64_t pad = attr_int(call, "pad_width");
  if (pad < 0 || pad >= width) pad = width - 1;
  Span separator = attr_span(call, "separator");
  for (int64_t start = first - pad; start + width <= end + pad && !failed(); start++, grams->count++) {
    if (!grams->stores) continue;
    for (int64_t at = start; at < start + width; at++) {
      Span token = at >= first && at < end ? span_at(call->inputs[0], at)
                                           : attr_span(call, at < first ? "left_pad" : "right_pad");
      if (at > start) text_append(&grams->text, separator.at, separator.length);
      text_append(&grams->text, token.at, token.length);
    }
    store_text(call->outputs[0], grams->count, &grams->text);
  }
}

static int64_t walk_ngrams(OpCall *call, bool stores) {
  const Tensor *splits = call->inputs[1];
  const Attr *widths = attr_of(call, "ngram_widths");
  int64_t pad = attr_int(call, "pad_width");
  bool keeps_short = attr_bool(call, "preserve_short_sequences") && pad >= 0;
  NGrams grams = {call, stores};
  for (size_t row = 1; row < tensor_count(splits) && tensor_count(call->inputs[0]); row++) {
    int64_t first = tensor_int(splits, row - 1);
    int64_t end = tensor_int(splits, row);
    int64_t before = grams.count;
    for (int i = 0; i < widths->count; i++) add_ngrams(&grams, first, end, widths->ints[i]);
    if (keeps_short && grams.count == before && end > first)
      add_ngrams(&grams, first, end, end - first + 2 * pad);
    tensor_set_int(call->outputs[1], row, grams.count);
  }
  free(grams.text.at);
  return grams.count;
}

static bool run_ngrams(OpCall *call) {
  Tensor **x = call->inputs;
  if (!check_splits(x[1], x[0]->shape.dims[0]) || !allocate_vector(call->outputs[1], x[1]->shape.dims[0]))
    return false;
  tensor_clear(call->outputs[1]);
  if (allocate_vector(call->outputs[0], walk_ngrams(call, false))) walk_ngrams(call, true);
  return !failed();
}

// ---- StringFormat

// As strstr, whose search for long patterns would add 1.5 KB to the engine.
static const char *find_placeholder(const char *text, const char *placeholder) {
  size_t length = strlen(placeholder);
  for (; length && *text; text++) {
    if (!strncmp(text, placeholder, length)) return text;
  }
  return NULL;
}

static bool run_format(OpCall *call) {
  const char *rest = attr_string(call, "template");
  const char *placeholder = attr_string(call, "placeholder");
  Text text = {0};
  int used = 0;
  for (const char *found; (found = find_placeholder(rest, placeholder)); used++) {
    text_append(&text, rest, found - rest);
    if (used < call->input_count)
      tensor_print(&text, call->inputs[used], PRINT_TF, (int)attr_int(call, "summarize"));
    rest = found + strlen(placeholder);
  }
  if (used != call->input_count)
    invalid("the template has %d placeholders for %d tensors", used, call->input_count);
  bool ok = !failed() && text_append(&text, rest, strlen(rest)) && store_text(call->outputs[0], 0, &text);
  free(text.at);
  return ok;
}

OP_TABLE = {
    {"StringSplit",
     "input:string delimiter:string -> indices:int64 values:string shape:int64; skip_empty:bool=true",
     infer_split, run_split, no_gradient, .flags = OP_ALLOCATES},
    {"StringNGrams",
     "data:string data_splits:Tsplits -> ngrams:string ngrams_splits:Tsplits; separator:string "
     "ngram_widths:ints left_pad:string right_pad:string pad_width:int preserve_short_sequences:bool "
     "Tsplits:index",
     infer_ngrams, run_ngrams, no_gradient, .flags = OP_ALLOCATES},
    {"StringFormat",
     "inputs:*T -> output:string; T:types template:string=%s placeholder:string=%s summarize:int=3",
     infer_scalars, run_format, no_gradient},
};
