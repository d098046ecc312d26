// A cast has up to three steps, done block by block: widen the source, convert between wide dtypes, narrow to
// the target. That takes some 30 loops where one for each pair would take 169.
#include "kernels/cast.h"

#include <math.h>

#include "base/complex.h"
#include "kernels/vector.h"

enum { BLOCK = 256 };

static uint32_t float_bits(float x) {
  uint32_t bits;
  memcpy(&bits, &x, sizeof bits);
  return bits;
}

static float bits_float(uint32_t bits) {
  float x;
  memcpy(&x, &bits, sizeof x);
  return x;
}

static float from_float16(uint32_t half) {
  // Scaling by 2^112 moves the exponent's bias from 15 to 127, and is exact for denormals too.
  uint32_t magnitude = (half & 0x7fff) << 13;
  uint32_t bits =
      magnitude >= 0x0f800000 ? magnitude | 0x7f800000 : float_bits(bits_float(magnitude) * 0x1p112F);
  return bits_float(bits | (half & 0x8000) << 16);
}

// Both round to nearest, and ties to even.
static uint16_t to_float16(float x) {
  uint32_t sign = float_bits(x) >> 16 & 0x8000;
  uint32_t bits = float_bits(x) & 0x7fffffff;
  if (bits >= float_bits(65520)) return sign | (isnan(x) ? 0x7e00 : 0x7c00);
  // Floats next to 0.5 are spaced as float16's denormals are, so the addition does the rounding.
  if (bits < float_bits(0x1p-14F)) return sign | (float_bits(fabsf(x) + 0.5F) - float_bits(0.5F));
  return sign | (bits - (112U << 23) + 0xfff + (bits >> 13 & 1)) >> 13;
}

static uint16_t to_bfloat16(float x) {
  uint32_t bits = float_bits(x);
  return isnan(x) ? bits >> 16 | 0x40 : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
}

// Rounds to the neighbour whose last bit is set (round to odd), to avoid double rounding errors.
static float round_to_odd(double x) {
  float nearest = (float)x;
  if (nearest == x || isnan(x)) return nearest;
  return bits_float((float_bits(nearest) - (fabsf(nearest) > fabs(x))) | 1);
}

#ifdef __wasm_nontrapping_fptoint__
#define saturate_int32 __builtin_wasm_trunc_saturate_s_i32_f64
#define saturate_int64 __builtin_wasm_trunc_saturate_s_i64_f64
#define saturate_uint64 __builtin_wasm_trunc_saturate_u_i64_f64
#else
static int32_t saturate_int32(double x) {
  return isnan(x) ? 0 : (int32_t)fmin(fmax(x, INT32_MIN), INT32_MAX);
}
static int64_t saturate_int64(double x) {
  return isnan(x) ? 0 : x >= 0x1p63 ? INT64_MAX : (int64_t)fmax(x, -0x1p63);
}
static uint64_t saturate_uint64(double x) { return x >= 0x1p64 ? UINT64_MAX : x > 0 ? (uint64_t)x : 0; }
#endif

#define PAIR(from_dtype, to_dtype) ((from_dtype)*DT_COUNT + (to_dtype))

// One case of `convert`. The pairs that carry images, masks, labels and weights are left to the vectoriser.
#define CONVERT_WITH(FOR, from_dtype, From, to_dtype, To, expression) \
  case PAIR(from_dtype, to_dtype):                                    \
    FOR (size_t i = 0; i < count; i++) {                              \
      From x = ((const From *)from)[i];                               \
      ((To *)to)[i] = (To)(expression);                               \
    }                                                                 \
    break
#define COMMON(...) CONVERT_WITH(VECTORISED_FOR, __VA_ARGS__)
#define RARE(...) CONVERT_WITH(COMPACT_FOR, __VA_ARGS__)

static DType as_signed(DType dtype) {
  return dtype == DT_UINT8    ? DT_INT8
         : dtype == DT_UINT16 ? DT_INT16
         : dtype == DT_UINT32 ? DT_INT32
         : dtype == DT_UINT64 ? DT_INT64
                              : dtype;
}

