// Strings and numbers into buckets. The hashes give TensorFlow's very numbers, which trained models rely on.
#include <string.h>

#include "ops/extra/text/support.h"

static uint64_t read_bytes(const char *at, size_t count) {
  uint64_t word = 0;
  memcpy(&word, at, count);
  return word;
}

static uint64_t word_at(const char *at) { return read_bytes(at, 8); }
static uint64_t rotate_right(uint64_t x, int bits) { return x >> bits | x << (64 - bits); }
static uint64_t fold_high(uint64_t x) { return x ^ x >> 47; }

// ---- FarmHash's Fingerprint64

static const uint64_t K0 = 0xc3a5c85c97cb3127;
static const uint64_t K1 = 0xb492b66fbe98f273;
static const uint64_t K2 = 0x9ae16a3b2f90404f;

typedef struct {
  uint64_t low;
  uint64_t high;
} Pair;

static uint64_t mix_two(uint64_t u, uint64_t v, uint64_t factor) {
  return fold_high((v ^ fold_high((u ^ v) * factor)) * factor) * factor;
}

static uint64_t farm_up_to_16(const char *at, size_t length) {
  uint64_t factor = K2 + 2 * length;
  if (length >= 8) {
    uint64_t a = word_at(at) + K2;
    uint64_t b = word_at(at + length - 8);
    return mix_two(rotate_right(b, 37) * factor + a, (rotate_right(a, 25) + b) * factor, factor);
  }
  if (length >= 4) return mix_two(length + (read_bytes(at, 4) << 3), read_bytes(at + length - 4, 4), factor);
  if (!length) return K2;
  uint64_t y = read_bytes(at, 1) + (read_bytes(at + length / 2, 1) << 8);
  uint64_t z = length + (read_bytes(at + length - 1, 1) << 2);
  return fold_high(y * K2 ^ z * K0) * K2;
}

static uint64_t farm_up_to_64(const char *at, size_t length) {
  const char *end = at + length;
  uint64_t factor = K2 + 2 * length;
  uint64_t a = word_at(at) * (length <= 32 ? K1 : K2);
  uint64_t b = word_at(at + 8);
  uint64_t c = word_at(end - 8) * factor;
  uint64_t y = rotate_right(a + b, 43) + rotate_right(c, 30) + word_at(end - 16) * K2;
  uint64_t z = mix_two(y, a + rotate_right(b + K2, 18) + c, factor);
  if (length <= 32) return z;
  uint64_t e = word_at(at + 16) * factor;
  uint64_t f = word_at(at + 24);
  uint64_t g = (y + word_at(end - 32)) * factor;
  uint64_t h = (z + word_at(end - 24)) * factor;
  return mix_two(rotate_right(e + f, 43) + rotate_right(g, 30) + h, e + rotate_right(f + a, 18) + g, factor);
}

static Pair mix_32_bytes(const char *at, uint64_t a, uint64_t b) {
  uint64_t first = a + word_at(at);
  uint64_t sum = first + word_at(at + 8) + word_at(at + 16);
  uint64_t last = word_at(at + 24);
  return (Pair){sum + last, rotate_right(b + first + last, 21) + rotate_right(sum, 44) + first};
}

static uint64_t farm_hash(Span text) {
  if (text.length <= 16) return farm_up_to_16(text.at, text.length);
  if (text.length <= 64) return farm_up_to_64(text.at, text.length);
  const uint64_t seed = 81;
  uint64_t x = seed * K2 + word_at(text.at);
  uint64_t y = seed * K1 + 113;
  uint64_t z = fold_high(y * K2 + 113) * K2;
  uint64_t factor = K1;
  Pair v = {0};
  Pair w = {0};
  for (size_t start = 0; start < text.length; start += 64) {
    // The last block overlaps the one before it, and is mixed with other constants.
    bool is_last = text.length - start <= 64;
    const char *at = text.at + (is_last ? text.length - 64 : start);
    uint64_t weight = is_last ? 9 : 1;
    if (is_last) {
      factor = K1 + ((z & 0xff) << 1);
      w.low += (text.length - 1) & 63;
      v.low += w.low;
      w.low += v.low;
    }
    uint64_t next_z = rotate_right(x + y + v.low + word_at(at + 8), 37) * factor ^ w.high * weight;
    y = rotate_right(y + v.high + word_at(at + 48), 42) * factor + v.low * weight + word_at(at + 40);
    x = rotate_right(z + w.low, 33) * factor;
    z = next_z;
    v = mix_32_bytes(at, v.high * factor, z + w.low);
    w = mix_32_bytes(at + 32, x + w.high, y + word_at(at + 16));
  }
  return mix_two(mix_two(v.low, w.low, factor) + fold_high(y) * K0 + z, mix_two(v.high, w.high, factor) + x,
                 factor);
}

