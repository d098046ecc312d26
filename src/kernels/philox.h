// Philox4x32-10 (Salmon et al., 2011), a counter-based generator: any block of its stream can be computed
// directly. The conversions consume its bits as TensorFlow's do, so equal seeds give equal numbers.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
  PHILOX_WORDS = 4,         // 32-bit words in a block
  PHILOX_RESERVATION = 256  // blocks that a draw sets aside for each of its elements
};

typedef struct {
  uint64_t key;
  uint64_t block;   // the counter's lower half
  uint64_t stream;  // and its upper half
} Philox;

// The first `count` words from the position.
void philox_words(Philox from, uint32_t *words, size_t count);

// In [0, 1), with `bits` random bits each: 23 for float32, fewer for a type that it will be narrowed to.
void philox_uniform_f32(Philox from, float *out, size_t count, int bits);
void philox_uniform_f64(Philox from, double *out, size_t count);

// Fills floats or doubles from the standard normal distribution, cut off at ±2 if `truncated`.
void philox_normal(Philox from, void *out, size_t count, bool is_double, bool truncated);

// The Box-Muller transform, in place: each pair of words becomes a pair of normal floats.
void box_muller_f32(uint32_t *words, size_t blocks);
#define TURN 6.283185307179586
#define LEAST_UNIT 1e-7  // keeps the logarithm finite
