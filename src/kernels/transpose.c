#include "kernels/transpose.h"

#include <stdbool.h>

#include "base/limits.h"
#include "base/parallel.h"

enum {
  TILE_ROWS = 128,  // with TILE_BYTES in each, a tile is about the size of the second-level cache
  TILE_BYTES = 4096,
  LINE_BYTES = 64,
  CACHED_BYTES = 256 * 1024,  // a source this small is likely to be in that cache already
};

// The distances, in bytes, from one element to the next along an axis.
typedef struct {
  size_t count, from, to;
} Axis;

static size_t at_most(size_t value, size_t limit) { return value < limit ? value : limit; }

// A call of memcpy costs more than a short copy does.
ALWAYS_INLINE void copy_bytes(char *to, const char *from, size_t size) {
  if (size > 256 || size < 4) {
    memcpy(to, from, size);
  } else if (size >= 16) {
    COMPACT_FOR (size_t i = 0; i < size - 16; i += 16) {
      __asm__("" : "+r"(i));
      memcpy(to + i, from + i, 16);
    }
    memcpy(to + size - 16, from + size - 16, 16);
  } else if (size >= 8) {
    memcpy(to, from, 8);
    memcpy(to + size - 8, from + size - 8, 8);
  } else {
    memcpy(to, from, 4);
    memcpy(to + size - 4, from + size - 4, 4);
  }
}

ALWAYS_INLINE void copy_elements(char *to, const char *from, Axis outer, Axis inner, size_t size) {
  for (size_t i = 0; i < outer.count; i++) {
    size_t source = i * outer.from, target = i * outer.to;
    COMPACT_FOR (size_t left = inner.count; left; left--, source += inner.from, target += inner.to) {
      if (__builtin_constant_p(size)) {
        memcpy(to + target, from + source, size);
      } else {
        copy_bytes(to + target, from + source, size);
      }
    }
  }
}

ALWAYS_INLINE void copy_block(char *to, const char *from, size_t to_stride, size_t from_stride) {
  f32x4 block[4];
  for (int i = 0; i < 4; i++) memcpy(&block[i], from + i * from_stride, sizeof *block);
  f32x4_transpose(block);
  for (int i = 0; i < 4; i++) memcpy(to + i * to_stride, &block[i], sizeof *block);
}

// Four-byte elements, with both counts at least 4. Eight rows of the target are written at a time, each from
// start to end; more would be slower. The last block along each axis overlaps the one before it.
static __attribute__((noinline)) void copy_blocks(char *to, const char *from, Axis rows, Axis columns) {
  size_t second = columns.count < 8 ? columns.count - 4 : 4;
  for (size_t next_column = 0; next_column < columns.count; next_column += 8) {
    size_t c = at_most(next_column, columns.count - 4 - second);
    for (size_t next_row = 0; next_row < rows.count; next_row += 4) {
      size_t r = at_most(next_row, rows.count - 4);
      const char *source = from + r * rows.from + c * 4;
      char *target = to + c * columns.to + r * 4;
      copy_block(target, source, columns.to, rows.from);
      copy_block(target + second * columns.to, source + second * 4, columns.to, rows.from);
    }
  }
}

static void copy_tile(char *to, const char *from, Axis rows, Axis columns, size_t size) {
  if (size == 4 && rows.count >= 4 && columns.count >= 4) {
    copy_blocks(to, from, rows, columns);
    return;
  }
  if (transpose_thin && size == 4 && (columns.count == 2 || columns.count == 3) &&
      rows.from == columns.count * 4) {
    size_t done = transpose_thin(to, columns.to, from, rows.count, columns.count);
    to += done * 4, from += done * rows.from, rows.count -= done;
  }
  bool few_rows = rows.count < 8 && rows.count < columns.count;
  Axis inner = few_rows ? columns : rows;
  Axis outer = few_rows ? rows : columns;
  switch (size) {
    case 1:
      copy_elements(to, from, outer, inner, 1);
      break;
    case 2:
      copy_elements(to, from, outer, inner, 2);
      break;
    case 4:
      copy_elements(to, from, outer, inner, 4);
      break;
    case 8:
      copy_elements(to, from, outer, inner, 8);
      break;
    default:
      copy_elements(to, from, outer, inner, size);
  }
}

