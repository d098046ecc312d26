"""The ufuncs: for each, the engine's op and NumPy's rule for its dtypes."""

import math
import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from . import _layout
from ._array import computed, from_values, ndarray
from ._convert import asarray, broadcast_to
from ._dtypes import BOOL, FLOAT16, FLOAT32, FLOAT64, INT8, INT64, UINT8, dtype, part_dtype, promoted
from ._ufunc import Kernel, as_operand, common_dtype, operands_of, ufunc

type Dtypes = tuple[dtype, dtype, dtype] | None


def _same(of: dtype) -> Dtypes:
    of = INT8 if of is BOOL else of
    return of, FLOAT32 if of is FLOAT16 else of, of


def _signed(of: dtype) -> Dtypes:
    return None if of is BOOL else _same(of)


def _precise(of: dtype) -> Dtypes:
    """The engine's float32 functions round as TensorFlow's do. Its float64 ones, rounded, are as close as NumPy's."""
    return (of, promoted(of, FLOAT64), of) if of.kind in "fc" else _same(of)


def _floating(of: dtype) -> Dtypes:
    return _precise(promoted(of, FLOAT16))


def _quotient(of: dtype) -> Dtypes:
    return _same(of if of.kind in "fc" else FLOAT64)


def _magnitude(of: dtype) -> Dtypes:
    return (of, of, part_dtype(of)) if of.kind == "c" else _same(of)


def _whole(of: dtype) -> Dtypes:
    return _same(of) if of.kind in "biu" else None


def _compared(of: dtype) -> Dtypes:
    return of, UINT8 if of is BOOL else of, BOOL


def _classified(of: dtype) -> Dtypes:
    return of, of if of.kind in "fc" else FLOAT32, BOOL


def _logical(_of: dtype) -> Dtypes:
    return BOOL, BOOL, BOOL


def _op(name: str, *arrays: ndarray) -> ndarray:
    of = arrays[0].dtype
    return computed(name, [(each, of) for each in arrays], _layout.common_shape(each.shape for each in arrays), of)


def where(condition: Any, *choices: Any) -> Any:
    if not choices:
        return np.nonzero(condition)
    if len(choices) != 2:
        raise ValueError("either both or neither of x and y should be given")
    operands = operands_of(choices)
    of = common_dtype(operands)
    mask, x, y = asarray(condition, BOOL), as_operand(operands[0], of), as_operand(operands[1], of)
    shape = _layout.common_shape([mask.shape, x.shape, y.shape])
    if not of.is_listed:
        return computed("SelectV2", [(mask, BOOL), (x, of), (y, of)], shape, of)
    rows = zip(*(broadcast_to(each, shape)._values() for each in (mask, x, y)), strict=True)
    return from_values([a if is_first else b for is_first, a, b in rows], shape, of)


def _dividing(name: str) -> Callable[[Any, Any], Any]:
    """The engine refuses to divide integers by zero, where NumPy gives zero."""

    def divide(x: Any, y: Any) -> Any:
        if y.dtype.kind == "f" or y.all():
            return _op(name, x, y)
        return where(y, _op(name, x, where(y, y, y.dtype.type(1))), x.dtype.type(0))

    return divide


def _remainder(x: Any, y: Any) -> Any:
    rest = _dividing("FloorMod")(x, y)
    return where(rest == 0, np.copysign(rest, y), rest) if x.dtype.kind == "f" else rest


def _floor_divide(x: Any, y: Any) -> Any:
    if x.dtype.kind != "f":
        return _dividing("FloorDiv")(x, y)
    # By way of the remainder, as 1 // 0.1 is 9.
    rest = _op("FloorMod", x, y)
    whole = where(np.isinf(rest), x.dtype.type(-1), np.rint((x - rest) / y))
    return where(y == 0, x / y, np.copysign(whole, x / y))


