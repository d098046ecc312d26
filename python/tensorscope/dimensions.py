"""`tf.compat.v1.Dimension`: one size of a shape, which may be unknown."""

import operator
from collections.abc import Callable
from typing import Any

from .behavior import behavior


def dimension_value(dimension: Any) -> Any:
    return dimension.value if isinstance(dimension, Dimension) else dimension


class Dimension:
    def __init__(self, value: Any) -> None:
        value = dimension_value(value)
        self.value = None if value is None else operator.index(value)
        if self.value is not None and self.value < 0:
            raise ValueError(f"Dimension {value} must be >= 0")

    def _for_javascript(self) -> int | None:
        return self.value

    def __index__(self) -> int:
        if self.value is None:
            raise TypeError("this size is unknown until the graph runs. Use tf.shape")
        return self.value

    def __bool__(self) -> bool:
        return bool(self.value)

    def is_compatible_with(self, other: Any) -> bool:
        return (self == other) is not False

    def merge_with(self, other: Any) -> "Dimension":
        if not self.is_compatible_with(other):
            raise ValueError(f"Dimensions {self} and {other} are not compatible")
        return Dimension(other if self.value is None else self)

    def assert_is_compatible_with(self, other: Any) -> None:
        self.merge_with(other)

    def __repr__(self) -> str:
        return f"Dimension({self.value})"

    def __str__(self) -> str:
        return "?" if self.value is None and not behavior.plain_sizes else str(self.value)

    def __hash__(self) -> int:
        return hash(self.value)


def _operator(name: str, result: Callable[[Any], Any], is_reflected: bool = False) -> Callable[[Dimension, Any], Any]:
    """With an unknown size, the answer is unknown."""

    def apply(self: Dimension, other: Any) -> Any:
        other = dimension_value(other)
        if other is not None and (not hasattr(other, "__index__") or hasattr(other, "get_shape")):
            return NotImplemented
        sizes = [self.value, None if other is None else int(other)][:: -1 if is_reflected else 1]
        return result(None if None in sizes else getattr(operator, name)(*sizes))

    return apply


for _name in ("add", "sub", "mul", "floordiv", "mod"):
    setattr(Dimension, f"__{_name}__", _operator(_name, Dimension))
    setattr(Dimension, f"__r{_name}__", _operator(_name, Dimension, is_reflected=True))
for _name in ("eq", "ne", "lt", "le", "gt", "ge"):
    setattr(Dimension, f"__{_name}__", _operator(_name, lambda answer: answer))
