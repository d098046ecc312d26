"""Plots of filled shapes: bars, histograms, bands and pies."""

from itertools import accumulate, groupby, pairwise
from typing import Any

import numpy as np

from ._data import broadcast, columns, finite, flat, is_sequence, numbers
from ._line_plots import LinePlots
from .artist import unaliased
from .collections import each_color
from .patches import Patch, Polygon, Rectangle, arc


def _labelled_once(label: Any, count: int) -> list[Any]:
    return list(label) if is_sequence(label) else [label, *["_nolegend_"] * count][:count]


def _datasets(x: Any) -> list[list[float]]:
    """The items of a list, or the columns of an array. A list of single numbers is one."""
    if isinstance(x, list | tuple) and x and is_sequence(x[0]):
        return [finite(numbers(item)) for item in x]
    return [finite(numbers(column)) for column in columns(x)]


class AreaPlots(LinePlots):
    def _bars(
        self, is_upright: bool, at: Any, sizes: list[Any], align: str, options: dict[str, Any]
    ) -> list[Rectangle]:
        """`sizes` are the bars' lengths, thicknesses and bases."""
        axis = self.xaxis if is_upright else self.yaxis
        lists = [axis.scale.places(at), *(numbers(0 if size is None else size) for size in sizes)]
        count = max(map(len, lists[:2]))
        places, lengths, thicknesses, bases = (broadcast(items, count, "a bar's size") for items in lists)
        style = self._colored("fills", unaliased(options))
        errors = style.pop("xerr", None), style.pop("yerr", None), style.pop("ecolor", "k")
        if "tick_label" in style:
            axis.set_ticks(places, flat(style.pop("tick_label")))
        if style.pop("log", False):
            (self.yaxis if is_upright else self.xaxis).set_scale("log")
        colors = each_color(style.pop("facecolor", style.pop("color", None)), count)
        labels = _labelled_once(style.pop("label", None), count)
        bars = []
        for i, place in enumerate(places):
            start = place - thicknesses[i] / 2 if align == "center" else place
            shape = ((start, bases[i]), thicknesses[i], lengths[i])
            shape = shape if is_upright else ((bases[i], start), lengths[i], thicknesses[i])
            bar = Rectangle(*shape, facecolor=colors[i], label=labels[i], **style)
            bar.base = ([], [bases[i]]) if is_upright else ([bases[i]], [])
            bars.append(self.add_artist(bar))
        tops = [base + length for base, length in zip(bases, lengths, strict=True)]
        self._error_bars(places if is_upright else tops, tops if is_upright else places, *errors)
        return bars

    def bar(
        self, x: Any, height: Any, width: Any = 0.8, bottom: Any = None, *, align: str = "center", **options: Any
    ) -> list[Rectangle]:
        return self._bars(True, x, [height, width, bottom], align, options)

    def barh(
        self, y: Any, width: Any, height: Any = 0.8, left: Any = None, *, align: str = "center", **options: Any
    ) -> list[Rectangle]:
        return self._bars(False, y, [width, height, left], align, options)

    def broken_barh(self, xranges: Any, yrange: Any, **options: Any) -> list[Rectangle]:
        ranges, (bottom, height) = numbers(xranges), numbers(yrange)
        return self.barh(bottom, ranges[1::2], height, ranges[::2], align="edge", **options) if ranges else []

    def hist(
        self,
        x: Any,
        bins: Any = None,
        range: Any = None,
        density: bool = False,
        weights: Any = None,
        cumulative: bool = False,
        *,
        histtype: str = "bar",
        orientation: str = "vertical",
        rwidth: float | None = None,
        stacked: bool = False,
        color: Any = None,
        label: Any = None,
        **options: Any,
    ) -> tuple[Any, Any, Any]:
        datasets = _datasets(self.xaxis.scale.places(x) if any(isinstance(item, str) for item in flat(x)) else x)
        edges = np.histogram(flat(datasets), 10 if bins is None else bins, range)[1]
        spans = list(pairwise(numbers(edges)))
        density = options.pop("normed", density)
        side_by_side = 1 if stacked or histtype != "bar" else len(datasets)
        share = (rwidth or (1 if side_by_side == 1 else 0.8)) / side_by_side
        colors = [None] * len(datasets) if color is None else each_color(color, len(datasets))
        labels = _labelled_once(label, len(datasets))
        heights, bars = [[0.0] * len(spans)], []
        for i, data in enumerate(datasets):
            counts = numbers(np.histogram(data, edges, density=density, weights=weights)[0])
            if cumulative:
                areas = (count * (b - a if density else 1) for count, (a, b) in zip(counts, spans, strict=True))
                counts = list(accumulate(areas))
            bases = heights[-1 if stacked else 0]
            offset = 0.5 + share * (i % side_by_side - (side_by_side - 1) / 2)
            places, widths = [a + (b - a) * offset for a, b in spans], [(b - a) * share for a, b in spans]
            style = {"color": colors[i], "label": labels[i], "fill": histtype != "step", **options}
            bars.append(self._bars(orientation == "vertical", places, [counts, widths, bases], "center", style))
            heights.append([base + count for base, count in zip(bases, counts, strict=True)])
        return (np.array(heights[1]), edges, bars[0]) if len(bars) == 1 else (np.array(heights[1:]), edges, bars)

    def fill(self, x: Any, y: Any, color: Any = None, **options: Any) -> list[Polygon]:
        style = self._colored("fills", unaliased({"color": color, **options}))
        return [self.add_artist(Polygon(list(zip(numbers(x), numbers(y), strict=True)), **style))]

    def fill_between(self, x: Any, y1: Any, y2: Any = 0, where: Any = True, **options: Any) -> list[Polygon]:
        across = numbers(x)
        rows = zip(across, *(broadcast(numbers(y), len(across), "y") for y in (y1, y2, where)), strict=True)
        style = self._colored("fills", unaliased(options))
        bands = []
        for is_filled, run in groupby(rows, lambda row: row[3]):
            if is_filled:
                places, upper, lower, _ = zip(*run, strict=True)
                bands += self.fill(places + places[::-1], upper + lower[::-1], **style)
                style["label"] = "_nolegend_"
        return bands

    def _band(self, spans: str, x: tuple[float, float], y: tuple[float, float], options: dict[str, Any]) -> Patch:
        band = Rectangle((x[0], y[0]), x[1] - x[0], y[1] - y[0], **options)
        band.spans = spans
        return self.add_artist(band)

    def axhspan(self, ymin: float, ymax: float, xmin: float = 0, xmax: float = 1, **options: Any) -> Patch:
        return self._band("x", (xmin, xmax), (ymin, ymax), options)

    def axvspan(self, xmin: float, xmax: float, ymin: float = 0, ymax: float = 1, **options: Any) -> Patch:
        return self._band("y", (xmin, xmax), (ymin, ymax), options)

    def pie(
        self,
        x: Any,
        *,
        labels: Any = None,
        colors: Any = None,
        autopct: Any = None,
        startangle: float = 0,
        **options: Any,
    ) -> tuple[list[Any], ...]:
        sizes = numbers(x)
        shares = [size / sum(sizes) for size in sizes]
        angles = [startangle + 360 * share for share in accumulate([0.0, *shares])]
        fills = [None] * len(sizes) if colors is None else each_color(colors, len(sizes))
        wedges, names, percents = [], [], []
        for i, (start, end) in enumerate(pairwise(angles)):
            label = "" if labels is None else labels[i]
            x, y = zip((0, 0), *arc(0, 0, 1, start, end), strict=True)
            wedges += self.fill(x, y, color=fills[i], label=label, **options)
            (across, up), *_ = arc(0, 0, 1, (start + end) / 2, end)
            names.append(self.text(1.1 * across, 1.1 * up, label, ha="left" if across > 0 else "right", va="center"))
            if autopct:
                percent = autopct(100 * shares[i]) if callable(autopct) else autopct % (100 * shares[i])
                percents.append(self.text(0.6 * across, 0.6 * up, percent, ha="center", va="center"))
        self.set_aspect("equal")
        self.set_axis_off()
        return (wedges, names, percents) if autopct else (wedges, names)
