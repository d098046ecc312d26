#include "kernels/philox.h"

#include <math.h>

#include "kernels/vector.h"

enum { ROUNDS = 10, LANES = 4, BATCH = LANES * PHILOX_WORDS, FLOAT_BITS = 23 };

static const uint32_t MULTIPLIERS[2] = {0xD2511F53, 0xCD9E8D57};
static const uint32_t KEY_STEPS[2] = {0x9E3779B9, 0xBB67AE85};

#define SHUFFLE __builtin_shufflevector

ALWAYS_INLINE u32x4 splat(uint32_t x) { return (u32x4){x, x, x, x}; }

// Gives the upper halves of the 64-bit products, and stores the lower.
ALWAYS_INLINE u32x4 multiply_wide(u32x4 a, u32x4 b, u32x4 *low) {
#ifdef __wasm_simd128__
  u32x4 first = (u32x4)wasm_u64x2_extmul_low_u32x4((v128_t)a, (v128_t)b);
  u32x4 second = (u32x4)wasm_u64x2_extmul_high_u32x4((v128_t)a, (v128_t)b);
#else
  typedef uint64_t u64x2 __attribute__((vector_size(16)));
  u32x4 first = (u32x4)(u64x2){(uint64_t)a[0] * b[0], (uint64_t)a[1] * b[1]};
  u32x4 second = (u32x4)(u64x2){(uint64_t)a[2] * b[2], (uint64_t)a[3] * b[3]};
#endif
  *low = a * b;
  return SHUFFLE(first, second, 1, 3, 5, 7);
}

// Four consecutive blocks at a time, one in each lane.
__attribute__((noinline)) static void fill_batches(Philox from, uint32_t *words, size_t batches) {
  for (; batches; batches--, words += BATCH, from.block += LANES) {
    u32x4 start = splat((uint32_t)from.block);
    u32x4 c0 = start + (u32x4){0, 1, 2, 3};
    u32x4 c1 = splat(from.block >> 32) - (u32x4)(c0 < start);
    u32x4 c2 = splat((uint32_t)from.stream);
    u32x4 c3 = splat(from.stream >> 32);
    u32x4 key0 = splat((uint32_t)from.key);
    u32x4 key1 = splat(from.key >> 32);
    COMPACT_FOR (int round = 0; round < ROUNDS; round++) {
      u32x4 mixed0 = c1 ^ key0;
      u32x4 mixed2 = c3 ^ key1;
      mixed0 ^= multiply_wide(c2, splat(MULTIPLIERS[1]), &c1);
      c2 = mixed2 ^ multiply_wide(c0, splat(MULTIPLIERS[0]), &c3);
      c0 = mixed0;
      key0 += KEY_STEPS[0];
      key1 += KEY_STEPS[1];
    }
    u32x4 pairs[] = {SHUFFLE(c0, c1, 0, 4, 1, 5), SHUFFLE(c2, c3, 0, 4, 1, 5), SHUFFLE(c0, c1, 2, 6, 3, 7),
                     SHUFFLE(c2, c3, 2, 6, 3, 7)};
    u32x4 blocks[] = {SHUFFLE(pairs[0], pairs[1], 0, 1, 4, 5), SHUFFLE(pairs[0], pairs[1], 2, 3, 6, 7),
                      SHUFFLE(pairs[2], pairs[3], 0, 1, 4, 5), SHUFFLE(pairs[2], pairs[3], 2, 3, 6, 7)};
    memcpy(words, blocks, sizeof blocks);
  }
}

__attribute__((noinline)) void philox_words(Philox from, uint32_t *words, size_t count) {
  size_t whole = count / BATCH;
  fill_batches(from, words, whole);
  if (count % BATCH == 0) return;
  uint32_t last[BATCH];
  from.block += whole * LANES;
  fill_batches(from, last, 1);
  memcpy(words + whole * BATCH, last, count % BATCH * sizeof *last);
}

// Random bits under the exponent of 1 make a number in [1, 2).
static float unit_float(uint32_t word) {
  uint32_t bits = 0x3F800000 | (word & 0x7FFFFF);
  float value;
  memcpy(&value, &bits, sizeof value);
  return value - 1;
}

static double unit_double(const uint32_t *words) {
  uint64_t bits = (uint64_t)(0x3FF00000 | (words[0] & 0xFFFFF)) << 32 | words[1];
  double value;
  memcpy(&value, &bits, sizeof value);
  return value - 1;
}

enum { CHUNK = 1024 };  // words made at a time, to be converted while they are in the cache

void philox_uniform_f32(Philox from, float *out, size_t count, int bits) {
  uint32_t words[CHUNK];
  for (size_t done = 0; done < count; done += CHUNK, from.block += CHUNK / PHILOX_WORDS) {
    size_t length = count - done < CHUNK ? count - done : CHUNK;
    philox_words(from, words, length);
    VECTORISED_FOR (size_t i = 0; i < length; i++)
      out[done + i] = unit_float(words[i] << (FLOAT_BITS - bits));
  }
}

// Hands out a stream's words two or four at a time. It starts with `used` at BATCH.
typedef struct {
  Philox next;
  int used;
  uint32_t words[BATCH];
} Reader;

static const uint32_t *read_words(Reader *reader, int count) {
  if (reader->used == BATCH) {
    philox_words(reader->next, reader->words, BATCH);
    reader->next.block += LANES;
    reader->used = 0;
  }
  reader->used += count;
  return reader->words + reader->used - count;
}

void philox_uniform_f64(Philox from, double *out, size_t count) {
  Reader reader = {from, BATCH};
  COMPACT_FOR (size_t i = 0; i < count; i++) out[i] = unit_double(read_words(&reader, 2));
}

// Box and Muller's transform. For floats each step is rounded to float, as TensorFlow's is.
__attribute__((noinline)) static void normal_pair(Reader *reader, bool is_double, double *pair) {
  const double turn = 6.283185307179586;
  const double least = 1e-7;  // keeps the logarithm finite
  const uint32_t *words = read_words(reader, is_double ? 4 : 2);
  double u = is_double ? unit_double(words) : unit_float(words[0]);
  if (u < least) u = is_double ? least : (float)least;
  double angle = is_double ? turn * unit_double(words + 2) : (float)(turn * unit_float(words[1]));
  double logarithm = log(u);
  double radius = is_double ? sqrt(-2 * logarithm) : sqrtf(-2 * (float)logarithm);
  double sine = sin(angle);
  double cosine = cos(angle);
  pair[0] = is_double ? sine * radius : (float)sine * (float)radius;
  pair[1] = is_double ? cosine * radius : (float)cosine * (float)radius;
}

void philox_normal(Philox from, void *out, size_t count, bool is_double, bool truncated) {
  // Rejection uses an unknown number of words, so each group of truncated results has its own stretch.
  size_t group = !truncated ? count : is_double ? 2 : 4;
  for (size_t at = 0; at < count; from.block += group * PHILOX_RESERVATION / PHILOX_WORDS) {
    Reader reader = {from, BATCH};
    for (size_t end = count - at < group ? count : at + group; at < end;) {
      double pair[2];
      normal_pair(&reader, is_double, pair);
      COMPACT_FOR (int i = 0; i < 2 && at < end; i++) {
        if (truncated && fabs(pair[i]) >= 2) continue;
        if (is_double) {
          ((double *)out)[at++] = pair[i];
        } else {
          ((float *)out)[at++] = (float)pair[i];
        }
      }
    }
  }
}
