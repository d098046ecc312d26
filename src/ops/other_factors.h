// The derivative of a product over groups of elements that are known only at run time.
#pragma once

#include "kernels/fold.h"
#include "op/gradient.h"

// Gives each element of `value`, which has the shape of input 0, the sum or the product of its group.
typedef Tensor *FoldGroups(const Gradient *g, Fold fold, Tensor *value);

// For each element of input 0, the product of the others in its group. It and its own derivatives are right
// at zeros too.
Tensor *other_factors(const Gradient *g, FoldGroups *fold_groups);
