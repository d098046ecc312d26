#include "kernels/extra/wide_math.h"
#include "kernels/philox.h"

// In place of philox.c's. Each step rounds to float32 where that one does, and the functions differ from
// libm's by too little to change any of the 2^23 results: `make accuracy` tries them all.
void box_muller_f32(uint32_t *words, size_t blocks) {
  float *first = (float *)words, *end = first + blocks * PHILOX_WORDS;
  // In two passes, whose chains of dependent instructions are short enough to overlap. Between them, a block
  // holds two radii and two angles.
  COMPACT_FOR (float *block = first; block < end; block += PHILOX_WORDS) {
    f32x4 units = (f32x4)(((u32x4)f32x4_load(block) & 0x7FFFFF) | 0x3F800000) - 1;
    f32x4 sizes =
        f32x4_pmax(__builtin_shufflevector(units, units, 0, 2, 0, 2), f32x4_splat((float)LEAST_UNIT));
    f32x4 squares = -2 * f64x2_to_low(f64x2_log(f64x2_from_low(sizes)));
    f64x2 turns = f64x2_from_low(__builtin_shufflevector(units, units, 1, 3, 1, 3));
    f32x4_store(block, f64x2_join(f64x2_sqrt(f64x2_from_low(squares)), turns * TURN));
  }
  COMPACT_FOR (float *block = first; block < end; block += PHILOX_WORDS) {
    f64x2 cosines, sines = f64x2_sin_cos(f64x2_load_narrow(block + 2), &cosines);
    f32x4 directions = __builtin_shufflevector(f64x2_to_low(sines), f64x2_to_low(cosines), 0, 4, 1, 5);
    f32x4 radii = f32x4_load(block);
    f32x4_store(block, directions * __builtin_shufflevector(radii, radii, 0, 0, 1, 1));
  }
}
