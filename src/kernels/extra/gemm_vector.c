// Float64 and int32 products with a vector, which pass over the matrix once, as it lies in memory.
#include "kernels/gemm_thin.h"
#include "kernels/vector.h"

// Adds to c[0..n) the row `b` times the element at `a`.
static void add_row(void *c, const void *a, const void *b, size_t n, bool is_float64) {
  if (is_float64) {
    double weight = *(const double *)a;
    VECTORISED_FOR (size_t j = 0; j < n; j++) ((double *)c)[j] += weight * ((const double *)b)[j];
  } else {
    uint32_t weight = *(const uint32_t *)a;
    VECTORISED_FOR (size_t j = 0; j < n; j++) ((uint32_t *)c)[j] += weight * ((const uint32_t *)b)[j];
  }
}

static void multiply_by_rows(const Gemm *g, size_t size, bool is_float64) {
  COMPACT_FOR (size_t i = 0; i < g->m; i++) {
    void *c = memset((char *)g->c + i * g->c_stride * size, 0, g->n * size);
    COMPACT_FOR (size_t p = 0; p < g->k; p++) {
      add_row(c, (const char *)g->a.data + (i * g->a.row_stride + p * g->a.column_stride) * size,
              (const char *)g->b.data + p * g->b.row_stride * size, g->n, is_float64);
    }
  }
}

static double dot_float64(const double *a, const double *b, size_t count) {
  f64x2 sums[2] = {0}, x[2], y[2];
  COMPACT_FOR (; count >= 4; count -= 4, a += 4, b += 4) {
    memcpy(x, a, sizeof x);
    memcpy(y, b, sizeof y);
    sums[0] += x[0] * y[0];
    sums[1] += x[1] * y[1];
  }
  double sum = (sums[0] + sums[1])[0] + (sums[0] + sums[1])[1];
  COMPACT_FOR (size_t i = 0; i < count; i++) sum += a[i] * b[i];
  return sum;
}

static uint32_t dot_int32(const uint32_t *a, const uint32_t *b, size_t count) {
  uint32_t sum = 0;
  VECTORISED_FOR (size_t i = 0; i < count; i++) sum += a[i] * b[i];
  return sum;
}

// Threads divide the rows of A, so the order of a sum must not depend on how many there are: only a B of one
// column takes dot products, and adding rows keeps the order of the general method.
bool gemm_with_vector(const Gemm *g, bool is_float64) {
  size_t size = is_float64 ? sizeof(double) : sizeof(uint32_t);
  if (!g->k) return false;
  if (g->n == 1 && g->a.column_stride == 1 && g->b.row_stride == 1) {
    COMPACT_FOR (size_t i = 0; i < g->m; i++) {
      const void *row = (const char *)g->a.data + i * g->a.row_stride * size;
      if (is_float64) {
        ((double *)g->c)[i * g->c_stride] = dot_float64(row, g->b.data, g->k);
      } else {
        ((uint32_t *)g->c)[i * g->c_stride] = dot_int32(row, g->b.data, g->k);
      }
    }
    return true;
  }
  Gemm by_rows = g->n == 1 && g->c_stride == 1 ? gemm_flipped(g) : *g;
  bool is_outer_product = g->k == 1 && by_rows.n >= 16;
  if (by_rows.b.column_stride != 1 || (by_rows.m != 1 && !is_outer_product)) return false;
  multiply_by_rows(&by_rows, size, is_float64);
  return true;
}
