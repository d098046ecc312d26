#include "ops/array/indices.h"

#include "ops/array/support.h"

// The position of an element in the first `rank` axes of a shape, as `[1, 0]`.
static const char *position_text(const Shape *shape, int rank, size_t index) {
  if (!rank) return "";
  int32_t position[MAX_RANK];
  for (int i = rank - 1; i >= 0; i--) {
    position[i] = (int32_t)(index % shape->dims[i]);
    index /= shape->dims[i];
  }
  return ints_text(&(Tensor){.dtype = DT_INT32, .data = position}, 0, rank);
}

const int32_t *narrow_indices(const Tensor *indices) {
  if (indices->dtype == DT_INT32) return indices->data;
  size_t count = tensor_count(indices);
  const int64_t *wide = elements_as(indices, DT_INT64);
  int32_t *narrow = wide ? scratch((uint64_t)count * sizeof *narrow) : NULL;
  for (size_t i = 0; narrow && i < count; i++)
    narrow[i] = (uint64_t)wide[i] < INT32_MAX ? (int32_t)wide[i] : wide[i] < 0 ? -1 : INT32_MAX;
  return narrow;
}

const int32_t *checked_rows(const OpCall *call, int input, int32_t limit) {
  const Tensor *indices = call->inputs[input];
  const int32_t *rows = narrow_indices(indices);
  for (size_t i = 0, count = rows ? tensor_count(indices) : 0; i < count; i++) {
    if ((uint32_t)rows[i] < (uint32_t)limit) continue;
    invalid("%s%s = %lld is not in [0, %d)", input_name(call, input),
            position_text(&indices->shape, indices->shape.rank, i), (long long)tensor_int(indices, i), limit);
    return NULL;
  }
  return rows;
}

const int32_t *checked_positions(const OpCall *call, int input, const Shape *target, int depth,
                                 size_t count) {
  const Tensor *indices = call->inputs[input];
  const int32_t *next = narrow_indices(indices);
  int32_t *rows = next ? scratch((uint64_t)count * sizeof *rows) : NULL;
  for (size_t i = 0; rows && i < count; i++) {
    rows[i] = 0;
    for (int axis = 0; axis < depth; axis++) {
      int32_t index = *next++;
      if ((uint32_t)index >= (uint32_t)target->dims[axis]) {
        invalid("%s%s = %s does not index into shape %s", input_name(call, input),
                position_text(&indices->shape, indices->shape.rank - 1, i),
                ints_text(indices, i * depth, depth), shape_text(target));
        return NULL;
      }
      rows[i] = rows[i] * target->dims[axis] + index;
    }
  }
  return rows;
}

bool picked_shape(const Shape *indices, const Shape *target, Shape *picked) {
  int32_t depth = shape_dim(indices, -1);
  *picked = UNKNOWN_SHAPE;
  if (depth == UNKNOWN || target->rank == UNKNOWN) return true;
  if (depth > target->rank) {
    return invalid("indices of shape %s hold positions of length %d, too long for shape %s",
                   shape_text(indices), depth, shape_text(target));
  }
  shape_remove(picked, indices, indices->rank - 1);
  return shape_extend(picked, target, depth, target->rank);
}
