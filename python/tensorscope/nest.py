"""`tf.nest`. It is about Python's own containers, whose kinds would not survive the way to JavaScript and back."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from . import host
from .objects import library


def is_nested(seq: Any) -> bool:
    return isinstance(seq, list | tuple | Mapping)


def _children(structure: Any) -> Iterable[Any]:
    return [structure[key] for key in sorted(structure)] if isinstance(structure, Mapping) else structure


def _expands(leaf: Any, expand_composites: bool) -> bool:
    return expand_composites and isinstance(leaf, host.Handle)


def flatten(structure: Any, expand_composites: bool = False) -> list[Any]:
    """The leaves in order, a dict's by its sorted keys."""
    if is_nested(structure):
        return [leaf for child in _children(structure) for leaf in flatten(child, expand_composites)]
    return library("nest.flatten")(structure, True) if _expands(structure, expand_composites) else [structure]


def _pack(structure: Any, leaves: Iterator[Any], expand_composites: bool) -> Any:
    if _expands(structure, expand_composites):
        return library("nest.packSequenceAs")(structure, [next(leaves) for _ in flatten(structure, True)], True)
    if not is_nested(structure):
        return next(leaves)
    kind: Any = type(structure)
    children = [_pack(child, leaves, expand_composites) for child in _children(structure)]
    if isinstance(structure, Mapping):
        packed = dict(zip(sorted(structure), children, strict=True))
        items = {key: packed[key] for key in structure}
        return kind(structure.default_factory, items) if isinstance(structure, defaultdict) else kind(items)
    return kind(*children) if hasattr(structure, "_fields") else kind(children)


def pack_sequence_as(structure: Any, flat_sequence: Any, expand_composites: bool = False) -> Any:
    """The inverse of `flatten`."""
    wanted, given = len(flatten(structure, expand_composites)), len(flat_sequence)
    if wanted != given:
        raise ValueError(f"Could not pack sequence. Structure had {wanted} atoms, but flat_sequence had {given} items")
    return _pack(structure, iter(flat_sequence), expand_composites)


def assert_same_structure(nest1: Any, nest2: Any, check_types: bool = True, expand_composites: bool = False) -> None:
    if not is_nested(nest1) and not is_nested(nest2):
        return
    problem = f"The two structures don't have the same nested structure: {nest1!r} and {nest2!r}"
    if is_nested(nest1) != is_nested(nest2):
        raise ValueError(problem)
    are_dicts = isinstance(nest1, Mapping) and isinstance(nest2, Mapping)
    are_lists = isinstance(nest1, list) and isinstance(nest2, list)
    if check_types and not (are_dicts or are_lists or type(nest1).__name__ == type(nest2).__name__):
        raise TypeError(problem)
    if len(nest1) != len(nest2) or (are_dicts and set(nest1) != set(nest2)):
        raise ValueError(problem)
    for first, second in zip(_children(nest1), _children(nest2), strict=True):
        assert_same_structure(first, second, check_types, expand_composites)


def map_structure(
    func: Callable[..., Any], *structure: Any, check_types: bool = True, expand_composites: bool = False
) -> Any:
    """Applies `func` to the leaves in the same place of each structure."""
    if not structure:
        raise ValueError("Must provide at least one structure")
    for other in structure[1:]:
        assert_same_structure(structure[0], other, check_types)
    columns = [flatten(one, expand_composites) for one in structure]
    return pack_sequence_as(structure[0], list(map(func, *columns)), expand_composites)


NAMES = {
    function.__name__: function
    for function in (is_nested, flatten, pack_sequence_as, assert_same_structure, map_structure)
}
