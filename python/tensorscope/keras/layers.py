"""Layers: their subclasses, and shapes as tuples."""

import inspect
from collections.abc import Callable
from functools import partial
from typing import Any

from ..autograph import in_traces
from ..objects import attribute, call_method, extends
from ..spelling import camel_case, snake_case
from .subclasses import call_library, call_override, is_users, overrides, parameters_of, subclassing
from .symbolic import DTypeName

_TUPLES = frozenset(
    """batch_shape cropping dilation_rate dims kernel_size output_padding padding pool_size size strides
    target_shape""".split()
)
_NAMED = (inspect.Parameter.POSITIONAL_OR_KEYWORD, inspect.Parameter.KEYWORD_ONLY)


def as_shapes(nest: Any) -> Any:
    """With a tuple for each shape."""
    if isinstance(nest, dict):
        return {key: as_shapes(item) for key, item in nest.items()}
    if not isinstance(nest, list | tuple):
        return nest
    is_shape = all(isinstance(size, int | None) for size in nest)
    return tuple(nest) if is_shape else [as_shapes(item) for item in nest]


def _as_tuples(value: Any) -> Any:
    return tuple(map(_as_tuples, value)) if isinstance(value, list) else value


def _keywords_for(parameters: dict[str, inspect.Parameter], count: int, options: dict[str, Any]) -> dict[str, Any]:
    """`training` and masks go only to a `call` that declares them, after its `count` positional arguments."""
    names = {camel_case(name): name for name in parameters}
    keywords = {names.get(key, snake_case(key)): value for key, value in options.items()}
    remaining = {name: parameter for name, parameter in list(parameters.items())[count:] if parameter.kind in _NAMED}
    remaining |= {name: each for name, each in parameters.items() if each.kind is inspect.Parameter.KEYWORD_ONLY}
    for name in ("training", "mask"):
        value = keywords.pop(name, None)
        if name in remaining and (value is not None or remaining[name].default is inspect.Parameter.empty):
            keywords[name] = value
    return keywords


@extends("Layer")
class _Layer:
    _handle: int
    _sequence = list
    _init_arguments: tuple[tuple[Any, ...], dict[str, Any]]

    def __new__(cls, *args: Any, **kwargs: Any) -> Any:
        layer = object.__new__(cls)
        if is_users(cls):
            layer._init_arguments = (args, kwargs)
        return layer

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if overrides(type(self), "build"):
            # Whoever calls it, the library must know that the layer is built.
            vars(self)["build"] = self._build_through_library

    def _init_by_default(self) -> None:
        raise RuntimeError(
            f"In layer '{type(self).__name__}', you forgot to call `super().__init__()` first in `__init__()`"
        )

    def _keep_scope(self) -> None:
        """The library opens a layer's scope."""

    @classmethod
    def _overridable(cls) -> tuple[str, ...]:
        return ("compute_mask", "get_initial_state", "get_build_config", "build_from_config", "reset_metrics")

    @classmethod
    def _readable(cls) -> tuple[str, ...]:
        is_cell = any(base.__name__.endswith(("Cell", "Cells")) and not is_users(base) for base in cls.__mro__)
        return () if is_cell else ("state_size", "output_size")

    @classmethod
    def _is_hooked(cls, name: str) -> bool:
        return name in ("tracked_children", "get_config") or overrides(cls, name)

    def __getattr__(self, name: str) -> Any:
        value = super().__getattr__(name)  # type: ignore[misc]
        return _as_tuples(value) if name in _TUPLES else value

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        if not args and overrides(type(self), "call"):
            first = next(iter(parameters_of(self, "call")), "")
            args = (kwargs.pop(first),) if first in kwargs else ()
        return super().__call__(*args, **kwargs)  # type: ignore[misc]

    def apply(self, /, *args: Any, **kwargs: Any) -> Any:
        """Version 1's spelling of a call."""
        return self(*args, **kwargs)

    def call(self, /, *args: Any, **kwargs: Any) -> Any:
        """Computes the output. A subclass overrides it."""
        if not args and "inputs" in kwargs:
            args = (kwargs.pop("inputs"),)
        names = call_method(self._handle, "callParameters")
        options = {camel_case(key): value for key, value in kwargs.items()}
        if names:
            args, options = args[:1], dict(zip(names[1:], args[1:], strict=False)) | options
        return call_library(self, "call", *args, options)

    def _on_call(self, *given: Any) -> Any:
        *args, options = given
        return call_override(self, "call", *args, **_keywords_for(parameters_of(self, "call"), len(args), options))

    def _build_through_library(self, *shapes: Any, **named: Any) -> None:
        call_method(self._handle, "build", *shapes, *named.values())

    def build(self, *shapes: Any, **named: Any) -> None:
        """Makes the weights, for inputs of this shape."""
        call_library(self, "build", *shapes, *named.values())

    def _on_build(self, *given: Any) -> None:
        parameters = parameters_of(self, "build")
        shapes, named = [as_shapes(shape) for shape in given], {}
        if len(shapes) > 1 and isinstance(shapes[-1], dict):
            named = {snake_case(key): shape for key, shape in shapes.pop().items() if snake_case(key) in parameters}
        if not any(each.kind is inspect.Parameter.VAR_POSITIONAL for each in parameters.values()):
            shapes = shapes[: sum(each.kind in _NAMED for each in parameters.values())]
        call_override(self, "build", *shapes, **named)

    def compute_output_shape(self, input_shape: Any) -> Any:
        """The output's shape for an input's."""
        return as_shapes(call_library(self, "compute_output_shape", input_shape))

    def _on_compute_output_shape(self, input_shape: Any) -> Any:
        return call_override(self, "compute_output_shape", as_shapes(input_shape))

    def get_config(self) -> dict[str, Any]:
        """The arguments that make another like it. By default, a subclass's are those of its `__init__`."""
        config: dict[str, Any] = subclassing("callInherited", self, "getConfig")
        config |= {name: _as_tuples(config[name]) for name in _TUPLES & config.keys()}
        if overrides(type(self), "__init__") and not overrides(type(self), "get_config"):
            args, kwargs = self._init_arguments
            parameters = parameters_of(self, "__init__")
            takes_any = any(each.kind is inspect.Parameter.VAR_KEYWORD for each in parameters.values())
            common = {
                key: config[key]
                for key in ("name", "trainable", "dtype")
                if key in config and (takes_any or key in parameters)
            }
            return common | dict(zip(parameters, args, strict=False)) | kwargs
        return config

    def _on_get_config(self) -> Any:
        return self.get_config()

    add_variable = property(lambda self: self.add_weight)


@extends("Lambda")
class _Lambda:
    def __init__(
        self, function: Any, output_shape: Any = None, mask: Any = None, arguments: Any = None, **kwargs: Any
    ) -> None:
        def bound(function: Callable[..., Any], inputs: Any, _keywords: Any = None) -> Any:
            return in_traces(function)(inputs, **arguments)

        shape = (lambda given: output_shape(as_shapes(given))) if callable(output_shape) else output_shape
        super().__init__(partial(bound, function) if arguments else function, shape, mask, **kwargs)  # type: ignore[call-arg]


@extends("EagerWeight")
class _Weight:
    _handle: int

    @property
    def value(self) -> Any:
        return self

    @property
    def dtype(self) -> Any:
        return DTypeName(attribute(self._handle, "dtype"))
