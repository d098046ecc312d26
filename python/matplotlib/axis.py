"""One axis: its limits, its scale, its ticks and its label."""

import math
from collections.abc import Callable, Iterable
from typing import Any

from ._data import Numbers, finite, flat, numbers
from ._settings import rcParams
from ._undrawn import stand_in, tell, tell_options
from .artist import Artist, Mark
from .text import Text
from .ticker import FixedFormatter, FixedLocator, Locator, LogLocator, MaxNLocator, StrMethodFormatter

_POINTS_PER_TICK = 30


class Scale:
    """From data to places along an axis. Axes that share an axis share this. `index` is 0 for x and 1 for y."""

    def __init__(self, index: int) -> None:
        self.index = index
        self.artists: list[list[Artist]] = []
        self.categories: list[str] = []
        self.chosen: list[float | None] = [None, None]
        self.is_inverted = False
        self.is_log = False
        self.margin = 0.05

    def places(self, data: Any) -> Numbers:
        """Each new text gets the next whole number."""
        items = [item.decode() if isinstance(item, bytes) else item for item in flat(data)]
        if not any(isinstance(item, str) for item in items):
            return numbers(items)
        self.categories = list(dict.fromkeys([*self.categories, *map(str, items)]))
        return [self.categories.index(str(item)) for item in items]

    def _fitted(self) -> tuple[float, float]:
        artists = [artist for siblings in self.artists for artist in siblings]
        values = finite(value for artist in artists for value in artist.extent()[self.index])
        edges = {edge for artist in artists for edge in artist.edges()[self.index]}
        if self.is_log:
            values, edges = [math.log10(value) for value in values if value > 0], set()
        low, high = (min(values), max(values)) if values else (0.0, 1.0)
        margin = ((high - low) or abs(low) or 1) * self.margin if values else 0
        low, high = low - margin * (low not in edges), high + margin * (high not in edges)
        return (10**low, 10**high) if self.is_log else (low, high)

    def limits(self) -> tuple[float, float]:
        fitted = self._fitted()[:: -1 if self.is_inverted else 1]
        start, end = (
            auto if given is None or (self.is_log and given <= 0) else given
            for given, auto in zip(self.chosen, fitted, strict=True)
        )
        return (start, end) if start != end else (start, end + 1)

    def set_limits(self, start: Any, end: Any) -> tuple[float, float]:
        if end is None and len(flat(start)) == 2:
            start, end = flat(start)
        for side, given in enumerate([start, end]):
            if given is not None:
                if not math.isfinite(given):
                    raise ValueError("Axis limits cannot be NaN or Inf")
                self.chosen[side] = float(given)
        return self.limits()

    def invert(self) -> None:
        self.is_inverted = not self.is_inverted
        self.chosen.reverse()


class Axis:
    def __init__(self, scale: Scale) -> None:
        self.scale = scale
        self.label = Text()
        self.tick_style = Text()
        self.locator: Locator | None = None
        self.formatter: Callable[[float, int], str] | None = None
        self.has_grid = bool(rcParams["axes.grid"])
        self.has_labels = self.is_visible = True
        self.is_opposite = False

    def __getattr__(self, name: str) -> Any:
        return stand_in("'Axis' object", name, dir(self))

    def set_visible(self, b: bool) -> None:
        self.is_visible = b

    def set_scale(self, value: str, **options: Any) -> None:
        if value not in ("linear", "log"):
            tell(f"the scale '{value}'")
        tell_options("an axis's scale", options)
        self.scale.is_log = value == "log"

    def set_label_text(self, label: Any, fontdict: Any = None, **options: Any) -> Text:
        self.label = Text(0, 0, label, fontdict, **options)
        return self.label

    def set_ticks(self, ticks: Any, labels: Any = None, *, minor: bool = False, **options: Any) -> None:
        if minor:
            return tell("minor ticks")
        self.locator = FixedLocator(self.scale.places(ticks))
        self.tick_style.set(**options)
        if labels is not None:
            self.set_ticklabels(labels)

    def set_ticklabels(self, labels: Iterable[Any], fontdict: Any = None, **options: Any) -> None:
        texts = [label.style["text"] if isinstance(label, Text) else label for label in labels]
        self.formatter = FixedFormatter(texts)
        self.tick_style.set(**(fontdict or {}), **options)

    def get_ticklocs(self, most: int = 9) -> Numbers:
        if not self.locator and self.scale.categories:
            return list(range(len(self.scale.categories)))
        locator = self.locator or (LogLocator() if self.scale.is_log else MaxNLocator(most))
        return locator.tick_values(*sorted(self.scale.limits()))

    def get_ticklabels(self) -> list[Text]:
        """One text styles them all."""
        return [self.tick_style]

    def set_major_locator(self, locator: Locator) -> None:
        self.locator = locator

    def set_major_formatter(self, formatter: Any) -> None:
        self.formatter = StrMethodFormatter(formatter) if isinstance(formatter, str) else formatter

    def set_ticks_position(self, position: str) -> None:
        self.is_opposite = position in ("top", "right")

    def tick_top(self) -> None:
        self.is_opposite = True

    def tick_bottom(self) -> None:
        self.is_opposite = False

    tick_right, tick_left = tick_top, tick_bottom

    def grid(self, visible: bool = True, **_look: Any) -> None:
        self.has_grid = visible

    def _tick_text(self, value: float, position: int) -> str:
        if self.formatter:
            return self.formatter(value, position)
        categories = self.scale.categories
        return categories[int(value)] if value in range(len(categories)) else f"{value:g}"

    def describe(self, length: float) -> Mark:
        """`length` is in points."""
        start, end = self.scale.limits()
        places = self.get_ticklocs(min(max(int(length / _POINTS_PER_TICK), 2), 9)) if self.is_visible else []
        ticks = [
            (place, self._tick_text(place, position) if self.has_labels else "")
            for position, place in enumerate(places)
            if min(start, end) <= place <= max(start, end)
        ]
        return {
            "limits": [start, end],
            "isLog": self.scale.is_log,
            "isOpposite": self.is_opposite,
            "hasGrid": self.has_grid,
            "ticks": ticks,
            "tickStyle": self.tick_style.caption(),
            "label": self.label.caption() if self.is_visible else None,
        }
