#include "kernels/philox.h"

#include <math.h>

#include "kernels/vector.h"

enum { ROUNDS = 10, FLOAT_BITS = 23 };

static const uint32_t MULTIPLIERS[2] = {0xD2511F53, 0xCD9E8D57};
static const uint32_t KEY_STEPS[2] = {0x9E3779B9, 0xBB67AE85};

// Scalar, because WebAssembly SIMD lacks a cheap 32 by 32 to 64-bit multiply.
__attribute__((noinline)) static void fill_blocks(Philox from, uint32_t *words, size_t blocks) {
  for (; blocks; blocks--, words += PHILOX_WORDS, from.block++) {
    uint32_t c[] = {(uint32_t)from.block, from.block >> 32, (uint32_t)from.stream, from.stream >> 32};
    for (uint32_t round = 0; round < ROUNDS; round++) {
      uint64_t first = (uint64_t)c[0] * MULTIPLIERS[0];
      uint64_t second = (uint64_t)c[2] * MULTIPLIERS[1];
      c[0] = (uint32_t)(second >> 32) ^ c[1] ^ ((uint32_t)from.key + round * KEY_STEPS[0]);
      c[2] = (uint32_t)(first >> 32) ^ c[3] ^ ((uint32_t)(from.key >> 32) + round * KEY_STEPS[1]);
      c[1] = (uint32_t)second;
      c[3] = (uint32_t)first;
    }
    memcpy(words, c, sizeof c);
  }
}

__attribute__((noinline)) void philox_words(Philox from, uint32_t *words, size_t count) {
  size_t whole = count / PHILOX_WORDS;
  uint32_t last[PHILOX_WORDS];
  fill_blocks(from, words, whole);
  from.block += whole;
  fill_blocks(from, last, 1);
  memcpy(words + whole * PHILOX_WORDS, last, count % PHILOX_WORDS * sizeof *last);
}

// Random bits under the exponent of 1 make a number in [1, 2).
static float unit_float(uint32_t word) {
  uint32_t bits = 0x3F800000 | (word & 0x7FFFFF);
  float value;
  memcpy(&value, &bits, sizeof value);
  return value - 1;
}

static double unit_double(const void *two_words) {
  uint32_t words[2];
  memcpy(words, two_words, sizeof words);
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

void philox_uniform_f64(Philox from, double *out, size_t count) {
  philox_words(from, (uint32_t *)out, 2 * count);
  COMPACT_FOR (size_t i = 0; i < count; i++) out[i] = unit_double(out + i);
}

// Each step is rounded to float, as TensorFlow's is. The full engine links the one in extra/normal_numbers.c.
__attribute__((weak)) void box_muller_f32(uint32_t *words, size_t blocks) {
  COMPACT_FOR (blocks *= 2; blocks; blocks--, words += 2) {
    float unit = unit_float(words[0]), angle = (float)(TURN * unit_float(words[1]));
    float radius = sqrtf(-2 * (float)log((double)(unit < LEAST_UNIT ? (float)LEAST_UNIT : unit)));
    memcpy(words, (float[]){(float)sin((double)angle) * radius, (float)cos((double)angle) * radius},
           2 * sizeof(float));
  }
}

static void box_muller_f64(uint32_t *words, size_t blocks) {
  COMPACT_FOR (; blocks; blocks--, words += PHILOX_WORDS) {
    double unit = unit_double(words), angle = TURN * unit_double(words + 2);
    double radius = sqrt(-2 * log(unit < LEAST_UNIT ? LEAST_UNIT : unit));
    memcpy(words, (double[]){sin(angle) * radius, cos(angle) * radius}, 2 * sizeof(double));
  }
}

typedef union {
  uint32_t words[CHUNK];
  float floats[CHUNK];
  double doubles[CHUNK / 2];
} Chunk;

__attribute__((noinline)) static void normal_blocks(Philox from, Chunk *chunk, size_t blocks,
                                                    bool is_double) {
  fill_blocks(from, chunk->words, blocks);
  (is_double ? box_muller_f64 : box_muller_f32)(chunk->words, blocks);
}

// Rejection uses an unknown number of words, so each block's worth of results has its own stretch of the
// stream.
static void truncated_normal(Philox from, void *out, size_t count, bool is_double) {
  size_t group = is_double ? 2 : 4;
  Chunk chunk;
  for (size_t at = 0; at < count; from.block += group * PHILOX_RESERVATION / PHILOX_WORDS) {
    Philox next = from;
    for (size_t end = count - at < group ? count : at + group; at < end; next.block++) {
      normal_blocks(next, &chunk, 1, is_double);
      COMPACT_FOR (size_t i = 0; i < group && at < end; i++) {
        at += fabs(is_double ? (((double *)out)[at] = chunk.doubles[i])
                             : (((float *)out)[at] = chunk.floats[i])) < 2;
      }
    }
  }
}

void philox_normal(Philox from, void *out, size_t count, bool is_double, bool truncated) {
  if (truncated) {
    truncated_normal(from, out, count, is_double);
    return;
  }
  const size_t block_bytes = PHILOX_WORDS * sizeof(uint32_t);
  Chunk chunk;
  for (size_t done = 0, bytes = count * (is_double ? 8 : 4), length; done < bytes; done += length) {
    length = bytes - done < sizeof chunk ? bytes - done : sizeof chunk;
    normal_blocks(from, &chunk, (length + block_bytes - 1) / block_bytes, is_double);
    memcpy((char *)out + done, &chunk, length);
    from.block += CHUNK / PHILOX_WORDS;
  }
}
