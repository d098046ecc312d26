// Between UTF-8 and code points.
#include "ops/extra/text/support.h"

enum { MALFORMED = -1, LAST_CODE_POINT = 0x10FFFF };

static bool is_scalar_value(int64_t code) {
  return code >= 0 && code <= LAST_CODE_POINT && (code < 0xD800 || code > 0xDFFF);
}

static bool require_utf8(const OpCall *call, const char *name) {
  if (attr_is(call, name, "UTF-8") || attr_is(call, name, "utf-8") || attr_is(call, name, "UTF8") ||
      attr_is(call, name, "utf8")) {
    return is_scalar_value(attr_int(call, "replacement_char")) || invalid("replacement_char is no character");
  }
  return fail(ERROR_UNIMPLEMENTED, "%s is '%s', but only 'UTF-8' is supported", name,
              attr_string(call, name));
}

// Moves `at` past one character, or past the longest start of one that is there.
static int32_t read_character(Span text, size_t *at) {
  uint8_t lead = text.at[(*at)++];
  if (lead < 0x80) return lead;
  if (lead < 0xC2 || lead > 0xF4) return MALFORMED;
  int following = 1 + (lead >= 0xE0) + (lead >= 0xF0);
  int32_t code = lead & (0x3F >> following);
  // The second byte's range rules out overlong forms, surrogates and what lies past the last code point.
  uint8_t least = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
  uint8_t most = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
  for (; following--; least = 0x80, most = 0xBF) {
    if (*at == text.length || (uint8_t)text.at[*at] < least || (uint8_t)text.at[*at] > most) return MALFORMED;
    code = code << 6 | (text.at[(*at)++] & 0x3F);
  }
  return code;
}

static bool infer_decode(OpCall *call) {
  for (int i = 0; i < call->output_count; i++) call->outputs[i]->shape = (Shape){1, {UNKNOWN}};
  return require_utf8(call, "input_encoding");
}

// Counts the characters, and also stores them if the outputs have room by now.
static int64_t walk_characters(OpCall *call, bool stores) {
  bool replaces_controls = attr_bool(call, "replace_control_characters");
  int64_t count = 0;
  tensor_set_int(call->outputs[0], 0, 0);
  for (size_t row = 0; row < tensor_count(call->inputs[0]); row++) {
    Span text = span_at(call->inputs[0], row);
    for (size_t at = 0; at < text.length;) {
      size_t start = at;
      int32_t code = read_character(text, &at);
      if (code == MALFORMED && attr_is(call, "errors", "strict"))
        return invalid("string %zu is not valid UTF-8 at byte %zu", row, start);
      if (code == MALFORMED || (replaces_controls && code < ' ')) {
        if (attr_is(call, "errors", "ignore")) continue;
        code = (int32_t)attr_int(call, "replacement_char");
      }
      if (stores) tensor_set_int(call->outputs[1], count, code);
      if (stores && call->output_count > 2) tensor_set_int(call->outputs[2], count, (int64_t)start);
      count++;
    }
    tensor_set_int(call->outputs[0], row + 1, count);
  }
  return count;
}

static bool run_decode(OpCall *call) {
  if (!allocate_vector(call->outputs[0], (int64_t)tensor_count(call->inputs[0]) + 1)) return false;
  int64_t count = walk_characters(call, false);
  for (int i = 1; i < call->output_count && !failed(); i++) allocate_vector(call->outputs[i], count);
  if (!failed()) walk_characters(call, true);
  return !failed();
}

static bool infer_encode(OpCall *call) {
  if (!require_rank(call, 0, 1) || !require_rank(call, 1, 1)) return false;
  int32_t splits = shape_dim(&call->inputs[1]->shape, 0);
  call->outputs[0]->shape = (Shape){1, {splits > 0 ? splits - 1 : splits}};
  return require_utf8(call, "output_encoding");
}

static void append_character(Text *text, int32_t code) {
  int following = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
  char bytes[4] = {(char)(following ? 0xFF80 >> following | code >> 6 * following : code)};
  for (int i = 1; i <= following; i++) bytes[i] = (char)(0x80 | (code >> 6 * (following - i) & 0x3F));
  text_append(text, bytes, following + 1);
}

static bool run_encode(OpCall *call) {
  const int32_t *codes = call->inputs[0]->data;
  const Tensor *splits = call->inputs[1];
  if (!check_splits(splits, call->inputs[0]->shape.dims[0])) return false;
  Text text = {0};
  for (size_t row = 0; row + 1 < tensor_count(splits) && !failed(); row++) {
    for (int64_t i = tensor_int(splits, row); i < tensor_int(splits, row + 1); i++) {
      if (is_scalar_value(codes[i])) {
        append_character(&text, codes[i]);
      } else if (attr_is(call, "errors", "strict")) {
        invalid("%d is not the code point of a character", codes[i]);
      } else if (attr_is(call, "errors", "replace")) {
        append_character(&text, (int32_t)attr_int(call, "replacement_char"));
      }
    }
    store_text(call->outputs[0], row, &text);
  }
  free(text.at);
  return !failed();
}

#define ERRORS " errors:strict|replace|ignore=replace replacement_char:int=65533"
#define DECODED "input:string -> row_splits:Tsplits char_values:int32"
#define DECODING "; input_encoding:string replace_control_characters:bool=false Tsplits:index=int64" ERRORS

OP_TABLE = {
    {"UnicodeDecode", DECODED DECODING, infer_decode, run_decode, no_gradient, .flags = OP_ALLOCATES},
    {"UnicodeDecodeWithOffsets", DECODED " char_to_byte_starts:int64" DECODING, infer_decode, run_decode,
     no_gradient, .flags = OP_ALLOCATES},
    {"UnicodeEncode",
     "input_values:int32 input_splits:Tsplits -> output:string; output_encoding:string Tsplits:index" ERRORS,
     infer_encode, run_encode, no_gradient},
};
