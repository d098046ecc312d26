// What the ops on batches of matrices share: shapes, float64 copies, and words for their formulas.
#pragma once

#include "kernels/extra/orthogonal.h"
#include "op/formula.h"
#include "op/infer.h"

// Sets an output's shape to input 0's batch axes, and then the first `rank` of these sizes.
void shape_per_matrix(OpCall *call, int output, int rank, int32_t rows, int32_t columns);
// The size of input 0's matrices, which must be square.
bool square_size(const OpCall *call, int32_t *size);
size_t matrix_count(const Tensor *x);

// In scratch memory. The caller asks `failed()` once it has all that it needs.
Matrix scratch_matrix(size_t rows, size_t columns);
void load_matrix(Matrix to, const Tensor *x, size_t index);
void store_matrix(Tensor *y, size_t index, Matrix from);
// Stores the transpose of `from`, by way of `spare`, which is as large.
void store_transposed(Tensor *y, size_t index, Matrix from, double *spare);
bool refuse_unconverged(size_t index);

// A B, Aᵀ B and A Bᵀ.
Tensor *times(Tensor *a, Tensor *b);
Tensor *transposed_times(Tensor *a, Tensor *b);
Tensor *times_transposed(Tensor *a, Tensor *b);
Tensor *transposed_matrices(Tensor *x);
// Ones on the main diagonal, and zeros elsewhere.
Tensor *identity_like(Tensor *x);
// Vectors as matrices of one row, or of one column.
Tensor *as_row(Tensor *x);
Tensor *as_column(Tensor *x);
// The matrices [[a, b], [c, d]].
Tensor *block_matrix(Tensor *a, Tensor *b, Tensor *c, Tensor *d);
// The first or the second half along an axis.
Tensor *half_of(Tensor *x, int axis, int which);
