"""Filled shapes."""

import math
from typing import Any, ClassVar

from ._data import Numbers, evenly, numbers
from .artist import Artist, Mark
from .colors import css
from .lines import stroke


class Patch(Artist):
    """By itself it has no corners, and serves as a key in a legend."""

    defaults: ClassVar[dict[str, Any]] = {
        "color": None,
        "edgecolor": None,
        "facecolor": None,
        "fill": True,
        "linestyle": "-",
        "linewidth": 1.0,
    }
    spans: str = ""
    """The coordinates, of `x` and `y`, that are fractions of the axes."""
    base: tuple[Numbers, Numbers] = ([], [])

    def corners(self) -> tuple[Numbers, Numbers]:
        return [], []

    def extent(self) -> tuple[Numbers, Numbers]:
        x, y = self.corners()
        return [] if "x" in self.spans else x, [] if "y" in self.spans else y

    def edges(self) -> tuple[Numbers, Numbers]:
        return self.base

    def _first(self, *keys: str, fallback: Any) -> Any:
        return next((self.style[key] for key in keys if self.style[key] is not None), fallback)

    def marks(self) -> list[Mark]:
        style = self.style
        fill = self._first("facecolor", "color", fallback="C0") if style["fill"] else "none"
        edge = self._first("edgecolor", "color", fallback="none" if style["fill"] else "k")
        ring = [point for point in zip(*self.corners(), strict=True) if math.isfinite(sum(point))]
        look = {"fill": css(fill, style["alpha"]), "stroke": stroke(edge, style)}
        return [{"kind": "shape", "ring": ring, "spans": self.spans, **look}]


class Polygon(Patch):
    def __init__(self, xy: Any, **options: Any) -> None:
        super().__init__(**options)
        self._coordinates = numbers(xy)

    def corners(self) -> tuple[Numbers, Numbers]:
        return self._coordinates[::2], self._coordinates[1::2]


class Rectangle(Patch):
    defaults: ClassVar[dict[str, Any]] = Patch.defaults | dict.fromkeys(["x", "y", "width", "height"])

    def __init__(self, xy: Any, width: float, height: float, **options: Any) -> None:
        x, y = numbers(xy)
        super().__init__(x=x, y=y, width=float(width), height=float(height), **options)

    def corners(self) -> tuple[Numbers, Numbers]:
        x, y, width, height = (self.style[key] for key in ("x", "y", "width", "height"))
        return [x, x + width, x + width, x], [y, y, y + height, y + height]


def arc(x: float, y: float, radius: float, start: float, end: float) -> list[tuple[float, float]]:
    """The angles are in degrees."""
    angles = map(math.radians, evenly(start, end, 90))
    return [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]


class Circle(Polygon):
    def __init__(self, xy: Any, radius: float = 5, **options: Any) -> None:
        x, y = numbers(xy)
        super().__init__(arc(x, y, radius, 0, 360), **options)
