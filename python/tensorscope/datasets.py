"""`tf.data` as Python has it: a tuple is a structure and a list is a tensor, where JavaScript has only arrays."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from . import codec, dtypes, host, nest
from .autograph import in_traces
from .behavior import behavior
from .objects import attribute, call_method, extends, library
from .shapes import TensorShape


def with_tuples(value: Any) -> Any:
    """An element, or its spec, as it arrives from the library."""
    if isinstance(value, dict):
        return {key: with_tuples(item) for key, item in value.items()}
    if not isinstance(value, list | tuple):
        return value
    return getattr(value, "_make", tuple)(map(with_tuples, value))


def _with_tensors(value: Any) -> Any:
    """What a program gives as an element. NumPy's arrays are left for the library, which then adds no node."""
    if isinstance(value, Mapping):
        return {key: _with_tensors(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return getattr(value, "_make", tuple)(map(_with_tensors, value))
    if isinstance(value, list | range | int | float | str | bytes):
        return library("convertToTensor")(value)
    return value


def _static(name: str, *args: Any, **kwargs: Any) -> Any:
    dataset = library("data.Dataset")
    return type(dataset).__getattr__(dataset, name)(*args, **kwargs)


def _of_elements(function: Callable[..., Any]) -> Callable[..., Any]:
    def call(*args: Any) -> Any:
        result = in_traces(function)(*with_tuples(args))
        return _with_tensors(tuple(result) if isinstance(result, list) else result)

    return call


def _taking_functions(name: str) -> Callable[..., Any]:
    def method(self: Any, *args: Any, **kwargs: Any) -> Any:
        def adapted(value: Any) -> Any:
            return _of_elements(value) if callable(value) and not isinstance(value, type) else value

        inherited = getattr(super(_Dataset, self), name)
        return with_tuples(inherited(*map(adapted, args), **{key: adapted(value) for key, value in kwargs.items()}))

    method.__name__ = name
    return method


def _types_of(spec: Any) -> Any:
    return nest.map_structure(lambda leaf: dtypes.as_dtype(leaf.dtype), spec)


class _Described:
    _handle: int

    @property
    def element_spec(self) -> Any:
        return with_tuples(attribute(self._handle, "elementSpec"))

    @property
    def output_types(self) -> Any:
        return _types_of(self.element_spec)

    @property
    def output_shapes(self) -> Any:
        return nest.map_structure(lambda leaf: TensorShape(leaf.shape), self.element_spec)


@extends("Dataset")
class _Dataset(_Described):
    cardinality: Callable[[], Any]

    @staticmethod
    def from_tensor_slices(tensors: Any, name: str | None = None) -> Any:
        """The rows of a tensor, or of a tuple or dict of tensors."""
        return _static("from_tensor_slices", _with_tensors(tensors))

    @staticmethod
    def from_tensors(tensors: Any, name: str | None = None) -> Any:
        """A dataset of one element."""
        return _static("from_tensors", _with_tensors(tensors))

    @staticmethod
    def from_generator(generator: Callable[..., Any], *args: Any, name: str | None = None, **kwargs: Any) -> Any:
        """What a generator yields, which `output_signature` describes. It is called anew for each pass."""
        if not callable(generator):
            raise TypeError("`generator` must be a Python callable.")
        return _static("from_generator", lambda *given: (item for item in generator(*given)), *args, **kwargs)

    def get_single_element(self, name: str | None = None) -> Any:
        return with_tuples(call_method(self._handle, "getSingleElement"))

    def __iter__(self) -> Iterator[Any]:
        iterator: Iterator[Any] = call_method(self._handle, "iterator")
        return iterator

    def __repr__(self) -> str:
        if behavior.version != 1:
            return super().__repr__()
        shapes = str(nest.map_structure(str, self.output_shapes)).replace("'", "")
        types = repr(self.output_types).replace("'", "")
        return f"<DatasetV1Adapter shapes: {shapes}, types: {types}>"

    def __bool__(self) -> bool:
        return True

    def __len__(self) -> int:
        size = int(self.cardinality())
        if size < 0:
            raise TypeError("The dataset is infinite." if size == -1 else "The dataset length is unknown.")
        return size


for _name in "map filter take_while flat_map interleave scan reduce group_by_window bucket_by_sequence_length".split():
    setattr(_Dataset, _name, _taking_functions(_name))


class Optional:
    """An element that an iterator may not have had."""

    def __init__(self, methods: dict[str, Callable[[], Any]]) -> None:
        self._methods = methods

    def has_value(self, name: str | None = None) -> Any:
        return self._methods["hasValue"]()

    def get_value(self, name: str | None = None) -> Any:
        return with_tuples(self._methods["getValue"]())


@extends("DatasetIterator")
class _Iterator(_Described):
    def __iter__(self) -> Any:
        return self

    def __next__(self) -> Any:
        step = codec.decode(host.call_method(self._handle, "next", self._handle, "[]"))
        if step["done"]:
            raise StopIteration
        return with_tuples(step["value"])

    next = __next__

    def get_next(self, name: str | None = None) -> Any:
        return with_tuples(call_method(self._handle, "getNext", *[name] if name else []))

    def get_next_as_optional(self) -> Optional:
        return Optional(call_method(self._handle, "getNextAsOptional"))
