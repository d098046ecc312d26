#include "tensor/derived.h"

#include <string.h>

// A filter has up to four packed forms, and a layer that is shared may be followed by several batch norms.
enum { MOST_ENTRIES = 8 };

static void derived_destroy(void *object) {
  Derived *entry = object;
  release(entry->floats);
  release(entry->next);
}

// Takes the entry for `key` out of the list. If there is none, makes room for one.
static Derived *take(Derived **link, DerivedKind kind, const void *key, size_t key_bytes) {
  for (int position = 1; *link; link = &(*link)->next, position++) {
    Derived *entry = *link;
    if (entry->kind == kind && entry->key_bytes == key_bytes && !memcmp(entry->key, key, key_bytes)) {
      *link = entry->next;
      return entry;
    }
    if (position == MOST_ENTRIES) {
      *link = NULL;
      release(entry);
      break;
    }
  }
  return NULL;
}

Derived *derived_entry(Buffer *source, DerivedKind kind, const void *key, size_t key_bytes) {
  Derived *entry = take(&source->derived, kind, key, key_bytes);
  if (entry) {
    entry->was_seen = true;
  } else {
    entry = object_new((uint64_t)sizeof *entry + key_bytes, derived_destroy);
    if (!entry) return NULL;
    entry->kind = kind;
    entry->key_bytes = (uint32_t)key_bytes;
    memcpy(entry->key, key, key_bytes);
  }
  entry->next = source->derived;
  return source->derived = entry;
}

float *derived_allocate(Derived *entry, uint64_t count) {
  entry->floats = buffer_new(DT_FLOAT32, count > UINT32_MAX ? UINT32_MAX : (size_t)count);
  return entry->floats ? entry->floats->data : NULL;
}
