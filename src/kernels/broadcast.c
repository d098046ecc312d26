// The output is cut into tiles, each contiguous and each one call of the loop. An operand that is contiguous
// over a tile is read in place. Any other is laid out in a small buffer, which is refilled only when the
// tile needs other elements: a scalar or a bias is laid out once.
#include "kernels/broadcast.h"

#include "base/limits.h"
#include "base/parallel.h"
#include "kernels/vector.h"

enum {
  TILE = 512,  // elements in a buffer
  // A row this long repays a call of its own.
  LONG_ROW = TILE / 2,
  // So do these, when the alternative is to gather an operand anew for every tile.
  LONG_ROW_TO_REFILL = 24,
  LONG_ROW_BY_SCALAR = 8,
};

typedef struct {
  size_t extent;
  size_t strides[MAX_OPERANDS];  // in elements; 0 where the operand is stretched
} Axis;

// Innermost first, without axes of one element, and with neighbours that every operand treats alike merged.
static int collapse(Axis *axes, const Operand *result, const Operand *operands, int count) {
  size_t spans[MAX_OPERANDS] = {1, 1, 1};
  int rank = 0;
  unsigned previous = 0;
  COMPACT_FOR (int back = 1; back <= result->rank; back++) {
    size_t extent = result->dims[result->rank - back];
    if (extent == 1) continue;
    unsigned moving = 0;
    axes[rank] = (Axis){extent};
    COMPACT_FOR (int k = 0; k < count; k++) {
      bool moves = back <= operands[k].rank && operands[k].dims[operands[k].rank - back] != 1;
      moving |= (unsigned)moves << k;
      axes[rank].strides[k] = moves ? spans[k] : 0;
      spans[k] *= moves ? extent : 1;
    }
    if (rank && moving == previous) {
      axes[rank - 1].extent *= extent;
    } else {
      rank++;
    }
    previous = moving;
  }
  if (!rank) axes[rank++] = (Axis){1, {1, 1, 1}};
  return rank;
}

// A tile is all of the axes below `split`, and up to `steps` positions of that one.
typedef struct {
  int split;
  size_t inner;  // elements in one position
  size_t steps;
} Tiling;

static Tiling choose_tiling(const Axis *axes, int rank, int count) {
  bool has_splat = false;
  bool refills = false;
  COMPACT_FOR (int k = 0; k < count; k++) {
    has_splat |= !axes[0].strides[k];
    refills |= rank > 1 && !axes[0].strides[k] && axes[1].strides[k];
  }
  if (rank == 1 || axes[0].extent >= (refills ? LONG_ROW_TO_REFILL : LONG_ROW)) {
    return (Tiling){0, 1, has_splat && axes[0].extent > TILE ? TILE : axes[0].extent};
  }
  Tiling tiling = {0, 1};
  while (tiling.split < rank - 1 && axes[tiling.split].extent <= TILE / 2 / tiling.inner) {
    tiling.inner *= axes[tiling.split++].extent;
  }
  size_t room = TILE / tiling.inner;
  tiling.steps = axes[tiling.split].extent < room ? axes[tiling.split].extent : room;
  return tiling;
}

typedef enum { IN_PLACE, SPLAT, GATHER } Access;

typedef struct {
  Access access;
  size_t element_size;
  const char *buffered;  // where the buffer was filled from
  uint16_t offsets[TILE];
  uint64_t buffer[TILE];
} Reader;

static Access plan_access(uint16_t *offsets, const Axis *axes, Tiling tiling, int k) {
  int moving = 0;
  COMPACT_FOR (int axis = 0; axis <= tiling.split; axis++) moving += axes[axis].strides[k] != 0;
  if (moving > tiling.split) return IN_PLACE;
  if (!moving) return SPLAT;
  offsets[0] = 0;
  size_t known = 1;
  COMPACT_FOR (int axis = 0; axis <= tiling.split; axis++) {
    size_t end = known * (axis < tiling.split ? axes[axis].extent : tiling.steps);
    COMPACT_FOR (size_t i = known; i < end; i++) offsets[i] = offsets[i - known] + axes[axis].strides[k];
    known = end;
  }
  return GATHER;
}

ALWAYS_INLINE void gather(Reader *reader, size_t length, size_t size) {
  const char *from = reader->buffered;
  COMPACT_FOR (size_t i = 0; i < length; i++) {
    memcpy((char *)reader->buffer + i * size, from + reader->offsets[i] * size, size);
  }
}

static void splat(Reader *reader, size_t length, size_t size) {
  uint32_t low = *(const uint8_t *)reader->buffered * 0x01010101U;
  if (size > 1) memcpy(&low, reader->buffered, 4);
  uint32_t high = low;
  if (size > 4) memcpy(&high, reader->buffered + 4, 4);
  u32x4 lanes = {low, high, low, high};
  char *to = (char *)reader->buffer;
  // The buffer's size is a multiple of the step.
  COMPACT_FOR (const char *end = to + length * size; to < end; to += 64) {
    for (int i = 0; i < 64; i += 16) memcpy(to + i, &lanes, 16);
  }
}

