// The gradient of a matrix that a batch of matmuls shares.
#include "op/gradient.h"
#include "ops/product.h"

void stack_batches(Tensor **factors, const Shape *b) {
  if (b->rank != 2 || b->dims[0] <= 0 || b->dims[1] <= 0) return;
  for (int i = 0; i < 2; i++) factors[i] = op2("Reshape", factors[i], INT_VECTOR(-1, b->dims[i]));
}
