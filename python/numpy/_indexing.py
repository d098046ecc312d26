"""Subscripts. Integers and slices give a view, and arrays then pick from that view."""

from math import prod
from operator import index
from typing import Any

import numpy as np

from . import _layout, _native
from ._array import blank, ndarray, unwrapped
from ._convert import asarray, broadcast_to
from ._dtypes import INT64
from ._scalars import integer, stored

_INVALID = (
    "only integers, slices (`:`), ellipsis (`...`), numpy.newaxis (`None`) "
    "and integer or boolean arrays are valid indices"
)


def _out_of_bounds(at: int, axis: int, size: int) -> IndexError:
    return IndexError(f"index {at} is out of bounds for axis {axis} with size {size}")


def _understood(part: Any) -> Any:
    if type(part) in (int, slice) or part is None or part is Ellipsis:
        return part
    if isinstance(part, integer):
        return index(part)
    a = asarray(part)
    if a.dtype.kind in "iu" and not a.ndim:
        return index(a)
    if a.dtype.kind in "biu":
        return a
    if isinstance(part, ndarray):
        raise IndexError("arrays used as indices must be of integer (or boolean) type")
    if a.size:
        raise IndexError(_INVALID)
    return a.astype(INT64)


def _axes_used(part: Any) -> int:
    if part is None or part is Ellipsis:
        return 0
    return part.ndim if type(part) is ndarray and part.dtype.kind == "b" else 1


class _Subscript:
    def __init__(self, a: ndarray, key: Any) -> None:
        parts = list(map(_understood, key)) if isinstance(key, tuple) else [_understood(key)]
        used = sum(map(_axes_used, parts))
        if used > a.ndim:
            raise IndexError(f"too many indices for array: array is {a.ndim}-dimensional, but {used} were indexed")
        ellipses = sum(part is Ellipsis for part in parts)
        if ellipses > 1:
            raise IndexError("an index can only have a single ellipsis ('...')")
        self.picks: list[tuple[int, int, ndarray]] = []
        """For each array of indices: its axis in the view, its axis in the array, and itself."""
        self.view = self._cut(a, parts, a.ndim - used)
        self.is_element = not (self.view._shape or ellipses)
        if self.picks:
            # Picked axes stay in their place if nothing stands between their subscripts, and otherwise come first.
            places = [at for at, part in enumerate(parts) if type(part) in (int, ndarray)]
            self.place = self.picks[0][0] if places[-1] - places[0] == len(places) - 1 else 0

    def _cut(self, a: ndarray, parts: list[Any], unnamed: int) -> ndarray:
        shape: list[int] = []
        steps: list[int] = []
        offset, axis = a._offset, 0
        for part in parts:
            if type(part) is int:
                size = a._shape[axis]
                if not -size <= part < size:
                    raise _out_of_bounds(part, axis, size)
                offset += part % size * a._steps[axis]
                axis += 1
            elif type(part) is slice:
                taken = range(*part.indices(a._shape[axis]))
                offset += taken.start * a._steps[axis] if taken else 0
                shape.append(len(taken))
                steps.append(taken.step * a._steps[axis])
                axis += 1
            else:
                count = unnamed if part is Ellipsis else _axes_used(part)
                if type(part) is ndarray:
                    self._note_picks(part, len(shape), axis, a._shape[axis : axis + count])
                is_new = not count and part is not Ellipsis
                shape += [1] if is_new else a._shape[axis : axis + count]
                steps += [0] if is_new else a._steps[axis : axis + count]
                axis += count
        return a._view((*shape, *a._shape[axis:]), (*steps, *a._steps[axis:]), offset, ndarray)

    def _note_picks(self, part: ndarray, place: int, axis: int, sizes: _layout.Shape) -> None:
        if part.dtype.kind != "b":
            return self.picks.append((place, axis, part))
        for at, (size, given) in enumerate(zip(sizes, part.shape, strict=True)):
            if size != given:
                raise IndexError(
                    f"boolean index did not match indexed array along axis {axis + at}; "
                    f"size of axis is {size} but size of corresponding boolean axis is {given}"
                )
        self.picks += [(place + at, axis + at, each) for at, each in enumerate(np.nonzero(np.atleast_1d(part)))]

    def transfer(self, value: ndarray | None) -> ndarray:
        """Assigns the value to what the arrays pick or, without one, reads it."""
        shapes = [each.shape for _, _, each in self.picks]
        try:
            picked = _layout.common_shape(shapes)
        except ValueError:
            listed = " ".join(map(_layout.shape_text, shapes))
            raise IndexError(
                f"shape mismatch: indexing arrays could not be broadcast together with shapes {listed} "
            ) from None
        indices = [_packed_indices(each, picked) for _, _, each in self.picks]
        first = [place for place, _, _ in self.picks]
        source = self.view._permuted(first + [axis for axis in range(self.view.ndim) if axis not in first])
        packed = blank(picked + source.shape[len(first) :], source.dtype)
        rest = list(range(len(picked), packed.ndim))
        arranged = packed._permuted([*rest[: self.place], *range(len(picked)), *rest[self.place :]])
        if value is not None:
            arranged._assign(value)
        copy = _select_listed if source.dtype.is_listed else _native.select
        fault = copy(source, indices, packed, value is not None)
        if fault >= 0:
            row, at = divmod(fault, prod(picked))
            raise _out_of_bounds(indices[row].item(at), self.picks[row][1], source.shape[row])
        return arranged.copy() if self.place and value is None else packed


def _packed_indices(indices: ndarray, shape: _layout.Shape) -> ndarray:
    wide = indices if indices.dtype is INT64 else asarray(indices, INT64)
    return (wide if wide._shape == shape else broadcast_to(wide, shape))._packed()


def _select_listed(a: ndarray, indices: list[Any], packed: ndarray, is_assignment: bool) -> int:
    """As `_native.select`, which it has choose among the elements' positions in their list."""
    chosen = blank(packed.shape, INT64)
    positions = asarray(_layout.positions(a._offset, a._shape, a._steps), INT64).reshape(a._shape)
    fault = _native.select(positions, indices, chosen, False)
    for at, position in enumerate(chosen._values() if fault < 0 else []):
        if is_assignment:
            a._items[position] = packed._items[at]
        else:
            packed._items[at] = a._items[position]
    return fault


def read(a: ndarray, key: Any) -> Any:
    subscript = _Subscript(a, key)
    if subscript.is_element:
        return unwrapped(subscript.view)
    return a._alike(subscript.transfer(None) if subscript.picks else subscript.view)


def write(a: ndarray, key: Any, value: Any) -> None:
    a._require_writeable()
    subscript = _Subscript(a, key)
    view = subscript.view
    if subscript.is_element and (a.dtype.kind == "O" or isinstance(value, int | float | str | np.generic)):
        view._items[view._offset] = stored(value, a.dtype)
        return
    source = asarray(value, a.dtype)
    if subscript.is_element and source.size != 1:
        raise ValueError("setting an array element with a sequence.")
    if subscript.picks:
        subscript.transfer(source)
    else:
        view._assign(source)
