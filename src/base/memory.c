#include "base/memory.h"

#include <string.h>

#include "base/error.h"
#include "base/host.h"

// Leaves room below 4 GB for the allocator's own rounding.
static const uint64_t MAX_BLOCK = 0xFFFF0000U;

enum { LARGE_BLOCK = 32 << 20, SMALL_BLOCKS_GAP = 2 << 20 };

// Leaves a gap below a large block. Otherwise the next small objects, such as a graph's nodes, would go above
// it and keep the memory in two pieces after it is freed.
static void *try_allocate(size_t bytes) {
  if (bytes < LARGE_BLOCK) return malloc(bytes ? bytes : 1);
  void *volatile gap = malloc(SMALL_BLOCKS_GAP);  // volatile, or the compiler drops the pair of calls
  void *block = malloc(bytes);
  free(gap);
  return block ? block : malloc(bytes);
}

void *allocate(uint64_t bytes) {
  void *result = bytes > MAX_BLOCK ? NULL : try_allocate((size_t)bytes);
  if (!result && bytes <= MAX_BLOCK && !failed() && host_make_room()) result = try_allocate((size_t)bytes);
  if (!result) {
    fail_for(ERROR_RESOURCE_EXHAUSTED, REASON_OUT_OF_MEMORY,
             "out of memory when asking for %llu bytes. WebAssembly holds 4 GB in all",
             (unsigned long long)bytes);
  }
  return result;
}

void *allocate_zeroed(uint64_t count, size_t size) {
  uint64_t bytes = count > MAX_BLOCK ? count : count * size;
  void *block = allocate(bytes);
  return block ? memset(block, 0, (size_t)bytes) : NULL;
}

char *copy_string(const char *text) {
  size_t bytes = strlen(text) + 1;
  char *copy = allocate(bytes);
  return copy ? memcpy(copy, text, bytes) : NULL;
}

void *object_new(uint64_t bytes, void (*destroy)(void *)) {
  Object *object = allocate_zeroed(bytes, 1);
  if (object) *object = (Object){1, destroy};
  return object;
}

void release(void *object) {
  Object *header = object;
  if (!header || --header->refs) return;
  if (header->destroy) header->destroy(header);
  free(header);
}