// ---- SipHash-2-4

static void sip_rounds(uint64_t v[4], int count) {
  while (count--) {
    v[0] += v[1];
    v[2] += v[3];
    v[1] = rotate_right(v[1], 64 - 13) ^ v[0];
    v[3] = rotate_right(v[3], 64 - 16) ^ v[2];
    v[0] = rotate_right(v[0], 32) + v[3];
    v[2] += v[1];
    v[1] = rotate_right(v[1], 64 - 17) ^ v[2];
    v[3] = rotate_right(v[3], 64 - 21) ^ v[0];
    v[2] = rotate_right(v[2], 32);
  }
}

static uint64_t sip_hash(Span text, const int64_t key[2]) {
  uint64_t v[4] = {key[0] ^ 0x736f6d6570736575, key[1] ^ 0x646f72616e646f6d, key[0] ^ 0x6c7967656e657261,
                   key[1] ^ 0x7465646279746573};
  for (size_t start = 0; start <= text.length; start += 8) {
    size_t left = text.length - start;
    uint64_t word = left >= 8 ? word_at(text.at + start)
                              : read_bytes(text.at + start, left) | (uint64_t)text.length << 56;
    v[3] ^= word;
    sip_rounds(v, 2);
    v[0] ^= word;
  }
  v[2] ^= 0xff;
  sip_rounds(v, 4);
  return v[0] ^ v[1] ^ v[2] ^ v[3];
}

// ---- MurmurHash64A, with TensorFlow's seed

static uint64_t murmur_hash(Span text) {
  const uint64_t factor = 0xc6a4a7935bd1e995;
  uint64_t hash = 0xDECAFCAFFE ^ text.length * factor;
  for (; text.length >= 8; text = span_from(text, 8)) {
    hash = (hash ^ fold_high(word_at(text.at) * factor) * factor) * factor;
  }
  if (text.length) hash = (hash ^ read_bytes(text.at, text.length)) * factor;
  return fold_high(fold_high(hash) * factor);
}

// ---- The ops

static bool infer_hash(OpCall *call) {
  int64_t buckets = attr_int(call, "num_buckets");
  return buckets > 0 ? infer_same_shape(call)
                     : invalid("num_buckets must be at least 1, but is %lld", (long long)buckets);
}

static bool infer_keyed_hash(OpCall *call) {
  int count = attr_of(call, "key")->count;
  return count == 2 ? infer_hash(call) : invalid("the key must be two integers, but has %d", count);
}

// `hash` is NULL for the keyed one.
static bool fill_buckets(OpCall *call, uint64_t (*hash)(Span)) {
  uint64_t buckets = attr_int(call, "num_buckets");
  const int64_t *key = hash ? NULL : attr_of(call, "key")->ints;
  uint64_t *out = call->outputs[0]->data;
  for (size_t i = 0, count = tensor_count(call->outputs[0]); i < count; i++) {
    Span text = span_at(call->inputs[0], i);
    out[i] = (hash ? hash(text) : sip_hash(text, key)) % buckets;
  }
  return true;
}

static bool run_fast(OpCall *call) { return fill_buckets(call, farm_hash); }
static bool run_legacy(OpCall *call) { return fill_buckets(call, murmur_hash); }
static bool run_strong(OpCall *call) { return fill_buckets(call, NULL); }

static bool infer_bucketize(OpCall *call) {
  const Attr *boundaries = attr_of(call, "boundaries");
  for (int i = 1; i < boundaries->count; i++) {
    if (boundaries->floats[i] < boundaries->floats[i - 1])
      return invalid("the boundaries must be sorted, but %g follows %g", boundaries->floats[i],
                     boundaries->floats[i - 1]);
  }
  return infer_same_shape(call);
}

static bool run_bucketize(OpCall *call) {
  const Attr *boundaries = attr_of(call, "boundaries");
  int32_t *out = call->outputs[0]->data;
  for (size_t i = 0, count = tensor_count(call->outputs[0]); i < count; i++) {
    double value = tensor_double(call->inputs[0], i);
    int low = 0;
    for (int high = boundaries->count; low < high;) {
      int middle = (low + high) / 2;
      if (value < (float)boundaries->floats[middle]) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    out[i] = low;
  }
  return true;
}

#define HASH ":string -> output:int64; num_buckets:int"

OP_TABLE = {
    {"StringToHashBucketFast", "input" HASH, infer_hash, run_fast, no_gradient},
    {"StringToHashBucket", "string_tensor" HASH, infer_hash, run_legacy, no_gradient},
    {"StringToHashBucketStrong", "input" HASH " key:ints", infer_keyed_hash, run_strong, no_gradient},
    {"Bucketize", "input:T -> output:int32; T:number boundaries:floats", infer_bucketize, run_bucketize,
     no_gradient},
};
