"""Sums about shapes, axes and steps. A step is a stride, counted in elements."""

from collections.abc import Iterable
from functools import lru_cache
from math import prod
from operator import index
from typing import Any

from .exceptions import AxisError

type Shape = tuple[int, ...]


def shape_text(shape: Shape) -> str:
    return str(shape).replace(" ", "")


def as_integers(value: Any) -> Shape:
    """From one integer or a sequence of them."""
    if type(value) is int:
        return (value,)
    if isinstance(value, tuple | list):
        return tuple(map(index, value))
    try:
        items = iter(value)
    except TypeError:
        return (index(value),)
    return tuple(map(index, items))


def as_shape(value: Any) -> Shape:
    shape = as_integers(value)
    if shape and min(shape) < 0:
        raise ValueError("negative dimensions are not allowed")
    return shape


def as_axis(axis: Any, ndim: int) -> int:
    position = index(axis)
    if not -ndim <= position < ndim:
        raise AxisError(f"axis {position} is out of bounds for array of dimension {ndim}")
    return position % ndim


def as_axes(axis: Any, ndim: int) -> Shape:
    """None stands for all."""
    if axis is None:
        return tuple(range(ndim))
    axes = tuple(as_axis(each, ndim) for each in as_integers(axis))
    if len(set(axes)) < len(axes):
        raise ValueError("duplicate value in 'axis'")
    return axes


@lru_cache(1024)
def packed_steps(shape: Shape) -> Shape:
    steps: Shape = ()
    step = 1
    for size in reversed(shape):
        steps = (step, *steps)
        step *= size
    return steps


def is_packed(shape: Shape, steps: Shape) -> bool:
    wanted = packed_steps(shape)
    return steps == wanted or 0 in shape or all(a == b or n == 1 for n, a, b in zip(shape, steps, wanted, strict=True))


def positions(start: int, shape: Shape, steps: Shape) -> list[int]:
    """Of every element in its storage, in row-major order."""
    found = [start]
    for size, step in zip(shape, steps, strict=True):
        found = [at + i * step for at in found for i in range(size)]
    return found


def common_shape(shapes: Iterable[Shape]) -> Shape:
    shapes = list(shapes)
    common: Shape = ()
    for shape in shapes:
        if not common:
            common = shape
        elif shape and shape != common:
            extra = len(shape) - len(common)
            pairs = list(zip((1,) * extra + common, (1,) * -extra + shape, strict=True))
            if any(a != b and 1 not in (a, b) for a, b in pairs):
                listed = " ".join(map(shape_text, shapes))
                raise ValueError(f"operands could not be broadcast together with shapes {listed} ")
            common = tuple(b if a == 1 else a for a, b in pairs)
    return common


def broadcast_steps(shape: Shape, steps: Shape, target: Shape) -> Shape:
    if shape == target:
        return steps
    extra = len(target) - len(shape)
    if extra < 0 or any(size not in (1, wanted) for size, wanted in zip(shape, target[extra:], strict=True)):
        raise ValueError(
            f"could not broadcast input array from shape {shape_text(shape)} into shape {shape_text(target)}"
        )
    return (0,) * extra + tuple(0 if size == 1 else step for size, step in zip(shape, steps, strict=True))


@lru_cache(1024)
def resolved_shape(wanted: Shape, size: int) -> Shape:
    """Fills in a size of -1."""
    unknown = [each for each in wanted if each < 0]
    if len(unknown) > 1:
        raise ValueError("can only specify one unknown dimension")
    known = prod(each for each in wanted if each >= 0)
    shape = tuple(size // known if each < 0 and known else each for each in wanted)
    if prod(shape) != size or (unknown and not known):
        raise ValueError(f"cannot reshape array of size {size} into shape {shape_text(wanted)}")
    return shape


def reshaped_steps(shape: Shape, steps: Shape, target: Shape) -> Shape | None:
    """The steps of a view with another shape, or None if that takes a copy."""
    if is_packed(shape, steps):
        return packed_steps(target)
    axes = [(size, step) for size, step in zip(shape, steps, strict=True) if size != 1]
    found: Shape = ()
    left, step = 1, 1  # What remains of the evenly spaced run of elements that is being divided.
    for size in reversed(target):
        while left % size:
            outer_size, outer_step = axes.pop()
            if left == 1:
                step = outer_step
            elif outer_step != left * step:
                return None
            left *= outer_size
        found = (step, *found)
        left, step = left // size, step * size
    return found
