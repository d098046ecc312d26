// Each plan folds its own constants, such as weights that are cast or transposed. Those with equal bytes are
// then given one buffer, across all plans and sessions, so they are stored and packed once.
#include <string.h>

#include "session/plan/plan.h"

enum { LEAST_SHARED_BYTES = 4096 };

// Lives for as long as a plan has it.
struct SharedConstant {
  Object header;
  Buffer *buffer;
  SharedConstant *next;
  SharedConstant **link;  // what points to this one
};

// Lists, chosen by a few of the bytes.
static SharedConstant *buckets[256];

static SharedConstant **bucket_of(const Buffer *buffer) {
  enum { SAMPLES = 61 };
  uint32_t hash = buffer->bytes;
  for (size_t i = 0; i < SAMPLES; i++)
    hash = hash * 31 + ((const uint8_t *)buffer->data)[buffer->bytes / SAMPLES * i + i % 4];
  return &buckets[hash % COUNT_OF(buckets)];
}

static void shared_destroy(void *object) {
  SharedConstant *shared = object;
  *shared->link = shared->next;
  if (shared->next) shared->next->link = shared->link;
  release(shared->buffer);
}

// A new reference, or NULL with an error.
static SharedConstant *share(Buffer *buffer) {
  SharedConstant **bucket = bucket_of(buffer);
  for (SharedConstant *shared = *bucket; shared; shared = shared->next) {
    const Buffer *other = shared->buffer;
    if (other == buffer ||
        (other->bytes == buffer->bytes && !memcmp(other->data, buffer->data, other->bytes)))
      return retain(shared);
  }
  SharedConstant *shared = object_new(sizeof *shared, shared_destroy);
  if (!shared) return NULL;
  *shared = (SharedConstant){shared->header, retain(buffer), *bucket, bucket};
  if (shared->next) shared->next->link = &shared->next;
  return *bucket = shared;
}

bool plan_share_constants(Plan *plan) {
  for (Slot *slot = plan->slots.at; slot && slot < plan->slots.at + plan->slots.count; slot++) {
    Tensor *value = slot->tensor;
    if (!slot->is_constant || !value->buffer || value->data != value->buffer->data) continue;
    if (dtype_is(value->dtype, KIND_BOXED) || value->buffer->bytes < LEAST_SHARED_BYTES) continue;
    slot->shared = share(value->buffer);
    if (!slot->shared) return false;
    Buffer *buffer = slot->shared->buffer;
    tensor_share(value, &(Tensor){.buffer = buffer, .data = buffer->data});
  }
  return true;
}
