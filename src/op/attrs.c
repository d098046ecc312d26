#include "op/attrs.h"

#include <string.h>

Attr int_attr(const char *name, int64_t value) { return (Attr){name, ATTR_INT, .integer = value}; }
Attr float_attr(const char *name, double value) { return (Attr){name, ATTR_FLOAT, .real = value}; }
Attr tensor_attr(const char *name, Tensor *value) { return (Attr){name, ATTR_TENSOR, .object = value}; }

Attr ints_attr(const char *name, const int64_t *values, int count) {
  return (Attr){name, ATTR_INTS, count, .ints = values};
}

Attr string_attr(const char *name, const char *value) {
  return (Attr){name, ATTR_STRING, (int32_t)strlen(value) + 1, .text = value};
}

Attr shape_attr(const char *name, const Shape *shape, int64_t *sizes) {
  for (int i = 0; i < shape->rank; i++) sizes[i] = shape->dims[i];
  return (Attr){name, ATTR_SHAPE, shape->rank, .ints = sizes};
}

const Attr *attrs_find(Attrs attrs, const char *name) {
  for (int i = 0; i < attrs.count; i++) {
    if (!strcmp(attrs.at[i].name, name)) return &attrs.at[i];
  }
  return NULL;
}

static bool holds_object(const Attr *attr) { return attr->kind >= ATTR_TENSOR; }

size_t attr_payload_bytes(const Attr *attr) {
  if (attr->kind < ATTR_INTS || holds_object(attr) || attr->count <= 0) return 0;
  return (size_t)attr->count * (attr->kind >= ATTR_STRING ? 1 : 8);
}

static size_t aligned(size_t bytes) { return (bytes + 7) & ~(size_t)7; }

// The list and all its payloads share one block.
bool attrs_copy(Attrs *copy, Attrs source) {
  *copy = NO_ATTRS;
  if (!source.count) return true;
  uint64_t total = (uint64_t)source.count * sizeof(Attr);
  for (int i = 0; i < source.count; i++) total += aligned(attr_payload_bytes(&source.at[i]));
  Attr *list = allocate(total);
  if (!list) return false;
  char *payload = (char *)(list + source.count);
  for (int i = 0; i < source.count; i++) {
    list[i] = source.at[i];
    size_t bytes = attr_payload_bytes(&list[i]);
    if (holds_object(&list[i])) retain(list[i].object);
    if (bytes) list[i].text = memcpy(payload, list[i].text, bytes);
    payload += aligned(bytes);
  }
  *copy = (Attrs){list, source.count};
  return true;
}

void attrs_free(Attrs copy) {
  for (int i = 0; i < copy.count; i++) {
    if (holds_object(&copy.at[i])) release(copy.at[i].object);
  }
  free((void *)copy.at);
}
