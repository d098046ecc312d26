"""`tf.TensorShape`. In JavaScript a shape is an array, or null if its rank is unknown."""

import math
from collections.abc import Iterable, Iterator
from typing import Any

from .behavior import behavior
from .dimensions import Dimension, dimension_value


def _shown(size: int | None) -> Any:
    return size if behavior.plain_sizes else Dimension(size)


class TensorShape:
    def __init__(self, dims: Any) -> None:
        if isinstance(dims, TensorShape):
            dims = dims._sizes
        elif dims is not None:
            sizes = dims if isinstance(dims, Iterable) else [dims]
            dims = tuple(None if size is None else int(size) for size in map(dimension_value, sizes))
        self._sizes: tuple[int | None, ...] | None = dims

    def _for_javascript(self) -> list[int | None] | None:
        return None if self._sizes is None else list(self._sizes)

    def _known(self) -> tuple[int | None, ...]:
        if self._sizes is None:
            raise ValueError("the rank of this shape is unknown, so it has no sizes to list")
        return self._sizes

    @property
    def rank(self) -> int | None:
        return None if self._sizes is None else len(self._sizes)

    ndims = rank

    @property
    def dims(self) -> list[Dimension] | None:
        return None if self._sizes is None else [Dimension(size) for size in self._sizes]

    def as_list(self) -> list[int | None]:
        return list(self._known())

    def is_fully_defined(self) -> bool:
        return self._sizes is not None and None not in self._sizes

    def num_elements(self) -> int | None:
        return math.prod(size or 0 for size in self._known()) if self.is_fully_defined() else None

    def is_compatible_with(self, other: Any) -> bool:
        other = TensorShape(other)
        if self.rank is None or other.rank is None:
            return True
        return self.rank == other.rank and all(
            a is None or b is None or a == b for a, b in zip(self._known(), other._known(), strict=True)
        )

    def assert_is_compatible_with(self, other: Any) -> None:
        if not self.is_compatible_with(other):
            raise ValueError(f"Shapes {self} and {TensorShape(other)} are incompatible")

    def assert_is_fully_defined(self) -> None:
        if not self.is_fully_defined():
            raise ValueError(f"Shape {self} is not fully defined")

    def assert_has_rank(self, rank: int) -> None:
        self.with_rank(rank)

    def merge_with(self, other: Any) -> "TensorShape":
        self.assert_is_compatible_with(other)
        mine, others = self._sizes, TensorShape(other)._sizes
        if mine is None or others is None:
            return type(self)(others if mine is None else mine)
        return type(self)([b if a is None else a for a, b in zip(mine, others, strict=True)])

    def with_rank(self, rank: int) -> "TensorShape":
        return self.merge_with([None] * rank)

    def with_rank_at_least(self, rank: int) -> "TensorShape":
        if self.rank is not None and self.rank < rank:
            raise ValueError(f"Shape {self} must have rank at least {rank}")
        return self

    def concatenate(self, other: Any) -> "TensorShape":
        other = TensorShape(other)
        return TensorShape(None if self.rank is None or other.rank is None else [*self, *other])

    __add__ = concatenate

    def __radd__(self, other: Any) -> "TensorShape":
        return TensorShape(other) + self

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, slice):
            return TensorShape(self._sizes and self._sizes[key])
        return _shown(None if self._sizes is None else self._sizes[key])

    def __iter__(self) -> Iterator[Any]:
        return map(_shown, self._known())

    def __len__(self) -> int:
        return len(self._known())

    def __bool__(self) -> bool:
        return self._sizes is not None

    def __eq__(self, other: object) -> bool:
        try:
            return self._sizes == TensorShape(other)._sizes
        except (TypeError, ValueError):
            return NotImplemented

    def __hash__(self) -> int:
        return hash(self._sizes)

    def __repr__(self) -> str:
        return f"TensorShape({self._for_javascript() if behavior.plain_sizes else self.dims})"

    def __str__(self) -> str:
        return "<unknown>" if self._sizes is None else str(self._sizes).replace("None", str(_shown(None)))
