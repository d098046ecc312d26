"""Makes arrays of nested sequences, scalars, buffers and whatever has `__array__`."""

from collections.abc import Mapping
from itertools import chain
from typing import Any

from . import _dtypes, _layout
from ._array import blank, from_values, ndarray
from ._dtypes import OBJECT, OF_PYTHON, dtype
from ._layout import Shape
from ._scalars import generic
from ._subset import is_legacy, require_c_order

_LISTS = {list, tuple, range}
_MOST_AXES = 64


def _is_leaf(kind: type) -> bool:
    if kind in OF_PYTHON or issubclass(kind, generic | str | bytes | Mapping):
        return True
    return not hasattr(kind, "__array__") and not (hasattr(kind, "__len__") and hasattr(kind, "__getitem__"))


def _opened(item: Any) -> Any:
    """A leaf, a list or an array with axes."""
    if _is_leaf(type(item)):
        return item
    if isinstance(item, bytearray | memoryview):
        return frombuffer(item, memoryview(item).format).copy()
    if not hasattr(item, "__array__"):
        return item if type(item) in _LISTS else list(item)
    a = item if isinstance(item, ndarray) else item.__array__()
    return a.view(ndarray) if a.ndim else a[()]


def _dtype_of_leaves(leaves: list[Any], kinds: set[type]) -> dtype:
    found = set()
    for kind in kinds:
        if issubclass(kind, str | bytes):
            longest = max(len(leaf) for leaf in leaves if type(leaf) is kind)
            found.add(_dtypes.text_dtype("U" if issubclass(kind, str) else "S", longest or 1))
        elif issubclass(kind, generic):
            found.add(kind.dtype)
        else:
            found.add(next((of for base, of in OF_PYTHON.items() if issubclass(kind, base)), OBJECT))
    if int in kinds:
        whole = leaves if len(kinds) == 1 else [leaf for leaf in leaves if type(leaf) is int]
        low, high = min(whole), max(whole)
        if low < -(2**63) or high >= 2**64:
            return OBJECT
        if high >= 2**63:
            found = (found - {_dtypes.INT64} if low >= 2**63 else found) | {_dtypes.UINT64}
    return _dtypes.promoted_all(found) if found else _dtypes.FLOAT64


def _stacked(arrays: list[ndarray], shape: Shape, of: dtype | None) -> ndarray:
    common = _dtypes.promoted_all({each.dtype for each in arrays})
    result = blank((len(arrays), *arrays[0].shape), common)
    for at, each in enumerate(arrays):
        result._row(at)._assign(each)
    return asarray(result.reshape(shape + arrays[0].shape), of)


def _from_nested(value: Any, of: dtype | None) -> ndarray:
    """Goes down a level at a time, so that long lists of plain numbers are handled in bulk."""
    level = [value]
    shape: Shape = ()
    while len(shape) <= _MOST_AXES:
        kinds = set(map(type, level))
        if all(map(_is_leaf, kinds)):
            return from_values(level, shape, of or _dtype_of_leaves(level, kinds))
        given = level
        if not kinds <= _LISTS:
            level = list(map(_opened, level))
            kinds = set(map(type, level))
            if kinds == {ndarray} and len({each.shape for each in level}) == 1:
                return _stacked(level, shape, of)
            if all(map(_is_leaf, kinds)):
                continue
        if any(map(_is_leaf, kinds)) or len(set(map(len, level))) > 1:
            if of is OBJECT or (of is None and is_legacy()):
                return from_values(given, shape, OBJECT)
            raise ValueError(
                "setting an array element with a sequence. The requested array has an inhomogeneous shape after "
                f"{len(shape)} dimensions. The detected shape was {shape} + inhomogeneous part."
            )
        shape += (len(level[0]),)
        level = list(chain.from_iterable(level))
    raise ValueError(f"an array has at most {_MOST_AXES} dimensions")


def asanyarray(a: Any, dtype: Any = None, order: str | None = None) -> ndarray:
    of = None if dtype is None else _dtypes.dtype(dtype)
    require_c_order(order)
    if not isinstance(a, ndarray):
        if isinstance(a, generic) and not a.dtype.is_listed:
            a = from_values([a._value], (), a.dtype)
        elif isinstance(a, generic) or not hasattr(type(a), "__array__"):
            return _from_nested(a, of)
        else:
            a = a.__array__()
    result: ndarray = a if of is None or of is a.dtype else a.astype(of)
    return result


def asarray(a: Any, dtype: Any = None, order: str | None = None, *, copy: bool | None = None) -> ndarray:
    if type(a) is ndarray and dtype is None and not copy:
        return a
    return array(a, dtype, copy=copy, order=order)


def array(
    object: Any,
    dtype: Any = None,
    *,
    copy: bool | None = True,
    order: str | None = "K",
    subok: bool = False,
    ndmin: int = 0,
) -> ndarray:
    a = asanyarray(object, dtype, order)
    if copy and type(object) not in _LISTS and (a is object or not isinstance(object, ndarray)):
        a = a.copy()
    if type(a) is not ndarray and not subok:
        a = a.view(ndarray)
    return a.reshape((1,) * (ndmin - a.ndim) + a.shape) if a.ndim < ndmin else a


def ascontiguousarray(a: Any, dtype: Any = None) -> ndarray:
    return array(a, dtype, copy=None, ndmin=1)._packed()


def copy(a: Any, order: str = "K") -> ndarray:
    return array(a, order=order)


def frombuffer(buffer: Any, dtype: Any = float, count: int = -1, offset: int = 0) -> ndarray:
    """Unlike NumPy's, it copies the bytes."""
    of, view = _dtypes.dtype(dtype), memoryview(buffer)
    data = view.cast("B")[offset:] if view.nbytes else view
    if count < 0 and len(data) % of.itemsize:
        raise ValueError("buffer size must be a multiple of element size")
    if count * of.itemsize > len(data):
        raise ValueError("buffer is smaller than requested size")
    a = blank((len(data) // of.itemsize if count < 0 else count,), of)
    if a.size:
        a._memory()[:] = data[: a.nbytes]
    a._is_writeable = not view.readonly
    return a


def broadcast_to(array: Any, shape: Any) -> ndarray:
    a, target = asarray(array), _layout.as_shape(shape)
    view = a._view(target, _layout.broadcast_steps(a._shape, a._steps, target), a._offset)
    view._is_writeable = False
    return view
