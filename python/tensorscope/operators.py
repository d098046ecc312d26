"""Python's operators, for every kind of tensor. js/python/operators.ts says what each does."""

from collections.abc import Callable
from typing import Any

from . import codec, errors, host
from .objects import attribute, plain_operands

OPERATORS = host.root("operators")
_LARGEST_INT32 = 2**31 - 1


def operator(name: str, position: int = 1) -> Callable[[Any, Any], Any]:
    """A binary operator as a method. `position` is that of the other operand."""
    function = attribute(OPERATORS, name)

    def apply(self: Any, other: Any) -> Any:
        kind = type(other)
        if kind in plain_operands and position:
            try:
                return codec.decode(host.call_with_two(function._handle, self._handle, other._handle))
            except errors.OpError as error:
                raise errors.for_operands(error, name, self.dtype.name, other.dtype.name) from None
        if kind is float or (kind is int and abs(other) <= _LARGEST_INT32):
            return codec.decode(host.call_with_number(function._handle, self._handle, other, kind is float, position))
        operands = [self, other] if position else [other, self]
        return codec.decode(host.call(function._handle, codec.dumps(codec.encode(operands, as_tensor=True))))

    return apply


def _unary(name: str) -> Callable[[Any], Any]:
    function = attribute(OPERATORS, name)
    return lambda self: codec.decode(host.call_with_one(function._handle, self._handle))


class Operators:
    # NumPy then leaves `array + tensor` to the tensor.
    __array_priority__ = 100

    def __pos__(self) -> Any:
        return self


for _name in "add sub mul truediv floordiv mod pow matmul and or xor".split():
    setattr(Operators, f"__{_name}__", operator(_name))
    setattr(Operators, f"__r{_name}__", operator(_name, 0))
for _name in "lt le gt ge".split():
    setattr(Operators, f"__{_name}__", operator(_name))
for _name in "neg abs invert".split():
    setattr(Operators, f"__{_name}__", _unary(_name))

equal = operator("eq")
not_equal = operator("ne")