def _power(x: Any, y: Any) -> Any:
    if y.dtype.kind == "i" and (y < 0).any():
        raise ValueError("Integers to negative integer powers are not allowed.")
    return _op("Mul", x, x) if not y.ndim and y.item() == 2 else _op("Pow", x, y)


def _absolute(x: Any) -> Any:
    if x.dtype.kind == "c":
        return computed("ComplexAbs", [(x, x.dtype)], x.shape, part_dtype(x.dtype), Tout=part_dtype(x.dtype).name)
    return x.copy() if x.dtype.kind == "u" else _op("Abs", x)


def _rounding(name: str) -> Callable[[Any], Any]:
    return lambda x: _op(name, x) if x.dtype.kind in "fc" else x.copy()


def _rint(x: Any) -> Any:
    if x.dtype.kind == "f":
        return _op("Rint", x)
    return _op("Rint", x.flatten().view(FLOAT64)).view(x.dtype).reshape(x.shape)


def _shifting(name: str) -> Callable[[Any, Any], Any]:
    """The engine limits a shift to one less than the width."""

    def shift(x: Any, y: Any) -> Any:
        beyond = -(x < 0).astype(x.dtype) if name == "RightShift" else x.dtype.type(0)
        return where((y < 0) | (y >= 8 * x.itemsize), beyond, _op(name, x, y))

    return shift


def _signbit(x: Any) -> Any:
    return x.astype(FLOAT64).view(INT64) < 0


def _logarithm(base: int) -> Callable[[Any], Any]:
    def logarithm(x: Any) -> Any:
        # A whole power of the base must give a whole number, which the quotient can miss by a bit.
        near = np.log(x) / math.log(base)
        return near if x.dtype.kind == "c" else where(float(base) ** np.rint(near) == x, np.rint(near), near)

    return logarithm


def _cbrt(x: Any) -> Any:
    near = np.sign(x) * abs(x) ** (1 / 3)
    return where(np.isfinite(near) & (near != 0), near - (near - x / (near * near)) / 3, near)


def _hypot(x: Any, y: Any) -> Any:
    pair = computed(
        "Complex",
        [(x, FLOAT64), (y, FLOAT64)],
        np.broadcast_shapes(x.shape, y.shape),
        dtype(complex),
        Tout="complex128",
    )
    return _absolute(pair)


def _logaddexp(x: Any, y: Any) -> Any:
    return where(x == y, x + math.log(2), np.maximum(x, y) + np.log1p(np.exp(-abs(x - y))))


def _gcd(x: Any, y: Any) -> Any:
    while y.any():
        x, y = where(y, y, x), x % y
    return abs(x + y)


_FLOATING: dict[str, Kernel] = {
    **{name: name.capitalize() for name in "exp expm1 log log1p sqrt sin cos tan sinh cosh tanh".split()},
    **{f"arc{name}": f"A{name}" for name in "sin cos tan sinh cosh tanh".split()},
    "fabs": "Abs",
    "rint": _rint,
    "exp2": lambda x: 2.0**x,
    "log2": _logarithm(2),
    "log10": _logarithm(10),
    "cbrt": _cbrt,
    "deg2rad": lambda x: x * (math.pi / 180),
    "rad2deg": lambda x: x * (180 / math.pi),
}
_COMPARISONS = {
    "equal": "eq",
    "not_equal": "ne",
    "less": "lt",
    "less_equal": "le",
    "greater": "gt",
    "greater_equal": "ge",
}

