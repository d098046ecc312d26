"""The scalar types, such as `float32`. Each holds the Python value that its dtype can represent."""

import builtins
import math
import numbers
import operator
import struct
from array import array
from collections.abc import Callable
from typing import Any

import numpy as np

from . import _dtypes
from ._operators import COMPARISONS, Operators, delegated
from ._subset import is_legacy

_single = array("f", [0])


def _rounded(value: float, size: int) -> float:
    if size == 4:
        _single[0] = value
        return _single[0]
    if size == 8:
        return value
    try:
        return float(struct.unpack("e", struct.pack("e", value))[0])
    except OverflowError:
        return math.copysign(math.inf, value)


def _integer(value: Any, of: _dtypes.dtype) -> int:
    whole, allowed = int(value), _dtypes.integer_range(of)
    if allowed.start <= whole < allowed.stop:
        return whole
    if not isinstance(value, generic) and not is_legacy():
        raise OverflowError(f"Python integer {whole} out of bounds for {of}")
    return (whole - allowed.start) % (allowed.stop - allowed.start) + allowed.start


def stored(value: Any, of: _dtypes.dtype) -> Any:
    """The Python value that an array of this dtype keeps."""
    match of.kind:
        case "f":
            return _rounded(math.nan if value is None else float(value), of.itemsize)
        case "i" | "u":
            return _integer(value, of)
        case "b":
            return builtins.bool(value)
        case "c":
            value = complex(value)
            return complex(_rounded(value.real, of.itemsize // 2), _rounded(value.imag, of.itemsize // 2))
        case "U":
            return (value.decode("ascii") if isinstance(value, bytes) else str(value))[: of.length or None].rstrip("\0")
        case "S":
            return (value if isinstance(value, bytes) else str(value).encode("ascii"))[: of.length or None].rstrip(
                b"\0"
            )
    return value


class generic(Operators):
    dtype: _dtypes.dtype
    _value: Any
    shape = ()
    ndim = 0
    size = 1
    __iter__ = None

    def __new__(cls, value: Any = 0) -> Any:
        if isinstance(value, int | float | complex | str | bytes):
            return cls._of(stored(value, cls.dtype))
        converted = np.array(value, cls.dtype)
        return converted if converted.ndim else converted[()]

    @classmethod
    def _of(cls, value: Any) -> Any:
        """From a value that is already as it would be stored."""
        scalar = object.__new__(cls)
        scalar._value = value
        return scalar

    def item(self) -> Any:
        return self._value

    tolist = item
    real = property(delegated("real"))
    imag = property(delegated("imag"))

    def astype(self, dtype: Any, **keywords: Any) -> Any:
        return np.asarray(self).astype(dtype, **keywords)[()]

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or not hasattr(np.ndarray, name):
            raise AttributeError(f"'numpy.{type(self).__name__}' object has no attribute '{name}'")
        member = getattr(np.asarray(self), name)
        return _unwrapped(member) if not callable(member) else lambda *a, **k: _unwrapped(member(*a, **k))

    def __array__(self, dtype: Any = None, copy: Any = None) -> Any:
        return np.asarray(self, dtype)

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, int | slice):
            raise IndexError("invalid index to scalar variable.")
        return np.asarray(self)[key]

    def __bool__(self) -> builtins.bool:
        return builtins.bool(self._value)

    def __int__(self) -> int:
        return int(self._value)

    def __float__(self) -> float:
        return float(self._value)

    def __complex__(self) -> complex:
        return complex(self._value)

    def __hash__(self) -> int:
        return hash(self._value)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._value,)

    def __format__(self, spec: str) -> str:
        return format(self._value, spec)

    def __str__(self) -> str:
        return str(self._value if self.dtype.kind not in "fc" else np._digits.scalar_text(self._value, self.dtype))

    def __repr__(self) -> str:
        if np._printing.is_bare():
            return str(self)
        return f"np.{self}_" if self.dtype.kind == "b" else f"np.{self.dtype.name}({str(self).strip('()')})"


