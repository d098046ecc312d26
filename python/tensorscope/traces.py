"""What tf.function and AutoGraph share: kinds of values, and the helpers of js/python/tracing.ts."""

from collections.abc import Callable, Hashable, Mapping
from functools import cache, partial
from typing import Any

from . import arrays, host
from .objects import Object, call_method, library

tracing = partial(call_method, host.root("tracing"))
api = cache(library)


def is_tensor(value: object) -> bool:
    """Variables count."""
    return isinstance(value, Object) and isinstance(value, (api("Tensor"), api("Variable")))


def is_composite(value: object) -> bool:
    """Whether it is made of tensors, as ragged tensors and TensorArrays are."""
    return isinstance(value, Object) and hasattr(type(value), "with_components") and tracing("isComposite", value)


def is_convertible(value: object) -> bool:
    """Whether a graph can carry it."""
    plain = isinstance(value, int | float | complex | str | bytes)
    return plain or is_tensor(value) or is_composite(value) or arrays.is_numpy(value)


def outline(nest: Any, of_leaf: Callable[[Any], Hashable] = lambda _: None, with_types: bool = False) -> Hashable:
    """Equal for nests of one form. It visits the leaves in the order of `nest.flatten`."""
    if isinstance(nest, Mapping):
        return (dict, *[(key, outline(nest[key], of_leaf, with_types)) for key in sorted(nest)])
    if isinstance(nest, list | tuple):
        kind = (isinstance(nest, tuple), getattr(nest, "_fields", ())) if with_types else ()
        return (list, kind, *[outline(item, of_leaf, with_types) for item in nest])
    return of_leaf(nest)
