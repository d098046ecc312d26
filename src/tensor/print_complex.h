// The text of complex elements, which only the full engine has: in the other these functions are NULL.
// `columns` are two, one for each part. Otherwise they are used as those of print_element.h are.
#pragma once

#include "tensor/print_element.h"

__attribute__((weak)) void complex_note_range(Column *columns, const Tensor *tensor, size_t index);
__attribute__((weak)) void complex_fit(Column *columns, const Tensor *tensor, size_t index);
__attribute__((weak)) bool complex_print(Text *out, const Column *columns, const Tensor *tensor,
                                         size_t index);
__attribute__((weak)) bool complex_print_alone(Text *out, const Tensor *tensor, size_t index);
