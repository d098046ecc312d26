"""Questions about dtypes, values and memory."""

import numbers
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from . import _dtypes, _layout
from ._array import ndarray
from ._convert import asarray
from ._subset import refuse


class iinfo:
    def __init__(self, int_type: Any) -> None:
        self.dtype = _dtypes.dtype(int_type)
        if self.dtype.kind not in "iu":
            raise ValueError(f"Invalid integer data type {self.dtype.kind!r}.")
        values = _dtypes.integer_range(self.dtype)
        self.min, self.max, self.bits = values.start, values.stop - 1, 8 * self.dtype.itemsize

    def __repr__(self) -> str:
        return f"iinfo(min={self.min}, max={self.max}, dtype={self.dtype})"


class finfo:
    def __init__(self, dtype: Any) -> None:
        self.dtype = of = _dtypes.part_dtype(_dtypes.dtype(dtype))
        if of.kind != "f":
            raise ValueError(f"data type {of.type!r} not inexact")
        self.bits = 8 * of.itemsize
        self.nmant, self.maxexp, self.precision = {16: (10, 16, 3), 32: (23, 128, 6), 64: (52, 1024, 15)}[self.bits]
        self.eps, self.epsneg = of.type(2.0**-self.nmant), of.type(2.0 ** (-self.nmant - 1))
        self.max = of.type((2 - 2.0**-self.nmant) * 2.0 ** (self.maxexp - 1))
        self.min = -self.max
        self.tiny = self.smallest_normal = of.type(2.0 ** (2 - self.maxexp))
        self.resolution = of.type(10.0**-self.precision)

    def __repr__(self) -> str:
        return f"finfo(resolution={self.resolution!s}, min={self.min!s}, max={self.max!s}, dtype={self.dtype})"


def issubdtype(arg1: Any, arg2: Any) -> bool:
    def scalar_type(value: Any) -> Any:
        return value if isinstance(value, type) and issubclass(value, np.generic) else _dtypes.dtype(value).type

    return issubclass(scalar_type(arg1), scalar_type(arg2))


def isscalar(element: Any) -> bool:
    return isinstance(element, np.generic | numbers.Number | str | bytes)


def iscomplexobj(x: Any) -> bool:
    return asarray(x).dtype.kind == "c"


def isrealobj(x: Any) -> bool:
    return not iscomplexobj(x)


def iscomplex(x: Any) -> Any:
    return np.imag(x) != 0


def isreal(x: Any) -> Any:
    return np.imag(x) == 0


def iterable(y: Any) -> bool:
    try:
        iter(y)
    except TypeError:
        return False
    return True


def shares_memory(a: Any, b: Any) -> bool:
    a, b = asarray(a), asarray(b)
    if a._items is not b._items:
        return bool(a._address) and a._address == b._address and refuse("shares_memory between dtypes")
    first, second = (_layout.positions(each._offset, each._shape, each._steps) for each in (a, b))
    return not set(first).isdisjoint(second)


class _flags:
    def __init__(self, a: ndarray) -> None:
        self._array = a
        self.c_contiguous = self.contiguous = _layout.is_packed(a._shape, a._steps)
        self.f_contiguous = _layout.is_packed(a._shape[::-1], a._steps[::-1])
        self.owndata = a.base is None

    @property
    def writeable(self) -> bool:
        return self._array._is_writeable

    @writeable.setter
    def writeable(self, value: bool) -> None:
        self._array.setflags(value)

    def __getitem__(self, name: str) -> Any:
        return getattr(self, name.lower())


def seterr(**handling: str) -> dict[str, str]:
    """The engine reports no floating-point events, so they can only be ignored."""
    for how in set(handling.values()) - {"ignore", "warn"}:
        refuse(f"handling floating-point errors by {how!r}")
    return dict.fromkeys(("divide", "over", "under", "invalid"), "ignore")


@contextmanager
def errstate(**handling: str) -> Iterator[None]:
    seterr(**handling)
    yield
