"""What a tf.function's trace depends on: the dtypes and shapes of tensors, and the values of anything else."""

from collections.abc import Hashable, Iterator
from typing import Any

from . import arrays
from .dtypes import as_dtype
from .nest import map_structure
from .objects import Object, call_method
from .shapes import TensorShape
from .traces import api, is_composite, outline

_TENSOR = "tensor"


class TraceType:
    """The base of what an object's `__tf_tracing_type__` returns. Objects whose types are equal share a trace."""


class _Identity:
    """A key for an object that cannot be hashed, or whose `==` gives a tensor."""

    def __init__(self, value: object) -> None:
        self.value = value

    def __hash__(self) -> int:
        return id(self.value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Identity) and self.value is other.value


def is_spec(value: object) -> bool:
    return isinstance(value, Object) and isinstance(value, api("TensorSpec"))


def is_parameter(value: object) -> bool:
    """Whether a trace gets a placeholder for it."""
    return isinstance(value, (api("Tensor"), api("TensorSpec"))) or arrays.is_numpy(value)


def _components(composite: Any) -> list[Any]:
    components: list[Any] = call_method(composite._handle, "components")
    return components


def _key_of(value: Any) -> Hashable:
    if hasattr(type(value), "__tf_tracing_type__"):
        value = value.__tf_tracing_type__(None)
    try:
        return _Identity(value) if isinstance(value, Object) else (hash(value), value)
    except TypeError:
        return _Identity(value)


def split(arguments: Any) -> tuple[Hashable, list[Any]]:
    """A key for all but the tensors, and the tensors or their specs."""
    tensors: list[Any] = []

    def visit(leaf: Any) -> Hashable:
        if is_parameter(leaf):
            tensors.append(leaf if isinstance(leaf, Object) else api("convertToTensor")(leaf))
            return _TENSOR
        if not is_composite(leaf):
            return _key_of(leaf)
        components = _components(leaf)
        tensors.extend(components)
        return (type(leaf), len(components))

    return outline(arguments, visit, with_types=True), tensors


def with_tensors(arguments: Any, tensors: Iterator[Any], keeps_composites: bool = False) -> Any:
    """Replaces what `split` lists. A composite cannot be made of specs, so for those it is kept."""

    def replace(leaf: Any) -> Any:
        if is_composite(leaf):
            components = [next(tensors) for _ in _components(leaf)]
            return leaf if keeps_composites else call_method(leaf._handle, "withComponents", components)
        return next(tensors) if is_parameter(leaf) else leaf

    return map_structure(replace, arguments)


def spec_of(tensor: Any, name: str | None = None) -> Any:
    return api("TensorSpec")(tensor.shape, tensor.dtype, name)


def covers(spec: Any, tensor: Any) -> bool:
    """Whether a trace for `spec` is right for all that `tensor` may be."""
    wanted, given = TensorShape(spec.shape), TensorShape(tensor.shape)
    if spec.dtype != tensor.dtype or wanted.rank not in (None, given.rank):
        return False
    return wanted.rank is None or all(size in (None, other) for size, other in zip(wanted, given, strict=True))


def widened(spec: Any, other: Any) -> Any:
    """The narrowest spec that covers both, if they have one dtype."""
    if spec.dtype != other.dtype:
        return spec
    a, b = TensorShape(spec.shape), TensorShape(other.shape)
    is_ranked = a.rank is not None and a.rank == b.rank
    sizes = [size if size == rival else None for size, rival in zip(a, b, strict=True)] if is_ranked else None
    return api("TensorSpec")(sizes, spec.dtype, spec.name)


def type_text(value: Any) -> str:
    """As TensorFlow prints the type of an argument or a result."""
    if isinstance(value, api("Variable")):
        dtype = as_dtype(value.dtype)
        return f"VariableSpec(shape={value.shape}, dtype={dtype!r}, trainable={value.trainable}, alias_id=None)"
    if is_parameter(value):
        return repr(spec_of(value))
    if isinstance(value, dict):
        return f"Dict[{', '.join(f'[{key!r}, {type_text(item)}]' for key, item in value.items())}]"
    if isinstance(value, list | tuple):
        return f"{'List' if isinstance(value, list) else 'Tuple'}[{', '.join(map(type_text, value))}]"
    return f"Literal[{value!r}]" if isinstance(value, int | float | str | bytes | None) else repr(value)
