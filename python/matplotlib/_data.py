"""Users' data as lists, copied when it is plotted."""

import math
from collections.abc import Iterable, Sized
from typing import Any

import numpy as np

type Numbers = list[float]


def nested(data: Any) -> Any:
    """An array, a tensor or any sequence of them as nested lists. A scalar stays one."""
    if hasattr(data, "__array__"):
        return np.asarray(data).tolist()
    if isinstance(data, Iterable) and not isinstance(data, str | bytes):
        return [item if type(item) in (int, float) else nested(item) for item in data]
    return data


def flat(data: Any) -> list[Any]:
    items = nested(data)
    items = items if isinstance(items, list) else [items]
    while items and isinstance(items[0], list):
        items = [item for row in items for item in row]
    return items


def numbers(data: Any) -> Numbers:
    return [math.nan if item is None else float(item) for item in flat(data)]


def columns(data: Any) -> list[list[Any]]:
    """A vector is one column."""
    rows = nested(data)
    if not (isinstance(rows, list) and rows and isinstance(rows[0], list)):
        return [flat(rows)]
    if rows[0] and isinstance(rows[0][0], list):
        raise ValueError("x and y can be no greater than 2D")
    return [list(column) for column in zip(*rows, strict=True)]


def broadcast[T](items: list[T], count: int, name: str) -> list[T]:
    if len(items) not in (1, count):
        raise ValueError(f"'{name}' has {len(items)} elements, which is inconsistent with the {count} to be drawn")
    return items * count if len(items) == 1 else items


def is_sequence(value: Any) -> bool:
    return isinstance(value, Sized) and isinstance(nested(value), list)


def finite(values: Iterable[float]) -> Numbers:
    return [value for value in values if math.isfinite(value)]


def with_gaps(values: Iterable[float]) -> list[float | None]:
    """JSON has no NaN."""
    return [value if math.isfinite(value) else None for value in values]


def evenly(low: float, high: float, count: int) -> Numbers:
    return [low + (high - low) * i / max(count - 1, 1) for i in range(count)]
