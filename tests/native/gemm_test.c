// Every method of multiplying matrices against a plain triple loop. Each operand is allocated at its exact
// size, so the sanitizer sees any access past it. Floats hold small whole numbers, whose sums are exact in
// any order.
#include "kernels/gemm.h"

#include <stdint.h>

#include "base/dtype.h"
#include "check.h"

static void *workspace;

static uint64_t random_bits(void) {
  static uint64_t state = 1;
  state = state * 6364136223846793005U + 1442695040888963407U;
  return state ^ state >> 32;
}

static size_t random_below(size_t limit) { return (random_bits() >> 8) % limit; }

static int64_t get(DType dtype, const void *data, size_t i) {
  if (dtype == DT_FLOAT32) return (int64_t)((const float *)data)[i];
  if (dtype == DT_FLOAT64) return (int64_t)((const double *)data)[i];
  return dtype == DT_INT32 ? ((const int32_t *)data)[i] : ((const int64_t *)data)[i];
}

// Integers take any value, so that their products wrap.
static void *random_elements(DType dtype, size_t count) {
  void *data = malloc(count ? count * dtype_size(dtype) : 1);
  CHECK(data);
  for (size_t i = 0; i < count; i++) {
    int small = (int)random_below(15) - 7;
    if (dtype == DT_FLOAT32) ((float *)data)[i] = (float)small;
    if (dtype == DT_FLOAT64) ((double *)data)[i] = small;
    if (dtype == DT_INT32) ((uint32_t *)data)[i] = (uint32_t)random_bits();
    if (dtype == DT_INT64) ((uint64_t *)data)[i] = random_bits();
  }
  return data;
}

static size_t extent(size_t rows, size_t columns, size_t stride) {
  return rows && columns ? (rows - 1) * stride + columns : 0;
}

static size_t random_stride(size_t columns) { return columns + (random_below(3) ? 0 : random_below(6)); }

static GemmMatrix random_matrix(DType dtype, size_t rows, size_t columns, bool transposed) {
  size_t outer = transposed ? columns : rows, inner = transposed ? rows : columns,
         stride = random_stride(inner);
  GemmMatrix x = {random_elements(dtype, extent(outer, inner, stride)), stride, 1};
  return transposed ? gemm_transposed(x) : x;
}

static int64_t expected_element(const Gemm *g, DType dtype, size_t i, size_t j) {
  int64_t sum = 0;
  for (size_t p = 0; p < g->k; p++) {
    sum += get(dtype, g->a.data, i * g->a.row_stride + p * g->a.column_stride) *
           get(dtype, g->b.data, p * g->b.row_stride + j * g->b.column_stride);
  }
  const GemmEpilogue *e = g->epilogue;
  if (!e) return dtype == DT_INT32 ? (int32_t)sum : sum;
  if (e->bias) sum += (int64_t)e->bias[j];
  if (e->residual) sum += (int64_t)e->residual[i * g->c_stride + j];
  return (int64_t)fminf(fmaxf((float)sum, e->low), e->high);
}

static void multiply_in_quarters(const Gemm *g) {
  size_t row = random_below(g->m + 1),
         column = random_below(g->n + 1) / GEMM_COLUMN_GRAIN * GEMM_COLUMN_GRAIN;
  gemm_f32_range(g, (GemmRange){row, g->m, column, g->n}, workspace);
  gemm_f32_range(g, (GemmRange){0, row, column, g->n}, workspace);
  gemm_f32_range(g, (GemmRange){row, g->m, 0, column}, workspace);
  gemm_f32_range(g, (GemmRange){0, row, 0, column}, workspace);
}

static void check_product(DType dtype, size_t m, size_t k, size_t n, unsigned transposes) {
  Gemm g = {m, n, k, random_matrix(dtype, m, k, transposes & 1), random_matrix(dtype, k, n, transposes & 2)};
  g.c_stride = random_stride(n);
  size_t count = extent(m, n, g.c_stride);
  void *before = random_elements(dtype, count);
  g.c = memcpy(random_elements(dtype, count), before, count * dtype_size(dtype));
  float *bias = random_elements(DT_FLOAT32, n), *residual = random_elements(DT_FLOAT32, count);
  float *packed = random_elements(DT_FLOAT32, gemm_f32_packed_count(k, n));
  GemmEpilogue epilogue = {random_below(2) ? bias : NULL, random_below(2) ? residual : NULL, -40, 90};
  if (dtype == DT_FLOAT32) {
    if (!random_below(3)) g.epilogue = &epilogue;
    if (!random_below(5)) {
      gemm_f32_pack_b(packed, g.b, k, n);
      g.packed_b = packed;
    }
    if (random_below(3)) {
      gemm_f32(&g, workspace);
    } else {
      multiply_in_quarters(&g);
    }
  } else {
    (dtype == DT_FLOAT64 ? gemm_f64 : dtype == DT_INT32 ? gemm_i32 : gemm_i64)(&g, workspace);
  }
  for (size_t at = 0; at < count; at++) {
    size_t i = at / g.c_stride, j = at % g.c_stride;
    int64_t expected = j < n ? expected_element(&g, dtype, i, j) : get(dtype, before, at);
    CHECK_THAT(get(dtype, g.c, at) == expected, "%s %zux%zux%zu, transposes %u, at (%zu, %zu)",
               dtype_name(dtype), m, k, n, transposes, i, j);
  }
  const void *owned[] = {g.a.data, g.b.data, g.c, before, bias, residual, packed};
  for (size_t i = 0; i < sizeof owned / sizeof *owned; i++) free((void *)owned[i]);
}

