#include "kernels/transpose.h"

// Each load runs into the next row, so the last rows are left out.
size_t transpose_thin(char *to, size_t to_stride, const char *from, size_t rows, size_t columns) {
  size_t done = 0, row_bytes = columns * 4;
  COMPACT_FOR (; done + 4 < rows; done += 4, to += 16, from += 4 * row_bytes) {
    f32x4 block[4];
    for (int i = 0; i < 4; i++) memcpy(&block[i], from + i * row_bytes, sizeof *block);
    f32x4_transpose(block);
    memcpy(to, &block[0], sizeof *block);
    memcpy(to + to_stride, &block[1], sizeof *block);
    if (columns == 3) memcpy(to + 2 * to_stride, &block[2], sizeof *block);
  }
  return done;
}
