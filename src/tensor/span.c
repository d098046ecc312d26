#include "tensor/span.h"

Span span_at(const Tensor *strings, size_t index) {
  const String *string = ((String *const *)strings->data)[index];
  return (Span){string_bytes(string), string_length(string)};
}

char *span_store(Tensor *strings, size_t index, Span text) {
  String *string = string_new(text.at, text.length);
  ((String **)strings->data)[index] = string;
  return string ? string->bytes : NULL;
}

Span span_skip_spaces(Span text) {
  while (text.length && is_space(*text.at)) text = span_from(text, 1);
  return text;
}

Span span_strip(Span text) {
  while (text.length && is_space(text.at[text.length - 1])) text.length--;
  return span_skip_spaces(text);
}
