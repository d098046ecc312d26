#include "allocator.h"

#include "base/error.h"
#include "check.h"

enum { SCRIBBLED_BYTES = 1 << 16 };

Allocator allocator;

static long countdown = -1;
static bool has_failed;

void *__real_malloc(size_t bytes);

static bool refuses(size_t bytes) {
  if (allocator.largest_block && bytes > allocator.largest_block) return true;
  if (countdown < 0 || countdown--) return has_failed && allocator.stays_full;
  return has_failed = true;
}

void *__wrap_malloc(size_t bytes) {
  static unsigned char filler;
  void *block = refuses(bytes) ? NULL : __real_malloc(bytes);
  return block && allocator.scribbles
             ? memset(block, 0x42 + filler++ % 7, bytes < SCRIBBLED_BYTES ? bytes : SCRIBBLED_BYTES)
             : block;
}

void start_failing(const Trial *trial) { countdown = allocator.sweeps ? trial->at : -1; }

bool stop_failing(Trial *trial) {
  bool succeeded = !failed();
  trial->has_failed = has_failed;
  allocator.failures += has_failed;
  if (has_failed) {
    CHECK_THAT(succeeded || allocator.allows_refusal || error_code == ERROR_RESOURCE_EXHAUSTED,
               "a failed allocation was reported as: %s", error_message());
    error_clear();
  }
  countdown = -1;
  has_failed = false;
  return succeeded;
}
