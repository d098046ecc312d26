// One struct stands for every value: an eager tensor, the output of a graph node, and a variable. They differ
// in how much of it is known, which is why one inference function and one gradient serve them all.
#pragma once

#include "tensor/buffer.h"
#include "tensor/shape.h"

typedef struct Tensor Tensor;

struct Tensor {
  Object header;
  DType dtype;
  void *data;             // row-major; NULL while the elements are unknown, or a variable has no value yet
  struct Node *producer;  // set for the output of a graph node
  int32_t output_index;
  uint32_t is_variable;  // mutable: ops that assign swap or overwrite its buffer
  Shape shape;
  Buffer *buffer;
  // Of a small integer vector in a graph with some elements unknown: a stand-in holding UNKNOWN_INT for
  // those.
  Tensor *partial;
  uint64_t id;       // what gradients are keyed by; copies that stand for the same value share it
  uint32_t holders;  // how many of its references are held: see tensor_hold
};

enum { UNKNOWN_INT = INT32_MIN };

// Each gives a new reference, or NULL with an error.
Tensor *tensor_declare(DType dtype, const Shape *shape);  // no elements yet
Tensor *tensor_new(DType dtype, const Shape *shape);      // elements undefined
Tensor *tensor_view(const Tensor *source);                // a new, immutable value sharing the elements
Tensor *tensor_cast(const Tensor *source, DType dtype);   // between numbers and bool
// `values` are converted to `dtype`.
Tensor *tensor_from(DType dtype, const Shape *shape, DType values_dtype, const void *values);

// Refuses a shape with more elements than a tensor can hold.
bool shape_fits(const Shape *shape);
// Gives a declared tensor, whose shape is known by now, a buffer.
bool tensor_allocate(Tensor *tensor);
// Replaces the elements with those of `source`, or with none if that is NULL. The shape stays.
void tensor_share(Tensor *tensor, const Tensor *source);
// Readies a variable of numbers for a write in place, copying its buffer if any other tensor can see it.
bool tensor_make_writable(Tensor *variable);

// Marks a reference as held by an eager tensor, a variable or a tape: one that the facade can park. Until it
// is dropped or the tensor ends, whichever buffer the tensor has counts in buffer_held_bytes. Gives that
// buffer's bytes.
uint32_t tensor_hold(Tensor *tensor);
// Releases a held reference. Accepts NULL.
void tensor_drop(Tensor *tensor);

size_t tensor_count(const Tensor *tensor);
size_t tensor_bytes(const Tensor *tensor);
void *tensor_element(const Tensor *tensor, size_t index);

// These three set every element of a tensor that is being filled.
void tensor_clear(Tensor *tensor);  // zeros, false or empty strings
void tensor_fill(Tensor *tensor, const void *element);
void tensor_copy(Tensor *tensor, const Tensor *source);

// One element of any number or bool dtype. For parameters and indices, not for inner loops.
int64_t tensor_int(const Tensor *tensor, size_t index);
double tensor_double(const Tensor *tensor, size_t index);
void tensor_set_int(Tensor *tensor, size_t index, int64_t value);
