"""`x[...]`."""

import operator
from typing import Any

from . import arrays, host
from .objects import call_method, library, plain_operands


def _is_symbolic(bound: Any) -> bool:
    return isinstance(bound, host.Handle) and type(bound) not in plain_operands and not library("executingEagerly")()


def _for_at(key: Any) -> Any:
    if key is Ellipsis:
        return "..."
    if isinstance(key, slice):
        parts = (key.start, key.stop, key.step)
        return ":".join("" if part is None else str(operator.index(part)) for part in parts)
    if isinstance(key, str | float):
        raise TypeError(f"only integers, slices, ..., None and scalar tensors of integers are indices, not {key!r}")
    return library("convertToTensor")(key) if isinstance(key, list) or (arrays.is_numpy(key) and key.ndim) else key


def _strided_slice(tensor: Any, keys: tuple[Any, ...]) -> Any:
    """`at` takes slices as text, which cannot name the tensors of a graph."""
    masks = dict.fromkeys(["begin_mask", "end_mask", "ellipsis_mask", "new_axis_mask", "shrink_axis_mask"], 0)
    rows = []
    for i, key in enumerate(keys):
        if isinstance(key, slice):
            masks["begin_mask"] |= (key.start is None) << i
            masks["end_mask"] |= (key.stop is None) << i
            rows.append([key.start, key.stop, 1 if key.step is None else key.step])
        elif key is None or key is Ellipsis:
            masks["new_axis_mask" if key is None else "ellipsis_mask"] |= 1 << i
            rows.append([0, 0, 1])
        else:
            masks["shrink_axis_mask"] |= 1 << i
            rows.append([key, key + 1, 1])
    columns = [[0 if bound is None else bound for bound in column] for column in zip(*rows, strict=True)]
    dtype = next(bound.dtype for row in rows for bound in row if _is_symbolic(bound))
    vectors = [library("convertToTensor")(column, dtype) for column in columns]
    return library("stridedSlice")(tensor, *vectors, **masks, name="strided_slice")


def subscript(tensor: Any, key: Any) -> Any:
    # Unlike NumPy, TensorFlow reads a list as a tuple: `x[[0, 1]]` is `x[0, 1]`.
    keys = tuple(key) if isinstance(key, tuple | list) else (key,)
    bounds = (bound for key in keys if isinstance(key, slice) for bound in (key.start, key.stop, key.step))
    if any(map(_is_symbolic, bounds)):
        return _strided_slice(tensor, keys)
    return call_method(tensor._handle, "at", *map(_for_at, keys))
