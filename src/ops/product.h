// Runs matmuls, on several threads when they are large enough.
#pragma once

#include "kernels/gemm.h"
#include "tensor/tensor.h"

// Matmuls of one size, each a `step` after the last. If there is a `period`, they come in runs of so many,
// and each run starts a `jump` after the start of the last.
typedef struct {
  size_t count;
  GemmSteps step;
  size_t period;
  GemmSteps jump;
} ProductBatch;

// `g` is the first matmul, of a wide dtype. Takes scratch memory.
bool multiply_matrices(const Gemm *g, DType dtype, ProductBatch batch);

// If a batch shares one B, of this shape, makes each of the two factors of B's gradient one tall matrix.
// Their matmul then sums over the batch itself. It is in ops/extra. Being weak, it is NULL in the core's
// engine.
__attribute__((weak)) void stack_batches(Tensor **factors, const Shape *b);
