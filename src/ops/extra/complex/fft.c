// Fourier transforms over the last one, two or three axes. The real ones are formulas of the complex ones.
#include <string.h>

#include "kernels/cast.h"
#include "kernels/extra/fourier.h"
#include "ops/elementwise.h"
#include "ops/extra/complex/parts.h"

// An op's name says what it does, as in IRFFT2D.
static bool is_inverse(const OpCall *call) { return call->op->name[0] == 'I'; }
static int axis_count(const OpCall *call) {
  return strchr(call->op->name, '3') ? 3 : strchr(call->op->name, '2') ? 2 : 1;
}

// The complex transform over the same axes as the call's.
static Tensor *transformed(const OpCall *call, bool inverse, Tensor *z) {
  static const char *const inverses[] = {"IFFT", "IFFT2D", "IFFT3D"};
  return op1(inverses[axis_count(call) - 1] + !inverse, z);
}

static bool infer_fft(OpCall *call) {
  call->outputs[0]->shape = call->inputs[0]->shape;
  return require_complex(call->inputs[0], "input") && require_min_rank(call, 0, axis_count(call));
}

static bool run_fft(OpCall *call) {
  const Tensor *x = call->inputs[0];
  int rank = x->shape.rank, first = rank - axis_count(call);
  size_t count = (size_t)shape_span(&x->shape, first, rank);
  Fourier plans[3] = {0};
  for (int axis = first; axis < rank; axis++) {
    Complex *room = scratch(fourier_room(x->shape.dims[axis]) * sizeof *room);
    if (!room) return false;
    plans[axis - first] = fourier_plan(x->shape.dims[axis], room);
  }
  Complex *signal = scratch((uint64_t)count * sizeof *signal);
  for (size_t done = 0, total = tensor_count(x); signal && done < total; done += count) {
    cast_elements(count, signal, DT_COMPLEX128, tensor_element(x, done), x->dtype);
    for (size_t stride = 1, axis = rank - first; axis--; stride *= plans[axis].length) {
      for (size_t block = 0; block < count; block += stride * plans[axis].length) {
        for (size_t i = 0; i < stride; i++)
          fourier_transform(&plans[axis], signal + block + i, stride, is_inverse(call));
      }
    }
    cast_elements(count, tensor_element(call->outputs[0], done), x->dtype, signal, DT_COMPLEX128);
  }
  return signal;
}

// The sizes of the transformed axes.
static Tensor *lengths_of(const OpCall *call, Tensor *x) {
  return BUILD("StridedSlice", ATTRS(int_attr("end_mask", 1)), shape_of(x), INT_VECTOR(-axis_count(call)),
               INT_VECTOR(0), INT_VECTOR(1));
}

static Tensor *adjoint_transform(const OpCall *call, Tensor *z) {
  Tensor *count = cast(op2("Prod", lengths_of(call, z), int_scalar(0)), z->dtype);
  return is_inverse(call) ? divide(transformed(call, false, z), count)
                          : multiply(transformed(call, true, z), count);
}

static void fft_gradient(Gradient *g) { g->dx[0] = adjoint_transform(g->call, g->dy[0]); }

// ---- Real signals

static bool infer_real_fft(OpCall *call) {
  const Tensor *x = call->inputs[0], *lengths = call->inputs[1];
  int count = axis_count(call);
  bool has_dtypes = is_inverse(call)
                        ? require_complex(x, "input") && require_output_dtype(call, dtype_part(x->dtype))
                        : require_output_dtype(call, dtype_complex(x->dtype));
  Shape wanted;
  if (!has_dtypes || !require_min_rank(call, 0, count) || !shape_from_input(call, 1, &wanted)) return false;
  if (wanted.rank != UNKNOWN && wanted.rank != count) {
    return invalid("'fft_length' has shape %s but must hold %d lengths", shape_text(&lengths->shape), count);
  }
  Shape *shape = &call->outputs[0]->shape;
  *shape = x->shape;
  for (int back = 1; back <= count && shape->rank != UNKNOWN; back++) {
    int32_t size = shape_dim(&wanted, -back);
    shape->dims[shape->rank - back] = back == 1 && size > 0 && !is_inverse(call) ? size / 2 + 1 : size;
  }
  return true;
}

// Cuts each axis to the shape, or pads its end with zeros.
static Tensor *fitted(Tensor *x, Tensor *shape) {
  Tensor *none = zeros_like(shape), *missing = op2("Maximum", subtract(shape, shape_of(x)), none);
  return op3("Slice", op2("Pad", x, BUILD("Pack", ATTRS(int_attr("axis", 1)), none, missing)), none, shape);
}

static Tensor *fitted_to_lengths(const OpCall *call, Tensor *x, Tensor *lengths) {
  Tensor *batch = BUILD("StridedSlice", NO_ATTRS, shape_of(x), INT_VECTOR(0), INT_VECTOR(-axis_count(call)),
                        INT_VECTOR(1));
  return fitted(x, op3("ConcatV2", batch, lengths, int_scalar(0)));
}

// Half a spectrum stands for the whole: bins count twice, once if they are their own mirror, and past the
// middle not at all.
static Tensor *weighted_by_mirrors(const OpCall *call, Tensor *spectrum, Tensor *lengths) {
  Tensor *length = op2("Gather", lengths, int_scalar(axis_count(call) - 1));
  Tensor *bins = op3("Range", int_scalar(0), length, int_scalar(1));
  Tensor *weights = add(op1("Sign", bins), op1("Sign", subtract(length, add(bins, bins))));
  return multiply(spectrum, cast(weights, spectrum->dtype));
}

static void real_fft(const OpCall *call, Tensor *const *x, Tensor **y) {
  Tensor *whole = cast(fitted_to_lengths(call, x[0], x[1]), dtype_complex(x[0]->dtype));
  y[0] = is_inverse(call) ? real_of(transformed(call, true, weighted_by_mirrors(call, whole, x[1])))
                          : fitted(transformed(call, false, whole), shape_of(call->outputs[0]));
}

static void real_fft_gradient(Gradient *g) {
  Tensor *whole = cast(fitted_to_lengths(g->call, g->dy[0], g->x[1]), dtype_complex(g->x[0]->dtype));
  Tensor *dx = adjoint_transform(g->call, whole);
  if (is_inverse(g->call)) dx = weighted_by_mirrors(g->call, dx, g->x[1]);
  g->dx[0] = fitted(cast(dx, g->x[0]->dtype), shape_of(g->x[0]));
}

#define COMPLEX "input:Tcomplex -> output:Tcomplex; Tcomplex:any", infer_fft, run_fft, fft_gradient
#define REAL infer_real_fft, run_formula, real_fft_gradient, 0, OP_ALLOCATES, .detail.formula = real_fft
#define FROM_REAL \
  "input:Treal fft_length:int32 -> output:Tcomplex; Treal:floating Tcomplex:any=complex64", REAL
#define TO_REAL "input:Tcomplex fft_length:int32 -> output:Treal; Treal:floating=float32 Tcomplex:any", REAL

OP_TABLE = {
    {"FFT", COMPLEX},      {"FFT2D", COMPLEX},  {"FFT3D", COMPLEX},   {"IFFT", COMPLEX},
    {"IFFT2D", COMPLEX},   {"IFFT3D", COMPLEX}, {"RFFT", FROM_REAL},  {"RFFT2D", FROM_REAL},
    {"RFFT3D", FROM_REAL}, {"IRFFT", TO_REAL},  {"IRFFT2D", TO_REAL}, {"IRFFT3D", TO_REAL},
};
