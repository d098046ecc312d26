"""Tensors and variables as Python has them: comparisons, conversions, formatting and copies."""

import operator
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from . import arrays, codec, dtypes, host, operators
from .behavior import behavior
from .errors import OperatorNotAllowedInGraphError, UnhashableError
from .objects import attribute, call_method, extends, library, plain_operands, reflect
from .operators import Operators
from .shapes import TensorShape
from .subscripts import subscript

_elements = partial(call_method, host.root("elements"))


class Typed:
    """For whatever has a dtype and a shape."""

    _handle: int

    @property
    def dtype(self) -> dtypes.DType:
        return dtypes.named(attribute(self._handle, "dtype"))

    @property
    def shape(self) -> TensorShape:
        return TensorShape(attribute(self._handle, "shape"))

    def get_shape(self) -> TensorShape:
        return self.shape


class Reference:
    """A key for a dict or a set, which a tensor cannot be since its `==` compares elements."""

    def __init__(self, wrapped: Any) -> None:
        self._wrapped = wrapped

    def deref(self) -> Any:
        return self._wrapped

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Reference) and self._wrapped._handle == other._wrapped._handle

    def __hash__(self) -> int:
        return hash(self._wrapped._handle)

    def __repr__(self) -> str:
        return f"<Reference wrapping {self._wrapped!r}>"


def _is_comparable(value: object) -> bool:
    return isinstance(value, Operators | int | float | complex | str | bytes | list | tuple) or arrays.is_numpy(value)


class Elementwise(Operators, Typed):
    """What dense and ragged tensors share."""

    __getitem__ = subscript

    def _compares_elements(self) -> bool:
        return behavior.tensor_equality

    def __eq__(self, other: object) -> Any:
        return operators.equal(self, other) if _is_comparable(other) and self._compares_elements() else self is other

    def __ne__(self, other: object) -> Any:
        if _is_comparable(other) and self._compares_elements():
            return operators.not_equal(self, other)
        return self is not other

    def __hash__(self) -> int:
        return id(self)


@extends("Operand")
class Operand(Elementwise):
    @property
    def device(self) -> str:
        return "/job:localhost/replica:0/task:0/device:CPU:0"

    backing_device = device

    @property
    def _keras_mask(self) -> Any:
        """Keras's own name, which lessons on masking print."""
        if (mask := _elements("maskOf", self)) is None:
            raise AttributeError("_keras_mask")
        return mask

    def numpy(self) -> Any:
        if attribute(self._handle, "dtype") != "string" or hasattr(self, "graph"):
            return call_method(self._handle, "numpy")
        items = [item.encode("latin-1") for item in _elements("bytesOf", self)]
        return arrays.of_bytes(self.shape.as_list(), items)

    def _item(self) -> Any:
        """Its one element, as Python's own kind of value. Most need no NumPy."""
        dtype = self.dtype
        if dtype.name == "string" or dtype.is_complex:
            value = self.numpy()
            return value if isinstance(value, bytes) else value.item()
        item = _elements("itemOf", self)
        return float(item) if dtype.is_floating else item

    def _number(self) -> Any:
        if self.shape.num_elements() not in (1, None):
            raise TypeError(f"only a tensor of one element is a Python number, and this has shape {self.shape}")
        return self._item()

    def ref(self) -> Reference:
        return Reference(self)

    experimental_ref = ref

    def __len__(self) -> int:
        sizes = attribute(self._handle, "shape")
        if not sizes or sizes[0] is None:
            raise TypeError(f"a tensor of shape {self.shape} has no len(). Use tf.shape")
        return int(sizes[0])

    def __iter__(self) -> Iterator[Any]:
        if self.shape.rank == 0:
            raise TypeError("Cannot iterate over a scalar tensor.")
        return (self[i] for i in range(len(self)))

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        return arrays.numpy().asarray(self.numpy(), object if dtype is None and self.dtype == "string" else dtype)

    def __bool__(self) -> bool:
        if self.shape.num_elements() not in (1, None):
            raise ValueError(
                "The truth value of an array with more than one element is ambiguous. Use a.any() or a.all()"
            )
        return bool(self._item())

    def __int__(self) -> int:
        return int(self._number())

    def __float__(self) -> float:
        return float(self._number())

    def __complex__(self) -> complex:
        return complex(self._number())

    def __index__(self) -> int:
        return operator.index(self._number())


def _value_text(tensor: Any) -> str:
    """What follows `numpy=` in a repr."""
    text: str = _elements("textOf", tensor, "repr") if tensor.shape.rank else repr(tensor._item())
    return f"\n{text}" if "\n" in text else text


def _constant(value: Any, dtype: dtypes.DType) -> Any:
    return library("constant")(value, dtype)


