// An einsum's equation, as it applies to the shapes of one call.
#pragma once

#include "op/op.h"

// The labels of a tensor's axes, as a string. A label is a letter, or for an axis under the ellipsis, that
// axis's distance from the ellipsis's end, from 1 to MAX_RANK.
typedef struct {
  char at[3 * MAX_RANK + 4];
} Labels;

enum {
  OUTPUT = 2,
  LABEL_COUNT = 128,
  LONE = MAX_RANK + 1
};  // LONE labels an axis of size 1 that is broadcast

typedef struct {
  Labels terms[3];  // as written: of the two inputs, then the output
  Labels axes[3];
  int32_t sizes[LABEL_COUNT];
  bool has_rank;  // of the output
} Equation;

// Where a label appears.
enum {
  IN_FIRST = 1,
  IN_SECOND = 2,
  IN_OUTPUT = 4,
  IN_BOTH = IN_FIRST | IN_SECOND,
  BATCH = IN_BOTH | IN_OUTPUT
};

// Appends the labels that appear in just these places, in their order in the last of them, and returns the
// product of their sizes. Axes of size 1 are left out.
int32_t einsum_gather_labels(const Equation *e, int places, Labels *order);

// Runs the call as matmuls on its tensors as they lie, or returns false if their layout does not allow that.
// Failures are left in the error record.
// It is in ops/extra. Being weak, it is NULL in the core's engine, which always copies.
__attribute__((weak)) bool einsum_in_place(const OpCall *call, const Equation *e);
