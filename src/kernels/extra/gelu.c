#include "kernels/extra/gelu.h"

#include "kernels/loop_makers.h"
#include "kernels/vector_math.h"

#define PEAK_DENSITY 0.3989423F  // 1 / sqrt(2 pi)

// The normal CDF, given `bell` = exp(-x^2 / 2). Its tail is that times a ratio of polynomials, whose relative
// error grows with x^2, as does the effect of rounding x.
ALWAYS_INLINE f32x4 normal_cdf(f32x4 x, f32x4 bell) {
  f32x4 s = f32x4_at_most(f32x4_abs(x), 14);
  f32x4 above =
      f32x4_horner(s, 0.5F, f32x4_horner(s, 0.34075806F, f32x4_line(s, 0.107486986F, 0.014233475F)));
  f32x4 below = f32x4_horner(s, 0.8953928F, f32x4_line(s, 0.26902312F, 0.035690468F));
  below = f32x4_horner(s, 1, f32x4_horner(s, 1.4793983F, below));
  return f32x4_abs((f32x4)((x > 0) & (i32x4)ALL(1)) - above * bell / below);
}

// The function, or if there is a `dy`, that times its slope. Three short loops overlap better than one.
__attribute__((noinline)) static void gelu_block(size_t vectors, float *out, const float *x,
                                                 const float *dy) {
  Reduced halfway[STAGED_VECTORS];
  COMPACT_FOR (size_t i = 0; i < vectors; i++) {
    f32x4 v = f32x4_load(x + 4 * i);
    halfway[i] = exp_of_gap_start(v * v * ALL(-0.5F));
  }
  COMPACT_FOR (size_t i = 0; i < vectors; i++) halfway[i].r = exp_of_gap_finish(halfway[i]);
  COMPACT_FOR (size_t i = 0; i < vectors; i++) {
    f32x4 v = f32x4_load(x + 4 * i), bell = halfway[i].r, cdf = normal_cdf(v, bell);
    f32x4_store(out + 4 * i,
                dy ? f32x4_madd(v * bell, ALL(PEAK_DENSITY), cdf) * f32x4_load(dy + 4 * i) : v * cdf);
  }
}

LOOP_HEAD(gelu_float32) {
  float *to = out;
  const float *x = a, *dy = b;
  COMPACT_FOR (size_t length; count >= 4; count -= length, to += length, x += length) {
    length = count < (size_t)4 * STAGED_VECTORS ? count / 4 * 4 : (size_t)4 * STAGED_VECTORS;
    gelu_block(length / 4, to, x, dy);
    if (dy) dy += length;
  }
  COMPACT_FOR (size_t i = 0; i < count; i++) {
    float lanes[4] = {x[i]};
    gelu_block(1, lanes, lanes, dy ? (float[4]){dy[i]} : NULL);
    to[i] = lanes[0];
  }
}

LOOP_HEAD(gelu_alone_float32) { gelu_float32(count, out, a, NULL, NULL); }

const Loops gelu_loops = {gelu_alone_float32}, gelu_grad_loops = {gelu_float32};
