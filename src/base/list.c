#include "base/list.h"

#include <limits.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"

bool list_reserve(void *items_address, int *capacity, long long needed, size_t item_size) {
  if (needed <= *capacity) return true;
  long long grown = needed + needed / 2 + 4;
  if (grown > INT_MAX) return fail(ERROR_RESOURCE_EXHAUSTED, "%lld items are too many to hold", needed);
  // realloc would be half a kilobyte more to download, and growing by half keeps copies rare.
  void *old, *items = allocate((uint64_t)grown * item_size);
  if (!items) return false;
  memcpy(&old, items_address, sizeof old);
  if (old) memcpy(items, old, *capacity * item_size);
  free(old);
  memcpy(items_address, &items, sizeof items);
  *capacity = (int)grown;
  return true;
}

void release_each(const void *objects, int count) {
  for (int i = 0; i < count; i++) {
    void *object;
    memcpy(&object, (const char *)objects + i * sizeof object, sizeof object);
    release(object);
  }
}
