// The reference-counted storage behind tensors, and the strings that it may hold.
#pragma once

#include "base/dtype.h"
#include "base/memory.h"

typedef struct {
  Object header;
  void *data;               // aligned for vectors
  struct Derived *derived;  // what is cached about the contents: see derived.h
  uint32_t bytes;
  uint32_t boxed_count;  // how many elements point to objects
  uint32_t holders;      // how many held tensors have it: see tensor_hold
  uint32_t held_bytes;   // what it adds to the total of those, its strings included
  bool sealed;
} Buffer;

// Numbers start undefined and boxed elements NULL.
Buffer *buffer_new(DType dtype, size_t count);
Buffer *buffer_for_bytes(uint64_t bytes);

// Of all the buffers and strings that there are.
uint32_t buffer_total_bytes(void);

// Of those that held tensors have, each counted once. The facade reads it in place.
const double *buffer_held_bytes(void);
// A held tensor of this dtype takes the buffer, or gives it up. Both accept NULL.
void buffer_hold(Buffer *buffer, DType dtype);
void buffer_unhold(Buffer *buffer);

// Call it with each write in place, to drop what was derived from the old contents.
void buffer_renew(Buffer *buffer);

// While a buffer is being filled, its boxed elements are plain pointers, so that kernels move strings as they
// move numbers. Sealing it takes a reference to each. The op runner seals every output.
void buffer_seal(Buffer *buffer);

// An element of a string tensor: immutable bytes. NULL is the empty string.
typedef struct {
  Object header;
  uint32_t length;
  char bytes[];  // with a NUL after them
} String;

// Starts with no reference: store it at once in a buffer that is not yet sealed. `bytes` may be NULL, to be
// filled in by the caller.
String *string_new(const char *bytes, uint64_t length);

static inline const char *string_bytes(const String *string) { return string ? string->bytes : ""; }
static inline size_t string_length(const String *string) { return string ? string->length : 0; }
