"""Lines, with or without markers."""

import re
from typing import Any, ClassVar

from ._data import Numbers, numbers, with_gaps
from ._settings import rcParams
from ._undrawn import tell
from .artist import Artist, Mark
from .colors import css, is_color_like

_DASHES = {"-": [], "--": [3.7, 1.6], ":": [1, 1.65], "-.": [6.4, 1.6, 1, 1.6]}
_STYLE_NAMES = {"solid": "-", "dashed": "--", "dotted": ":", "dashdot": "-."}
_ABSENT = (None, "", " ", "None", "none")
_MARKERS = ".,ov^<>sDd+x*|_"
_FORMAT_PARTS = {"linestyle": r"--|-\.|[-:]", "color": r"C\d|[bgrcmykw]", "marker": r"[.,ov^<>1-48spP*hH+xXDd|_]"}


def parse_format(text: str) -> dict[str, Any]:
    """The options that a format such as `ro--` stands for."""
    if len(text) > 3 and text.isalpha() | (text[0] == "#") | text.startswith("tab:") or text in ("red", "tan"):
        if is_color_like(text):
            return {"color": text}
    options: dict[str, Any] = {}
    pattern = "|".join(f"(?P<{key}>{part})" for key, part in _FORMAT_PARTS.items())
    for match in re.finditer(f"{pattern}|.", text):
        if match.lastgroup is None or match.lastgroup in options:
            raise ValueError(f"{text!r} is not a valid format string (unrecognized or repeated {match[0]!r})")
        options[match.lastgroup] = match[0]
    return {"linestyle": "None", **options} if "marker" in options else options


def stroke(color: Any, style: dict[str, Any]) -> Mark | None:
    name, width = style["linestyle"], float(style["linewidth"])
    if name in _ABSENT:
        return None
    dashes = name[1] if isinstance(name, tuple) else _DASHES.get(_STYLE_NAMES.get(name, name))
    if dashes is None:
        raise ValueError(f"{name!r} is not a valid value for ls; supported values are {', '.join(_DASHES)}")
    return {"color": css(color, style["alpha"]), "width": width, "dashes": [width * dash for dash in dashes]}


def marker_shape(marker: Any) -> str:
    if isinstance(marker, str) and marker in _MARKERS:
        return marker
    tell(f"the marker {marker!r}, and uses a circle")
    return "o"


class Line2D(Artist):
    defaults: ClassVar[dict[str, Any]] = {
        "color": "C0",
        "drawstyle": "default",
        "linestyle": "-",
        "linewidth": None,
        "marker": None,
        "markeredgecolor": None,
        "markerfacecolor": None,
        "markersize": None,
    }
    spans: str = ""
    """The coordinates, of `x` and `y`, that are fractions of the axes."""

    def __init__(self, xdata: Any, ydata: Any, **options: Any) -> None:
        super().__init__(linewidth=rcParams["lines.linewidth"], markersize=rcParams["lines.markersize"])
        self.set(**options)
        self.set_data(xdata, ydata)

    def set_data(self, *data: Any) -> None:
        self.x, self.y = map(numbers, data if len(data) == 2 else data[0])

    def set_xdata(self, x: Any) -> None:
        self.x = numbers(x)

    def set_ydata(self, y: Any) -> None:
        self.y = numbers(y)

    def get_xdata(self) -> Numbers:
        return self.x

    def get_ydata(self) -> Numbers:
        return self.y

    def extent(self) -> tuple[Numbers, Numbers]:
        return [] if "x" in self.spans else self.x, [] if "y" in self.spans else self.y

    def marks(self) -> list[Mark]:
        style = self.style
        place = {"x": with_gaps(self.x), "y": with_gaps(self.y), "spans": self.spans}
        steps = {"steps": "start", "steps-pre": "start", "steps-mid": "middle", "steps-post": "end"}
        line = {"kind": "line", **place, "stroke": stroke(style["color"], style), "step": steps.get(style["drawstyle"])}
        if style["marker"] not in _ABSENT:
            fill, edge = (style[key] for key in ("markerfacecolor", "markeredgecolor"))
            line["marker"] = {
                "shape": marker_shape(style["marker"]),
                "size": float(style["markersize"]),
                "fill": css(style["color"] if fill is None else fill, style["alpha"]),
                "edge": css(style["color"] if edge is None else edge, style["alpha"]),
            }
        return [line]
