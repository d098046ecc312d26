#include "base/map.h"

#include <stdbool.h>
#include <string.h>

#include "base/memory.h"

struct MapEntry {
  MapValue value;
  uint32_t hash;
  uint32_t length;
  char key[];
};

// FNV-1a, with the high bits folded in because slots are chosen by the low ones.
static uint32_t hash_of(const uint8_t *key, size_t length) {
  uint32_t hash = 2166136261U;
  for (size_t i = 0; i < length; i++) hash = (hash ^ key[i]) * 16777619U;
  return hash ^ (hash >> 15);
}

static MapEntry **slot_of(const Map *map, uint32_t hash, const void *key, size_t length) {
  for (uint32_t i = hash;; i++) {
    MapEntry **slot = &map->slots[i & (map->capacity - 1)];
    const MapEntry *entry = *slot;
    if (!entry || (entry->hash == hash && entry->length == length && !memcmp(entry->key, key, length))) {
      return slot;
    }
  }
}

static bool grow(Map *map) {
  Map grown = {NULL, map->count, map->capacity ? map->capacity * 2 : 16};
  grown.slots = allocate_zeroed(grown.capacity, sizeof(MapEntry *));
  if (!grown.slots) return false;
  for (uint32_t i = 0; i < map->capacity; i++) {
    MapEntry *entry = map->slots[i];
    if (entry) *slot_of(&grown, entry->hash, entry->key, entry->length) = entry;
  }
  free(map->slots);
  *map = grown;
  return true;
}

MapValue *map_find(const Map *map, const void *key, size_t length) {
  MapEntry *entry = map->count ? *slot_of(map, hash_of(key, length), key, length) : NULL;
  return entry ? &entry->value : NULL;
}

MapValue *map_insert(Map *map, const void *key, size_t length) {
  if (map->count * 2 >= map->capacity && !grow(map)) return NULL;
  uint32_t hash = hash_of(key, length);
  MapEntry **slot = slot_of(map, hash, key, length);
  if (!*slot) {
    MapEntry *entry = allocate((uint64_t)sizeof *entry + length);
    if (!entry) return NULL;
    *entry = (MapEntry){{0}, hash, (uint32_t)length};
    memcpy(entry->key, key, length);
    *slot = entry;
    map->count++;
  }
  return &(*slot)->value;
}

void map_clear(Map *map, void (*dispose)(void *)) {
  for (uint32_t i = 0; i < map->capacity; i++) {
    if (dispose && map->slots[i]) dispose(map->slots[i]->value.pointer);
    free(map->slots[i]);
  }
  free(map->slots);
  *map = (Map){0};
}
