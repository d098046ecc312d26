"""`tf.function`: which trace a call gets."""

import inspect
import sys
from collections.abc import Callable, Hashable, Sequence
from functools import partial, update_wrapper
from types import MethodType
from typing import Any

from .autograph import convert
from .concrete import ConcreteFunction, named_specs
from .nest import flatten
from .trace_types import TraceType, covers, is_spec, split, widened, with_tensors
from .traces import api, is_composite, tracing

_RETRACES_TO_WARN = 5


def _fitted(spec: Any, value: Any) -> Any:
    """`value` with a tensor wherever `spec` has a spec."""
    if isinstance(spec, dict) and isinstance(value, dict) and spec.keys() == value.keys():
        return {key: _fitted(spec[key], item) for key, item in value.items()}
    if isinstance(spec, list | tuple) and isinstance(value, list | tuple) and len(spec) == len(value):
        return getattr(value, "_make", type(value))(map(_fitted, spec, value))
    if is_composite(value) and not is_spec(spec):
        return value
    if is_spec(spec):
        is_ready = isinstance(value, (api("Tensor"), api("TensorSpec")))
        tensor = value if is_ready else api("convertToTensor")(value, dtype_hint=spec.dtype)
        if not isinstance(value, (api("Tensor"), api("TensorSpec"), api("Variable"))):
            tensor = api("cast")(tensor, spec.dtype) if tensor.dtype.is_floating == spec.dtype.is_floating else tensor
        if spec.is_compatible_with(tensor):
            return tensor
    raise TypeError(f"the argument {value!r} does not fit the input_signature, which has {spec!r} in its place")


def _is_unbuilt_optimizer(value: Any) -> bool:
    return isinstance(value, api("keras.Optimizer")) and not value.built


