"""What Python's syntax does to tensors and variables: operators, subscripts, conversions and formatting."""

import operator
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from . import arrays, codec, dtypes, host
from .errors import OperatorNotAllowedInGraphError
from .objects import attribute, call_method, extends, library, plain_operands, reflect
from .shapes import TensorShape

_function = cache(library)

# Each operator's function, and the name of its node.
_BINARY = {
    "add": ("add", "add"),
    "sub": ("subtract", "sub"),
    "mul": ("multiply", "mul"),
    "truediv": ("truediv", "truediv"),
    "floordiv": ("math.floordiv", "floordiv"),
    "mod": ("math.floormod", "mod"),
    "pow": ("pow", "pow"),
    "matmul": ("matmul", "matmul"),
    "and": ("logicalAnd", "and"),
    "or": ("logicalOr", "or"),
    "xor": ("math.logicalXor", "xor"),
}
_COMPARISONS = {"lt": "less", "le": "lessEqual", "gt": "greater", "ge": "greaterEqual"}
_UNARY = {"neg": "negative", "abs": "abs", "invert": "logicalNot"}


def _binary(path: str, node: str) -> Callable[[Any, Any], Any]:
    def apply(x: Any, y: Any) -> Any:
        # Only a graph has nodes to name, and a call without keywords is quicker.
        if type(x) is EagerTensor and type(y) is EagerTensor:
            return codec.decode(host.call_with_two(_function(path)._handle, x._handle, y._handle))
        return _function(path)(x, y, name=None if _function("executingEagerly")() else node)

    return apply


def _reflected(apply: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    return lambda x, y: apply(y, x)


def _calling(path: str) -> Callable[..., Any]:
    return lambda *operands: _function(path)(*operands)


class Operators:
    """For every kind of tensor."""

    # NumPy then leaves `array + tensor` to the tensor.
    __array_priority__ = 100
    __array_ufunc__ = None

    def __pos__(self) -> Any:
        return self


for _name, (_path, _node) in _BINARY.items():
    setattr(Operators, f"__{_name}__", _binary(_path, _node))
    setattr(Operators, f"__r{_name}__", _reflected(_binary(_path, _node)))
for _name, _path in (_COMPARISONS | _UNARY).items():
    setattr(Operators, f"__{_name}__", _calling(_path))


def _subscript(key: Any) -> Any:
    """As `at` takes it."""
    if key is Ellipsis:
        return "..."
    if isinstance(key, slice):
        parts = (key.start, key.stop, key.step)
        return ":".join("" if part is None else str(operator.index(part)) for part in parts)
    return key


@extends("Operand")
class Operand(Operators):
    _handle: int
    numpy: Callable[[], Any]

    @property
    def dtype(self) -> dtypes.DType:
        return dtypes.named(attribute(self._handle, "dtype"))

    @property
    def shape(self) -> TensorShape:
        return TensorShape(attribute(self._handle, "shape"))

    def get_shape(self) -> TensorShape:
        return self.shape

    def __getitem__(self, key: Any) -> Any:
        return call_method(self._handle, "at", *map(_subscript, key if isinstance(key, tuple) else [key]))

    def __len__(self) -> int:
        size = self.shape[0] if self.shape.rank else None
        if size is None:
            raise TypeError(f"a tensor of shape {self.shape} has no len(). Use tf.shape")
        return int(size)

    def __iter__(self) -> Iterator[Any]:
        return (self[i] for i in range(len(self)))

    def __eq__(self, other: object) -> Any:
        return other is not None and _function("equal")(self, other)

    def __ne__(self, other: object) -> Any:
        return other is None or _function("notEqual")(self, other)

    def __hash__(self) -> int:
        return id(self)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        return arrays.numpy().asarray(self.numpy(), dtype)

    def __bool__(self) -> bool:
        return bool(self.numpy())

    def __int__(self) -> int:
        return int(self.numpy())

    def __float__(self) -> float:
        return float(self.numpy())

    def __complex__(self) -> complex:
        return complex(self.numpy())

    def __index__(self) -> int:
        return operator.index(self.numpy())


@extends("EagerTensor")
class _Eager:
    _handle: int
    shape: TensorShape
    dtype: dtypes.DType
    numpy: Callable[[], Any]

    def __str__(self) -> str:
        text: str = reflect("text", self)
        return text

    def __repr__(self) -> str:
        value = repr(self.numpy()) if self.shape.rank or self.dtype == "string" else str(self.numpy())
        value = f"\n{value}" if "\n" in value else value
        return f"<tf.Tensor: shape={self.shape}, dtype={self.dtype.name}, numpy={value}>"

    def __format__(self, spec: str) -> str:
        return format(self.numpy(), spec)


@extends("GraphTensor")
class _Symbolic:
    def __bool__(self) -> bool:
        raise OperatorNotAllowedInGraphError("a tensor of a graph has no value for Python to test. Use tf.cond")

    def __eq__(self, other: object) -> Any:
        # Graph tensors are the keys of feed_dict.
        return self is other

    __hash__ = object.__hash__


EagerTensor: Any = library("EagerTensor")
plain_operands.add(EagerTensor)


def _eager_tensor(tagged: dict[str, Any]) -> Any:
    tensor = object.__new__(EagerTensor)
    tensor.__dict__["_handle"] = tagged["handle"]
    return tensor


codec.decoders["eager"] = _eager_tensor
