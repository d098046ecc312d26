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

// Hands out a stream's words two or four at a time. It starts with `used` at PHILOX_WORDS.
typedef struct {
  Philox next;
  int used;
  uint32_t words[PHILOX_WORDS];
} Reader;

static const uint32_t *read_words(Reader *reader, int count) {
  if (reader->used == PHILOX_WORDS) {
    fill_blocks(reader->next, reader->words, 1);
    reader->next.block++;
    reader->used = 0;
  }
  reader->used += count;
  return reader->words + reader->used - count;
}

void philox_uniform_f64(Philox from, double *out, size_t count) {
  Reader reader = {from, PHILOX_WORDS};
  COMPACT_FOR (size_t i = 0; i < count; i++) out[i] = unit_double(read_words(&reader, 2));
}

// The Box-Muller transform. For floats each step is rounded to float, as TensorFlow's is.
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
    Reader reader = {from, PHILOX_WORDS};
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
