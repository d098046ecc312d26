// A tensor's elements as NumPy and TensorFlow write them.
#pragma once

#include "base/text.h"
#include "tensor/tensor.h"

typedef enum {
  PRINT_NUMPY_STR,   // str(array)
  PRINT_NUMPY_REPR,  // repr(array), except that a scalar is just its shortest digits
  PRINT_TF,          // tf.print and tf.strings.format, which put a string in quotes even when it is a scalar
} PrintStyle;

// Appends to `out`. PRINT_TF shows `summarize` elements at each end of an axis, or all if that is negative;
// the NumPy styles ignore it.
bool tensor_print(Text *out, const Tensor *tensor, PrintStyle style, int summarize);

// Appends one element as it would print as a scalar. In the NumPy styles that is its shortest exact text.
bool tensor_print_element(Text *out, const Tensor *tensor, size_t index, PrintStyle style);
