// Web-safe base64, which has - and _ for + and /.
#include "ops/extra/text/support.h"

static const char ALPHABET[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

static bool run_encode(OpCall *call) {
  bool pads = attr_bool(call, "pad");
  for (size_t i = 0, count = tensor_count(call->outputs[0]); i < count; i++) {
    Span text = span_at(call->inputs[0], i);
    size_t digits = text.length + (text.length + 2) / 3, length = pads ? (digits + 3) / 4 * 4 : digits;
    char *out = span_store(call->outputs[0], i, (Span){NULL, length});
    if (!out) return false;
    uint32_t bits = 0, held = 0;
    for (size_t at = 0; at < length; at++) {
      // The string's NUL fills up the last digit.
      if (held < 6 && at < digits) {
        bits = bits << 8 | (uint8_t)*text.at++;
        held += 8;
      }
      out[at] = at < digits ? ALPHABET[bits >> (held -= 6) & 63] : '=';
    }
  }
  return true;
}

static bool run_decode(OpCall *call) {
  uint8_t values[UINT8_MAX + 1] = {0};  // counted from 1
  for (int i = 0; i < 64; i++) values[(uint8_t)ALPHABET[i]] = i + 1;
  for (size_t i = 0, count = tensor_count(call->outputs[0]); i < count; i++) {
    Span text = span_at(call->inputs[0], i);
    size_t digits = text.length;
    while (digits && text.length % 4 == 0 && text.length - digits < 2 && text.at[digits - 1] == '=') digits--;
    char *out = span_store(call->outputs[0], i, (Span){NULL, digits - (digits + 3) / 4});
    if (!out) return false;
    uint32_t bits = 0, held = 0;
    for (size_t at = 0; at < digits; at++) {
      uint32_t value = values[(uint8_t)text.at[at]];
      if (!value || digits % 4 == 1)
        return invalid("'%.*s' is not web-safe base64, which has - and _ for + and /", QUOTED(text));
      bits = bits << 6 | (value - 1);
      if ((held += 6) >= 8) *out++ = (char)(bits >> (held -= 8));
    }
  }
  return true;
}

OP_TABLE = {
    {"EncodeBase64", "input:string -> output:string; pad:bool=false", NULL, run_encode, no_gradient},
    {"DecodeBase64", "input:string -> output:string", NULL, run_decode, no_gradient},
};
