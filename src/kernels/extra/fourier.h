// The discrete Fourier transform of any length, in float64: by its factors if they are small, and otherwise
// as Bluestein's convolution with a chirp.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "kernels/extra/complex_number.h"

typedef struct {
  size_t length;
  size_t padded;  // the length that is really transformed
  Complex *roots, *line, *chirp, *filter;
} Fourier;

// How many Complex a plan needs.
uint64_t fourier_room(size_t length);
Fourier fourier_plan(size_t length, Complex *room);
// Transforms, in place, the elements that lie `stride` apart. The inverse divides by the length.
void fourier_transform(const Fourier *plan, Complex *x, size_t stride, bool inverse);