_UFUNCS = [
    ufunc("add", 2, "AddV2", _same, operator.add, "LogicalOr"),
    ufunc("subtract", 2, "Sub", _signed, operator.sub),
    ufunc("multiply", 2, "Mul", _same, operator.mul, "LogicalAnd"),
    ufunc("divide", 2, "RealDiv", _quotient, operator.truediv),
    ufunc("floor_divide", 2, _floor_divide, _same, operator.floordiv),
    ufunc("remainder", 2, _remainder, _same, operator.mod),
    ufunc("fmod", 2, _dividing("TruncateMod"), _same),
    ufunc("power", 2, _power, _precise, operator.pow),
    ufunc("float_power", 2, "Pow", lambda of: _same(promoted(of, FLOAT64))),
    ufunc("maximum", 2, "Maximum", _same, max, "LogicalOr"),
    ufunc("minimum", 2, "Minimum", _same, min, "LogicalAnd"),
    ufunc("fmax", 2, lambda x, y: where((x >= y) | (y != y), x, y), _same, max, "LogicalOr"),
    ufunc("fmin", 2, lambda x, y: where((x <= y) | (y != y), x, y), _same, min, "LogicalAnd"),
    ufunc("negative", 1, "Neg", _signed, operator.neg),
    ufunc("positive", 1, ndarray.copy, _signed, operator.pos),
    ufunc("absolute", 1, _absolute, _magnitude, abs, ndarray.copy),
    ufunc("sign", 1, "Sign", _signed),
    ufunc("square", 1, "Square", _same, lambda x: x * x),
    ufunc("reciprocal", 1, lambda x: 1 / x, _same),
    ufunc("conjugate", 1, lambda x: _op("Conj", x) if x.dtype.kind == "c" else x.copy(), _same),
    ufunc("floor", 1, _rounding("Floor"), _same, math.floor, ndarray.copy),
    ufunc("ceil", 1, _rounding("Ceil"), _same, math.ceil, ndarray.copy),
    ufunc("trunc", 1, lambda x: where(x < 0, np.ceil(x), np.floor(x)), _same, math.trunc, ndarray.copy),
    *(ufunc(name, 1, kernel, _floating) for name, kernel in _FLOATING.items()),
    ufunc("arctan2", 2, "Atan2", _floating),
    ufunc("hypot", 2, _hypot, _floating),
    ufunc("logaddexp", 2, _logaddexp, _floating),
    ufunc("copysign", 2, lambda x, y: where(_signbit(y), -abs(x), abs(x)), _floating),
    ufunc("heaviside", 2, lambda x, y: where(x == 0, y, np.maximum(np.sign(x), 0)), _floating),
    ufunc("gcd", 2, _gcd, _whole),
    ufunc("lcm", 2, lambda x, y: abs(x // _gcd(x, y) * y), _whole),
    *(
        ufunc(name, 2, name.title().replace("_", ""), _compared, getattr(operator, short))
        for name, short in _COMPARISONS.items()
    ),
    ufunc("isnan", 1, lambda x: x != x, _classified),
    ufunc("isinf", 1, "IsInf", _classified),
    ufunc("isfinite", 1, "IsFinite", _classified),
    ufunc("signbit", 1, _signbit, _classified),
    ufunc("logical_and", 2, "LogicalAnd", _logical),
    ufunc("logical_or", 2, "LogicalOr", _logical),
    ufunc("logical_xor", 2, "NotEqual", _logical),
    ufunc("logical_not", 1, "LogicalNot", _logical),
    ufunc("bitwise_and", 2, "BitwiseAnd", _whole, operator.and_, "LogicalAnd"),
    ufunc("bitwise_or", 2, "BitwiseOr", _whole, operator.or_, "LogicalOr"),
    ufunc("bitwise_xor", 2, "BitwiseXor", _whole, operator.xor, "NotEqual"),
    ufunc("invert", 1, "Invert", _whole, operator.invert, "LogicalNot"),
    ufunc("left_shift", 2, _shifting("LeftShift"), _whole, operator.lshift),
    ufunc("right_shift", 2, _shifting("RightShift"), _whole, operator.rshift),
]
globals().update({each.__name__: each for each in _UFUNCS})


def divmod(x: Any, y: Any) -> tuple[Any, Any]:
    return np.floor_divide(x, y), np.remainder(x, y)
