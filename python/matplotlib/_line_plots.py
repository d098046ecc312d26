"""Plots of lines, points and text."""

import math
from typing import Any

from ._data import broadcast, columns, flat, is_sequence, numbers
from ._frame import Frame
from ._settings import rcParams
from ._undrawn import tell
from .artist import unaliased
from .collections import PathCollection
from .lines import Line2D, parse_format
from .text import Text


def _groups(args: list[Any]) -> list[tuple[Any, Any, str]]:
    """Each `[x], y, [format]` of the arguments of `plot`."""
    groups = []
    while args:
        first = args.pop(0)
        x, y = (first, args.pop(0)) if args and not isinstance(args[0], str) else (None, first)
        groups.append((x, y, args.pop(0) if args and isinstance(args[0], str) else ""))
    return groups


def _separated(*ends: list[float]) -> list[float]:
    """The coordinates of many segments as those of one line with gaps."""
    return [value for segment in zip(*ends, strict=True) for value in (*segment, math.nan)]


class LinePlots(Frame):
    def plot(self, *args: Any, data: Any = None, **options: Any) -> list[Line2D]:
        given = [data[arg] if data is not None and isinstance(arg, str) and arg in data else arg for arg in args]
        lines = []
        for x, y, text in _groups(given):
            style = parse_format(text) | unaliased(options)
            ys = columns(y)
            xs = columns(range(len(ys[0])) if x is None else x)
            if len(xs[0]) != len(ys[0]):
                sizes = f"({len(xs[0])},) and ({len(ys[0])},)"
                raise ValueError(f"x and y must have same first dimension, but have shapes {sizes}")
            count = max(len(xs), len(ys))
            label = style.pop("label", None)
            labels = list(label) if count > 1 and is_sequence(label) else [label] * count
            for across, up, name in zip(broadcast(xs, count, "x"), broadcast(ys, count, "y"), labels, strict=True):
                places = self.xaxis.scale.places(across), self.yaxis.scale.places(up)
                lines.append(self.add_artist(Line2D(*places, label=name, **self._colored("lines", style))))
        return lines

    def semilogx(self, *args: Any, **options: Any) -> list[Line2D]:
        self.xaxis.set_scale("log")
        return self.plot(*args, **options)

    def semilogy(self, *args: Any, **options: Any) -> list[Line2D]:
        self.yaxis.set_scale("log")
        return self.plot(*args, **options)

    def loglog(self, *args: Any, **options: Any) -> list[Line2D]:
        self.xaxis.set_scale("log")
        return self.semilogy(*args, **options)

    def step(self, *args: Any, where: str = "pre", **options: Any) -> list[Line2D]:
        return self.plot(*args, drawstyle=f"steps-{where}", **options)

    def axhline(self, y: float = 0, xmin: float = 0, xmax: float = 1, **options: Any) -> Line2D:
        line = Line2D([xmin, xmax], [y, y], **options)
        line.spans = "x"
        return self.add_artist(line)

    def axvline(self, x: float = 0, ymin: float = 0, ymax: float = 1, **options: Any) -> Line2D:
        line = Line2D([x, x], [ymin, ymax], **options)
        line.spans = "y"
        return self.add_artist(line)

    def _segments(self, ends: list[Any], **options: Any) -> Line2D:
        """`ends` are x0, x1, y0 and y1."""
        lists = [numbers(end) for end in ends]
        x0, x1, y0, y1 = (broadcast(end, max(map(len, lists)), "an end") for end in lists)
        return self.add_artist(Line2D(_separated(x0, x1), _separated(y0, y1), **options))

    def hlines(self, y: Any, xmin: Any, xmax: Any, colors: Any = None, linestyles: Any = "-", **options: Any) -> Line2D:
        return self._segments([xmin, xmax, y, y], **{"color": colors, "linestyle": linestyles} | options)

    def vlines(self, x: Any, ymin: Any, ymax: Any, colors: Any = None, linestyles: Any = "-", **options: Any) -> Line2D:
        return self._segments([x, x, ymin, ymax], **{"color": colors, "linestyle": linestyles} | options)

    def stem(self, *args: Any, **options: Any) -> list[Line2D]:
        (heads,) = self.plot(*args, marker="o", linestyle="None", **options)
        return [heads, self.vlines(heads.x, 0, heads.y, heads.style["color"], label="_nolegend_"), self.axhline(c="C3")]

    def _error_bars(self, x: list[float], y: list[float], xerr: Any, yerr: Any, color: Any) -> None:
        def ends(middles: list[float], errors: Any) -> list[list[float]]:
            sizes = [0.0] if errors is None else numbers(errors)
            sizes = sizes if len(sizes) == 2 * len(middles) else broadcast(sizes, len(middles), "err") * 2
            return [[m + sign * sizes[at + i] for i, m in enumerate(middles)] for sign, at in [(-1, 0), (1, len(x))]]

        for across, up in [(xerr, None), (None, yerr)]:
            if across is not None or up is not None:
                self._segments([*ends(x, across), *ends(y, up)], color=color, label="_nolegend_")

    def errorbar(
        self, x: Any, y: Any, yerr: Any = None, xerr: Any = None, fmt: str = "", ecolor: Any = None, **options: Any
    ) -> list[Line2D]:
        (line,) = self.plot(x, y, "" if fmt == "none" else fmt, visible=fmt != "none", **options)
        self._error_bars(line.x, line.y, xerr, yerr, ecolor or line.style["color"])
        return [line]

    def scatter(self, x: Any, y: Any, s: Any = None, c: Any = None, marker: Any = None, **options: Any) -> Any:
        across, up = self.xaxis.scale.places(x), self.yaxis.scale.places(y)
        if len(across) != len(up):
            raise ValueError("x and y must be the same size")
        items = [] if c is None else flat(c)
        are_values = len(items) == len(across) and not any(isinstance(item, str) for item in items)
        style = unaliased(options if are_values else {"color": c} | options)
        areas = numbers(rcParams["lines.markersize"] ** 2 if s is None else s)
        if not (are_values and items):
            return self.add_artist(
                PathCollection(across, up, areas, marker or "o", [], **self._colored("fills", style))
            )
        points = PathCollection(across, up, areas, marker or "o", numbers(items), **style)
        self.figure.mappable = points
        return self.add_artist(points)

    def text(self, x: Any, y: Any, s: Any, fontdict: Any = None, **options: Any) -> Text:
        (across,), (up,) = self.xaxis.scale.places(x), self.yaxis.scale.places(y)
        return self.add_artist(Text(across, up, s, fontdict, **options))

    def annotate(
        self,
        text: Any,
        xy: Any,
        xytext: Any = None,
        xycoords: str = "data",
        textcoords: str | None = None,
        arrowprops: Any = None,
        **options: Any,
    ) -> Text:
        if xytext is None or (textcoords or xycoords) != xycoords:
            xytext, arrowprops = xy, None
        if arrowprops is not None and xycoords == "data":
            self.arrow(*xytext, *(end - start for start, end in zip(xytext, xy, strict=True)))
        x, y = xytext
        return self.text(x, y, text, transform=self.transData if xycoords == "data" else self.transAxes, **options)

    def arrow(self, x: float, y: float, dx: float, dy: float, color: Any = "k", **_shape: Any) -> Line2D:
        tell("the heads of arrows")
        return self._segments([x, x + dx, y, y + dy], color=color, linewidth=1, label="_nolegend_")