// WebAssembly has no prefetch. Reading a tile along its rows first lets many cache misses overlap, where
// going down its columns would wait for a few at a time.
static void bring_into_cache(const volatile char *from, Axis rows, size_t row_bytes) {
  COMPACT_FOR (size_t r = 0; r < rows.count; r++) {
    COMPACT_FOR (size_t at = 0; at < row_bytes; at += LINE_BYTES) (void)from[r * rows.from + at];
  }
}

// `columns` is contiguous in the source and `rows` in the target.
static void copy_matrix(char *to, const char *from, Axis rows, Axis columns, size_t size) {
  bool is_scattered =
      size < LINE_BYTES && rows.from > 4 * LINE_BYTES && rows.count * rows.from > CACHED_BYTES;
  size_t width = is_scattered ? TILE_BYTES / size : columns.count;
  for (size_t r = 0; r < rows.count; r += TILE_ROWS) {
    Axis tile_rows = {at_most(rows.count - r, TILE_ROWS), rows.from, rows.to};
    for (size_t c = 0; c < columns.count; c += width) {
      Axis tile_columns = {at_most(columns.count - c, width), columns.from, columns.to};
      const char *source = from + r * rows.from + c * size;
      if (is_scattered) bring_into_cache(source, tile_rows, tile_columns.count * size);
      copy_tile(to + c * columns.to + r * size, source, tile_rows, tile_columns, size);
    }
  }
}

// The target's axes, innermost first, without those of size 1 and with neighbours that stay neighbours
// joined.
static int collapse(Axis *axes, size_t size, int rank, const int32_t *dims, const int32_t *order) {
  size_t strides[MAX_RANK];
  COMPACT_FOR (size_t i = rank, stride = size; i--; stride *= dims[i]) strides[i] = stride;
  int count = 0;
  COMPACT_FOR (size_t i = rank, stride = size; i--; stride *= dims[order[i]]) {
    Axis axis = {dims[order[i]], strides[order[i]], stride};
    if (count && axis.from == axes[count - 1].from * axes[count - 1].count) {
      axes[count - 1].count *= axis.count;
    } else if (axis.count != 1) {
      axes[count++] = axis;
    }
  }
  return count;
}

typedef struct {
  char *to;
  const char *from;
  size_t size;
  int count;
  const Axis *axes;
} Job;

// The items are positions along the target's outermost axis.
static void transpose_part(const void *data, size_t first, size_t end, int worker) {
  (void)worker;
  const Job *job = data;
  size_t size = job->size;
  int count = job->count;
  Axis all[MAX_RANK];
  Axis *axes = memcpy(all, job->axes, count * sizeof(Axis));
  axes[count - 1].count = end - first;
  char *to = job->to + first * axes[count - 1].to;
  const char *from = job->from + first * axes[count - 1].from;
  Axis rows = *axes++;
  Axis columns = {0};
  int outer_count = 0;
  for (int i = 0; i < count - 1; i++) {
    if (axes[i].from == size) {
      columns = axes[i];
    } else {
      axes[outer_count++] = axes[i];
    }
  }
  size_t position[MAX_RANK] = {0};
  for (size_t source = 0, target = 0;;) {
    copy_matrix(to + target, from + source, rows, columns, size);
    int i = 0;
    for (; i < outer_count && ++position[i] == axes[i].count; i++) {
      position[i] = 0;
      source -= (axes[i].count - 1) * axes[i].from;
      target -= (axes[i].count - 1) * axes[i].to;
    }
    if (i == outer_count) return;
    source += axes[i].from;
    target += axes[i].to;
  }
}

void transpose(void *to, const void *from, size_t element_size, int rank, const int32_t *dims,
               const int32_t *order) {
  Axis all[MAX_RANK];
  Axis *axes = all;
  int count = collapse(all, element_size, rank, dims, order);
  size_t size = element_size;
  if (count && axes->from == size) {  // an innermost axis that stays there moves as one element
    size *= axes++->count;
    count--;
  }
  if (!count) {
    memcpy(to, from, size);
    return;
  }
  Axis outer = axes[count - 1];
  int workers = parallel_workers(outer.count * outer.to / 16);
  // Where that axis is the source's innermost, narrow parts would each read the same cache lines.
  size_t grain = outer.from == size ? (parallel_share(outer.count, workers) + 15) / 16 * 16 : 1;
  parallel_for(transpose_part, &(Job){to, from, size, count, axes}, outer.count, grain, workers);
}
