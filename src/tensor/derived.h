// Float32 values computed from a buffer's contents, such as packed or scaled weights. They are cached with
// that buffer, so every plan, trace and eager call shares them, and dropped when it is written or freed. They
// hold no reference to it, so a variable can still be updated in place.
#pragma once

#include "tensor/buffer.h"

typedef enum { DERIVED_PACKED, DERIVED_SCALED } DerivedKind;

typedef struct Derived {
  Object header;
  struct Derived *next;  // used less recently
  Buffer *floats;        // NULL until derived_allocate
  bool was_seen;         // this key has been asked for before
  DerivedKind kind;
  uint32_t key_bytes;
  char key[];
} Derived;

// The entry for `key`, added if there is none. A buffer keeps only its last few, so use the entry before
// asking for another. NULL with an error.
Derived *derived_entry(Buffer *source, DerivedKind kind, const void *key, size_t key_bytes);

// Gives an empty entry its floats, which the caller must fill. NULL with an error.
float *derived_allocate(Derived *entry, uint64_t count);
