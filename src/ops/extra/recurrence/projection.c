#include "ops/extra/recurrence/projection.h"

#include <math.h>

#include "kernels/extra/gates.h"
#include "op/op.h"
#include "ops/product.h"

float *scratch_floats(uint64_t count) { return scratch(count * sizeof(float)); }

Projection projection_new(const Tensor *kernel, const Tensor *bias, const Tensor *dropout, size_t batch,
                          size_t rows, bool is_backward) {
  Projection p = {batch, kernel->shape.dims[0], kernel->shape.dims[1], tensor_count(bias) ? bias->data : NULL,
                  tensor_count(dropout) ? dropout->data : NULL};
  p.parts = p.dropout ? dropout->shape.dims[0] : 1;
  p.columns = p.width / p.parts;
  p.dropped = scratch_floats((uint64_t)rows * p.features + p.width);
  for (size_t part = 0; part < p.parts; part++) {
    Gemm *g = &p.products[part];
    GemmMatrix b = {(const float *)kernel->data + part * p.columns, p.width, 1};
    *g = is_backward ? (Gemm){rows, p.features, p.columns, {NULL, p.width, 1}, gemm_transposed(b)}
                     : (Gemm){rows, p.columns, p.features, {NULL, p.features, 1}, b};
    if (!gemm_f32_gains_from_packing(g)) continue;
    float *packed = scratch_floats(gemm_f32_packed_count(g->k, g->n));
    if (packed) gemm_f32_pack_b(packed, g->b, g->k, g->n);
    g->packed_b = packed;
  }
  return p;
}

static void multiply(Gemm g, const float *a, float *c, size_t c_stride, const float *bias,
                     const float *residual) {
  GemmEpilogue epilogue = {.bias = bias, .residual = residual, .low = -INFINITY, .high = INFINITY};
  g.a.data = a;
  g.c = c;
  g.c_stride = c_stride;
  g.epilogue = bias || residual ? &epilogue : NULL;
  if (!failed()) multiply_matrices(&g, DT_FLOAT32, (ProductBatch){1});
}

static Gemm product_of(const Projection *p, size_t part, size_t rows) {
  Gemm g = p->products[part];
  g.m = rows;
  return g;
}

static const float *after_dropout(const Projection *p, size_t part, size_t rows, const float *x) {
  if (!p->dropout) return x;
  size_t step = p->batch * p->features;
  for (size_t at = 0; at < rows * p->features; at += step)
    multiply_loops.float32(step, p->dropped + at, x + at, p->dropout + part * step, NULL);
  return p->dropped;
}

void project(const Projection *p, size_t rows, const float *x, float *y, size_t y_stride) {
  for (size_t part = 0, column = 0; part < p->parts; part++, column += p->columns) {
    multiply(product_of(p, part, rows), after_dropout(p, part, rows, x), y + column, y_stride,
             p->bias ? p->bias + column : NULL, NULL);
  }
}

void add_input_gradient(const Projection *p, size_t rows, const float *dy, float *dx) {
  for (size_t part = 0; part < p->parts; part++) {
    multiply(product_of(p, part, rows), dy + part * p->columns, p->dropped, p->features, NULL, NULL);
    add_to_carried_gradient(rows * p->features, dx, after_dropout(p, part, rows, p->dropped));
  }
}

void add_weight_gradients(Projection *p, size_t rows, const float *x, const float *dy) {
  float *sum = p->spare_kernel;
  for (size_t part = 0, column = 0; p->d_kernel && part < p->parts; part++, column += p->columns) {
    Gemm g = {p->features, p->columns, rows, {NULL, 1, p->features}, {dy + column, p->width, 1}};
    multiply(g, after_dropout(p, part, rows, x), sum + column, p->width, NULL, p->d_kernel + column);
  }
  if (p->d_kernel) {
    p->spare_kernel = p->d_kernel;
    p->d_kernel = sum;
  }
  if (!p->d_bias) return;
  // These rows are summed by themselves first, which rounds less.
  float *own = __builtin_memset(p->dropped, 0, p->width * sizeof(float));
  for (size_t i = 0; i < rows; i++) add_loops.float32(p->width, own, own, dy + i * p->width, NULL);
  add_loops.float32(p->width, p->d_bias, p->d_bias, own, NULL);
}
