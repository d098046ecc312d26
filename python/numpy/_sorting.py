"""Sorting, searching and sets. Every sort is stable, and puts NaN last."""

import bisect
from collections import Counter
from typing import Any

import numpy as np

from . import _dtypes
from ._array import from_values, ndarray, unwrapped
from ._convert import asarray
from ._dtypes import BOOL, INT64
from ._joining import flat_or_along, in_class_of


def _keys(a: ndarray) -> list[Any]:
    """Values that Python orders as NumPy orders the elements."""
    values = a._values()
    if a.dtype.kind == "c":
        return [(value.real, value.imag) for value in values]
    return _with_nan_last(values) if a.dtype.kind == "f" and np.isnan(a).any() else values


def _with_nan_last(values: list[Any]) -> list[Any]:
    return [(False, value) if value == value else (True, 0) for value in values]


def argsort(a: Any, axis: int | None = -1, kind: str | None = None, *, stable: bool | None = None) -> Any:
    a, axis = flat_or_along(a, axis)
    rows = np.swapaxes(a, axis, -1)
    keys, length = _keys(rows), rows.shape[-1]
    order: list[int] = []
    for start in range(0, len(keys), length or 1):
        order += sorted(range(length), key=keys[start : start + length].__getitem__)
    return np.swapaxes(from_values(order, rows.shape, INT64), axis, -1)._packed()


def sort(a: Any, axis: int | None = -1, kind: str | None = None, *, stable: bool | None = None) -> Any:
    return in_class_of(a, np.take_along_axis(a, argsort(a, axis), axis))


def partition(a: Any, kth: Any, axis: int | None = -1) -> Any:
    """NumPy leaves the order within the parts open."""
    return sort(a, axis)


def argpartition(a: Any, kth: Any, axis: int | None = -1) -> Any:
    return argsort(a, axis)


def lexsort(keys: Any) -> ndarray:
    rows = list(zip(*(_keys(asarray(key)) for key in reversed(list(keys))), strict=True))
    return asarray(sorted(range(len(rows)), key=rows.__getitem__), INT64)


def searchsorted(a: Any, v: Any, side: str = "left") -> Any:
    if side not in ("left", "right"):
        raise ValueError(f"search side must be 'left' or 'right' (got {side!r})")
    ordered, sought = asarray(a), asarray(v)
    keys = _keys(np.concatenate([ordered, sought], None))
    search = bisect.bisect_left if side == "left" else bisect.bisect_right
    places = [search(keys, key, 0, ordered.size) for key in keys[ordered.size :]]
    return unwrapped(from_values(places, sought.shape, INT64))


def digitize(x: Any, bins: Any, right: bool = False) -> Any:
    edges, side = asarray(bins), "left" if right else "right"
    if np.all(edges[:-1] <= edges[1:]):
        return searchsorted(edges, x, side)
    if np.any(edges[:-1] < edges[1:]):
        raise ValueError("bins must be monotonically increasing or decreasing")
    return len(edges) - searchsorted(edges[::-1], x, side)


def unique(
    ar: Any,
    return_index: bool = False,
    return_inverse: bool = False,
    return_counts: bool = False,
    axis: int | None = None,
) -> Any:
    given = asarray(ar)
    a, along = flat_or_along(given, axis)
    keys = _keys(np.moveaxis(a, along, 0))
    if a.ndim > 1:
        width = len(keys) // max(a.shape[along], 1)
        keys = [tuple(keys[at * width : (at + 1) * width]) for at in range(a.shape[along])]
    first = {key: at for at, key in reversed(list(enumerate(keys)))}
    distinct = sorted(first)
    places = asarray([first[key] for key in distinct], INT64)
    results = [np.take(a, places, along), *([places] if return_index else [])]
    if return_inverse:
        rank = {key: at for at, key in enumerate(distinct)}
        results.append(asarray([rank[key] for key in keys], INT64).reshape(given.shape if axis is None else -1))
    if return_counts:
        counts = Counter(keys)
        results.append(asarray([counts[key] for key in distinct], INT64))
    return tuple(results) if len(results) > 1 else results[0]


def isin(element: Any, test_elements: Any, assume_unique: bool = False, invert: bool = False) -> ndarray:
    a, others = asarray(element), asarray(test_elements)
    of = _dtypes.promoted(a.dtype, others.dtype)
    members = set(others.astype(of)._values())
    return from_values([(value in members) != invert for value in a.astype(of)._values()], a.shape, BOOL)


def union1d(ar1: Any, ar2: Any) -> Any:
    return unique(np.concatenate([ar1, ar2], None))


def intersect1d(ar1: Any, ar2: Any, assume_unique: bool = False) -> Any:
    either = union1d(ar1, ar2)
    return either[isin(either, ar1) & isin(either, ar2)]


def setxor1d(ar1: Any, ar2: Any, assume_unique: bool = False) -> Any:
    either = union1d(ar1, ar2)
    return either[isin(either, ar1) != isin(either, ar2)]


def setdiff1d(ar1: Any, ar2: Any, assume_unique: bool = False) -> Any:
    a = np.ravel(ar1) if assume_unique else unique(ar1)
    return a[isin(a, ar2, invert=True)]