def _unwrapped(value: Any) -> Any:
    return value[()] if isinstance(value, np.ndarray) and not value.ndim else value


class number(generic):
    def __round__(self, ndigits: int | None = None) -> Any:
        return round(self._value) if ndigits is None else np.round(self, ndigits)


class integer(number):
    def __index__(self) -> int:
        return int(self._value)


class signedinteger(integer):
    pass


class unsignedinteger(integer):
    pass


class inexact(number):
    pass


class floating(inexact):
    def is_integer(self) -> builtins.bool:
        return float(self._value).is_integer()


class complexfloating(inexact):
    pass


class flexible(generic):
    pass


class character(flexible):
    def __repr__(self) -> str:
        return repr(self._value) if np._printing.is_bare() else f"np.{type(self).__name__}({self._value!r})"


def _define(name: str, of: _dtypes.dtype, *bases: Any) -> Any:
    made: Any = type(name, bases, {"dtype": of, "__module__": "numpy"})
    for builtin in {float, complex, str, bytes}.intersection(bases):

        def holding(cls: type, value: Any, builtin: Any = builtin) -> Any:
            scalar = builtin.__new__(cls, value)
            scalar._value = value
            return scalar

        made._of = classmethod(holding)
        made.__new__ = generic.__new__
    of.type = made
    return made


_BASES = {"b": generic, "i": signedinteger, "u": unsignedinteger, "f": floating, "c": complexfloating}
_BUILTINS: dict[str, list[type]] = {"float64": [float], "complex128": [complex]}
TYPES = {of.name: _define(of.name, of, _BASES[of.kind], *_BUILTINS.get(of.name, [])) for of in _dtypes.NUMBERS}
for _text, _of in ((str, _dtypes.STR), (bytes, _dtypes.BYTES)):
    _made = TYPES[f"{_of.name}_"] = _define(f"{_of.name}_", _of, _text, character)
    _made.__repr__ = character.__repr__
TYPES["object_"] = _define("object_", _dtypes.OBJECT, generic)
TYPES["object_"]._of = staticmethod(lambda value: value)

False_, True_ = TYPES["bool"]._of(False), TYPES["bool"]._of(True)
TYPES["bool"]._of = staticmethod(lambda value: True_ if value else False_)
numbers.Integral.register(integer)
numbers.Real.register(floating)
numbers.Complex.register(inexact)


def _add_shortcut(owner: type, name: str, apply: Callable[[Any, Any], Any]) -> None:
    """Loops add and compare scalars all the time. Where Python's result is exact, it spares a call of the engine."""
    general = getattr(Operators, f"__{name}__")
    is_comparison = name in COMPARISONS

    def shortcut(self: Any, other: Any) -> Any:
        of, kind = self.dtype, type(other)
        if kind is type(self):
            value = other._value
        elif (kind is int or (kind is float and of.kind == "f")) and (of.itemsize == 8 or not is_legacy()):
            value = other if is_comparison and of.kind != "f" else stored(other, of)
        else:
            return general(self, other)
        try:
            result = apply(self._value, value)
            return (True_ if result else False_) if is_comparison else self._of(stored(result, of))
        except ArithmeticError:
            return general(self, other)

    setattr(owner, f"__{name}__", shortcut)


def _swapped(apply: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    return lambda x, y: apply(y, x)


for _owner, _names in ((integer, "add sub mul floordiv mod"), (floating, "add sub mul truediv")):
    for _name in _names.split():
        _add_shortcut(_owner, _name, getattr(operator, _name))
        _add_shortcut(_owner, f"r{_name}", _swapped(getattr(operator, _name)))
    for _name in COMPARISONS:
        _add_shortcut(_owner, _name, getattr(operator, _name))


def _repeating(general: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    """`[0] * np.int64(3)` repeats the list."""
    return lambda self, other: NotImplemented if isinstance(other, list | tuple | str) else general(self, other)


for _name in ("__mul__", "__rmul__"):
    setattr(integer, _name, _repeating(getattr(integer, _name)))
