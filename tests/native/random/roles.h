// What an op's inputs must be like to get past its inference, which its signature does not say.
#pragma once

#include "values.h"

// What the inputs of one call are derived from.
typedef struct {
  Shape main;
  int32_t length;  // of short vectors, and of the entries of a sparse tensor
} Theme;

// A letter for each parameter, or "" for an op whose inputs may be guessed. `rank` gets that of the chief
// input, or UNKNOWN if any will do.
const char *roles_of(const OpDef *op, int *rank);
char guess_role(DType dtype);

Shape shape_for_role(char role, const Theme *theme);
// Rewrites the elements of a new integer tensor, if its role asks for particular ones.
void fill_for_role(char role, const Theme *theme, Tensor *tensor);
