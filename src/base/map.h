// A hash map from byte strings, which it copies, to a number or a pointer. A zeroed Map is empty.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef union {
  int64_t number;
  void *pointer;
} MapValue;

typedef struct MapEntry MapEntry;

typedef struct {
  MapEntry **slots;
  uint32_t count;
  uint32_t capacity;
} Map;

// A value stays at its address for as long as the map lives.
MapValue *map_find(const Map *map, const void *key, size_t length);
// The key's value, added as zero if it was absent. NULL when memory runs out.
MapValue *map_insert(Map *map, const void *key, size_t length);
// Empties the map, first passing each pointer to `dispose` unless that is NULL.
void map_clear(Map *map, void (*dispose)(void *));