// With sums that round, neither dividing the work nor packing B ahead may change a bit.
static void check_division_is_exact(size_t m, size_t k, size_t n, unsigned transposes) {
  float *a = random_elements(DT_FLOAT32, m * k), *b = random_elements(DT_FLOAT32, k * n);
  float *whole = random_elements(DT_FLOAT32, m * n), *parts = random_elements(DT_FLOAT32, m * n);
  for (size_t i = 0; i < m * k; i++) a[i] /= 11;
  Gemm g = {m, n, k, {a, k, 1}, {b, n, 1}, whole, n};
  if (transposes & 1) g.a = (GemmMatrix){a, 1, m};
  if (transposes & 2) g.b = (GemmMatrix){b, 1, k};
  gemm_f32(&g, workspace);
  g.c = parts;
  float *packed = malloc(gemm_f32_packed_count(k, n) * sizeof(float));
  gemm_f32_pack_b(packed, g.b, k, n);
  for (int is_packed = 0, ways = 1 + gemm_f32_gains_from_packing(&g); is_packed < ways; is_packed++) {
    g.packed_b = is_packed ? packed : NULL;
    multiply_in_quarters(&g);
    for (size_t i = 0; i < m * n; i++) CHECK_THAT(whole[i] == parts[i], "%zux%zux%zu at %zu", m, k, n, i);
  }
  free(packed);
  free(a);
  free(b);
  free(whole);
  free(parts);
}

// Padding must not turn an infinity into NaN, and the clamp must not hide a NaN.
static void check_special_values(void) {
  float a[5] = {INFINITY, NAN, 1, 1, 1}, b[5] = {1, -1, 1, 1, 0}, c[25];
  GemmEpilogue relu = {.low = 0, .high = INFINITY};
  gemm_f32(&(Gemm){5, 5, 1, {a, 1, 1}, {b, 5, 1}, c, 5, .epilogue = &relu}, workspace);
  CHECK(c[0] == INFINITY && c[1] == 0 && isnan(c[4]) && isnan(c[5]) && isnan(c[9]) && c[10] == 1);
}

int main(void) {
  workspace = aligned_alloc(64, GEMM_WORKSPACE_BYTES);
  static const DType dtypes[] = {DT_FLOAT32, DT_FLOAT64, DT_INT32, DT_INT64};
  static const size_t sizes[] = {0, 1, 2, 3, 4, 5, 7, 8, 9, 12, 13, 16, 17, 33, 67};
  enum { SIZES = sizeof sizes / sizeof *sizes };
  // Past each blocking limit, in each method.
  static const size_t large[][3] = {
      {14, 1030, 270}, {13, 500, 530}, {70, 130, 9},    {1, 19, 4200}, {4200, 19, 1},  {18, 4100, 3},
      {3, 2100, 18},   {21, 70, 11},   {6, 530, 77},    {5, 2, 4200},  {1, 5000, 1},   {2, 600, 13},
      {66, 513, 17},   {7, 1024, 8},   {18, 270, 1100}, {5, 1, 300},   {40, 2100, 21}, {35, 600, 70}};
  for (unsigned transposes = 0; transposes < 4; transposes++) {
    for (size_t i = 0; i < SIZES * SIZES * SIZES; i++) {
      size_t m = sizes[i % SIZES], k = sizes[i / SIZES % SIZES], n = sizes[i / SIZES / SIZES];
      check_product(DT_FLOAT32, m, k, n, transposes);
      if (!random_below(3)) check_product(dtypes[1 + random_below(3)], m, k, n, transposes);
    }
    for (size_t i = 0; i < sizeof large / sizeof *large; i++) {
      for (size_t d = 0; d < 4; d++)
        check_product(dtypes[d], large[i][0], large[i][1], large[i][2], transposes);
      check_division_is_exact(large[i][0], large[i][1], large[i][2], transposes);
    }
  }
  check_special_values();
  free(workspace);
  return 0;
}