// One step.
static void convert(size_t count, void *to, DType to_dtype, const void *from, DType from_dtype) {
  // An integer that wraps has the same bits whether signed or not, so one case serves both.
  if (!dtype_is(from_dtype, KIND_FLOAT)) to_dtype = as_signed(to_dtype);
  if (from_dtype == DT_UINT64 && !dtype_is(to_dtype, KIND_FLOAT)) from_dtype = DT_INT64;
  if (convert_vectors && convert_vectors(count, to, to_dtype, from, from_dtype)) return;
  switch (PAIR(from_dtype, to_dtype)) {
    COMMON(DT_FLOAT16, uint16_t, DT_FLOAT32, float, from_float16(x));
    RARE(DT_BFLOAT16, uint16_t, DT_FLOAT32, float, bits_float((uint32_t)x << 16));
    RARE(DT_INT8, int8_t, DT_INT32, int32_t, x);
    RARE(DT_INT16, int16_t, DT_INT32, int32_t, x);
    COMMON(DT_UINT8, uint8_t, DT_INT32, int32_t, x);
    RARE(DT_UINT16, uint16_t, DT_INT32, int32_t, x);
    RARE(DT_UINT32, uint32_t, DT_INT64, int64_t, x);

    COMMON(DT_FLOAT32, float, DT_FLOAT64, double, x);
    COMMON(DT_FLOAT64, double, DT_FLOAT32, float, x);
    RARE(DT_FLOAT32, float, DT_INT32, int32_t, saturate_int32(x));
    RARE(DT_FLOAT32, float, DT_INT64, int64_t, saturate_int64(x));
    RARE(DT_FLOAT32, float, DT_UINT64, uint64_t, saturate_uint64(x));
    RARE(DT_FLOAT64, double, DT_INT32, int32_t, saturate_int32(x));
    RARE(DT_FLOAT64, double, DT_INT64, int64_t, saturate_int64(x));
    RARE(DT_FLOAT64, double, DT_UINT64, uint64_t, saturate_uint64(x));
    COMMON(DT_INT32, int32_t, DT_FLOAT32, float, x);
    RARE(DT_INT32, int32_t, DT_FLOAT64, double, x);
    RARE(DT_INT32, int32_t, DT_INT64, int64_t, x);
    RARE(DT_INT64, int64_t, DT_FLOAT32, float, x);
    RARE(DT_INT64, int64_t, DT_FLOAT64, double, x);
    RARE(DT_UINT64, uint64_t, DT_FLOAT32, float, x);
    RARE(DT_UINT64, uint64_t, DT_FLOAT64, double, x);
    RARE(DT_INT64, uint64_t, DT_INT32, uint32_t, x);

    RARE(DT_FLOAT32, float, DT_FLOAT16, uint16_t, to_float16(x));
    RARE(DT_FLOAT64, double, DT_FLOAT16, uint16_t, to_float16(round_to_odd(x)));
    RARE(DT_FLOAT32, float, DT_BFLOAT16, uint16_t, to_bfloat16(x));
    RARE(DT_INT32, int32_t, DT_INT8, uint8_t, x);
    RARE(DT_INT32, int32_t, DT_INT16, uint16_t, x);
    RARE(DT_FLOAT32, float, DT_BOOL, uint8_t, x != 0);
    RARE(DT_FLOAT64, double, DT_BOOL, uint8_t, x != 0);
    RARE(DT_INT32, int32_t, DT_BOOL, uint8_t, x != 0);
    RARE(DT_INT64, int64_t, DT_BOOL, uint8_t, x != 0);
    default:
      memcpy(to, from, count * dtype_size(to_dtype));
  }
}

// Brings the wide integers that came from floats into the range of a narrow integer dtype.
static void clamp(size_t count, void *wide, DType dtype) {
  bool is_signed = dtype_is(dtype, KIND_SIGNED);
  int64_t highest = (INT64_C(1) << (dtype_size(dtype) * 8 - is_signed)) - 1;
  int64_t lowest = is_signed ? -highest - 1 : 0;
  if (dtype == DT_UINT32) {
    COMPACT_FOR (int64_t *x = wide; count; count--, x++) *x = *x < 0 ? 0 : *x > highest ? highest : *x;
    return;
  }
  int32_t *x = wide, low = (int32_t)lowest, high = (int32_t)highest;
  VECTORISED_FOR (size_t i = 0; i < count; i++) x[i] = x[i] < low ? low : x[i] > high ? high : x[i];
}

// The full engine links the one in extra/quick_casts.c, which goes a block at a time.
__attribute__((weak)) void cast_real_parts(size_t count, char *to, DType to_dtype, const char *from,
                                           DType from_dtype) {
  for (; count--; to += dtype_size(to_dtype), from += dtype_size(from_dtype)) {
    memset(to, 0, dtype_size(to_dtype));
    cast_elements(1, to, dtype_part(to_dtype), from, dtype_part(from_dtype));
  }
}

void cast_elements(size_t count, void *to, DType to_dtype, const void *from, DType from_dtype) {
  if (from_dtype == to_dtype) {
    if (count) memmove(to, from, count * dtype_size(to_dtype));
    return;
  }
  if (is_complex(to_dtype) && is_complex(from_dtype)) {
    cast_elements(2 * count, to, dtype_part(to_dtype), from, dtype_part(from_dtype));
    return;
  }
  if (is_complex(to_dtype) || is_complex(from_dtype)) {
    cast_real_parts(count, to, to_dtype, from, from_dtype);
    return;
  }
  if (from_dtype == DT_BOOL) from_dtype = DT_UINT8;
  DType source = dtype_wide(from_dtype);
  bool is_direct = to_dtype == DT_BOOL || (to_dtype == DT_FLOAT16 && source == DT_FLOAT64);
  DType target = is_direct ? to_dtype : dtype_wide(to_dtype);
  bool clamps = dtype_is(source, KIND_FLOAT) && dtype_is(to_dtype, KIND_INTEGER);
  uint64_t widened[BLOCK];
  uint64_t converted[BLOCK];
  for (size_t done = 0; done < count; done += BLOCK) {
    size_t length = count - done < BLOCK ? count - done : BLOCK;
    const void *input = (const char *)from + done * dtype_size(from_dtype);
    void *output = (char *)to + done * dtype_size(to_dtype);
    if (source != from_dtype) {
      convert(length, widened, source, input, from_dtype);
      input = widened;
    }
    if (target == to_dtype) {
      convert(length, output, target, input, source);
      continue;
    }
    convert(length, converted, target, input, source);
    if (clamps) clamp(length, converted, to_dtype);
    convert(length, output, to_dtype, converted, target);
  }
}
