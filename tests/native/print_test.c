#include "tensor/print.h"

#include "check.h"
#include "tensor/print_digits.h"

static bool reads_back(const char *text, double value, DType dtype) {
  return (dtype == DT_FLOAT32 ? strtof(text, NULL) : strtod(text, NULL)) == value;
}

// The digits must read back as the value, and the C library must not manage that with fewer.
static void check_shortest(double value, DType dtype) {
  if (!isfinite(value)) return;
  Decimal decimal = float_digits(value, dtype, SHORTEST_DIGITS);
  char text[64];
  snprintf(text, sizeof text, "0.%se%d", decimal.digits, decimal.exponent + 1);
  CHECK_THAT(reads_back(text, value, dtype), "%s does not read back as %a", text, value);
  if (decimal.count == 1) return;
  snprintf(text, sizeof text, "%.*e", decimal.count - 2, value);
  CHECK_THAT(!reads_back(text, value, dtype), "%s is shorter than %s", text, decimal.digits);
}

static void test_shortest_digits(void) {
  uint64_t bits = 1;
  for (int power = -1074; power < 1024; power++) {
    bits = bits * 6364136223846793005U + 1442695040888963407U;
    double edge = ldexp(1, power), inside = edge * (1 + ldexp((double)(bits >> 12), -52));
    check_shortest(edge, DT_FLOAT64);
    check_shortest(nextafter(edge, 0), DT_FLOAT64);
    check_shortest(inside, DT_FLOAT64);
    if (power < -149 || power > 127) continue;
    check_shortest(edge, DT_FLOAT32);
    check_shortest(nextafterf((float)edge, 0), DT_FLOAT32);
    check_shortest((float)inside, DT_FLOAT32);
  }
}

static void check_printed(const Tensor *tensor, PrintStyle style, const char *expected) {
  Text text = {0};
  CHECK(tensor_print(&text, tensor, style, 1));
  CHECK_TEXT(text.at, expected);
  free(text.at);
}

static void test_the_widest_elements(void) {
  const double values[] = {-1.7976931348623157e308, 5e-324, NAN};
  Tensor *tensor = tensor_from(DT_FLOAT64, &(Shape){1, {3}}, DT_FLOAT64, values);
  check_printed(tensor, PRINT_NUMPY_STR, "[-1.79769313e+308  4.94065646e-324              nan]");
  check_printed(tensor, PRINT_NUMPY_REPR, "array([-1.79769313e+308,  4.94065646e-324,              nan])");
  check_printed(tensor, PRINT_TF, "[-1.7976931348623157e+308 ... nan]");
  release(tensor);
}

static void test_an_empty_tensor_with_a_huge_axis(void) {
  Tensor *tensor = tensor_new(DT_INT8, &(Shape){2, {MAX_ELEMENTS, 0}});
  check_printed(tensor, PRINT_NUMPY_REPR, "array([], shape=(2147483647, 0), dtype=int8)");
  check_printed(tensor, PRINT_TF, "[\n ...]");
  release(tensor);
}

static void test_a_tensor_without_a_value(void) {
  Tensor *tensor = tensor_declare(DT_FLOAT32, &UNKNOWN_SHAPE);
  Text text = {0};
  CHECK(!tensor_print(&text, tensor, PRINT_NUMPY_STR, 3));
  CHECK(error_code == ERROR_FAILED_PRECONDITION);
  error_clear();
  release(tensor);
}

int main(void) {
  test_shortest_digits();
  test_the_widest_elements();
  test_an_empty_tensor_with_a_huge_axis();
  test_a_tensor_without_a_value();
  return 0;
}
