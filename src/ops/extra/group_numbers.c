// Unique's search among numbers, in a flat table: a Map would allocate for each distinct one.
#include <string.h>

#include "op/op.h"

// As group_elements in ops/ranking.c.
int32_t group_numbers(const Tensor *x, int32_t *groups, int32_t *firsts) {
  const uint64_t golden_ratio = 0x9E3779B97F4A7C15, infinity = 0x7FFULL << 52, magnitude = INT64_MAX;
  size_t count = tensor_count(x);
  bool is_float = dtype_is(x->dtype, KIND_FLOAT);
  const uint64_t *numbers = elements_as(x, is_float ? DT_FLOAT64 : DT_INT64);
  uint64_t *keys = scratch((uint64_t)count * sizeof *keys);
  // Open addressing, at most half full. A slot holds a group, counted from 1.
  int bits = 33 - __builtin_clz(count | 1);
  int32_t *table = scratch((uint64_t)sizeof *table << bits), distinct = 0;
  if (!numbers || !keys || !table) return 0;
  memset(table, 0, sizeof *table << bits);
  for (size_t i = 0; i < count; i++) {
    uint64_t key = is_float && !(numbers[i] & magnitude) ? 0 : numbers[i];
    bool is_nan = is_float && (key & magnitude) > infinity;
    int32_t unlisted = 0, *slot = &unlisted;
    for (uint32_t at = (key ^ key >> 32) * golden_ratio >> (64 - bits); !is_nan; at++) {
      slot = &table[at & (UINT32_MAX >> (32 - bits))];
      if (!*slot || keys[*slot - 1] == key) break;
    }
    if (!*slot) {
      keys[distinct] = key;
      firsts[distinct] = (int32_t)i;
      *slot = ++distinct;
    }
    groups[i] = *slot - 1;
  }
  return distinct;
}
