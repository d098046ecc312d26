// Runs matmuls, on several threads when they are large enough.
#pragma once

#include "kernels/gemm.h"
#include "tensor/tensor.h"

// Matmuls of one size, whose operands lie a fixed number of bytes apart.
typedef struct {
  size_t count, a_step, b_step, c_step;
} ProductBatch;

// `g` is the first matmul, of a wide dtype. Takes scratch memory.
bool multiply_matrices(const Gemm *g, DType dtype, ProductBatch batch);
