// Borrowed runs of bytes: how ops read and write the elements of string tensors.
#pragma once

#include "tensor/tensor.h"

typedef struct {
  const char *at;
  size_t length;
} Span;

// For messages: `invalid("'%.*s' is wrong", QUOTED(span))` shows the start of a long text.
#define QUOTED(span) (int)((span).length < 60 ? (span).length : 60), (span).at

Span span_at(const Tensor *strings, size_t index);
// Sets an element of a tensor that is being filled to a copy of `text`. With `text.at` NULL, the caller
// writes the bytes. Gives them, or NULL with an error.
char *span_store(Tensor *strings, size_t index, Span text);

static inline Span span_from(Span text, size_t start) { return (Span){text.at + start, text.length - start}; }
static inline bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
Span span_skip_spaces(Span text);
Span span_strip(Span text);
