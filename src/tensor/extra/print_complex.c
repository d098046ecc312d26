#include "tensor/print_complex.h"

#include <math.h>
#include <string.h>

#include "base/complex.h"

// The same elements as twice as many floats.
static Tensor parts_of(const Tensor *tensor) {
  return (Tensor){.dtype = dtype_part(tensor->dtype), .data = tensor->data};
}

// An imaginary part always shows a sign. So it is laid out as a negative number, whose sign is then put
// right.
typedef struct {
  Tensor tensor;
  union {
    float narrow;
    double wide;
  } value;
  char sign;
  bool is_nan;
} Imaginary;

static void read_imaginary(Imaginary *part, const Tensor *tensor, size_t index) {
  part->tensor = parts_of(tensor);
  double value = tensor_double(&part->tensor, 2 * index + 1);
  part->is_nan = isnan(value);
  part->sign = signbit(value) && !part->is_nan ? '-' : '+';
  value = part->is_nan ? -INFINITY : -fabs(value);
  if (part->tensor.dtype == DT_FLOAT32) {
    part->value.narrow = (float)value;
  } else {
    part->value.wide = value;
  }
  part->tensor.data = &part->value;
}

static void correct_sign(Text *out, int start, const Imaginary *part) {
  char *sign = strchr(out->at + start, '-');
  *sign = part->sign;
  for (int i = 0; part->is_nan && i < 3; i++) sign[1 + i] = "nan"[i];
}

void complex_note_range(Column *columns, const Tensor *tensor, size_t index) {
  Tensor parts = parts_of(tensor);
  for (size_t i = 0; i < 2; i++) column_note_range(&columns[i], &parts, 2 * index + i);
}

void complex_fit(Column *columns, const Tensor *tensor, size_t index) {
  Tensor parts = parts_of(tensor);
  Imaginary imaginary;
  read_imaginary(&imaginary, tensor, index);
  column_fit(&columns[0], &parts, 2 * index);
  column_fit(&columns[1], &imaginary.tensor, 0);
}

bool complex_print(Text *out, const Column *columns, const Tensor *tensor, size_t index) {
  Tensor parts = parts_of(tensor);
  Imaginary imaginary;
  read_imaginary(&imaginary, tensor, index);
  if (!column_print(out, &columns[0], &parts, 2 * index)) return false;
  int start = out->count;
  if (!column_print(out, &columns[1], &imaginary.tensor, 0) || !text_append(out, " ", 1)) return false;
  correct_sign(out, start, &imaginary);
  // The j comes before the padding.
  int end = out->count;
  while (out->at[end - 1] == ' ') end--;
  out->at[end] = 'j';
  return true;
}

// Python writes a whole part without its ".0".
static bool print_short(Text *out, const Tensor *parts, size_t index) {
  if (!tensor_print_element(out, parts, index, PRINT_NUMPY_STR)) return false;
  if (!strcmp(out->at + out->count - 2, ".0")) out->count -= 2;
  return true;
}

bool complex_print_alone(Text *out, const Tensor *tensor, size_t index) {
  Tensor parts = parts_of(tensor);
  double real = tensor_double(&parts, 2 * index), imag = tensor_double(&parts, 2 * index + 1);
  if (real == 0 && !signbit(real)) return print_short(out, &parts, 2 * index + 1) && text_append(out, "j", 1);
  return text_append(out, "(", 1) && print_short(out, &parts, 2 * index) &&
         text_append(out, "+", isnan(imag) || !signbit(imag)) && print_short(out, &parts, 2 * index + 1) &&
         text_append(out, "j)", 2);
}
