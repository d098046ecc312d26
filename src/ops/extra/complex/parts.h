// Words for formulas with complex tensors.
#pragma once

#include "base/complex.h"
#include "op/formula.h"

Tensor *real_of(Tensor *z);
Tensor *imag_of(Tensor *z);
Tensor *magnitude_of(Tensor *z);
Tensor *angle_of(Tensor *z);
Tensor *complex_of(Tensor *real, Tensor *imag);
// A real tensor is its own.
Tensor *conjugate(Tensor *z);

// For inference: refuses a tensor that is not complex.
bool require_complex(const Tensor *tensor, const char *name);
// For inference: an output's dtype, which an attribute gave, must be the one that the input implies.
bool require_output_dtype(const OpCall *call, DType dtype);
