"""A loop whose number of rounds only the graph knows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from ..nest import flatten, map_structure, pack_sequence_as
from ..shapes import TensorShape
from ..traces import api, is_composite, is_convertible, is_tensor, outline, tracing
from .branches import is_same
from .places import UNDEFINED, Place, filler, get_all, set_all


@dataclass
class LoopOptions:
    """The first statement of a loop may set these. `shape_invariants` are pairs of a tensor and a shape."""

    parallel_iterations: int | None = None
    swap_memory: bool | None = None
    maximum_iterations: Any = None
    shape_invariants: Sequence[tuple[Any, Any]] = ()


def _as_carried(leaf: Any) -> Any:
    return api("convertToTensor")(leaf) if is_convertible(leaf) and not is_composite(leaf) else leaf


def _fill_undefined(step: Callable[[Any], Any], places: Sequence[Place]) -> list[tuple[Any, Any]]:
    """Gives a first value to the places that only the body assigns. Returns those values, with their shapes."""
    before = get_all(places)
    missing = [i for i, value in enumerate(before) if value is UNDEFINED or value is None]
    shapes: list[tuple[Any, Any]] = []

    def rehearse() -> None:
        set_all(places, map_structure(_as_carried, before))
        step(api("constant")(0))
        for i in missing:
            value = map_structure(_as_carried, places[i].get())
            before[i] = filler(value)
            pairs = zip(flatten(before[i]), flatten(value), strict=True)
            shapes.extend((zeros, leaf.shape) for zeros, leaf in pairs if is_tensor(leaf))

    if missing:
        tracing("rehearse", rehearse)
        set_all(places, before)
    return shapes


def _check(label: str, before: Any, after: Any, shape_of: Callable[[Any], Any]) -> None:
    if outline(before) != outline(after):
        raise TypeError(
            f"{label} does not have the same nested structure after one iteration. Collect values in a tf.TensorArray"
        )
    for old, new in zip(flatten(before), flatten(after), strict=True):
        if not (is_convertible(new) if is_convertible(old) else is_same(old, new)):
            raise TypeError(
                f"{label} changes from {old!r} to {new!r} in a loop on tensors, which can only carry tensors"
            )
        if not (is_tensor(old) and is_tensor(new)):
            continue
        if old.dtype != new.dtype:
            raise TypeError(
                f"{label} has dtype {old.dtype.name} before the loop, but dtype {new.dtype.name} after one iteration"
            )
        if not shape_of(old).is_compatible_with(new.shape):
            raise ValueError(
                f"{label} has shape {shape_of(old)} before the loop, but shape {new.shape} after one iteration. "
                "Use tf.autograph.experimental.set_loop_options to set shape invariants"
            )


def build_loop(starts: Any, step: Callable[[Any], Any], places: Sequence[Place], options: LoopOptions) -> None:
    """Loops if `starts` holds. `step` gets the number of the round, and gives whether another follows."""
    undefined = [place.label for place in places if place.get() is UNDEFINED and not place.is_optional]
    stated = [*options.shape_invariants, *_fill_undefined(step, places)]
    if undefined:
        api("debugging.Assert")(starts, [f"the loop must run at least once to initialize {', '.join(undefined)}"])
    given = get_all(places)
    before = map_structure(_as_carried, given)
    flat = flatten(before)
    invariants = {
        id(leaf): TensorShape(shape)
        for leaf, original in zip(flat, flatten(given), strict=True)
        for value, shape in stated
        if value is original
    }
    carried = [i for i, leaf in enumerate(flat) if is_convertible(leaf)]

    def shape_of(leaf: Any) -> Any:
        return invariants.get(id(leaf), leaf.shape) if is_tensor(leaf) else None

    def enter(values: Sequence[Any]) -> None:
        changed = dict(zip(carried, values, strict=True))
        set_all(places, pack_sequence_as(before, [changed.get(i, leaf) for i, leaf in enumerate(flat)]))

    def body(_goes_on: Any, index: Any, *values: Any) -> list[Any]:
        enter(values)
        goes_on = step(index)
        after = get_all(places)
        for place, old, new in zip(places, before, after, strict=True):
            _check(place.label, old, new, shape_of)
        results = flatten(after)
        return [_as_flag(goes_on), index + 1, *(results[i] for i in carried)]

    _, _, *results = api("whileLoop")(
        lambda goes_on, *_: goes_on,
        body,
        [_as_flag(starts), 0, *(flat[i] for i in carried)],
        shape_invariants=[[], [], *(shape_of(flat[i]) for i in carried)],
        maximum_iterations=options.maximum_iterations,
    )
    enter(results)


def _as_flag(condition: Any) -> Any:
    if not is_tensor(condition):
        return bool(condition)
    flag = condition if condition.dtype == "bool" else api("cast")(condition, "bool")
    return flag if flag.shape.rank == 0 else api("reshape")(flag, [])
