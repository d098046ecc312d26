"""The memory of arrays of numbers, and the calls of js/python/numpy, which works on it in place."""

import json
from array import array
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import _tensorscope_numpy as javascript

from ._dtypes import dtype
from ._layout import Shape

_WORD = array("q", [0])
_LARGEST = 2**31 - 16
javascript.attach(_WORD)
_compute, _move, _select = javascript.compute, javascript.move, javascript.select


class ComplexItems:
    """What a memoryview would be, if it knew complex numbers."""

    def __init__(self, parts: Any) -> None:
        self.parts, self.obj = parts, parts.obj

    def __getitem__(self, at: Any) -> Any:
        if isinstance(at, slice):
            return [self[each] for each in range(at.start, at.stop)]
        return complex(self.parts[2 * at], self.parts[2 * at + 1])

    def __setitem__(self, at: int, value: complex) -> None:
        self.parts[2 * at], self.parts[2 * at + 1] = value.real, value.imag


def items_in(memory: Any, of: dtype) -> Any:
    raw: Any = memoryview(memory).cast("B")
    return ComplexItems(raw.cast(of.char.lower())) if of.kind == "c" else raw.cast(of.char)


def allocate(count: int, of: dtype) -> tuple[Any, int]:
    """Gives zeroed items and their address. Of Python's buffers, only `array` tells its address."""
    size = count * of.itemsize
    if size > _LARGEST:
        raise MemoryError(f"Unable to allocate {size / 2**30:.3g} GiB for an array: the limit is 2 GiB")
    memory = _WORD * (size // 8 + 1)
    return items_in(memory, of), memory.buffer_info()[0]


def fill(items: Any, values: Sequence[Any], of: dtype) -> bool:
    """Stores all values at once, unless one of them needs converting."""
    if of.char in "?eFD":
        return False
    try:
        items[: len(values)] = array(of.char, values)
    except (TypeError, OverflowError):
        return False
    return True


@lru_cache(1024)
def _listed(numbers: Shape, factor: int = 1) -> str:
    """A loop asks for the same few shapes and strides again and again."""
    return str([number * factor for number in numbers])


def _place(a: Any, steps: Shape) -> str:
    return f"{a._start},{_listed(steps, a.dtype.itemsize)}"


def move(target: Any, source: Any, source_steps: Shape) -> None:
    places = f"{_place(target, target._steps)},{_place(source, source_steps)}"
    _move(f"[{_listed(target._shape)},{target.dtype.itemsize},{places}]")


def select(a: Any, indices: list[Any], packed: Any, is_assignment: bool) -> int:
    """Copies between `packed` and what packed int64 indices pick along the first axes of `a`. See strided.ts."""
    size, used = a.dtype.itemsize, len(indices)
    rows = [[each._start, a._shape[axis], a._steps[axis] * size] for axis, each in enumerate(indices)]
    blocks = f"{_listed(a._shape[used:])},{size},{_place(a, a._steps[used:])}"
    return int(_select(f"[{json.dumps(is_assignment)},{indices[0].size},{rows},{blocks},{packed._start}]"))


def compute(op: str, inputs: Sequence[tuple[Any, dtype]], outputs: Sequence[Any], **attrs: Any) -> None:
    """Casts each input to the dtype beside it, applies the engine's op, and casts its results into packed arrays."""
    given = [f'["{a.dtype.name}",{_listed(a._shape)},{_place(a, a._steps)},"{cast.name}"]' for a, cast in inputs]
    wanted = [f'["{a.dtype.name}",{a._start},{a.nbytes}]' for a in outputs]
    problem = _compute(f'["{op}",{json.dumps(attrs) if attrs else "{}"},[{",".join(given)}],[{",".join(wanted)}]]')
    if problem:
        raise ValueError(problem)
