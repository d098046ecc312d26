"""Sums, extremes, means and running totals along axes."""

import builtins
import math
import operator
from collections.abc import Callable
from functools import cache, reduce
from typing import Any

import numpy as np

from . import _dtypes, _layout
from ._array import computed, from_values, ndarray
from ._convert import asanyarray, asarray
from ._dtypes import BOOL, FLOAT16, FLOAT32, FLOAT64, INT32, INT64, UINT8, UINT64
from ._subset import refuse
from ._ufunc import delivered

_ON_OBJECTS: dict[str, Callable[[Any, Any], Any]] = {
    "Sum": operator.add,
    "Prod": operator.mul,
    "Max": builtins.max,
    "Min": builtins.min,
}


@cache
def _axes_input(axes: Any) -> tuple[ndarray, _dtypes.dtype]:
    return asarray(axes, INT32), INT32


def _working(of: _dtypes.dtype) -> _dtypes.dtype:
    return FLOAT32 if of is FLOAT16 else UINT8 if of is BOOL else of


def _shape_after(a: ndarray, axes: _layout.Shape, axis: Any, keepdims: bool) -> _layout.Shape:
    if keepdims or (axis is not None and getattr(a, "_is_matrix", False)):
        return tuple(1 if at in axes else size for at, size in enumerate(a._shape))
    return tuple(size for at, size in enumerate(a._shape) if at not in axes)


def _reduced(op: str, a: ndarray, axis: Any, of: _dtypes.dtype, out: Any, keepdims: bool) -> Any:
    axes = _layout.as_axes(axis, a.ndim)
    shape = _shape_after(a, axes, axis, keepdims)
    if of.kind in "SU":
        raise TypeError(f"the reduction is not supported for the dtype {of}")
    if of.kind == "O":
        rows = np.moveaxis(asarray(a), axes, range(-len(axes), 0)).reshape(math.prod(shape), -1).tolist()
        result = from_values([reduce(_ON_OBJECTS[op], row) for row in rows], shape, of)
    else:
        working = BOOL if op in ("All", "Any") else _working(of)
        result = computed(op, [(a.astype(of) if a.dtype.is_listed else a, working), _axes_input(axes)], shape, of)
    return delivered(result, out, [a] if shape else [])


def _total_dtype(a: ndarray, given: Any) -> _dtypes.dtype:
    if given is not None:
        return _dtypes.dtype(given)
    return {"b": INT64, "i": INT64, "u": UINT64}.get(a.dtype.kind, a.dtype)


def _masked(a: Any, where: Any, filler: Any) -> ndarray:
    return asanyarray(a if where is True else np.where(where, a, filler))


def sum(
    a: Any,
    axis: Any = None,
    dtype: Any = None,
    out: Any = None,
    keepdims: bool = False,
    initial: Any = None,
    where: Any = True,
) -> Any:
    if hasattr(a, "__next__"):
        raise TypeError(
            "Calling np.sum(generator) is deprecated. Use np.sum(np.fromiter(generator)) or the built-in sum"
        )
    a = _masked(a, where, False)
    total = _reduced("Sum", a, axis, _total_dtype(a, dtype), out, keepdims)
    return total if initial is None else np.add(total, total.dtype.type(initial), out=out)


def prod(
    a: Any,
    axis: Any = None,
    dtype: Any = None,
    out: Any = None,
    keepdims: bool = False,
    initial: Any = None,
    where: Any = True,
) -> Any:
    a = _masked(a, where, True)
    total = _reduced("Prod", a, axis, _total_dtype(a, dtype), out, keepdims)
    return total if initial is None else np.multiply(total, total.dtype.type(initial), out=out)


def _count(a: ndarray, axis: Any) -> int:
    return math.prod(a._shape[at] for at in _layout.as_axes(axis, a.ndim))


def _named(function: Callable[..., Any], op: str) -> Callable[..., Any]:
    function.__name__ = function.__qualname__ = op.lower()
    return function


def _extreme(op: str, name: str) -> Callable[..., Any]:
    def extreme(a: Any, axis: Any = None, out: Any = None, keepdims: bool = False, initial: Any = None) -> Any:
        a = asanyarray(a)
        if initial is None and not _count(a, axis):
            raise ValueError(f"zero-size array to reduction operation {name} which has no identity")
        found = _reduced(op, a, axis, a.dtype, out, keepdims)
        return found if initial is None else getattr(np, name)(found, a.dtype.type(initial), out=out)

    return _named(extreme, op)


