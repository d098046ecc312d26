// The inverse trigonometric functions in float32, in place of loops that call libm (see MAPPED_LOOP). Each is
// the angle of a point.
#include "kernels/loop_makers.h"
#include "kernels/vector_math.h"

#define PI 3.14159265F

// The slope is folded into the first eighth of a turn.
ALWAYS_INLINE f32x4 f32x4_atan2(f32x4 y, f32x4 x) {
  f32x4 rise = f32x4_abs(y), run = f32x4_abs(x);
  f32x4 t = f32x4_pmin(rise, run) / f32x4_pmax(run, rise);
  t = f32x4_select(rise == run, (f32x4)((run > 0) & (i32x4)ALL(1)), t);
  f32x4 z = t * t, z2 = z * z;
  f32x4 p =
      f32x4_madd(z2, f32x4_line(z, -0.016367624F, 0.0029206102F), f32x4_line(z, -0.07552179F, 0.043211407F));
  p = f32x4_madd(z2, p, f32x4_line(z, -0.14211052F, 0.1066599F));
  p = f32x4_madd(z2, p, f32x4_line(z, -0.33333153F, 0.19993773F));
  f32x4 angle = f32x4_madd(t * z, p, t);
  angle = f32x4_select(rise > run, ALL(PI / 2) - angle, angle);
  return f32x4_flip(f32x4_select((i32x4)x < 0, ALL(PI) - angle, angle), f32x4_sign_bit(y));
}

__attribute__((noinline)) SHARED_LOOP_HEAD(atan2_float32) {
  float *to = out;
  const float *ys = a, *xs = b;
  COMPACT_FOR (; count >= 4; count -= 4, to += 4, ys += 4, xs += 4) {
    f32x4_store(to, f32x4_atan2(f32x4_load(ys), f32x4_load(xs)));
  }
  if (count) finish_vector_loop(atan2_float32, count, to, ys, xs);
}

typedef enum { TANGENT, SINE, COSINE } Ratio;

__attribute__((noinline)) static void angles_of(Ratio ratio, size_t count, float *out, const float *x) {
  float other_side[LOOP_BLOCK];
  COMPACT_FOR (size_t length; count; count -= length, out += length, x += length) {
    length = count < LOOP_BLOCK ? count : LOOP_BLOCK;
    VECTORISED_FOR (size_t i = 0; i < length; i++) {
      other_side[i] = sqrtf(ratio == TANGENT ? 1 : (1 - x[i]) * (1 + x[i]));
    }
    atan2_float32(length, out, ratio == COSINE ? other_side : x, ratio == COSINE ? x : other_side, NULL);
  }
}

SHARED_LOOP_HEAD(atan_float32) { angles_of(TANGENT, count, out, a); }
SHARED_LOOP_HEAD(asin_float32) { angles_of(SINE, count, out, a); }
SHARED_LOOP_HEAD(acos_float32) { angles_of(COSINE, count, out, a); }
