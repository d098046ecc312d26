// 128-bit vectors. WebAssembly gets its SIMD instructions and the native test build gets the compiler's
// vector extensions, so the loops that ship are the loops that the sanitizers check.
#pragma once

#include <stdint.h>
#include <string.h>

#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#endif

typedef float f32x4 __attribute__((vector_size(16)));
typedef double f64x2 __attribute__((vector_size(16)));
typedef int32_t i32x4 __attribute__((vector_size(16)));
typedef uint32_t u32x4 __attribute__((vector_size(16)));
typedef int64_t i64x2 __attribute__((vector_size(16)));
typedef uint64_t u64x2 __attribute__((vector_size(16)));

#define ALWAYS_INLINE static inline __attribute__((always_inline))

// `for` loops that keep -O3 from spending bytes: one stays as written, and one is vectorised but not
// unrolled. The second may only write where it reads at the same index, or to memory that it does not read.
#ifdef __wasm_simd128__
#define COMPACT_FOR _Pragma("clang loop vectorize(disable) unroll(disable)") for
#define COMPACT_DO _Pragma("clang loop vectorize(disable) unroll(disable)") do
#define VECTORISED_FOR _Pragma("clang loop vectorize(assume_safety) interleave(disable) unroll(disable)") for
#else
#define COMPACT_FOR for
#define COMPACT_DO do
#define VECTORISED_FOR for
#endif

// Hides how a loop's pointer advances. LLVM would otherwise compute each `pointer + constant` with an
// instruction of its own, where the constant can be part of the load.
#define KEEP_OFFSETS(pointer) __asm__("" : "+r"(pointer))

// WebAssembly has no prefetch, but a load whose value nothing waits for does the same.
ALWAYS_INLINE void prefetch(const float *address) { (void)*(const volatile float *)address; }

ALWAYS_INLINE f32x4 f32x4_load(const float *from) {
  f32x4 v;
  memcpy(&v, from, sizeof v);
  return v;
}

ALWAYS_INLINE void f32x4_store(float *to, f32x4 v) { memcpy(to, &v, sizeof v); }

ALWAYS_INLINE f32x4 f32x4_splat(float x) { return (f32x4){x, x, x, x}; }

ALWAYS_INLINE f32x4 f32x4_load_splat(const float *from) {
#ifdef __wasm_simd128__
  return (f32x4)wasm_v128_load32_splat(from);
#else
  return f32x4_splat(*from);
#endif
}

// a * b + c, rounded once or twice as the build allows.
ALWAYS_INLINE f32x4 f32x4_madd(f32x4 a, f32x4 b, f32x4 c) {
#ifdef __wasm_relaxed_simd__
  return (f32x4)wasm_f32x4_relaxed_madd((v128_t)a, (v128_t)b, (v128_t)c);
#elif defined(__FMA__)
#pragma STDC FP_CONTRACT ON
  return a * b + c;
#else
  return a * b + c;
#endif
}

// Each lane of `mask` is all ones or all zeros.
ALWAYS_INLINE f32x4 f32x4_select(i32x4 mask, f32x4 yes, f32x4 no) {
  return (f32x4)((mask & (i32x4)yes) | (~mask & (i32x4)no));
}

// One instruction on x86, unlike IEEE min and max. Both give `a` when either operand is NaN.
ALWAYS_INLINE f32x4 f32x4_pmin(f32x4 a, f32x4 b) {
#ifdef __wasm_simd128__
  return (f32x4)wasm_f32x4_pmin((v128_t)a, (v128_t)b);
#else
  return f32x4_select(b < a, b, a);
#endif
}

ALWAYS_INLINE f32x4 f32x4_pmax(f32x4 a, f32x4 b) {
#ifdef __wasm_simd128__
  return (f32x4)wasm_f32x4_pmax((v128_t)a, (v128_t)b);
#else
  return f32x4_select(a < b, b, a);
#endif
}

ALWAYS_INLINE f64x2 f64x2_pmin(f64x2 a, f64x2 b) {
#ifdef __wasm_simd128__
  return (f64x2)wasm_f64x2_pmin((v128_t)a, (v128_t)b);
#else
  return (f64x2){b[0] < a[0] ? b[0] : a[0], b[1] < a[1] ? b[1] : a[1]};
#endif
}

ALWAYS_INLINE f64x2 f64x2_pmax(f64x2 a, f64x2 b) {
#ifdef __wasm_simd128__
  return (f64x2)wasm_f64x2_pmax((v128_t)a, (v128_t)b);
#else
  return (f64x2){a[0] < b[0] ? b[0] : a[0], a[1] < b[1] ? b[1] : a[1]};
#endif
}

// Constants for use inside loops. Recent V8 rebuilds a literal vector from scalars at each use, which halves
// the speed of exp. Mixing in a zero that the compiler cannot see makes it a value, computed once before the
// loop.
extern const uint32_t opaque_zero;

ALWAYS_INLINE u32x4 u32x4_constant(uint32_t bits) {
  bits ^= opaque_zero;
  return (u32x4){bits, bits, bits, bits};
}

ALWAYS_INLINE f32x4 f32x4_constant(float x) { return (f32x4)u32x4_constant(((u32x4)f32x4_splat(x))[0]); }

ALWAYS_INLINE u32x4 f32x4_sign_bit(f32x4 x) { return (u32x4)x & u32x4_constant(0x80000000); }
ALWAYS_INLINE f32x4 f32x4_flip(f32x4 x, u32x4 sign_bit) { return (f32x4)((u32x4)x ^ sign_bit); }
ALWAYS_INLINE f32x4 f32x4_abs(f32x4 x) { return (f32x4)((u32x4)x & ~u32x4_constant(0x80000000)); }

// NOLINTNEXTLINE(misc-redundant-expression): only NaN differs from itself
ALWAYS_INLINE i32x4 f32x4_is_nan(f32x4 x) { return x != x; }

ALWAYS_INLINE int i32x4_any(i32x4 mask) {
#ifdef __wasm_simd128__
  return wasm_v128_any_true((v128_t)mask);
#else
  return (mask[0] | mask[1] | mask[2] | mask[3]) != 0;
#endif
}