@extends("EagerTensor")
class _Eager:
    _known_as = "tensorflow.python.framework.ops.EagerTensor"
    shape: TensorShape
    dtype: dtypes.DType
    numpy: Callable[[], Any]
    _item: Callable[[], Any]

    def __str__(self) -> str:
        text: str = reflect("text", self)
        return text

    def __repr__(self) -> str:
        return f"<tf.Tensor: shape={self.shape}, dtype={self.dtype.name}, numpy={_value_text(self)}>"

    def __format__(self, spec: str) -> str:
        return format(self.numpy() if self.shape.rank else self._item(), spec)

    def __hash__(self) -> int:
        if behavior.tensor_equality:
            raise UnhashableError("Tensor is unhashable. Instead, use tensor.ref() as the key.")
        return id(self)

    def __reduce__(self) -> tuple[Any, ...]:
        value = self.numpy()
        return _constant, (
            value.tolist() if self.shape.num_elements() and arrays.is_numpy(value) else value,
            self.dtype,
        )


@extends("Variable")
class _Variable:
    def _updated(self, result: Any) -> Any:
        return result

    def __getitem__(self, key: Any) -> Any:
        def assign(value: Any, name: str | None = None) -> Any:
            arguments = codec.encode([self, lambda whole: whole[key], value], as_tensor=True)
            holder = operators.OPERATORS
            return self._updated(codec.decode(host.call_method(holder, "assignSlice", holder, codec.dumps(arguments))))

        part = subscript(self, key)
        vars(part)["assign"] = assign
        return part


@extends("EagerVariable")
class _EagerVariable:
    _known_as = "tensorflow.python.ops.resource_variable_ops.ResourceVariable"
    name: str
    shape: TensorShape
    dtype: dtypes.DType
    trainable: bool

    _handle: int
    _update_of: Any = None

    def __repr__(self) -> str:
        name = self.name if self._update_of is None else "UnreadVariable"
        if self.shape.is_fully_defined():
            return f"<tf.Variable '{name}' shape={self.shape} dtype={self.dtype.name}, numpy={_value_text(self)}>"
        return str(reflect("text", self))

    def _updated(self, result: Any) -> Any:
        """What an update gives: as in TensorFlow, the same variable, which prints under another name."""
        if result is not self:
            return result
        view = object.__new__(type(self))
        vars(view).update(vars(self), _receipts=0, _update_of=self)
        return view

    def assign_add(self, delta: Any, *args: Any, **kwargs: Any) -> Any:
        """Adds to its value."""
        return self._updated(super().assign_add(delta, *args, **kwargs))  # type: ignore[misc]

    def assign_sub(self, delta: Any, *args: Any, **kwargs: Any) -> Any:
        """Subtracts from its value."""
        return self._updated(super().assign_sub(delta, *args, **kwargs))  # type: ignore[misc]

    def assign(self, value: Any, *args: Any, **kwargs: Any) -> Any:
        """Gives it a new value, of its shape and dtype."""
        try:
            return self._updated(super().assign(value, *args, **kwargs))  # type: ignore[misc]
        except ValueError:
            shape = library("convertToTensor")(value).shape
            if self.shape.is_compatible_with(shape):
                raise
        raise ValueError(
            f"Cannot assign value to variable ' {self.name}': Shape mismatch.The variable shape {self.shape}, "
            f"and the assigned value shape {shape} are incompatible."
        )

    def __deepcopy__(self, _memo: object) -> Any:
        return library("Variable")(self, trainable=self.trainable, name=self.name.removesuffix(":0"))


def _scattering(name: str) -> Callable[..., Any]:
    return lambda self, *args, **kwargs: self._updated(getattr(super(_EagerVariable, self), name)(*args, **kwargs))


for _name in "scatter_update scatter_add scatter_sub scatter_nd_update scatter_nd_add scatter_nd_sub".split():
    setattr(_EagerVariable, _name, _scattering(_name))


@extends("GraphTensor")
class _Symbolic:
    _known_as = "tensorflow.python.framework.ops.SymbolicTensor"
    graph: Any

    def __bool__(self) -> bool:
        raise OperatorNotAllowedInGraphError("a tensor of a graph has no value for Python to test. Use tf.cond")

    def _compares_elements(self) -> bool:
        """Outside functions, a graph's tensors are the keys of feed_dict."""
        return behavior.tensor_equality and bool(self.graph.building_function)


@extends("GraphVariable")
class _GraphVariable:
    _known_as = "tensorflow.python.ops.variables.RefVariable"

    def _compares_elements(self) -> bool:
        return False


# Lessons that forget the parentheses print this name.
Operand.numpy.__qualname__ = "_EagerTensorBase.numpy"

EagerTensor: Any = library("EagerTensor")
plain_operands.add(EagerTensor)
codec.eager_class = EagerTensor
