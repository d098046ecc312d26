"""The decimal digits of floats: the fewest that tell a value from its neighbours in its own dtype."""

import math
from typing import Any

from ._dtypes import dtype, part_dtype
from ._scalars import stored
from ._subset import is_legacy


def _shortest(value: float, of: dtype) -> tuple[str, int]:
    """The digits of its magnitude, and the power of ten of the first."""
    magnitude = abs(value)
    if of.itemsize == 8:
        mantissa, _, power = repr(magnitude).partition("e")
        whole, _, fraction = mantissa.partition(".")
        digits = (whole + fraction).lstrip("0")
        return digits.rstrip("0") or "0", int(power or 0) + len(digits) - len(fraction) - 1 if digits else 0
    texts = (f"{magnitude:.{places}e}" for places in range(17))
    mantissa, _, power = next(text for text in texts if stored(float(text), of) == magnitude).partition("e")
    return mantissa.replace(".", ""), int(power)


def _sign(value: float) -> str:
    return "-" if math.copysign(1, value) < 0 else ""


def positional(value: float, of: dtype, precision: int | None = None, is_fixed: bool = False) -> tuple[str, str]:
    """What stands before the point, and after it."""
    digits, power = _shortest(value, of)
    places = max(len(digits) - 1 - power, 0)
    if is_fixed or (precision is not None and places > precision):
        whole, _, fraction = f"{value:.{precision}f}".partition(".")
        return whole, fraction if is_fixed else fraction.rstrip("0")
    padded = "0" * -power + digits.ljust(power + 1, "0")
    return _sign(value) + padded[: len(padded) - places], padded[len(padded) - places :]


def scientific(value: float, of: dtype, precision: int | None = None, is_fixed: bool = False) -> tuple[str, str, int]:
    """What stands before the point and after it, and the exponent."""
    digits, power = _shortest(value, of)
    if is_fixed or (precision is not None and len(digits) - 1 > precision):
        mantissa, _, exponent = f"{value:.{precision}e}".partition("e")
        whole, _, fraction = mantissa.partition(".")
        return whole, fraction if is_fixed else fraction.rstrip("0"), int(exponent)
    return _sign(value) + digits[0], digits[1:], power


def positional_limit(of: dtype) -> float:
    """From here on, a float has more places before its point than its dtype has digits."""
    return 1e16 if is_legacy() else {2: 1e3, 4: 1e6, 8: 1e16}[of.itemsize]


def _float_text(value: float, of: dtype) -> str:
    if not math.isfinite(value):
        return str(value)
    if not value or 1e-4 <= abs(value) < positional_limit(of):
        whole, fraction = positional(value, of)
        return f"{whole}.{fraction or 0}"
    whole, fraction, power = scientific(value, of)
    return f"{whole}.{fraction}".rstrip(".") + f"e{power:+03}"


def scalar_text(value: Any, of: dtype) -> str:
    if of.kind == "f":
        return _float_text(value, of)
    real, imaginary = (_float_text(part, part_dtype(of)).removesuffix(".0") for part in (value.real, value.imag))
    return f"{imaginary}j" if real == "0" else f"({real}{'' if imaginary[0] == '-' else '+'}{imaginary}j)"
