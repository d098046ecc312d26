"""The same elements under another shape or order of axes: views, wherever NumPy gives one."""

from typing import Any

import numpy as np

from . import _layout
from ._array import ndarray
from ._convert import array, asanyarray, asarray, broadcast_to
from ._dtypes import part_dtype
from ._layout import Shape


def shape(a: Any) -> Any:
    return a.shape if hasattr(a, "shape") else asarray(a).shape


def ndim(a: Any) -> int:
    return asarray(a).ndim


def size(a: Any, axis: int | None = None) -> int:
    return asarray(a).size if axis is None else asarray(a).shape[axis]


def reshape(a: Any, shape: Any = None, order: str = "C", *, newshape: Any = None) -> ndarray:
    return asanyarray(a).reshape(newshape if shape is None else shape, order=order)


def ravel(a: Any, order: str = "C") -> ndarray:
    return asarray(a).ravel(order)


def transpose(a: Any, axes: Any = None) -> ndarray:
    return asanyarray(a).transpose(axes)


def swapaxes(a: Any, axis1: int, axis2: int) -> ndarray:
    a = asanyarray(a)
    order = list(range(a.ndim))
    first, second = _layout.as_axis(axis1, a.ndim), _layout.as_axis(axis2, a.ndim)
    order[first], order[second] = second, first
    return transpose(a, order)


def matrix_transpose(x: Any) -> ndarray:
    return swapaxes(x, -1, -2)


def moveaxis(a: Any, source: Any, destination: Any) -> ndarray:
    a = asanyarray(a)
    sources, destinations = _layout.as_axes(source, a.ndim), _layout.as_axes(destination, a.ndim)
    order = [axis for axis in range(a.ndim) if axis not in sources]
    for to, axis in sorted(zip(destinations, sources, strict=True)):
        order.insert(to, axis)
    return transpose(a, order)


def rollaxis(a: Any, axis: int, start: int = 0) -> ndarray:
    axis, start = _layout.as_axis(axis, ndim(a)), start + ndim(a) if start < 0 else start
    return moveaxis(a, axis, start - (axis < start))


def expand_dims(a: Any, axis: Any) -> ndarray:
    a = asarray(a)
    rank = a.ndim + len(_layout.as_integers(axis))
    axes, sizes = _layout.as_axes(axis, rank), iter(a.shape)
    return reshape(a, [1 if at in axes else next(sizes) for at in range(rank)])


def squeeze(a: Any, axis: Any = None) -> ndarray:
    a = asanyarray(a)
    axes = _layout.as_axes(axis, a.ndim)
    if axis is not None and any(a.shape[at] != 1 for at in axes):
        raise ValueError("cannot select an axis to squeeze out which has size not equal to one")
    return reshape(a, [length for at, length in enumerate(a.shape) if length != 1 or at not in axes])


def _one_or_all(arrays: list[ndarray]) -> Any:
    return arrays[0] if len(arrays) == 1 else tuple(arrays)


def atleast_1d(*arys: Any) -> Any:
    return _one_or_all([array(a, copy=None, subok=True, ndmin=1) for a in arys])


def atleast_2d(*arys: Any) -> Any:
    return _one_or_all([array(a, copy=None, subok=True, ndmin=2) for a in arys])


def atleast_3d(*arys: Any) -> Any:
    return _one_or_all([a if a.ndim > 2 else a[..., None] for a in map(atleast_2d, arys)])


def broadcast_shapes(*args: Any) -> Shape:
    return _layout.common_shape(map(_layout.as_shape, args))


def broadcast_arrays(*args: Any) -> tuple[ndarray, ...]:
    arrays = [asarray(each) for each in args]
    common = _layout.common_shape(each.shape for each in arrays)
    return tuple(each if each.shape == common else broadcast_to(each, common) for each in arrays)


def flip(m: Any, axis: Any = None) -> Any:
    m = asanyarray(m)
    axes = _layout.as_axes(axis, m.ndim)
    return m[tuple(slice(None, None, -1 if at in axes else 1) for at in range(m.ndim))]


def flipud(m: Any) -> Any:
    return flip(m, 0)


def fliplr(m: Any) -> Any:
    return flip(m, 1)


def rot90(m: Any, k: int = 1, axes: tuple[int, int] = (0, 1)) -> Any:
    m = asanyarray(m)
    for _ in range(k % 4):
        m = swapaxes(flip(m, axes[1]), *axes)
    return m


def diagonal(a: Any, offset: int = 0, axis1: int = 0, axis2: int = 1) -> ndarray:
    corner = moveaxis(asarray(a), (axis1, axis2), (-2, -1))[..., max(-offset, 0) :, max(offset, 0) :]
    sizes, steps = corner._shape, corner._steps
    view: ndarray = corner._view((*sizes[:-2], min(sizes[-2:])), (*steps[:-2], sum(steps[-2:])), corner._offset)
    view._is_writeable = False
    return view


def _part(a: ndarray, which: int) -> Any:
    parts = a._view((*a._shape, 1), (*a._steps, 1), a._offset, ndarray).view(part_dtype(a.dtype))
    return parts[..., which] if a.ndim else parts[which]


def real(val: Any) -> Any:
    a = asanyarray(val)
    return _part(a, 0) if a.dtype.kind == "c" else a if a.ndim else a[()]


def imag(val: Any) -> Any:
    a = asanyarray(val)
    return _part(a, 1) if a.dtype.kind == "c" else np.zeros_like(a)[()]
