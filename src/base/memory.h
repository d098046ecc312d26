// Allocation that reports its failure, and the reference-counted objects that everything long-lived is made
// of.
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

// Sizes are 64-bit so that a product of counts cannot wrap on its way here. Each gives NULL, with a
// ResourceExhausted error, on failure. Release with free(). Before it fails, it has the facade park what is
// not pinned, which may end any buffer that the caller has no reference to.
void *allocate(uint64_t bytes);
void *allocate_zeroed(uint64_t count, size_t size);
char *copy_string(const char *text);

// The first member of every counted struct.
typedef struct {
  uint32_t refs;
  void (*destroy)(void *object);  // releases what the object holds, if anything; release() frees the struct
} Object;

// Zeroed, with one reference.
void *object_new(uint64_t bytes, void (*destroy)(void *));

// Both accept NULL.
static inline void *retain(void *object) {
  if (object) ((Object *)object)->refs++;
  return object;
}
void release(void *object);
