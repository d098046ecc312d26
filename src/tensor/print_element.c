#include "tensor/print_element.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/complex.h"
#include "tensor/print_complex.h"
#include "tensor/print_digits.h"

enum { NUMPY_DECIMALS = 8 };

typedef struct {
  char text[40];
} Word;

// Where NumPy turns to scientific notation. It compares in the array's own dtype, hence the odd bounds.
typedef struct {
  double scalar_from, array_from, array_under, array_spread_over;
} Cutoffs;

static const Cutoffs *cutoffs(DType dtype) {
  static const Cutoffs FLOAT16 = {1e3, 1e3, 1e-4, 1000.25};
  static const Cutoffs FLOAT32 = {1e6, 1e6, 1e-4F, 1000 + 0x1p-15};
  static const Cutoffs FLOAT64 = {1e16, 1e8, 1e-4, 1000};
  return dtype == DT_FLOAT64 ? &FLOAT64 : dtype == DT_FLOAT32 ? &FLOAT32 : &FLOAT16;
}

// NumPy does not know bfloat16, so it prints that as it does any object: one by one, with no padding.
static bool is_numpy_float(DType dtype) { return dtype_is(dtype, KIND_FLOAT) && dtype != DT_BFLOAT16; }

static int larger(int a, int b) { return a > b ? a : b; }

// ---- Elements on their own

static Word place_point(double value, const Decimal *decimal, int point, int decimals) {
  Word word = {"-"};
  decimal_write(word.text + (signbit(value) != 0), decimal, point, decimals);
  return word;
}

// A bool, an integer, nan or inf.
static Word plain_word(const Tensor *tensor, size_t index) {
  if (dtype_is(tensor->dtype, KIND_FLOAT)) {
    double value = tensor_double(tensor, index);
    return isnan(value) ? (Word){"nan"} : value < 0 ? (Word){"-inf"} : (Word){"inf"};
  }
  long long value = tensor_int(tensor, index);
  if (tensor->dtype == DT_BOOL) return value ? (Word){"True"} : (Word){"False"};
  Word word;
  format_into(word.text, sizeof word.text, tensor->dtype == DT_UINT64 ? "%llu" : "%lld", value);
  return word;
}

static bool print_numpy_float(Text *out, double value, DType dtype) {
  if (dtype == DT_BFLOAT16) return text_printf(out, "%g", value);
  Decimal decimal = float_digits(value, dtype, SHORTEST_DIGITS);
  if (value == 0 || (fabs(value) >= 1e-4 && fabs(value) < cutoffs(dtype)->scalar_from)) {
    return text_printf(out, "%s", place_point(value, &decimal, 0, 1).text);
  }
  Word word = place_point(value, &decimal, decimal.exponent, 0);
  int without_bare_point = (int)strlen(word.text) - (decimal.count == 1);
  return text_printf(out, "%.*se%+03d", without_bare_point, word.text, decimal.exponent);
}

// TensorFlow writes as many digits as the dtype always holds if those read back exactly, and else all.
static bool print_tf_float(Text *out, double value, DType dtype) {
  bool wide = dtype == DT_FLOAT64;
  int digits = wide ? 15 : 6;
  if (isfinite(value) && float_digits(value, wide ? dtype : DT_FLOAT32, SHORTEST_DIGITS).count > digits) {
    digits = wide ? 17 : 9;
  }
  return text_printf(out, "%.*g", digits, value);
}

// As a bytes literal of Python, or for TensorFlow as a C literal that leaves UTF-8 alone.
static bool print_string(Text *out, const String *string, bool as_c) {
  const char *bytes = string_bytes(string);
  size_t length = string_length(string);
  bool has_single = false, has_double = false;
  for (size_t i = 0; i < length; i++) {
    has_single |= bytes[i] == '\'';
    has_double |= bytes[i] == '"';
  }
  char quote = as_c || (has_single && !has_double) ? '"' : '\'';
  bool ok = text_printf(out, as_c ? "%c" : "b%c", quote);
  for (size_t i = 0; ok && i < length; i++) {
    int byte = (unsigned char)bytes[i];
    if (byte == '\n' || byte == '\r' || byte == '\t') {
      ok = text_printf(out, "\\%c", byte == '\n' ? 'n' : byte == '\r' ? 'r' : 't');
    } else if (byte == '\\' || byte == quote || (as_c && byte == '\'')) {
      ok = text_printf(out, "\\%c", byte);
    } else if (byte < ' ' || byte == 0x7f || (byte > 0x7f && !as_c)) {
      ok = text_printf(out, as_c ? "\\%03o" : "\\x%02x", byte);
    } else {
      ok = text_append(out, bytes + i, 1);
    }
  }
  return ok && text_append(out, &quote, 1);
}

