// Random shapes, tensors and attributes: mostly plausible, and in a wild program sometimes extreme.
#pragma once

#include "choices.h"
#include "op/signature.h"

extern bool is_wild;
// True now and then in a wild program.
static inline bool goes_wild(int odds) { return is_wild && one_in(odds); }

int64_t random_int(void);
int32_t random_size(void);
Shape random_shape(int rank);
// What a graph might know of the shape.
Shape partly_known(const Shape *shape);
// `dtypes` has a bit for each that is allowed.
DType random_dtype(uint32_t dtypes);
// NULL if the shape has too many elements for a quick test.
Tensor *random_tensor(DType dtype, const Shape *shape);

// For an op whose chief input has the shape `main`. False if it needs one that cannot be made up.
bool random_attrs(const Signature *signature, const Shape *main, int list_length, Attrs *attrs);
