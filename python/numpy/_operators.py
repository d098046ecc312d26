"""Python's operators, for arrays and scalars alike."""

from collections.abc import Callable
from typing import Any

import numpy as np

ARITHMETIC = {
    "add": "add",
    "sub": "subtract",
    "mul": "multiply",
    "truediv": "divide",
    "floordiv": "floor_divide",
    "mod": "remainder",
    "divmod": "divmod",
    "pow": "power",
    "matmul": "matmul",
    "and": "bitwise_and",
    "or": "bitwise_or",
    "xor": "bitwise_xor",
    "lshift": "left_shift",
    "rshift": "right_shift",
}
COMPARISONS = {
    "eq": "equal",
    "ne": "not_equal",
    "lt": "less",
    "le": "less_equal",
    "gt": "greater",
    "ge": "greater_equal",
}
_UNARY = {"neg": "negative", "pos": "positive", "abs": "absolute", "invert": "invert"}


class Operators:
    __slots__ = ()
    __array_priority__ = 0.0

    # All operators are added below. These are the ones that the package itself uses.
    __add__: Callable[..., Any]
    __sub__: Callable[..., Any]
    __mul__: Callable[..., Any]
    __truediv__: Callable[..., Any]
    __floordiv__: Callable[..., Any]
    __mod__: Callable[..., Any]
    __matmul__: Callable[..., Any]
    __and__: Callable[..., Any]
    __or__: Callable[..., Any]
    __lt__: Callable[..., Any]
    __le__: Callable[..., Any]
    __gt__: Callable[..., Any]
    __ge__: Callable[..., Any]


def _takes_over(other: Any) -> bool:
    """Whether the other operand asks to do the operation itself, as tensors do."""
    if isinstance(other, Operators | float | int):
        return False
    kind = type(other)
    return getattr(kind, "__array_ufunc__", True) is None or getattr(kind, "__array_priority__", 0) > 0


def _forward(name: str) -> Callable[[Any, Any], Any]:
    return lambda self, other: NotImplemented if _takes_over(other) else getattr(np, name)(self, other)


def _reflected(name: str) -> Callable[[Any, Any], Any]:
    return lambda self, other: getattr(np, name)(other, self)


def in_place(name: str) -> Callable[[Any, Any], Any]:
    return lambda self, other: NotImplemented if _takes_over(other) else getattr(np, name)(self, other, out=self)


def delegated(name: str) -> Callable[..., Any]:
    """A method that is the function of this name, which is loaded when first called."""
    return lambda *args, **keywords: getattr(np, name)(*args, **keywords)


for _operator, _name in ARITHMETIC.items():
    setattr(Operators, f"__r{_operator}__", _reflected(_name))
for _operator, _name in (ARITHMETIC | COMPARISONS).items():
    setattr(Operators, f"__{_operator}__", _forward(_name))
for _operator, _name in _UNARY.items():
    setattr(Operators, f"__{_operator}__", delegated(_name))
