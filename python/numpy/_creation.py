"""Arrays from nothing: constants, ranges and grids."""

import math
from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any

import numpy as np

from . import _dtypes, _layout
from ._array import blank, computed, ndarray
from ._convert import asanyarray, asarray
from ._dtypes import FLOAT64, INT64
from ._subset import require_c_order


def empty(shape: Any, dtype: Any = None, order: str = "C") -> ndarray:
    require_c_order(order)
    return blank(_layout.as_shape(shape), _dtypes.dtype(dtype))


def full(shape: Any, fill_value: Any, dtype: Any = None, order: str = "C") -> ndarray:
    value = asarray(fill_value, dtype)
    result = empty(shape, value.dtype, order)
    result._assign(value)
    return result


def zeros(shape: Any, dtype: Any = None, order: str = "C") -> ndarray:
    return full(shape, 0, dtype, order) if _dtypes.dtype(dtype).kind == "O" else empty(shape, dtype, order)


def ones(shape: Any, dtype: Any = None, order: str = "C") -> ndarray:
    return full(shape, 1, _dtypes.dtype(dtype), order)


def _like(make: Callable[..., ndarray]) -> Callable[..., Any]:
    def like(a: Any, dtype: Any = None, *, shape: Any = None) -> Any:
        a = asanyarray(a)
        return a._alike(make(a.shape if shape is None else shape, a.dtype if dtype is None else dtype))

    return like


empty_like, zeros_like, ones_like = _like(empty), _like(zeros), _like(ones)


def full_like(a: Any, fill_value: Any, dtype: Any = None, *, shape: Any = None) -> Any:
    result = empty_like(a, dtype, shape=shape)
    result[...] = fill_value
    return result


def _counting(count: int) -> ndarray:
    return computed("Range", [(asarray(each), INT64) for each in (0, count, 1)], (count,), INT64)


def arange(start: Any = None, stop: Any = None, step: Any = None, dtype: Any = None) -> Any:
    if stop is None:
        start, stop = None, start
    given = [asarray(each) for each in (0 if start is None else start, stop, 1 if step is None else step)]
    of = _dtypes.promoted_all([INT64, *(each.dtype for each in given)]) if dtype is None else _dtypes.dtype(dtype)
    start, stop, step = (each.item() for each in given)
    counts = _counting(max(math.ceil((stop - start) / step), 0))
    if (start, step) == (0, 1):
        return counts.astype(of, copy=False)
    # NumPy steps by the difference of the first two elements, as the dtype holds them.
    first, second = asarray([start, start + step]).astype(of)
    return counts.astype(of) * (second - first) + first


def linspace(
    start: Any, stop: Any, num: int = 50, endpoint: bool = True, retstep: bool = False, dtype: Any = None, axis: int = 0
) -> Any:
    (count,) = _layout.as_integers(num)
    if count < 0:
        raise ValueError(f"Number of samples, {count}, must be non-negative.")
    ends = [each if isinstance(each, int | float) else asarray(each) for each in (start, stop)]
    of = np.result_type(*ends, 1.0)
    of = of if of.kind in "fc" else FLOAT64
    first, last = (asarray(each, of) for each in ends)
    span, gaps = last - first, count - bool(endpoint)
    step = span / gaps if gaps > 0 else math.nan
    result = arange(count, dtype=of).reshape((count,) + (1,) * span.ndim) * (step if gaps > 0 else span) + first
    if endpoint and count > 1:
        result[-1] = last
    if dtype is not None:
        result = (np.floor(result) if _dtypes.dtype(dtype).kind in "iu" else result).astype(dtype)
    result = np.moveaxis(result, 0, axis) if axis else result
    return (result, step) if retstep else result


def logspace(start: Any, stop: Any, num: int = 50, endpoint: bool = True, base: float = 10.0, dtype: Any = None) -> Any:
    return asarray(np.power(base, linspace(start, stop, num, endpoint)), dtype)


def geomspace(start: float, stop: float, num: int = 50, endpoint: bool = True, dtype: Any = None) -> Any:
    if start * stop <= 0:
        raise ValueError("Geometric sequence cannot include zero")
    result = np.sign(start) * logspace(np.log10(abs(start)), np.log10(abs(stop)), num, endpoint)
    result[:1] = start
    if endpoint and num > 1:
        result[-1] = stop
    return asarray(result, dtype)


def eye(N: int, M: int | None = None, k: int = 0, dtype: Any = float) -> Any:
    return np.equal.outer(arange(N), arange(N if M is None else M) - k).astype(dtype)


def identity(n: int, dtype: Any = None) -> Any:
    return eye(n, dtype=dtype)


def tri(N: int, M: int | None = None, k: int = 0, dtype: Any = float) -> Any:
    return np.greater_equal.outer(arange(N), arange(N if M is None else M) - k).astype(dtype)


def _below(m: ndarray, k: int) -> Any:
    return tri(m.shape[-min(m.ndim, 2)], m.shape[-1], k, bool)


def tril(m: Any, k: int = 0) -> Any:
    m = asarray(m)
    return np.where(_below(m, k), m, zeros(1, m.dtype))


def triu(m: Any, k: int = 0) -> Any:
    m = asarray(m)
    return np.where(_below(m, k - 1), zeros(1, m.dtype), m)


def diag(v: Any, k: int = 0) -> Any:
    v = asarray(v)
    if v.ndim == 2:
        return np.diagonal(v, k)
    if v.ndim != 1:
        raise ValueError("Input must be 1- or 2-d.")
    result = zeros((len(v) + abs(k),) * 2, v.dtype)
    result[arange(len(v)) + max(-k, 0), arange(len(v)) + max(k, 0)] = v
    return result


def vander(x: Any, N: int | None = None, increasing: bool = False) -> Any:
    powers = arange(len(x) if N is None else N)
    return asarray(x)[:, None] ** (powers if increasing else powers[::-1])


def meshgrid(*xi: Any, copy: bool = True, sparse: bool = False, indexing: str = "xy") -> tuple[Any, ...]:
    if indexing not in ("xy", "ij"):
        raise ValueError("Valid values for `indexing` are 'xy' and 'ij'.")
    axes = list(range(len(xi)))
    if indexing == "xy" and len(xi) > 1:
        axes[:2] = 1, 0
    grids = [
        asarray(x).reshape([-1 if at == axis else 1 for at in range(len(xi))]) for x, axis in zip(xi, axes, strict=True)
    ]
    return tuple(grid.copy() if copy else grid for grid in (grids if sparse else np.broadcast_arrays(*grids)))


def indices(dimensions: Any, dtype: Any = int) -> ndarray:
    return asarray(meshgrid(*(arange(size) for size in dimensions), indexing="ij"), dtype)


def fromfunction(function: Callable[..., Any], shape: Any, *, dtype: Any = float, **keywords: Any) -> Any:
    return function(*indices(shape, dtype), **keywords)


def fromiter(iter: Iterable[Any], dtype: Any, count: int = -1) -> ndarray:
    result = asarray(list(islice(iter, None if count < 0 else count)), dtype)
    if len(result) < count:
        raise ValueError(f"iterator too short: Expected {count} but iterator had only {len(result)} items.")
    return result
