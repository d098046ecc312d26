"""Colours in each of Matplotlib's notations, and colour maps."""

import math
import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from . import _charts
from ._data import finite, flat, nested
from ._settings import TABLEAU, rcParams

type Rgba = tuple[float, float, float, float]

BASE_COLORS = {
    "b": (0, 0, 1),
    "g": (0, 0.5, 0),
    "r": (1, 0, 0),
    "c": (0, 0.75, 0.75),
    "m": (0.75, 0, 0.75),
    "y": (0.75, 0.75, 0),
    "k": (0, 0, 0),
    "w": (1, 1, 1),
}
TABLEAU_COLORS = {f"tab:{name}": code for name, code in TABLEAU.items()}
_CLEAR = (0.0, 0.0, 0.0, 0.0)


def _channels_of_text(text: str) -> Sequence[float] | None:
    if re.fullmatch(r"C\d+", text):
        cycle = rcParams["axes.prop_cycle"].by_key()["color"]
        return to_rgba(cycle[int(text[1:]) % len(cycle)])
    if re.fullmatch(r"\d*\.?\d+", text):
        return [float(text)] * 3
    return BASE_COLORS.get(text) or _charts.channels(TABLEAU_COLORS.get(text.replace("grey", "gray"), text))


def to_rgba(c: Any, alpha: float | None = None) -> Rgba:
    if isinstance(c, str) and c.lower() == "none":
        return _CLEAR
    parts = _channels_of_text(c) if isinstance(c, str) else flat(c)
    if not parts or len(parts) not in (3, 4) or not all(isinstance(p, int | float) and 0 <= p <= 1 for p in parts):
        raise ValueError(f"Invalid RGBA argument: {c!r}")
    red, green, blue, opacity, *_ = map(float, [*parts, 1])
    return red, green, blue, opacity if alpha is None else float(alpha)


def to_rgb(c: Any) -> tuple[float, float, float]:
    return to_rgba(c)[:3]


def to_hex(c: Any, keep_alpha: bool = False) -> str:
    return "#" + bytes(round(255 * part) for part in to_rgba(c)[: 4 if keep_alpha else 3]).hex()


def is_color_like(c: Any) -> bool:
    try:
        to_rgba(c)
    except ValueError:
        return False
    return True


def css(c: Any, alpha: float | None = None) -> str:
    *parts, opacity = to_rgba(c, alpha)
    return f"rgba({','.join(str(round(255 * part)) for part in parts)},{opacity:.3g})"


class Colormap:
    """A table of colours. A float picks by its place from 0 to 1, and an integer by its index."""

    def __init__(self, name: str, table: Sequence[Rgba]) -> None:
        self.name = name
        self.colors = list(table)
        self.N = len(table)

    def at(self, place: float) -> Rgba:
        if math.isnan(place):
            return _CLEAR
        return self.colors[int(min(max(place * self.N, 0), self.N - 1))]

    def __call__(self, X: Any, alpha: float | None = None) -> Any:  # noqa: N803
        def pick(value: Any) -> Any:
            if isinstance(value, list):
                return [pick(item) for item in value]
            return to_rgba(self.at((value + 0.5) / self.N if isinstance(value, int) else value), alpha)

        picked = pick(nested(X))
        return np.array(picked) if isinstance(picked, list) else picked

    def reversed(self) -> "Colormap":
        return Colormap(f"{self.name}_r", self.colors[::-1])

    def resampled(self, lutsize: int) -> "Colormap":
        return Colormap(self.name, [self.at(i / max(lutsize - 1, 1)) for i in range(lutsize)])


class ListedColormap(Colormap):
    def __init__(self, colors: Any, name: str = "from_list") -> None:
        super().__init__(name, [to_rgba(color) for color in colors])


class LinearSegmentedColormap(Colormap):
    @staticmethod
    def from_list(name: str, colors: Any, N: int = 256) -> Colormap:  # noqa: N803
        stops = [to_rgba(color) for color in colors]

        def blend(place: float) -> Rgba:
            index = min(int(place), len(stops) - 2)
            pairs = zip(stops[index], stops[index + 1], strict=True)
            red, green, blue, opacity = (a + (b - a) * (place - index) for a, b in pairs)
            return red, green, blue, opacity

        return LinearSegmentedColormap(name, [blend(i * (len(stops) - 1) / (N - 1)) for i in range(N)])


class Normalize:
    """Maps the range from `vmin` to `vmax` onto that from 0 to 1."""

    def __init__(self, vmin: float | None = None, vmax: float | None = None) -> None:
        self.vmin = vmin
        self.vmax = vmax

    def limits(self, values: Sequence[float]) -> tuple[float, float]:
        known = finite(values) or [0.0]
        return float(min(known) if self.vmin is None else self.vmin), float(
            max(known) if self.vmax is None else self.vmax
        )

    def _warp(self, value: float) -> float:
        return value

    def places(self, values: Sequence[float]) -> list[float]:
        low, high = map(self._warp, self.limits(values))
        return [(self._warp(value) - low) / ((high - low) or math.inf) for value in values]

    def __call__(self, value: Any) -> Any:
        return np.array(self.places(flat(value))).reshape(np.shape(value))[()]


class LogNorm(Normalize):
    def limits(self, values: Sequence[float]) -> tuple[float, float]:
        return super().limits([value for value in values if value > 0])

    def _warp(self, value: float) -> float:
        return math.log(value) if value > 0 else math.nan
