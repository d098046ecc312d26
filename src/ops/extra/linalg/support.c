#include "ops/extra/linalg/support.h"

#include "kernels/cast.h"
#include "ops/matrices.h"

void shape_per_matrix(OpCall *call, int output, int rank, int32_t rows, int32_t columns) {
  Shape *shape = &call->outputs[output]->shape;
  *shape = batch_shape(call->inputs[0]);
  if (shape->rank == UNKNOWN) return;
  shape->dims[shape->rank] = rows;
  shape->dims[shape->rank + 1] = columns;
  shape->rank += rank;
}

bool square_size(const OpCall *call, int32_t *size) {
  const Shape *shape = &call->inputs[0]->shape;
  if (!require_min_rank(call, 0, 2)) return false;
  *size = shape_dim(shape, -1);
  return dim_merge(size, shape_dim(shape, -2)) ||
         invalid("the matrices must be square, but the shape is %s", shape_text(shape));
}

size_t matrix_count(const Tensor *x) { return (size_t)shape_span(&x->shape, 0, x->shape.rank - 2); }

Matrix scratch_matrix(size_t rows, size_t columns) {
  return (Matrix){scratch((uint64_t)rows * columns * sizeof(double)), rows, columns};
}

void load_matrix(Matrix to, const Tensor *x, size_t index) {
  size_t count = to.rows * to.columns;
  cast_elements(count, to.at, DT_FLOAT64, tensor_element(x, index * count), x->dtype);
}

void store_matrix(Tensor *y, size_t index, Matrix from) {
  size_t count = from.rows * from.columns;
  cast_elements(count, tensor_element(y, index * count), y->dtype, from.at, DT_FLOAT64);
}

void store_transposed(Tensor *y, size_t index, Matrix from, double *spare) {
  Matrix flipped = {spare, from.columns, from.rows};
  matrix_transpose(flipped, from);
  store_matrix(y, index, flipped);
}

bool refuse_unconverged(size_t index) {
  return invalid(
      "the decomposition of matrix number %zu did not converge: see that it holds no NaN or infinity", index);
}

static Tensor *product(Tensor *a, bool flip_a, Tensor *b, bool flip_b) {
  return BUILD("BatchMatMulV2", ATTRS(int_attr("adj_x", flip_a), int_attr("adj_y", flip_b)), a, b);
}

Tensor *times(Tensor *a, Tensor *b) { return product(a, false, b, false); }
Tensor *transposed_times(Tensor *a, Tensor *b) { return product(a, true, b, false); }
Tensor *times_transposed(Tensor *a, Tensor *b) { return product(a, false, b, true); }

Tensor *transposed_matrices(Tensor *x) {
  return BUILD("Einsum", ATTRS(string_attr("equation", "...ij->...ji")), x);
}

Tensor *identity_like(Tensor *x) {
  return op3("MatrixBandPart", op1("OnesLike", x), int_scalar(0), int_scalar(0));
}

Tensor *as_row(Tensor *x) { return op2("ExpandDims", x, int_scalar(-2)); }
Tensor *as_column(Tensor *x) { return op2("ExpandDims", x, int_scalar(-1)); }

Tensor *block_matrix(Tensor *a, Tensor *b, Tensor *c, Tensor *d) {
  Tensor *last = int_scalar(-1);
  return op3("ConcatV2", op3("ConcatV2", a, b, last), op3("ConcatV2", c, d, last), int_scalar(-2));
}

Tensor *half_of(Tensor *x, int axis, int which) {
  return output_at(build_all("Split", ATTRS(int_attr("num_split", 2)), TENSORS(int_scalar(axis), x)), which);
}
