"""An `if` on a tensor."""

from collections.abc import Callable, Sequence
from typing import Any

from ..nest import flatten, pack_sequence_as
from ..traces import is_convertible, is_tensor, outline, tracing
from .places import UNDEFINED, Place, filler, get_all, set_all


def is_same(a: Any, b: Any) -> bool:
    return a is b or (type(a) is type(b) and isinstance(a, int | float | str | bytes) and a == b)


def _check(label: str, then: Any, otherwise: Any) -> None:
    if then is UNDEFINED or otherwise is UNDEFINED:
        branch = "main" if then is UNDEFINED else "else"
        raise ValueError(f"{label} must also be initialized in the {branch} branch, since the condition is a tensor")
    if (then is None) != (otherwise is None):
        branch = "main" if then is None else "else"
        raise ValueError(f"{label} is None in the {branch} branch only. With a tensor as condition, both need a value")
    if outline(then) != outline(otherwise):
        raise TypeError(f"{label} must have the same nested structure in the main and else branches")
    for a, b in zip(flatten(then), flatten(otherwise), strict=True):
        if not is_same(a, b) and not (is_convertible(a) and is_convertible(b)):
            raise TypeError(f"{label} is {a!r} in the main branch and {b!r} in the else branch, but must be a tensor")
        if is_tensor(a) and is_tensor(b) and a.dtype != b.dtype:
            raise TypeError(
                f"{label} has dtype {a.dtype.name} in the main branch, but dtype {b.dtype.name} in the else branch"
            )


def build_if(
    condition: Any,
    then: Callable[[], None],
    otherwise: Callable[[], None],
    places: Sequence[Place],
    skipping: tuple[bool, bool] = (False, False),
    inputs: Sequence[Place] = (),
) -> None:
    """Traces both branches from the same state. A branch that is `skipping` may leave places unassigned.

    `places` are the results. `inputs` are not, but the first branch assigns them and the second reads them.
    """
    restored = [*places, *inputs]
    before = get_all(restored)
    first: list[Any] = []
    second: list[Any] = []

    def trace_then() -> None:
        then()
        first.extend(get_all(places))
        set_all(restored, before)

    def differences() -> list[tuple[int, Any, Any]]:
        pairs = enumerate(zip(flatten(first), flatten(second), strict=True))
        return [(i, a, b) for i, (a, b) in pairs if not is_same(a, b)]

    def trace_else() -> list[list[Any]]:
        otherwise()
        second.extend(get_all(places))
        for i, place in enumerate(places):
            for own, other, skips in ((first, second, skipping[0]), (second, first, skipping[1])):
                if own[i] is UNDEFINED and (skips or place.is_optional):
                    own[i] = filler(other[i])
            if first[i] is not second[i]:
                _check(place.label, first[i], second[i])
        changed = differences()
        return [[a for _, a, _ in changed], [b for _, _, b in changed]]

    results = tracing("branch", condition, trace_then, trace_else)
    merged = flatten(first)
    for (i, _, _), result in zip(differences(), results, strict=True):
        merged[i] = result
    set_all(places, pack_sequence_as(first, merged))


class _Value(Place):
    label = "the expression"
    value = UNDEFINED

    def get(self) -> Any:
        return self.value

    def set(self, value: Any) -> None:
        self.value = value


def build_choice(condition: Any, then: Callable[[], Any], otherwise: Callable[[], Any]) -> Any:
    result = _Value()
    build_if(condition, lambda: result.set(then()), lambda: result.set(otherwise()), [result])
    return result.value
