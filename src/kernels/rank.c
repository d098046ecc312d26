#include "kernels/rank.h"

#include "kernels/vector.h"

enum { FEW = 64 };  // up to this many are kept in order by insertion

ALWAYS_INLINE uint64_t float_key(uint64_t bits, uint64_t sign, uint64_t infinity) {
  uint64_t magnitude = bits & (sign - 1);
  return magnitude > infinity ? 0 : bits & sign ? sign - magnitude : sign + magnitude;
}

void rank_keys(Ranked *items, const void *row, DType dtype, size_t count) {
  const uint64_t sign32 = 1U << 31, sign64 = 1ULL << 63;
  bool is_short = dtype_size(dtype) == 4;
  uint64_t sign = dtype == DT_UINT64 ? 0 : is_short ? sign32 : sign64;
  uint64_t infinity = dtype == DT_FLOAT32 ? 0xFFULL << 23 : dtype == DT_FLOAT64 ? 0x7FFULL << 52 : 0;
  COMPACT_FOR (size_t i = 0; i < count; i++) {
    uint32_t low;
    uint64_t bits;
    if (is_short) {
      memcpy(&low, (const char *)row + i * sizeof low, sizeof low);
      bits = low;
    } else {
      memcpy(&bits, (const char *)row + i * sizeof bits, sizeof bits);
    }
    items[i] = (Ranked){infinity ? float_key(bits, sign, infinity) : bits ^ sign, (int32_t)i};
  }
}

static void insert_largest(Ranked *items, size_t count, size_t k) {
  COMPACT_FOR (size_t i = 1; i < count; i++) {
    Ranked item = items[i];
    if (i >= k && item.key <= items[k - 1].key) continue;
    size_t at = i < k ? i : k - 1;
    COMPACT_FOR (; at && items[at - 1].key < item.key; at--) items[at] = items[at - 1];
    items[at] = item;
  }
}

const Ranked *rank_largest(Ranked *items, Ranked *spare, size_t count, size_t k) {
  if (k <= FEW) {
    insert_largest(items, count, k);
    return items;
  }
  // A radix sort, which is stable, of the bytes that differ.
  uint64_t differing = 0;
  COMPACT_FOR (size_t i = 0; i < count; i++) differing |= items[i].key ^ items[0].key;
  COMPACT_FOR (int shift = 0; shift < 64; shift += 8) {
    if (!(uint8_t)(differing >> shift)) continue;
    uint32_t ends[UINT8_MAX + 1] = {0};
    COMPACT_FOR (size_t i = 0; i < count; i++) ends[(uint8_t)(items[i].key >> shift)]++;
    COMPACT_FOR (int digit = UINT8_MAX; digit--;) ends[digit] += ends[digit + 1];
    COMPACT_FOR (size_t i = count; i--;) spare[--ends[(uint8_t)(items[i].key >> shift)]] = items[i];
    Ranked *sorted = spare;
    spare = items;
    items = sorted;
  }
  return items;
}
