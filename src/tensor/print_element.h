// The text of single elements, for print.c to lay out.
#pragma once

#include "tensor/print.h"

// How NumPy lines up the elements of one array. Start from zero, and give every element that will show to
// column_note_range, and then every one to column_fit.
typedef struct {
  double smallest, largest;  // of the finite magnitudes other than zero
  int whole;                 // the width before the point, sign included
  int decimals;
  int exponent_digits;
  int least_width;  // of an integer, a bool, nan or inf
} Column;

void column_note_range(Column *column, const Tensor *tensor, size_t index);
void column_fit(Column *column, const Tensor *tensor, size_t index);
bool column_print(Text *out, const Column *column, const Tensor *tensor, size_t index);