class Function:
    """Traces `python_function` once for each kind of arguments, and from then on runs the graph."""

    def __init__(
        self,
        python_function: Callable[..., Any],
        input_signature: Sequence[Any] | None,
        autograph: bool,
        reduce_retracing: bool,
    ) -> None:
        if not callable(python_function):
            raise TypeError(f"tf.function needs a function, but was given {python_function!r}")
        if not isinstance(input_signature, list | tuple | None):
            raise TypeError(f"input_signature must be a list or a tuple of tf.TensorSpec, but is {input_signature!r}")
        self.__name__ = "function"
        update_wrapper(self, python_function, updated=())
        self.python_function = python_function
        self.input_signature = None if input_signature is None else tuple(input_signature)
        self._autograph = autograph
        self._reduce_retracing = reduce_retracing
        self.__signature__ = inspect.signature(python_function)
        self._by_key: dict[Hashable, list[ConcreteFunction]] = {}
        self._by_types: dict[tuple[Hashable, str], ConcreteFunction] = {}
        self.traces: list[ConcreteFunction] = []
        self._misses_in_a_row = 0

    def __get__(self, instance: object, _owner: type | None = None) -> "Function":
        """As a method, it has separate traces for each instance."""
        if instance is None:
            return self
        bound: dict[Function, Function] = vars(instance).setdefault("_traced_methods", {})
        if self not in bound:
            method = MethodType(self.python_function, instance)
            bound[self] = Function(method, self.input_signature, self._autograph, self._reduce_retracing)
        return bound[self]

    def _bind(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> inspect.BoundArguments:
        bound = self.__signature__.bind(*args, **kwargs)
        bound.apply_defaults()
        if self.input_signature is None:
            return bound
        count = len(self.input_signature)
        return self.__signature__.bind(
            *_fitted(self.input_signature, bound.args[:count]), *bound.args[count:], **bound.kwargs
        )

    def _find(self, bound: inspect.BoundArguments, key: Hashable, tensors: list[Any]) -> ConcreteFunction:
        alike = self._by_key.get(key, [])
        fitting = [trace for trace in alike if all(map(covers, trace.specs, tensors))]
        for trace in fitting:
            if all(all(map(covers, other.specs, trace.specs)) for other in fitting):
                return trace
        if self.input_signature is not None and all(map(is_spec, flatten(self.input_signature))):
            if alike:
                return alike[0]
            count = len(self.input_signature)
            declared = with_tensors(bound.args[:count], iter(flatten(self.input_signature)))
            bound = self.__signature__.bind(*declared, *bound.args[count:], **bound.kwargs)
        specs = named_specs(bound)
        for trace in alike if self._reduce_retracing else ():
            specs = list(map(widened, specs, trace.specs))
        return self._trace(bound, specs, key, tensors)

    def _trace(
        self, bound: inspect.BoundArguments, specs: list[Any], key: Hashable, tensors: list[Any]
    ) -> ConcreteFunction:
        remaining = iter(specs)
        for name, value in bound.arguments.items():
            bound.arguments[name] = with_tensors(value, remaining, keeps_composites=True)
        run = convert(self.python_function) if self._autograph else self.python_function
        trace = ConcreteFunction(self.__name__, run, bound, specs, key)
        unbuilt = [leaf for leaf in flatten(list(bound.arguments.values())) if _is_unbuilt_optimizer(leaf)]
        trace.trace(*tensors)
        # The library traces again what has made variables, unless they are an optimizer's.
        if self.traces and (trace.trace_count > 1 or any(optimizer.built for optimizer in unbuilt)):
            raise ValueError(
                f"{self.__name__}: a tf.function may make variables only in its first call. "
                "Make them outside, or use a tf.function of its own for each model and optimizer"
            )
        self.traces.append(trace)
        self._by_key.setdefault(key, []).append(trace)
        self._by_types.clear()
        return trace

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        bound = self._bind(args, kwargs)
        key, tensors = split(list(bound.arguments.values()))
        types = tracing("typesOf", *tensors)
        if types is None:
            return self.python_function(*bound.args, **bound.kwargs)
        count = len(self.traces)
        trace = self._by_types.get((key, types))
        if trace is None:
            trace = self._by_types[key, types] = self._find(bound, key, tensors)
        self._misses_in_a_row = self._misses_in_a_row + 1 if len(self.traces) > count else 0
        if self._misses_in_a_row == _RETRACES_TO_WARN:
            print(
                f"WARNING: the last {_RETRACES_TO_WARN} calls of {self.__name__} were each traced anew, which is slow. "
                "Pass tensors instead of Python's numbers and lists, and use reduce_retracing=True if shapes vary.",
                file=sys.stderr,
            )
        return trace.inference_fn(*tensors)

    def get_concrete_function(self, /, *args: Any, **kwargs: Any) -> ConcreteFunction:
        """The trace for these arguments, of which any tensor may be a `tf.TensorSpec`."""
        bound = self._bind(args if args or kwargs else self.input_signature or (), kwargs)
        return self._find(bound, *split(list(bound.arguments.values())))

    def experimental_get_tracing_count(self) -> int:
        return sum(trace.trace_count for trace in self.traces)

    def pretty_printed_concrete_signatures(self, verbose: bool = True) -> str:
        return "\n\n".join(trace.pretty_printed_signature() for trace in self.traces)


def function(
    func: Callable[..., Any] | None = None,
    input_signature: Sequence[Any] | None = None,
    autograph: bool = True,
    jit_compile: bool | None = None,
    reduce_retracing: bool = False,
    experimental_implements: Any = None,
    experimental_autograph_options: Any = None,
    experimental_attributes: Any = None,
    experimental_relax_shapes: bool = False,
    experimental_compile: bool | None = None,
    experimental_follow_type_hints: bool | None = None,
) -> Any:
    """Makes a function run as a graph. It is a decorator, with or without arguments. XLA's options are ignored."""
    make = partial(
        Function,
        input_signature=input_signature,
        autograph=autograph,
        reduce_retracing=reduce_retracing or experimental_relax_shapes,
    )
    return make if func is None else make(func)


BY_MODULE: dict[str, dict[str, Any]] = {
    "": {"function": function},
    "types": {"__doc__": "Classes for annotations and isinstance."},
    "types.experimental": {
        "TraceType": TraceType,
        "ConcreteFunction": ConcreteFunction,
        "PolymorphicFunction": Function,
        "GenericFunction": Function,
    },
}
