#include "ops/product.h"

#include "base/error.h"
#include "base/parallel.h"
#include "kernels/gemm_tile.h"
#include "op/execute.h"

enum {
  MAX_SHARED_B = 4 << 20,  // floats of B that are packed once for all workers
  TALL_ROWS = 64,          // for each worker: with fewer, it is better that each reads its own part of B
  WIDE_COLUMNS = 256,      // a part this wide repays packing A again
  ROW_GRAIN = 32,          // of a transposed A, which is read by whole cache lines
  TINY_RUN = 32,           // tiny matmuls that stay in the first cache together
};

typedef struct {
  Gemm g;
  void (*gemm)(const Gemm *, void *);
  size_t element_size;
  ProductBatch batch;
  char *workspaces;
} Job;

static void *workspace_of(const Job *job, int worker) {
  return job->workspaces + (size_t)worker * GEMM_WORKSPACE_BYTES;
}

static void move_operands(Gemm *g, const GemmSteps *steps, size_t times) {
  g->a.data = (const char *)g->a.data + times * steps->a;
  g->b.data = (const char *)g->b.data + times * steps->b;
  g->c = (char *)g->c + times * steps->c;
}

static void skip_products(Gemm *g, const ProductBatch *batch, size_t count) {
  size_t runs = batch->period ? count / batch->period : 0;
  move_operands(g, &batch->jump, runs);
  move_operands(g, &batch->step, count - runs * batch->period);
}

static void multiply_whole(const void *data, size_t first, size_t end, int worker) {
  const Job *job = data;
  const ProductBatch *batch = &job->batch;
  for (size_t count; first < end; first += count) {
    Gemm g = job->g;
    skip_products(&g, batch, first);
    count = gemm_min(TINY_RUN, end - first);
    if (batch->period) count = gemm_min(count, batch->period - first % batch->period);
    if (job->gemm == gemm_f32 && gemm_f32_tiny_batch(&g, count, &batch->step)) continue;
    for (size_t i = 0; i < count; i++, move_operands(&g, &batch->step, 1))
      job->gemm(&g, workspace_of(job, worker));
  }
}

static void multiply_rows(const void *data, size_t first, size_t end, int worker) {
  const Job *job = data;
  Gemm g = job->g;
  if (job->gemm == gemm_f32) {
    gemm_f32_range(&g, (GemmRange){first, end, 0, g.n}, workspace_of(job, worker));
    return;
  }
  g.m = end - first;
  move_operands(&g, &(GemmSteps){g.a.row_stride, 0, g.c_stride}, first * job->element_size);
  job->gemm(&g, workspace_of(job, worker));
}

static void multiply_columns(const void *data, size_t first, size_t end, int worker) {
  const Job *job = data;
  gemm_f32_range(&job->g, (GemmRange){0, job->g.m, first, end}, workspace_of(job, worker));
}

static void pack_columns(const void *data, size_t first, size_t end, int worker) {
  const Gemm *g = data;
  (void)worker;
  gemm_f32_pack_b((float *)g->packed_b + first * g->k, gemm_from(g->b, 0, first), g->k, end - first);
}

// `room` is for a packed B, or NULL.
static void share_product(Job job, float *room, int workers) {
  Gemm *g = &job.g;
  if (room) {
    g->packed_b = room;
    parallel_for(pack_columns, g, g->n, 8 * (size_t)GEMM_COLUMN_GRAIN, workers);
  }
  if (job.gemm == gemm_f32 && !room && g->m < g->n && (!g->packed_b || g->m < (size_t)workers * TALL_ROWS)) {
    size_t grain = gemm_round_up(parallel_share(g->n, workers), GEMM_COLUMN_GRAIN);
    parallel_for(multiply_columns, &job, g->n, g->m > 16 ? gemm_min(grain, WIDE_COLUMNS) : grain, workers);
  } else {
    size_t grain = g->packed_b ? 1 : parallel_share(g->m, workers);
    grain = gemm_round_up(grain, g->a.column_stride == 1 ? TILE_ROWS : ROW_GRAIN);
    parallel_for(multiply_rows, &job, g->m, grain, workers);
  }
}

bool multiply_matrices(const Gemm *g, DType dtype, ProductBatch batch) {
  Job job = {*g, dtype_size(dtype) == 4 ? gemm_i32 : gemm_i64, dtype_size(dtype), batch};
  if (dtype_is(dtype, KIND_FLOAT)) job.gemm = dtype == DT_FLOAT32 ? gemm_f32 : gemm_f64;
  // A thin matmul takes as long to read as one of a few more rows and columns.
  int workers = parallel_workers((uint64_t)batch.count * (g->m + 2) * (g->n + 2) * (g->k + 2) / 24);
  int mark = scratch_mark();
  job.workspaces = scratch((uint64_t)workers * GEMM_WORKSPACE_BYTES);
  if (!job.workspaces) return false;
  size_t whole = batch.count < 4 * (size_t)workers ? batch.count / workers * workers : batch.count;
  parallel_for(multiply_whole, &job, whole, 1, workers);
  bool packs = whole < batch.count && dtype == DT_FLOAT32 && !g->packed_b &&
               g->m >= (size_t)workers * TALL_ROWS && (uint64_t)g->k * g->n <= MAX_SHARED_B &&
               gemm_f32_gains_from_packing(g);
  float *room = packs ? scratch((uint64_t)gemm_f32_packed_count(g->k, g->n) * sizeof(float)) : NULL;
  for (; whole < batch.count && !failed(); whole++) {
    job.g = *g;
    skip_products(&job.g, &batch, whole);
    share_product(job, room, workers);
  }
  scratch_release_to(mark);
  return !failed();
}
