#include "kernels/cast.h"

#include "check.h"

static double decode(uint16_t bits, DType dtype) {
  double value;
  cast_elements(1, &value, DT_FLOAT64, &bits, dtype);
  return value;
}

static uint16_t encode(double value, DType dtype) {
  uint16_t bits;
  cast_elements(1, &bits, dtype, &value, DT_FLOAT64);
  return bits;
}

// Every finite value comes back, and each midpoint goes to its even neighbour.
static void check_rounding(DType dtype, uint16_t infinity, double nudge) {
  for (uint16_t bits = 0; bits < infinity; bits++) {
    double value = decode(bits, dtype);
    double gap = bits + 1 < infinity ? decode(bits + 1, dtype) - value : value - decode(bits - 1, dtype);
    CHECK(gap > 0);
    CHECK(encode(value, dtype) == bits);
    CHECK(encode(-value, dtype) == (bits | 0x8000));
    CHECK(encode(value + gap / 2, dtype) == bits + bits % 2);
    CHECK(encode(value + gap * (0.5 - nudge), dtype) == bits);
    CHECK(encode(value + gap * (0.5 + nudge), dtype) == bits + 1);
  }
  CHECK(decode(infinity, dtype) == INFINITY);
  CHECK(encode(1e300, dtype) == infinity);
  CHECK(isnan(decode(encode(NAN, dtype), dtype)));
}

static const DType integers[] = {DT_INT8,  DT_UINT8,  DT_INT16, DT_UINT16,
                                 DT_INT32, DT_UINT32, DT_INT64, DT_UINT64};

// The result's bits, extended by its sign.
static uint64_t to_integer(DType dtype, const void *value, DType from) {
  uint64_t bits = 0;
  cast_elements(1, &bits, dtype, value, from);
  int spare = 64 - 8 * (int)dtype_size(dtype);
  return dtype_is(dtype, KIND_SIGNED) ? (uint64_t)((int64_t)(bits << spare) >> spare) : bits;
}

static void check_saturation(DType dtype) {
  bool is_signed = dtype_is(dtype, KIND_SIGNED);
  uint64_t highest = UINT64_MAX >> (64 - 8 * dtype_size(dtype) + is_signed);
  CHECK(to_integer(dtype, &(float){1e30F}, DT_FLOAT32) == highest);
  CHECK(to_integer(dtype, &(double){-INFINITY}, DT_FLOAT64) == (is_signed ? ~highest : 0));
  CHECK(to_integer(dtype, &(float){NAN}, DT_FLOAT32) == 0);
  CHECK(to_integer(dtype, &(double){-1.9}, DT_FLOAT64) == (is_signed ? UINT64_MAX : 0));
  CHECK(to_integer(dtype, &(double){100.9}, DT_FLOAT64) == 100);
}

static void check_wrapping(DType to, DType from) {
  uint64_t bits = 0x8899aabbccddeeff;
  uint64_t value = to_integer(from, &bits, from);
  CHECK_THAT(to_integer(to, &bits, from) == to_integer(to, &value, to), "%s to %s", dtype_name(from),
             dtype_name(to));
}

static void check_many_blocks(DType via) {
  enum { COUNT = 1001 };
  int8_t values[COUNT], back[COUNT];
  for (int i = 0; i < COUNT; i++) values[i] = (int8_t)(i * 7 % (via == DT_BOOL ? 2 : 127));
  void *between = malloc(COUNT * dtype_size(via));
  cast_elements(COUNT, between, via, values, DT_INT8);
  cast_elements(COUNT, back, DT_INT8, between, via);
  CHECK_THAT(!memcmp(values, back, COUNT), "through %s", dtype_name(via));
  free(between);
}

int main(void) {
  CHECK(decode(0x3c00, DT_FLOAT16) == 1 && decode(1, DT_FLOAT16) == 0x1p-24 &&
        decode(0x3f80, DT_BFLOAT16) == 1);
  check_rounding(DT_FLOAT16, 0x7c00, 1e-9);
  check_rounding(DT_BFLOAT16, 0x7f80, 1e-4);  // reached through float32, as in TensorFlow
  for (int i = 0; i < 8; i++) {
    check_saturation(integers[i]);
    for (int j = 0; j < 8; j++) check_wrapping(integers[i], integers[j]);
  }
  for (DType dtype = 1; dtype < DT_COUNT; dtype++) {
    if (dtype_is(dtype, KIND_NUMBER | KIND_BOOL)) check_many_blocks(dtype);
  }
  // Through a double, this would round twice and land on 2^60.
  float rounded;
  cast_elements(1, &rounded, DT_FLOAT32, &(int64_t){(INT64_C(1) << 60) + (INT64_C(1) << 36) + 1}, DT_INT64);
  CHECK(rounded == 0x1.000002p60F);
}
