#include "ops/folding.h"

#include <math.h>

#include "kernels/vector.h"
#include "op/infer.h"

bool read_lone_axis(const OpCall *call, int *axis) {
  int rank = call->inputs[0]->shape.rank;
  *axis = UNKNOWN;
  return require_rank(call, 1, 0) && (rank == UNKNOWN || !call->inputs[1]->data ||
                                      resolve_axis(tensor_int(call->inputs[1], 0), rank, axis));
}

AxisSpan span_around(const Shape *shape, int axis) {
  return (AxisSpan){shape_span(shape, 0, axis), shape->dims[axis], shape_span(shape, axis + 1, shape->rank)};
}

double fold_identity(Fold fold) { return (const double[]){0, 1, -INFINITY, INFINITY}[fold]; }

void divide_elements(DType wide_dtype, void *elements, size_t count, int64_t divisor) {
  if (wide_dtype == DT_FLOAT32) {
    VECTORISED_FOR (size_t i = 0; i < count; i++) ((float *)elements)[i] /= (float)divisor;
    return;
  }
  for (size_t i = 0; i < count; i++) {
    if (wide_dtype == DT_FLOAT64) ((double *)elements)[i] /= (double)divisor;
    if (wide_dtype == DT_INT32) ((int32_t *)elements)[i] /= (int32_t)divisor;
    if (wide_dtype == DT_INT64) ((int64_t *)elements)[i] /= divisor;
    if (wide_dtype == DT_UINT64) ((uint64_t *)elements)[i] /= (uint64_t)divisor;
  }
}
