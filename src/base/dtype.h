// Element types and their traits.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The numbers are those of TensorFlow's DataType, so graph files need no translation.
typedef enum {
  DT_UNKNOWN = 0,  // only the outputs of an op that the engine lacks
  DT_FLOAT32 = 1,
  DT_FLOAT64 = 2,
  DT_INT32 = 3,
  DT_UINT8 = 4,
  DT_INT16 = 5,
  DT_INT8 = 6,
  DT_STRING = 7,
  DT_INT64 = 9,
  DT_BOOL = 10,  // one byte, 0 or 1
  DT_BFLOAT16 = 14,
  DT_UINT16 = 17,
  DT_FLOAT16 = 19,
  DT_RESOURCE = 20,
  DT_VARIANT = 21,
  DT_UINT32 = 22,
  DT_UINT64 = 23,
  DT_COUNT
} DType;

typedef enum {
  KIND_FLOAT = 1,
  KIND_SIGNED = 2,
  KIND_UNSIGNED = 4,
  KIND_BOOL = 8,
  KIND_STRING = 16,
  KIND_HANDLE = 32,
  KIND_INTEGER = KIND_SIGNED | KIND_UNSIGNED,
  KIND_NUMBER = KIND_FLOAT | KIND_INTEGER,
  KIND_BOXED = KIND_STRING | KIND_HANDLE,  // each element points to a counted object, or is NULL
} DTypeKind;

typedef struct {
  const char *name;  // NULL where the number names no dtype
  uint8_t size;
  uint8_t kind;
  uint8_t wide;  // the dtype that arithmetic is done in: float32, float64, int32, int64, uint64 or itself
} DTypeTraits;

extern const DTypeTraits dtype_traits[DT_COUNT];

static inline bool dtype_exists(int64_t code) {
  return code > 0 && code < DT_COUNT && dtype_traits[code].name;
}
static inline const char *dtype_name(DType dtype) { return dtype_traits[dtype].name; }
static inline size_t dtype_size(DType dtype) { return dtype_traits[dtype].size; }
static inline DType dtype_wide(DType dtype) { return (DType)dtype_traits[dtype].wide; }
static inline bool dtype_is(DType dtype, DTypeKind kinds) { return (dtype_traits[dtype].kind & kinds) != 0; }
