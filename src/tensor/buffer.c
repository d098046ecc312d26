#include "tensor/buffer.h"

#include <string.h>

#include "base/list.h"
#include "kernels/move.h"

static uint32_t total_bytes;

uint32_t buffer_total_bytes(void) { return total_bytes; }

static double held_bytes;

const double *buffer_held_bytes(void) { return &held_bytes; }

static uint32_t bytes_with_strings(const Buffer *buffer) {
  uint64_t bytes = buffer->bytes;
  for (uint32_t i = 0; i < buffer->boxed_count; i++) {
    const String *string = ((String **)buffer->data)[i];
    if (string) bytes += sizeof *string + string->length;
  }
  return bytes > UINT32_MAX ? UINT32_MAX : (uint32_t)bytes;
}

void buffer_hold(Buffer *buffer, DType dtype) {
  if (!buffer || buffer->holders++) return;
  buffer->held_bytes = dtype == DT_STRING ? bytes_with_strings(buffer) : buffer->bytes;
  held_bytes += buffer->held_bytes;
}

void buffer_unhold(Buffer *buffer) {
  if (buffer && !--buffer->holders) held_bytes -= buffer->held_bytes;
}

static void buffer_destroy(void *object) {
  Buffer *buffer = object;
  total_bytes -= buffer->bytes;
  release(buffer->derived);
  if (!buffer->boxed_count) return;
  buffer_seal(buffer);
  release_each(buffer->data, (int)buffer->boxed_count);
}

void buffer_renew(Buffer *buffer) {
  release(buffer->derived);
  buffer->derived = NULL;
}

Buffer *buffer_new(DType dtype, size_t count) {
  uint64_t bytes = (uint64_t)count * dtype_size(dtype);
  uintptr_t alignment = bytes > 1024 ? 64 : 16;
  Buffer *buffer = allocate(sizeof *buffer + alignment + bytes);
  if (!buffer) return NULL;
  char *start = (char *)(buffer + 1);
  *buffer =
      (Buffer){{1, buffer_destroy}, start + (-(uintptr_t)start & (alignment - 1)), .bytes = (uint32_t)bytes};
  total_bytes += buffer->bytes;
  if (dtype_is(dtype, KIND_BOXED)) {
    buffer->boxed_count = (uint32_t)count;
    memset(buffer->data, 0, (size_t)bytes);
  }
  return buffer;
}

Buffer *buffer_for_bytes(uint64_t bytes) {
  uint64_t words = bytes / sizeof(int64_t) + 1;
  return buffer_new(DT_INT64, words > UINT32_MAX ? UINT32_MAX : (size_t)words);
}

void buffer_seal(Buffer *buffer) {
  if (buffer->sealed) return;
  buffer->sealed = true;
  for (uint32_t i = 0; i < buffer->boxed_count; i++) retain(((void **)buffer->data)[i]);
}

static void string_destroy(void *string) { total_bytes -= sizeof(String) + ((String *)string)->length; }

String *string_new(const char *bytes, uint64_t length) {
  String *string = allocate(sizeof *string + length + 1);
  if (!string) return NULL;
  string->header = (Object){0, string_destroy};
  string->bytes[length] = 0;
  string->length = (uint32_t)length;
  total_bytes += sizeof *string + string->length;
  if (bytes) copy_bytes(string->bytes, bytes, (size_t)length);
  return string;
}