bool tensor_print_element(Text *out, const Tensor *tensor, size_t index, PrintStyle style) {
  DType dtype = tensor->dtype;
  if (dtype == DT_STRING) return print_string(out, ((String **)tensor->data)[index], style == PRINT_TF);
  if (is_complex(dtype) && complex_print_alone) return complex_print_alone(out, tensor, index);
  if (dtype == DT_BOOL && style == PRINT_TF)
    return text_append(out, tensor_int(tensor, index) ? "1" : "0", 1);
  if (dtype_is(dtype, KIND_FLOAT)) {
    double value = tensor_double(tensor, index);
    if (style == PRINT_TF) return print_tf_float(out, value, dtype);
    if (isfinite(value)) return print_numpy_float(out, value, dtype);
  }
  return text_printf(out, "%s", plain_word(tensor, index).text);
}

// ---- Elements in a NumPy array

static bool has_digits(const Tensor *tensor, size_t index, double *value) {
  if (!is_numpy_float(tensor->dtype)) return false;
  *value = tensor_double(tensor, index);
  return isfinite(*value);
}

static bool is_unpadded(DType dtype) { return dtype == DT_STRING || dtype == DT_BFLOAT16; }

static bool is_scientific(const Column *column, DType dtype) {
  const Cutoffs *cutoff = cutoffs(dtype);
  return column->largest > 0 &&
         (column->largest >= cutoff->array_from || column->smallest < cutoff->array_under ||
          column->largest / column->smallest > cutoff->array_spread_over);
}

// The part before any exponent. In scientific notation every element has `decimals` places at least.
static Word column_word(const Column *column, double value, DType dtype, int decimals, int *exponent) {
  bool scientific = is_scientific(column, dtype);
  DigitLimits limits = scientific ? (DigitLimits){1 + decimals, 1 + NUMPY_DECIMALS, INT_MAX}
                                  : (DigitLimits){1, MAX_DIGITS, NUMPY_DECIMALS};
  Decimal decimal = float_digits(value, dtype, limits);
  *exponent = scientific ? decimal.exponent : 0;
  return place_point(value, &decimal, *exponent, scientific ? decimals : 0);
}

void column_note_range(Column *column, const Tensor *tensor, size_t index) {
  double value;
  if (!has_digits(tensor, index, &value) || value == 0) return;
  value = fabs(value);
  if (column->smallest == 0 || value < column->smallest) column->smallest = value;
  if (value > column->largest) column->largest = value;
}

void column_fit(Column *column, const Tensor *tensor, size_t index) {
  double value;
  if (has_digits(tensor, index, &value)) {
    int exponent;
    Word word = column_word(column, value, tensor->dtype, 0, &exponent);
    int whole = (int)(strchr(word.text, '.') - word.text);
    column->whole = larger(column->whole, whole);
    column->decimals = larger(column->decimals, (int)strlen(word.text) - whole - 1);
    column->exponent_digits = larger(column->exponent_digits, abs(exponent) >= 100 ? 3 : 2);
  } else if (!is_unpadded(tensor->dtype)) {
    size_t width = tensor->dtype == DT_BOOL ? strlen("False") : strlen(plain_word(tensor, index).text);
    column->least_width = larger(column->least_width, (int)width);
  }
}

bool column_print(Text *out, const Column *column, const Tensor *tensor, size_t index) {
  if (is_unpadded(tensor->dtype)) return tensor_print_element(out, tensor, index, PRINT_NUMPY_STR);
  bool scientific = is_scientific(column, tensor->dtype);
  int after_point = column->decimals + (scientific ? 2 + column->exponent_digits : 0);
  int width = larger(column->least_width, column->whole + 1 + after_point);
  double value;
  if (!has_digits(tensor, index, &value))
    return text_printf(out, "%*s", width, plain_word(tensor, index).text);

  int exponent;
  Word word = column_word(column, value, tensor->dtype, column->decimals, &exponent);
  int indent = width - after_point - 1 - (int)(strchr(word.text, '.') - word.text);
  if (!scientific) return text_printf(out, "%*s%-*s", indent, "", width - indent, word.text);
  return text_printf(out, "%*s%se%+0*d", indent, "", word.text, column->exponent_digits + 1, exponent);
}