max = _extreme("Max", "maximum")
min = _extreme("Min", "minimum")


def all(a: Any, axis: Any = None, out: Any = None, keepdims: bool = False, *, where: Any = True) -> Any:
    return _reduced("All", _masked(a, where, True), axis, BOOL, out, keepdims)


def any(a: Any, axis: Any = None, out: Any = None, keepdims: bool = False, *, where: Any = True) -> Any:
    return _reduced("Any", _masked(a, where, False), axis, BOOL, out, keepdims)


def _divided(total: Any, count: Any, of: _dtypes.dtype, out: Any) -> Any:
    if of.kind == "O":
        return total / count
    return delivered(asanyarray(np.divide(total, count), of), out, [total])


def mean(
    a: Any, axis: Any = None, dtype: Any = None, out: Any = None, keepdims: bool = False, *, where: Any = True
) -> Any:
    a = asanyarray(a)
    of = _dtypes.dtype(dtype) if dtype is not None else FLOAT64 if a.dtype.kind in "biu" else a.dtype
    count = _count(a, axis) if where is True else sum(np.broadcast_to(where, a.shape), axis, keepdims=keepdims)
    return _divided(sum(a, axis, _working(of), keepdims=keepdims, where=where), count, of, out)


def var(a: Any, axis: Any = None, dtype: Any = None, out: Any = None, ddof: float = 0, keepdims: bool = False) -> Any:
    a = asanyarray(a)
    deviations = a - mean(a, axis, dtype, keepdims=True)
    squares = np.square(abs(deviations) if a.dtype.kind == "c" else deviations)
    total = sum(squares, axis, dtype, keepdims=keepdims)
    return _divided(total, builtins.max(_count(a, axis) - ddof, 0), asarray(total).dtype, out)


def std(a: Any, axis: Any = None, dtype: Any = None, out: Any = None, ddof: float = 0, keepdims: bool = False) -> Any:
    return np.sqrt(var(a, axis, dtype, None, ddof, keepdims), out=out)


def ptp(a: Any, axis: Any = None, keepdims: bool = False) -> Any:
    return max(a, axis, keepdims=keepdims) - min(a, axis, keepdims=keepdims)


def count_nonzero(a: Any, axis: Any = None, *, keepdims: bool = False) -> Any:
    return sum(asarray(a, BOOL), axis, keepdims=keepdims)


def _position_of(op: str) -> Callable[..., Any]:
    def position(a: Any, axis: Any = None, out: Any = None, *, keepdims: bool = False) -> Any:
        a = asanyarray(a)
        shape = _shape_after(a, _layout.as_axes(axis, a.ndim), axis, keepdims)
        values, along = (asarray(a).reshape(-1), 0) if axis is None else (a, _layout.as_axis(axis, a.ndim))
        if not values.shape[along]:
            raise ValueError(f"attempt to get {op.lower()} of an empty sequence")
        if a.dtype.is_listed:
            refuse(f"{op.lower()} of text or objects")
        found = computed(op, [(values, _working(a.dtype)), _axes_input(along)], shape, INT64)
        if a.dtype.kind == "f" and (is_nan := np.isnan(values)).any():
            # To NumPy the first NaN is both the largest and the smallest.
            first = computed("ArgMax", [(is_nan, UINT8), _axes_input(along)], shape, INT64)
            found = np.where(asarray(is_nan.any(along)).reshape(shape), first, found)
        return delivered(found, out, [a] if shape else [])

    return _named(position, op)


argmax = _position_of("ArgMax")
argmin = _position_of("ArgMin")


def _running(op: str) -> Callable[..., Any]:
    def running(a: Any, axis: Any = None, dtype: Any = None, out: Any = None) -> Any:
        source = asanyarray(a)
        a, along = (asarray(source).reshape(-1), 0) if axis is None else (source, _layout.as_axis(axis, source.ndim))
        of = _total_dtype(a, dtype)
        if of.is_listed:
            refuse(f"{op.lower()} of text or objects")
        return delivered(computed(op, [(a, _working(of)), _axes_input(along)], a.shape, of), out, [source])

    return _named(running, op)


cumsum = _running("Cumsum")
cumprod = _running("Cumprod")
