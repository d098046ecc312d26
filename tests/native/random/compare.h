// Checks of what a random program gave.
#pragma once

#include "tensor/tensor.h"

typedef enum { SAME_SHAPE, NEARLY_EQUAL, EQUAL } Likeness;

// NULL if they are alike, and else how they differ.
const char *difference(const Tensor *actual, const Tensor *expected, Likeness likeness);
// Whether its elements are moderate enough that the order of a sum hardly matters.
bool is_tame(const Tensor *tensor);
