"""Joins, splits, repeats and pads arrays."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

import numpy as np

from . import _dtypes, _layout
from ._array import blank, ndarray
from ._convert import array, asanyarray, asarray, broadcast_to
from ._subset import refuse
from ._ufunc import delivered


def along(axis: int, key: Any) -> tuple[Any, ...]:
    """The subscript that applies a key to one axis."""
    return (slice(None),) * axis + (key,)


def flat_or_along(a: Any, axis: int | None) -> tuple[ndarray, int]:
    a = asarray(a)
    return (a.reshape(-1), 0) if axis is None else (a, _layout.as_axis(axis, a.ndim))


def in_class_of(source: Any, result: ndarray) -> Any:
    """What is made of a matrix must stay one, or its `*` would change its meaning."""
    return source._alike(result) if isinstance(source, ndarray) else result


def concatenate(arrays: Any, axis: int | None = 0, out: Any = None, *, dtype: Any = None) -> Any:
    parts = [np.ravel(each) if axis is None else asanyarray(each) for each in arrays]
    if not parts:
        raise ValueError("need at least one array to concatenate")
    first = parts[0].shape
    if not first:
        raise ValueError("zero-dimensional arrays cannot be concatenated")
    axis = _layout.as_axis(axis or 0, len(first))
    for at, part in enumerate(parts):
        if part.ndim != len(first):
            raise ValueError(
                "all the input arrays must have same number of dimensions, but the array at index 0 has "
                f"{len(first)} dimension(s) and the array at index {at} has {part.ndim} dimension(s)"
            )
        for other in range(len(first)):
            if other != axis and part.shape[other] != first[other]:
                raise ValueError(
                    "all the input array dimensions except for the concatenation axis must match exactly, but along "
                    f"dimension {other}, the array at index 0 has size {first[other]} and the array at index {at} "
                    f"has size {part.shape[other]}"
                )
    of = _dtypes.promoted_all({part.dtype for part in parts}) if dtype is None else _dtypes.dtype(dtype)
    result = blank((*first[:axis], sum(part.shape[axis] for part in parts), *first[axis + 1 :]), of)
    offset = 0
    for part in parts:
        result._view(part.shape, result._steps, offset)._assign(part)
        offset += part.shape[axis] * result._steps[axis]
    return delivered(result, out, parts)


def stack(arrays: Any, axis: int = 0, out: Any = None, *, dtype: Any = None) -> Any:
    parts = [asarray(each) for each in arrays]
    if len({part.shape for part in parts}) != 1:
        raise ValueError("all input arrays must have the same shape" if parts else "need at least one array to stack")
    return concatenate([np.expand_dims(part, axis) for part in parts], axis, out, dtype=dtype)


def vstack(tup: Any, *, dtype: Any = None) -> Any:
    return concatenate(map(np.atleast_2d, tup), dtype=dtype)


def hstack(tup: Any, *, dtype: Any = None) -> Any:
    parts = list(map(np.atleast_1d, tup))
    return concatenate(parts, 0 if parts and parts[0].ndim == 1 else 1, dtype=dtype)


def dstack(tup: Any) -> Any:
    return concatenate(map(np.atleast_3d, tup), 2)


def column_stack(tup: Any) -> Any:
    return concatenate([a.reshape(-1, 1) if a.ndim < 2 else a for a in map(asanyarray, tup)], 1)


def append(arr: Any, values: Any, axis: int | None = None) -> Any:
    return concatenate([arr, values], axis)


def array_split(ary: Any, indices_or_sections: Any, axis: int = 0) -> list[Any]:
    a = asanyarray(ary)
    axis = _layout.as_axis(axis, a.ndim)
    if np.ndim(indices_or_sections):
        cuts = [0, *indices_or_sections, a.shape[axis]]
    else:
        count = int(indices_or_sections)
        if count <= 0:
            raise ValueError("number sections must be larger than 0.")
        size, longer = divmod(a.shape[axis], count)
        cuts = [at * size + min(at, longer) for at in range(count + 1)]
    return [a[along(axis, slice(start, stop))] for start, stop in pairwise(cuts)]


def split(ary: Any, indices_or_sections: Any, axis: int = 0) -> list[Any]:
    if not np.ndim(indices_or_sections) and np.size(ary, axis) % indices_or_sections:
        raise ValueError("array split does not result in an equal division")
    return array_split(ary, indices_or_sections, axis)


def vsplit(ary: Any, indices_or_sections: Any) -> list[Any]:
    return split(ary, indices_or_sections, 0)


def hsplit(ary: Any, indices_or_sections: Any) -> list[Any]:
    return split(ary, indices_or_sections, int(np.ndim(ary) > 1))


def dsplit(ary: Any, indices_or_sections: Any) -> list[Any]:
    return split(ary, indices_or_sections, 2)


def tile(A: Any, reps: Any) -> Any:
    counts = _layout.as_shape(reps)
    a = array(A, copy=None, ndmin=len(counts))
    pairs = list(zip((1,) * (a.ndim - len(counts)) + counts, a.shape, strict=True))
    spread = broadcast_to(a.reshape([n for size in a.shape for n in (1, size)]), [n for pair in pairs for n in pair])
    return in_class_of(A, spread.copy().reshape([count * size for count, size in pairs]))


def repeat(a: Any, repeats: Any, axis: int | None = None) -> Any:
    source, axis = flat_or_along(a, axis)
    counts = _layout.as_shape(broadcast_to(repeats, source.shape[axis]).tolist())
    return in_class_of(a, source[along(axis, [at for at, count in enumerate(counts) for _ in range(count)])])


def resize(a: Any, new_shape: Any) -> Any:
    flat, result = np.ravel(a), np.zeros(new_shape, asarray(a).dtype)
    return flat[np.arange(result.size) % flat.size].reshape(result.shape) if flat.size else result


def roll(a: Any, shift: Any, axis: Any = None) -> Any:
    a = asarray(a)
    if axis is None:
        return roll(a.reshape(-1), shift, 0).reshape(a.shape)
    for by, each in zip(*(np.ravel(each).tolist() for each in np.broadcast_arrays(shift, axis)), strict=True):
        size = a.shape[each]
        a = a[along(each % a.ndim, (np.arange(size) - by) % size)]
    return a


def delete(arr: Any, obj: Any, axis: int | None = None) -> Any:
    a, axis = flat_or_along(arr, axis)
    kept = np.ones(a.shape[axis], bool)
    kept[list(obj) if isinstance(obj, tuple) else obj] = False
    return in_class_of(arr, a[along(axis, kept)])


def insert(arr: Any, obj: Any, values: Any, axis: int | None = None) -> Any:
    a, axis = flat_or_along(arr, axis)
    size = a.shape[axis]
    places = np.arange(size)[obj] if isinstance(obj, slice) else asarray(obj, int)
    if np.any((places < -size) | (places > size)):
        raise IndexError(f"index {obj} is out of bounds for axis {axis} with size {size}")
    new = array(values, a.dtype, ndmin=a.ndim)
    new = new if places.ndim else np.moveaxis(new, 0, axis)
    places = np.ravel(np.where(places < 0, places + size, places))
    places = repeat(places, new.shape[axis]) if places.size == 1 else places
    joined = concatenate([broadcast_to(new, (*a.shape[:axis], places.size, *a.shape[axis + 1 :])), a], axis)
    return in_class_of(arr, joined[along(axis, np.argsort(concatenate([places, np.arange(size)])))])


def _mirrored(at: Any, period: int, turn: int) -> Any:
    return np.minimum(at % period, turn - at % period)


# Which element each place takes, for places that run past both ends of an axis.
_PAD_SOURCES: dict[str, Callable[[Any, int], Any]] = {
    "edge": lambda at, size: np.clip(at, 0, size - 1),
    "wrap": lambda at, size: at % size,
    "reflect": lambda at, size: _mirrored(at, max(2 * size - 2, 1), 2 * size - 2),
    "symmetric": lambda at, size: _mirrored(at, 2 * size, 2 * size - 1),
}


def pad(array: Any, pad_width: Any, mode: str = "constant", *, constant_values: Any = 0) -> Any:
    a = asarray(array)
    if mode != "constant" and mode not in _PAD_SOURCES:
        refuse(f"pad with mode={mode!r}")
    fillers = broadcast_to(constant_values, (a.ndim, 2))
    for axis, widths in enumerate(broadcast_to(pad_width, (a.ndim, 2)).tolist()):
        before, after = _layout.as_shape(widths)
        if mode == "constant":
            shapes = [(*a.shape[:axis], width, *a.shape[axis + 1 :]) for width in (before, after)]
            ends = [np.full(shape, filler, a.dtype) for shape, filler in zip(shapes, fillers[axis], strict=True)]
            a = concatenate([ends[0], a, ends[1]], axis)
        else:
            a = a[along(axis, _PAD_SOURCES[mode](np.arange(-before, a.shape[axis] + after), a.shape[axis]))]
    return a
