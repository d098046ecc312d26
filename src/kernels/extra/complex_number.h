// A complex128 element.
#pragma once

typedef struct {
  double real, imag;
} Complex;

static inline Complex complex_times(Complex a, Complex b) {
  return (Complex){a.real * b.real - a.imag * b.imag, a.real * b.imag + a.imag * b.real};
}

// The conjugate. Subtracting from zero never gives -0.
static inline Complex complex_mirrored(Complex z) { return (Complex){z.real, 0 - z.imag}; }
