"""Finds elements, and reads or writes them by their indices."""

import itertools
from collections.abc import Iterator
from typing import Any

import numpy as np

from . import _layout
from ._array import from_values, ndarray
from ._convert import asarray
from ._dtypes import BOOL, INT64
from ._joining import along, flat_or_along


def flatnonzero(a: Any) -> ndarray:
    found = list(itertools.compress(itertools.count(), asarray(a, BOOL).tobytes()))
    return from_values(found, (len(found),), INT64)


def nonzero(a: Any) -> tuple[Any, ...]:
    a = asarray(a)
    if not a.ndim:
        raise ValueError("Calling nonzero on 0d arrays is not allowed. Use np.atleast_1d(scalar).nonzero() instead.")
    return (flatnonzero(a),) if a.ndim == 1 else unravel_index(flatnonzero(a), a.shape)


def argwhere(a: Any) -> Any:
    return np.stack(nonzero(a), 1)


def unravel_index(indices: Any, shape: Any) -> tuple[Any, ...]:
    flat, sizes = asarray(indices, INT64), _layout.as_shape(shape)
    if np.any((flat < 0) | (flat >= np.prod(sizes))):
        raise ValueError(f"index {indices} is out of bounds for array with size {np.prod(sizes)}")
    return tuple(flat // step % size for size, step in zip(sizes, _layout.packed_steps(sizes), strict=True))


def ravel_multi_index(multi_index: Any, dims: Any) -> Any:
    sizes, rows = _layout.as_shape(dims), [asarray(each) for each in multi_index]
    if any(np.any((row < 0) | (row >= size)) for row, size in zip(rows, sizes, strict=True)):
        raise ValueError("invalid entry in coordinates array")
    return sum(row * step for row, step in zip(rows, _layout.packed_steps(sizes), strict=True))


def take(a: Any, indices: Any, axis: int | None = None, *, mode: str = "raise") -> Any:
    a, axis = flat_or_along(a, axis)
    at, size = asarray(indices, INT64), a.shape[axis]
    taken = a[along(axis, at % size if mode == "wrap" else np.clip(at, 0, size - 1) if mode == "clip" else at)]
    return taken.copy() if isinstance(taken, ndarray) and not at.ndim else taken


def put(a: ndarray, ind: Any, v: Any) -> None:
    a.flat[ind] = v


def _key_along(a: ndarray, indices: Any, axis: int) -> tuple[Any, ...]:
    if np.ndim(indices) != a.ndim:
        raise ValueError("`indices` and `arr` must have the same number of dimensions")
    key = list(ix_(*map(range, a.shape)))
    key[axis] = indices
    return tuple(key)


def take_along_axis(arr: Any, indices: Any, axis: int | None = -1) -> Any:
    a, axis = flat_or_along(arr, axis)
    return a[_key_along(a, indices, axis)]


def put_along_axis(arr: ndarray, indices: Any, values: Any, axis: int) -> None:
    arr[_key_along(arr, indices, axis)] = values


def compress(condition: Any, a: Any, axis: int | None = None) -> Any:
    return take(a, flatnonzero(condition), axis)


def extract(condition: Any, arr: Any) -> Any:
    return compress(condition, arr)


def choose(a: Any, choices: Any) -> Any:
    which, *options = np.broadcast_arrays(a, *choices)
    if np.any((which < 0) | (which >= len(options))):
        raise ValueError("invalid entry in choice array")
    return take_along_axis(np.stack(options), which[None], 0)[0]


def select(condlist: Any, choicelist: Any, default: Any = 0) -> Any:
    for condition, choice in reversed(list(zip(condlist, choicelist, strict=True))):
        default = np.where(condition, choice, default)
    return default


def copyto(dst: ndarray, src: Any, *, where: Any = True) -> None:
    dst[...] = np.where(where, src, dst)


def fill_diagonal(a: ndarray, val: Any) -> None:
    count = min(a.shape)
    a[diag_indices(count, a.ndim)] = np.resize(val, count)


def diag_indices(n: int, ndim: int = 2) -> tuple[Any, ...]:
    return (np.arange(n),) * ndim


def tril_indices(n: int, k: int = 0, m: int | None = None) -> tuple[Any, ...]:
    return nonzero(np.tri(n, m, k, bool))


def triu_indices(n: int, k: int = 0, m: int | None = None) -> tuple[Any, ...]:
    return nonzero(~np.tri(n, m, k - 1, bool))


def ix_(*args: Any) -> Any:
    rows = [flatnonzero(row) if row.dtype is BOOL else row.astype(INT64) for row in map(asarray, args)]
    return np.meshgrid(*rows, indexing="ij", sparse=True)


def ndindex(*shape: Any) -> Iterator[tuple[int, ...]]:
    return itertools.product(*map(range, _layout.as_shape(shape[0] if len(shape) == 1 else shape)))


def ndenumerate(arr: Any) -> Iterator[tuple[tuple[int, ...], Any]]:
    a = asarray(arr)
    return zip(ndindex(a.shape), a.flat, strict=True)


class flatiter:
    def __init__(self, base: ndarray) -> None:
        self.base = asarray(base)
        self._rest: Iterator[Any] | None = None

    def __len__(self) -> int:
        return self.base.size

    def __iter__(self) -> "flatiter":
        return self

    def __next__(self) -> Any:
        self._rest = self._rest or iter(self.base.reshape(-1))
        return next(self._rest)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> ndarray:
        return asarray(self.base.reshape(-1), dtype)

    def __getitem__(self, key: Any) -> Any:
        found = self.base.reshape(-1)[key]
        return found.copy() if isinstance(key, slice) else found

    def __setitem__(self, key: Any, values: Any) -> None:
        flat = self.base.flatten()
        flat[key] = np.resize(values, np.shape(flat[key]))
        self.base._assign(flat.reshape(self.base.shape))
