#include "tensor/shape.h"

#include "base/error.h"

const Shape UNKNOWN_SHAPE = {UNKNOWN};

static bool refuse_rank(void) { return invalid("a tensor can have at most %d axes", MAX_RANK); }

bool shape_of_rank(Shape *shape, int64_t rank) {
  if (rank > MAX_RANK) return refuse_rank();
  shape->rank = (int32_t)rank;
  for (int i = 0; i < rank; i++) shape->dims[i] = UNKNOWN;
  return true;
}

bool shape_push(Shape *shape, int64_t size) {
  if (shape->rank == MAX_RANK) return refuse_rank();
  if (size < UNKNOWN || size > MAX_ELEMENTS) {
    return invalid("an axis cannot have size %lld: sizes go from 0 to %d", (long long)size, MAX_ELEMENTS);
  }
  shape->dims[shape->rank++] = (int32_t)size;
  return true;
}

bool shape_extend(Shape *shape, const Shape *source, int from, int to) {
  for (int i = from; i < to; i++) {
    if (!shape_push(shape, source->dims[i])) return false;
  }
  return true;
}

bool shape_insert(Shape *shape, const Shape *source, int axis, int64_t size) {
  shape->rank = 0;
  return shape_extend(shape, source, 0, axis) && shape_push(shape, size) &&
         shape_extend(shape, source, axis, source->rank);
}

void shape_remove(Shape *shape, const Shape *source, int axis) {
  shape->rank = 0;
  shape_extend(shape, source, 0, axis);
  shape_extend(shape, source, axis + 1, source->rank);
}

bool shape_set(Shape *shape, int axis, int64_t size) {
  Shape checked = {0};
  if (!shape_push(&checked, size)) return false;
  shape->dims[axis] = checked.dims[0];
  return true;
}

int32_t shape_dim(const Shape *shape, int axis) {
  return shape->rank == UNKNOWN ? UNKNOWN : shape->dims[axis < 0 ? axis + shape->rank : axis];
}

bool shape_is_known(const Shape *shape) {
  for (int i = 0; i < shape->rank; i++) {
    if (shape->dims[i] == UNKNOWN) return false;
  }
  return shape->rank != UNKNOWN;
}

bool shape_equal(const Shape *a, const Shape *b) {
  if (a->rank != b->rank) return false;
  for (int i = 0; i < a->rank; i++) {
    if (a->dims[i] != b->dims[i]) return false;
  }
  return true;
}

int64_t shape_span(const Shape *shape, int from, int to) {
  const int64_t saturated = UINT32_MAX;
  int64_t count = 1;
  for (int i = from; i < to; i++) {
    if (shape->dims[i] == UNKNOWN) return UNKNOWN;
    count *= shape->dims[i];
    if (count > saturated) count = saturated;
  }
  return count;
}

int64_t shape_count(const Shape *shape) {
  return shape->rank == UNKNOWN ? UNKNOWN : shape_span(shape, 0, shape->rank);
}

bool dim_merge(int32_t *dim, int32_t other) {
  if (*dim == UNKNOWN) *dim = other;
  return other == UNKNOWN || *dim == other;
}

bool shape_merge(Shape *shape, const Shape *other) {
  if (other->rank == UNKNOWN) return true;
  Shape merged = *other;
  if (shape->rank != UNKNOWN && shape->rank != other->rank) return false;
  for (int i = 0; i < shape->rank; i++) {
    if (!dim_merge(&merged.dims[i], shape->dims[i])) return false;
  }
  *shape = merged;
  return true;
}

void shape_relax(Shape *shape, const Shape *other) {
  if (shape->rank != other->rank) shape->rank = UNKNOWN;
  for (int i = 0; i < shape->rank; i++) {
    if (shape->dims[i] != other->dims[i]) shape->dims[i] = UNKNOWN;
  }
}

bool shape_broadcast(Shape *shape, const Shape *other) {
  if (shape->rank == UNKNOWN || other->rank == UNKNOWN) {
    shape->rank = UNKNOWN;
    return true;
  }
  const Shape *shorter = shape->rank < other->rank ? shape : other;
  Shape result = shorter == shape ? *other : *shape;
  for (int i = 0; i < shorter->rank; i++) {
    int32_t *dim = &result.dims[result.rank - shorter->rank + i];
    if (*dim == 1) {
      *dim = shorter->dims[i];
    } else if (shorter->dims[i] != 1 && !dim_merge(dim, shorter->dims[i])) {
      return false;
    }
  }
  *shape = result;
  return true;
}

const char *shape_text(const Shape *shape) {
  if (shape->rank == UNKNOWN) return "<unknown>";
  char *text = message_piece();
  piece_printf(text, "(");
  for (int i = 0; i < shape->rank; i++)
    piece_printf(text, shape->dims[i] == UNKNOWN ? "%s?" : "%s%d", i ? ", " : "", shape->dims[i]);
  piece_printf(text, shape->rank == 1 ? ",)" : ")");
  return text;
}
