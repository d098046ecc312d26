// The named parameters of an op.
#pragma once

#include "tensor/tensor.h"

typedef enum {
  ATTR_INT,
  ATTR_BOOL,
  ATTR_TYPE,
  ATTR_FLOAT,
  ATTR_INTS,
  ATTR_TYPES,
  ATTR_SHAPE,   // its sizes, or a count of UNKNOWN
  ATTR_SHAPES,  // for each shape its rank, then its sizes
  ATTR_FLOATS,
  ATTR_STRING,
  ATTR_STRINGS,  // each ends in a NUL
  ATTR_TENSOR,
  ATTR_FUNC,
} AttrKind;

typedef struct {
  const char *name;  // never freed: a literal, or interned by the facade
  AttrKind kind;
  int32_t count;  // of `ints`, `floats` or `text`, whose last NUL it includes
  union {
    int64_t integer;  // also a bool or a dtype
    double real;
    const int64_t *ints;
    const double *floats;
    const char *text;
    void *object;
  };
} Attr;

// A borrowed list, unless it came from attrs_copy.
typedef struct {
  const Attr *at;
  int32_t count;
} Attrs;

#define NO_ATTRS ((Attrs){0})
#define ATTRS(...) ((Attrs){(const Attr[]){__VA_ARGS__}, sizeof((const Attr[]){__VA_ARGS__}) / sizeof(Attr)})

Attr int_attr(const char *name, int64_t value);  // also for a bool or a dtype
Attr float_attr(const char *name, double value);
Attr ints_attr(const char *name, const int64_t *values, int count);
Attr string_attr(const char *name, const char *value);
Attr tensor_attr(const char *name, Tensor *value);
// `sizes` has room for MAX_RANK, and must outlive the result.
Attr shape_attr(const char *name, const Shape *shape, int64_t *sizes);

const Attr *attrs_find(Attrs attrs, const char *name);
// The size of the list or text that it points to, if any.
size_t attr_payload_bytes(const Attr *attr);
bool attrs_copy(Attrs *copy, Attrs source);
void attrs_free(Attrs copy);
