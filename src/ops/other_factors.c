#include "ops/other_factors.h"

#include "ops/elementwise.h"

Tensor *other_factors(const Gradient *g, FoldGroups *fold_groups) {
  Tensor *x = g->x[0], *is_zero = compare("Equal", x, 0);
  Tensor *for_nonzero = op2("DivNoNan", fold_groups(g, FOLD_PRODUCT, x), x);

  // A zero cannot be divided out. It gets the product of its group's nonzero elements, times the other zeros.
  Tensor *nonzero_product = fold_groups(g, FOLD_PRODUCT, op3("SelectV2", is_zero, scalar_like(x, 1), x));
  Tensor *zero_count = fold_groups(g, FOLD_SUM, cast(is_zero, x->dtype));
  // Of two zeros, the other one is taken from `x`, so that a second derivative reaches it.
  Tensor *other_zero = subtract(fold_groups(g, FOLD_SUM, only_where(is_zero, x)), x);
  Tensor *for_one_of_two = only_where(compare("Equal", zero_count, 2), multiply(nonzero_product, other_zero));
  Tensor *for_zero = op3("SelectV2", compare("Equal", zero_count, 1), nonzero_product, for_one_of_two);

  return op3("SelectV2", is_zero, for_zero, for_nonzero);
}
