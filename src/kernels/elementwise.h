// The inner loops of the elementwise ops. They know nothing of broadcasting (see broadcast.h), so each exists
// once per dtype, and a chain of them can run block by block.
#pragma once

#include "base/dtype.h"

enum { MAX_OPERANDS = 3 };

// out[i] = f(a[i], b[i], c[i]) over `count` contiguous elements, ignoring the operands that f does not take.
// `out` may be one of the operands. An element's result never depends on its position or its neighbours.
typedef void ElementLoop(size_t count, void *out, const void *a, const void *b, const void *c);

// One function, by the wide dtype of its last operand. NULL where it is not defined.
typedef struct {
  ElementLoop *float32, *float64, *int32, *int64, *uint64, *boolean, *string;
  ElementLoop *float32_by_scalar;  // optional: `float32` for a `b` of one element
} Loops;

// arithmetic_loops.c. The integer divisions need divisors other than 0, and integer powers need exponents of
// at least 0.
extern const Loops add_loops, subtract_loops, multiply_loops, divide_loops, floor_divide_loops,
    truncate_divide_loops, floor_mod_loops, truncate_mod_loops, divide_no_nan_loops, multiply_no_nan_loops,
    xdivy_loops, squared_difference_loops, maximum_loops, minimum_loops, clip_loops, pow_loops, negate_loops,
    square_loops, abs_loops, sign_loops, reciprocal_loops, sqrt_loops, rsqrt_loops, floor_loops, ceil_loops,
    round_loops;

// logic_loops.c. Tests and comparisons give bool, and `select` takes a bool first. Shifts are of 64-bit
// integers, by 0 to 63.
extern const Loops equal_loops, not_equal_loops, less_loops, less_equal_loops, greater_loops,
    greater_equal_loops, is_nan_loops, is_inf_loops, is_finite_loops, and_loops, or_loops, xor_loops,
    not_loops, left_shift_loops, right_shift_loops, select_loops;

// transcendental_loops.c
extern const Loops exp_loops, expm1_loops, log_loops, log1p_loops, xlogy_loops, xlog1py_loops, sin_loops,
    cos_loops, tan_loops, asin_loops, acos_loops, atan_loops, atan2_loops, sinh_loops, cosh_loops, tanh_loops,
    asinh_loops, acosh_loops, atanh_loops, erf_loops, erfc_loops;

// gamma_loops.c
extern const Loops lgamma_loops, digamma_loops, polygamma_loops;

// The constants that make SELU keep a mean of 0 and a variance of 1 (Klambauer et al., 2017).
#define SELU_SCALE 1.0507009873554805
#define SELU_DEPTH 1.7580993408473768

// activation_loops.c. The leaky ones take the slope last, and each `_grad` takes its op's inputs in order.
extern const Loops relu_loops, relu6_loops, leaky_relu_loops, elu_loops, selu_loops, sigmoid_loops,
    softplus_loops, softsign_loops, relu_grad_loops, relu6_grad_loops, leaky_relu_grad_loops, elu_grad_loops,
    selu_grad_loops, sigmoid_grad_loops, softplus_grad_loops, softsign_grad_loops, tanh_grad_loops,
    sqrt_grad_loops, rsqrt_grad_loops, reciprocal_grad_loops;
