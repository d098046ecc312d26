// Shapes, in which the rank or any size may be unknown while a graph is being built.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/limits.h"

enum { UNKNOWN = -1 };

typedef struct {
  int32_t rank;
  int32_t dims[MAX_RANK];
} Shape;

// A zeroed Shape is a scalar's.
extern const Shape UNKNOWN_SHAPE;

// `rank` axes (or an unknown number) of unknown size.
bool shape_of_rank(Shape *shape, int64_t rank);
// Adds an axis of `size`, which may be UNKNOWN. Refuses negative sizes and anything past the limits.
bool shape_push(Shape *shape, int64_t size);
// Adds axes [from, to) of `source`.
bool shape_extend(Shape *shape, const Shape *source, int from, int to);
// `source` with an axis of `size` added before `axis`, or with that axis taken out.
bool shape_insert(Shape *shape, const Shape *source, int axis, int64_t size);
void shape_remove(Shape *shape, const Shape *source, int axis);
// Sets a size that was computed, refusing one past the limit.
bool shape_set(Shape *shape, int axis, int64_t size);

// The size of an axis, counted from the end if negative; UNKNOWN when the rank is.
int32_t shape_dim(const Shape *shape, int axis);
bool shape_is_known(const Shape *shape);
bool shape_equal(const Shape *a, const Shape *b);
// The product of axes [from, to), or UNKNOWN. It saturates far above MAX_ELEMENTS instead of wrapping.
int64_t shape_span(const Shape *shape, int from, int to);
int64_t shape_count(const Shape *shape);

// These three report no error, so that the caller can word it. Each adds what `other` knows to its first
// argument, and is false, leaving a shape as it was, when the two cannot agree.
bool dim_merge(int32_t *dim, int32_t other);
bool shape_merge(Shape *shape, const Shape *other);
bool shape_broadcast(Shape *shape, const Shape *other);

// Keeps only what `other` agrees with.
void shape_relax(Shape *shape, const Shape *other);

// For messages: `(2, ?)`, in a message_piece.
const char *shape_text(const Shape *shape);