__attribute__((noinline)) static void refill(Reader *reader, const char *position, size_t length) {
  __builtin_assume(position);
  reader->buffered = position;
  if (reader->access == SPLAT) {
    splat(reader, length, reader->element_size);
  } else if (reader->element_size == 4) {
    gather(reader, length, 4);
  } else if (reader->element_size == 8) {
    gather(reader, length, 8);
  } else {
    gather(reader, length, 1);
  }
}

ALWAYS_INLINE const void *read_tile(Reader *reader, const char *position, size_t length) {
  if (reader->access == IN_PLACE) return position;
  // A short last tile never comes before a full one at the same position.
  if (reader->buffered != position) refill(reader, position, length);
  return reader->buffer;
}

// Runs the `count` elements along one axis, in tiles of `tile` elements. `hops` are the bytes between tiles.
__attribute__((noinline)) static void run_axis(ElementLoop *loop, char *out, size_t out_size, Reader *readers,
                                               const char *const *starts, const size_t *hops, size_t count,
                                               size_t tile) {
  const char *a = starts[0], *b = starts[1], *c = starts[2];
  for (;; count -= tile, out += tile * out_size, a += hops[0], b += hops[1], c += hops[2]) {
    size_t length = count < tile ? count : tile;
    loop(length, out, read_tile(readers, a, length), read_tile(readers + 1, b, length),
         read_tile(readers + 2, c, length));
    if (count <= tile) return;
  }
}

typedef struct {
  ElementLoop *loop, *by_scalar;
  char *out;
  size_t out_size;
  const Operand *operands;
  int count, rank;
  Axis *axes;
} Job;

// The items are positions along the outermost axis.
static void apply_part(const void *data, size_t first, size_t end, int worker) {
  (void)worker;
  const Job *job = data;
  ElementLoop *loop = job->loop, *by_scalar = job->by_scalar;
  const Operand *operands = job->operands;
  int count = job->count, rank = job->rank;
  __builtin_assume(count <= MAX_OPERANDS && rank > 0);
  Axis axes[MAX_RANK];
  size_t skipped = first * job->out_size;
  COMPACT_FOR (int axis = 0; axis < rank; axis++) {
    axes[axis] = job->axes[axis];
    if (axis) skipped *= axes[axis - 1].extent;
  }
  axes[rank - 1].extent = end - first;
  char *out = job->out + skipped;
  bool needs_no_buffer = by_scalar && !axes[0].strides[1] && axes[0].strides[0] &&
                         (rank == 1 || axes[0].extent >= LONG_ROW_BY_SCALAR);
  if (needs_no_buffer) loop = by_scalar;
  Tiling tiling = needs_no_buffer ? (Tiling){0, 1, axes[0].extent} : choose_tiling(axes, rank, count);
  size_t tile = tiling.steps * tiling.inner;
  // When a tile is all of its axis, the next axis takes it from one tile to the next.
  bool is_whole = tiling.steps == axes[tiling.split].extent && tiling.split + 1 < rank;
  int walked = tiling.split + is_whole;
  size_t span = axes[walked].extent * (is_whole ? tile : tiling.inner);
  Reader readers[MAX_OPERANDS];
  const char *starts[MAX_OPERANDS];
  size_t hops[MAX_OPERANDS];
  COMPACT_FOR (int k = 0; k < MAX_OPERANDS; k++) {
    const Operand *operand = k < count ? operands + k : operands;
    readers[k].access =
        k < count && !needs_no_buffer ? plan_access(readers[k].offsets, axes, tiling, k) : IN_PLACE;
    readers[k].element_size = operand->element_size;
    readers[k].buffered = NULL;
    starts[k] = (const char *)operand->data +
                (k < count ? first * axes[rank - 1].strides[k] * operand->element_size : 0);
    hops[k] = k < count ? axes[walked].strides[k] * operand->element_size * (is_whole ? 1 : tiling.steps) : 0;
  }
  size_t index[MAX_RANK] = {0};
  for (int axis = walked; axis < rank; out += span * job->out_size) {
    run_axis(loop, out, job->out_size, readers, starts, hops, span, tile);
    COMPACT_FOR (axis = walked + 1; axis < rank; axis++) {
      bool wraps = ++index[axis] == axes[axis].extent;
      COMPACT_FOR (int k = 0; k < count; k++) {
        size_t hop = axes[axis].strides[k] * operands[k].element_size;
        starts[k] = wraps ? starts[k] - hop * (axes[axis].extent - 1) : starts[k] + hop;
      }
      if (!wraps) break;
      index[axis] = 0;
    }
  }
}

void broadcast_apply(ElementLoop *loop, ElementLoop *by_scalar, void *out, const Operand *result,
                     const Operand *operands, int count, int workers) {
  __builtin_assume(count <= MAX_OPERANDS);
  Axis axes[MAX_RANK];
  int rank = collapse(axes, result, operands, count);
  Job job = {loop, by_scalar, out, result->element_size, operands, count, rank, axes};
  parallel_for(apply_part, &job, axes[rank - 1].extent, rank == 1 ? TILE : 1, workers);
}
