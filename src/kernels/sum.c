#include "kernels/sum.h"

#include "base/parallel.h"
#include "kernels/transpose.h"

enum {
  RUN = 1024,      // the longest stretch of a row that is summed without splitting it in halves
  STRIP = 2048,    // columns summed at once: their running sums stay in the first-level cache
  BAND = 128,      // rows summed in float32 before the sums move on to float64
  FOLDED = 256,    // narrow rows are joined until they are at most this wide
  FEW_TERMS = 32,  // a running sum of this many is accurate enough
};

// The sums of four rows of `count` terms, at least 4, one in each lane.
ALWAYS_INLINE f32x4 sum_four_runs(const float *x, size_t stride, size_t count) {
  static const int32_t tail_masks[] = {0, 0, 0, 0, -1, -1, -1, -1};
  f32x4 sums[4] = {0};
  const float *end = x + count;
  for (; end - x >= 16; x += 16) {
    for (int r = 0; r < 4; r++) {
      const float *p = x + r * stride;
      __asm__("" : "+r"(p));  // keeps the offsets inside the load instructions
      sums[r] += (f32x4_load(p) + f32x4_load(p + 4)) + (f32x4_load(p + 8) + f32x4_load(p + 12));
    }
  }
  COMPACT_FOR (; end - x >= 4; x += 4) {
    for (int r = 0; r < 4; r++) sums[r] += f32x4_load(x + r * stride);
  }
  if (x != end) {
    // The last vector overlaps terms that are already counted.
    i32x4 mask;
    memcpy(&mask, tail_masks + (end - x), sizeof mask);
    for (int r = 0; r < 4; r++) sums[r] += (f32x4)(mask & (i32x4)f32x4_load(end - 4 + r * stride));
  }
  f32x4_transpose(sums);
  return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

static f32x4 sum_four_rows(const float *x, size_t stride, size_t count) {
  if (count <= RUN) return sum_four_runs(x, stride, count);
  size_t half = count / 32 * 16;
  return sum_four_rows(x, stride, half) + sum_four_rows(x + half, stride, count - half);
}

static float sum_few(const float *x, size_t stride, size_t count) {
  float sum = 0;
  COMPACT_FOR (; count; count--, x += stride) sum += *x;
  return sum;
}

static float sum_row(const float *x, size_t count) {
  if (count < 16) return sum_few(x, 1, count);
  size_t quarter = count / 4;
  f32x4 sums = sum_four_rows(x, quarter, quarter);
  return (sums[0] + sums[1]) + (sums[2] + sums[3]) + sum_few(x + 4 * quarter, 1, count % 4);
}

static void sum_rows(float *out, const float *x, size_t rows, size_t count) {
  size_t r = 0;
  if (count < 4) {
    // Each load runs into the next row, so the last rows are left to the scalar loop.
    for (; r + 8 <= rows; r += 4, x += 4 * count) {
      f32x4 terms[4];
      for (int i = 0; i < 4; i++) terms[i] = f32x4_load(x + i * count);
      f32x4_transpose(terms);
      f32x4 sums = terms[0];
      if (count > 1) sums += terms[1];
      if (count > 2) sums += terms[2];
      f32x4_store(out + r, sums);
    }
  } else if (count <= RUN) {
    // Rows far apart give the prefetcher four long streams.
    size_t part = rows / 4;
    for (; r < part; r++, x += count) {
      f32x4 sums = sum_four_runs(x, part * count, count);
      for (int i = 0; i < 4; i++) out[r + i * part] = sums[i];
    }
    r += 3 * part;
    x += 3 * part * count;
  }
  for (; r < rows; r++, x += count) out[r] = sum_row(x, count);
}

// sums[from, to) += `rows` rows, `stride` apart, `step` columns at a time.
ALWAYS_INLINE void add_rows(float *sums, const float *x, size_t stride, int rows, size_t from, size_t to,
                            int step) {
  COMPACT_FOR (size_t i = from; i < to; i += step) {
    float *running = sums + i;
    const float *row[4];
    for (int r = 0; r < rows; r++) {
      row[r] = x + r * stride + i;
      __asm__("" : "+r"(row[r]), "+r"(running));
    }
    for (int j = 0; j < step; j += 4) {
      f32x4 sum = f32x4_load(row[0] + j);
      for (int r = 1; r < rows; r++) sum += f32x4_load(row[r] + j);
      f32x4_store(running + j, f32x4_load(running + j) + sum);
    }
  }
}

static __attribute__((noinline)) void sum_band(float *sums, const float *x, size_t stride, size_t rows,
                                               size_t width) {
  size_t lines = width / 16 * 16, vectors = width / 4 * 4;
  size_t part = rows / 4;
  memset(sums, 0, vectors * sizeof *sums);
  for (size_t r = 0; r < part; r++) {
    add_rows(sums, x + r * stride, part * stride, 4, 0, lines, 16);
    add_rows(sums, x + r * stride, part * stride, 4, lines, vectors, 4);
  }
  for (size_t r = part * 4; r < rows; r++) add_rows(sums, x + r * stride, 0, 1, 0, vectors, 4);
  for (size_t i = vectors; i < width; i++) {
    double sum = 0;
    COMPACT_FOR (size_t r = 0; r < rows; r++) sum += x[r * stride + i];
    sums[i] = (float)sum;
  }
}

// totals += `rows` rows of at most STRIP columns.
static __attribute__((noinline)) void add_strip(double *totals, const float *x, size_t stride, size_t rows,
                                                size_t width) {
  float sums[STRIP];
  for (size_t r = 0; r < rows; r += BAND) {
    sum_band(sums, x + r * stride, stride, rows - r < BAND ? rows - r : BAND, width);
    VECTORISED_FOR (size_t i = 0; i < width; i++) totals[i] += sums[i];
  }
}

static void sum_strip(float *out, const float *x, size_t stride, size_t rows, size_t width) {
  if (rows <= BAND) {
    sum_band(out, x, stride, rows, width);
    return;
  }
  size_t joined = width == stride ? FOLDED / width / 4 * 4 : 0;
  double totals[STRIP];
  memset(totals, 0, (joined ? joined : 1) * width * sizeof *totals);
  size_t done = joined ? rows / joined * joined : 0;
  if (joined) add_strip(totals, x, joined * width, rows / joined, joined * width);
  add_strip(totals, x + done * stride, stride, rows - done, width);
  COMPACT_FOR (size_t i = joined * width; i-- > width;) totals[i - width] += totals[i];
  COMPACT_FOR (size_t i = 0; i < width; i++) out[i] = (float)totals[i];
}

// Few short rows: the sums stay in registers. The last vector of each result overlaps the one before it.
static void sum_small_block(float *out, const float *x, size_t rows, size_t width) {
  if (width < 4) {
    COMPACT_FOR (size_t i = 0; i < width; i++) out[i] = sum_few(x + i, width, rows);
    return;
  }
  for (size_t next = 0; next < width; next += 4) {
    size_t i = next + 4 > width ? width - 4 : next;
    f32x4 sum = {0};
    COMPACT_FOR (size_t at = i, end = rows * width; at < end; at += width) sum += f32x4_load(x + at);
    f32x4_store(out + i, sum);
  }
}

typedef struct {
  float *out;
  const float *x;
  size_t count, inner;
} Job;

// Parts start at multiples of 16, so that they add as the whole would.
static void sum_columns(const void *data, size_t first, size_t end, int worker) {
  (void)worker;
  const Job *job = data;
  for (size_t i = first; i < end; i += STRIP) {
    sum_strip(job->out + i, job->x + i, job->inner, job->count, end - i < STRIP ? end - i : STRIP);
  }
}

static void sum_blocks(const void *data, size_t first, size_t end, int worker) {
  Job job = *(const Job *)data;
  job.out += first * job.inner;
  job.x += first * job.count * job.inner;
  if (job.inner == 1) {
    sum_rows(job.out, job.x, end - first, job.count);
    return;
  }
  for (; first < end; first++, job.out += job.inner, job.x += job.count * job.inner) {
    if (job.count <= FEW_TERMS && job.inner <= FOLDED) {
      sum_small_block(job.out, job.x, job.count, job.inner);
    } else {
      sum_columns(&job, 0, job.inner, worker);
    }
  }
}

void sum_f32(float *out, const float *x, size_t outer, size_t count, size_t inner) {
  Job job = {NULL, x, count, inner};
  job.out = out;
  // Which loop takes a row of under four terms depends on its place, and they differ in the sign of zero.
  int workers = count < 4 ? 1 : parallel_workers(outer * count * inner / 12);
  if (outer == 1 && inner > FOLDED) {
    parallel_for(sum_columns, &job, inner, (parallel_share(inner, workers) + 15) / 16 * 16, workers);
  } else {
    parallel_for(sum_blocks, &job, outer, inner == 1 ? 4 : 1, workers);  // rows go four at a time
  }
}
