// What the ops on text, ragged tensors and tables share.
#pragma once

#include "base/text.h"
#include "op/infer.h"
#include "tensor/span.h"

// Each gives an output of an op with OP_ALLOCATES its shape and its buffer.
bool allocate_vector(Tensor *out, int64_t length);
bool allocate_matrix(Tensor *out, int64_t rows, int64_t columns);

// Refuses row splits that do not rise from 0 to at most `total`.
bool check_splits(const Tensor *splits, int64_t total);

// Stores what `text` holds as an element of a tensor that is being filled, and empties it for the next.
bool store_text(Tensor *strings, size_t index, Text *text);

// The bytes that tell an element from any other of its dtype.
Span element_bytes(const Tensor *tensor, size_t index);

// These two need an open builder.
Tensor *string_attr_tensor(const OpCall *call, const char *name);
// What a service of js/ops/text/host.ts makes of the tensors. It is a tensor of `dtype`.
Tensor *ask_host(const char *service, DType dtype, Tensor *const *tensors, int count);
