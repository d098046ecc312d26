"""One trace of a tf.function. The library's own traced function runs it; this adds Python's arguments and results."""

import inspect
from collections.abc import Callable, Hashable
from functools import cached_property
from types import SimpleNamespace
from typing import Any

from . import dtypes, errors
from .nest import map_structure
from .objects import attribute, extends
from .trace_types import spec_of, split, type_text, with_tensors
from .traces import api, is_convertible


@extends("GraphTensor")
class _Traced:
    graph: Any

    def numpy(self) -> Any:
        if self.graph.building_function:
            raise AttributeError("'SymbolicTensor' object has no attribute 'numpy'")
        return super().numpy()  # type: ignore[misc]

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        raise NotImplementedError(f"Cannot convert a symbolic tensor to a NumPy array: {self}. Use TensorFlow's ops")


def _for_library(result: Any) -> Any:
    """With None for what a graph cannot return, and with only the containers that JavaScript looks into."""
    if isinstance(result, dict):
        return {str(key): _for_library(item) for key, item in result.items()}
    if isinstance(result, list | tuple):
        items = [_for_library(item) for item in result]
        return items if isinstance(result, list) else tuple(items)
    if is_convertible(result) or isinstance(result, api("Operation")):
        return result
    if result is None or isinstance(result, api("data.Dataset")):
        return None
    raise TypeError(f"a tf.function must return tensors, or lists, tuples and dicts of them, but returned {result!r}")


def _like(result: Any, outputs: Any) -> Any:
    """The library's `outputs` in the containers of the traced `result`."""
    if outputs is None:
        return result if isinstance(result, api("data.Dataset")) else None
    if not isinstance(result, dict | list | tuple):
        return outputs
    if isinstance(result, dict):
        copy = result.copy()
        copy.update((key, _like(item, outputs[str(key)])) for key, item in result.items())
        return copy
    return getattr(result, "_make", type(result))(map(_like, result, outputs))


class ConcreteFunction:
    """It is traced when it is first called or looked at. `arguments` has a spec in place of each tensor."""

    def __init__(
        self, name: str, run: Callable[..., Any], arguments: inspect.BoundArguments, specs: list[Any], key: Hashable
    ) -> None:
        self.name = name
        self.specs = specs
        self.trace_count = 0
        self._signature = arguments.signature
        self._arguments = dict(arguments.arguments)
        self._key = key
        self._result: Any = None

        def trace(*placeholders: Any) -> Any:
            self.trace_count += 1
            values = with_tensors(list(self._arguments.values()), iter(placeholders))
            bound = inspect.BoundArguments(self._signature, dict(zip(self._arguments, values, strict=True)))
            self._result = run(*bound.args, **bound.kwargs)
            return _for_library(self._result)

        trace.__name__ = name
        self._traced = api("function")(trace, specs)

    def trace(self, *tensors: Any) -> None:
        """Variables that it makes may take their first values from `tensors`."""
        self.in_library = self._traced.get_concrete_function(*tensors)

    def inference_fn(self, *tensors: Any) -> Any:
        """Runs it on the tensors alone, in a flat list."""
        return _like(self._result, self._traced(*tensors))

    def _tensors_in(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> list[Any]:
        """Arguments that are fixed in the trace may be left out."""
        names = [spec.name for spec in self.specs]
        flat = [*args, *(kwargs[name] for name in names[len(args) :] if name in kwargs)]
        is_flat = len(flat) == len(names) == len(args) + len(kwargs)
        try:
            given = self._arguments | self._signature.bind_partial(*args, **kwargs).arguments
            key, tensors = split(list(given.values()))
            if key == self._key and len(split([args, kwargs])[1]) == len(tensors):
                return tensors
        except TypeError:
            if not is_flat:
                raise
        if is_flat and all(map(is_convertible, flat)):
            return flat
        raise TypeError(
            f"{self.name}: the arguments do not fit its concrete function, which was traced for {self.function_type}"
        )

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        tensors = self._tensors_in(args, kwargs)
        for spec, tensor in zip(self.specs, tensors, strict=True):
            if isinstance(tensor, api("Tensor")) and tensor.dtype != spec.dtype:
                message = f"{self.name}: '{spec.name}' must be {spec.dtype.name}, but is {tensor.dtype.name}"
                raise errors.exception_for("InvalidArgumentError", message)
        return self.inference_fn(*tensors)

    graph = property(lambda self: self.in_library.graph)
    inputs = property(lambda self: self.in_library.inputs)
    outputs = property(lambda self: self.in_library.outputs)
    variables = property(lambda self: tuple(self.in_library.variables))
    trainable_variables = property(lambda self: tuple(each for each in self.variables if each.trainable))

    @property
    def function_def(self) -> SimpleNamespace:
        """Its signature and its nodes, to read."""

        def described(tensors: list[Any]) -> list[SimpleNamespace]:
            return [SimpleNamespace(name=each.op.name.lower(), type=each.dtype.as_datatype_enum) for each in tensors]

        resource = dtypes.named("resource").as_datatype_enum
        captured = [
            SimpleNamespace(name=each.name.removesuffix(":0").lower(), type=resource) for each in self.variables
        ]
        signature = SimpleNamespace(
            name=self.name, input_arg=described(self.inputs) + captured, output_arg=described(self.outputs)
        )
        nodes = [op.node_def for op in self.graph.get_operations() if op.type != "Placeholder"]
        return SimpleNamespace(signature=signature, node_def=nodes)

    @cached_property
    def structured_outputs(self) -> Any:
        return _like(self._result, attribute(self.in_library._handle, "structuredOutputs"))

    @property
    def output_shapes(self) -> Any:
        return map_structure(lambda output: getattr(output, "shape", None), self.structured_outputs)

    @property
    def output_dtypes(self) -> Any:
        return map_structure(lambda output: getattr(output, "dtype", None), self.structured_outputs)

    @property
    def structured_input_signature(self) -> tuple[tuple[Any, ...], dict[str, Any]]:
        bound = inspect.BoundArguments(self._signature, self._arguments)
        return bound.args, bound.kwargs

    def _output_text(self) -> str:
        return "None" if self._result is None else type_text(self.structured_outputs)

    @property
    def function_type(self) -> str:
        parameters = ", ".join(f"{name}: {type_text(value)}" for name, value in self._arguments.items())
        return f"({parameters}) -> {self._output_text()}"

    def pretty_printed_signature(self, verbose: bool = True) -> str:
        parameters = self._signature.parameters
        sections = {
            "Input Parameters:": [
                f"{name} ({parameters[name].kind.name}): {type_text(value)}" for name, value in self._arguments.items()
            ],
            "Output Type:": [self._output_text()],
            "Captures:": [f"{id(each)}: TensorSpec(shape=(), dtype=tf.resource, name=None)" for each in self.variables],
        }
        return "\n".join("\n  ".join([title, *(lines or ["None"])]) for title, lines in sections.items())

    def __str__(self) -> str:
        return f"ConcreteFunction {self.pretty_printed_signature()}"

    def __repr__(self) -> str:
        return f"<ConcreteFunction {self.function_type} at 0x{id(self):X}>"


def named_specs(arguments: inspect.BoundArguments) -> list[Any]:
    """A spec for each tensor, named after its parameter unless it is a spec with a name."""
    specs = []
    for parameter, value in arguments.arguments.items():
        for i, tensor in enumerate(split(value)[1]):
            own = tensor.name if isinstance(tensor, api("TensorSpec")) else None
            specs.append(spec_of(tensor, own or (f"{parameter}_{i}" if i else parameter).lstrip("_") or None))
    return specs
