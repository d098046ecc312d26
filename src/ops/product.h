// Runs matrix products on as many threads as pays.
#pragma once

#include "kernels/gemm.h"
#include "tensor/tensor.h"

// Products of one size, whose operands lie a fixed number of bytes apart.
typedef struct {
  size_t count, a_step, b_step, c_step;
} ProductBatch;

// `g` is the first product, of a wide dtype. Takes scratch memory.
bool multiply_matrices(const Gemm *g, DType dtype, ProductBatch batch);
