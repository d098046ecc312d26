"""A figure: its axes, and its picture."""

import os
import sys
from pathlib import Path
from typing import Any

import numpy as np

from . import _charts
from ._data import evenly, flat, numbers
from ._frame import Frame
from ._settings import rcParams
from ._undrawn import Undrawn, stand_in, tell_options
from .artist import Mark
from .axes import Axes, UndrawnAxes
from .cm import ScalarMappable
from .colors import css
from .gridspec import GridSpec, subplot_spec
from .legend import Legend
from .text import Text

_POINTS_PER_INCH = 72


class Colorbar:
    def __init__(self, ax: Axes, mappable: ScalarMappable) -> None:
        self.ax = ax
        low, high = mappable.get_clim()
        shades = [[value] for value in evenly(low, high, 256)]
        extent = [0, 1, low, high if high > low else low + 1]
        ax.imshow(shades, mappable.cmap, norm=mappable.norm, aspect="auto", origin="lower", extent=extent)
        ax.xaxis.set_visible(False)
        ax.yaxis.tick_right()
        self.set_label = ax.yaxis.set_label_text
        self.set_ticks = ax.yaxis.set_ticks
        self.set_ticklabels = ax.yaxis.set_ticklabels


class Figure:
    canvas = patch = Undrawn()
    """There is no window to redraw or to name."""

    def __init__(self, figsize: Any = None, dpi: float | None = None, facecolor: Any = None, **options: Any) -> None:
        self.number: Any = None
        self.size = numbers(rcParams["figure.figsize"] if figsize is None else figsize)
        self.dpi = dpi or rcParams["figure.dpi"]
        self._facecolor = rcParams["figure.facecolor"] if facecolor is None else facecolor
        tell_options("figure", options)
        self.clear()

    def clear(self) -> None:
        self.axes: list[Axes] = []
        self.texts: list[Text] = []
        self.mappable: ScalarMappable | None = None
        self.margins = {"left": 0.125, "right": 0.9, "bottom": 0.11, "top": 0.88, "wspace": 0.25, "hspace": 0.35}
        self._current: Axes | None = None

    clf = clear

    def __getattr__(self, name: str) -> Any:
        return stand_in("'Figure' object", name, dir(self))

    def __repr__(self) -> str:
        width, height = (f"{inches * self.dpi:g}" for inches in self.size)
        return f"<Figure size {width}x{height} with {len(self.axes)} Axes>"

    def set_size_inches(self, w: Any, h: Any = None, forward: bool = True) -> None:
        self.size = numbers(w if h is None else [w, h])

    def get_size_inches(self) -> Any:
        return np.array(self.size)

    def set_figwidth(self, val: float) -> None:
        self.size[0] = val

    def set_figheight(self, val: float) -> None:
        self.size[1] = val

    def set_facecolor(self, color: Any) -> None:
        self._facecolor = color

    def _make_axes(
        self, place: Any, sharex: Any = None, sharey: Any = None, projection: str | None = None, **settings: Any
    ) -> Axes:
        projection = "polar" if settings.pop("polar", False) else projection
        axes = UndrawnAxes(self, place, projection) if projection else Axes(self, place, sharex, sharey)
        axes.set(**settings)
        return axes

    def add_axes(self, rect: Any, **options: Any) -> Axes:
        axes = rect if isinstance(rect, Axes) else self._make_axes(tuple(numbers(rect)), **options)
        if axes not in self.axes:
            self.axes.append(axes)
        return self.sca(axes)

    def add_subplot(self, *args: Any, **options: Any) -> Axes:
        return self.add_axes(self._make_axes(subplot_spec(*args), **options))

    def add_gridspec(self, nrows: int = 1, ncols: int = 1, **options: Any) -> GridSpec:
        return GridSpec(nrows, ncols, **options)

    def subplots(
        self,
        nrows: int = 1,
        ncols: int = 1,
        *,
        sharex: Any = False,
        sharey: Any = False,
        squeeze: bool = True,
        subplot_kw: Any = None,
        gridspec_kw: Any = None,
        **ratios: Any,
    ) -> Any:
        grid = GridSpec(nrows, ncols, **ratios, **(gridspec_kw or {}))
        made: dict[tuple[int, int], Axes] = {}
        array = np.empty((nrows, ncols), dtype=object)
        for row in range(nrows):
            for column in range(ncols):
                leaders = {True: (0, 0), "all": (0, 0), "row": (row, 0), "col": (0, column)}
                x, y = (made.get(leaders.get(sharing, (row, column))) for sharing in (sharex, sharey))
                axes = self.add_subplot(grid[row, column], sharex=x, sharey=y, **(subplot_kw or {}))
                axes.xaxis.has_labels = row == nrows - 1 or sharex not in (True, "all", "col")
                axes.yaxis.has_labels = column == 0 or sharey not in (True, "all", "row")
                array[row, column] = made[row, column] = axes
        if not squeeze or min(nrows, ncols) > 1:
            return array
        return made[0, 0] if len(made) == 1 else array.reshape(-1)

    def gca(self, **options: Any) -> Axes:
        return self._current or self.add_subplot(**options)

    def sca(self, a: Axes) -> Axes:
        self._current = a
        return a

    def get_axes(self) -> list[Axes]:
        return list(self.axes)

    def delaxes(self, ax: Frame) -> None:
        self.axes = [axes for axes in self.axes if axes is not ax]
        self._current = self.axes[-1] if self.axes else None

    def subplots_adjust(self, *args: float | None, **margins: float | None) -> None:
        margins |= dict(zip(["left", "bottom", "right", "top", "wspace", "hspace"], args, strict=False))
        self.margins |= {side: value for side, value in margins.items() if value is not None}

    def tight_layout(self, **_padding: Any) -> None:
        """Leaves room between subplots for their ticks and titles."""
        self.subplots_adjust(right=0.95, wspace=0.35, hspace=0.55)

    def text(self, x: float, y: float, s: Any, fontdict: Any = None, **options: Any) -> Text:
        self.texts.append(Text(x, y, s, fontdict, **options))
        return self.texts[-1]

    def suptitle(self, t: Any, x: float = 0.5, y: float = 0.98, **options: Any) -> Text:
        return self.text(x, min(y, 1), t, {"fontsize": "large", "ha": "center", "va": "top"}, **options)

    def supxlabel(self, t: Any, **options: Any) -> Text:
        return self.text(0.5, 0.01, t, {"ha": "center"}, **options)

    def supylabel(self, t: Any, **options: Any) -> Text:
        return self.text(0.02, 0.5, t, {"ha": "center", "va": "top", "rotation": 90}, **options)

    def legend(self, *args: Any, **options: Any) -> Legend:
        if not args and "labels" not in options:
            options.setdefault("handles", [h for axes in self.axes for h in axes.get_legend_handles_labels()[0]])
        return self.gca().legend(*args, **options)

    def colorbar(
        self, mappable: Any = None, cax: Any = None, ax: Any = None, label: str = "", ticks: Any = None, **options: Any
    ) -> Colorbar:
        mappable = mappable or self.mappable
        if mappable is None:
            raise RuntimeError("No mappable was found to use for colorbar creation. First call imshow or contourf")
        tell_options("colorbar", options.keys() - {"aspect", "fraction", "shrink"})
        if cax is None:
            owners = [axes for axes in self.axes if mappable in axes.artists] if ax is None else flat(ax)
            owner = owners[-1] if owners else self.gca()
            cax = Axes(self, owner.place)
            owner.part, cax.part = (0, 0.8), (0.85, 0.89)
            self.axes.append(cax)
        bar = Colorbar(cax, mappable)
        self.mappable = mappable
        bar.set_label(label)
        if ticks is not None:
            bar.set_ticks(ticks)
        return bar

    def describe(self) -> Mark:
        width, height = (inches * _POINTS_PER_INCH for inches in self.size)
        return {
            "width": width,
            "height": height,
            "background": css(self._facecolor),
            "ink": css(rcParams["text.color"]),
            "gridColor": css(rcParams["grid.color"]),
            "axes": [axes.describe(width, height) for axes in self.axes],
            "texts": [{"x": text.x * width, "y": (1 - text.y) * height, **text.caption()} for text in self.texts],
        }

    def to_svg(self, dpi: Any = None) -> str:
        scale = (self.dpi if dpi in (None, "figure") else dpi) / _POINTS_PER_INCH
        return _charts.to_svg(self.describe() | {"pixelsPerPoint": scale})

    def show(self) -> None:
        if _charts.show:
            _charts.show(self.to_svg())

    def savefig(self, fname: Any, *, format: str | None = None, dpi: Any = None, **_cropping: Any) -> None:
        """Writes SVG or PNG. For any other format it writes an SVG file, and says so."""
        path = Path(fname) if isinstance(fname, str | os.PathLike) else None
        format = (format or (path and path.suffix[1:]) or "png").lower()
        svg = self.to_svg(dpi)
        contents = svg.encode() if format == "svg" else _charts.to_png(svg) if format == "png" else None
        if contents is None:
            cure = " For PNG files in Node: npm install @resvg/resvg-js" if format == "png" else ""
            problem = f"tensorscope's Matplotlib cannot write {format.upper()} here"
            if path is None:
                raise ValueError(f"{problem}. Pass format='svg'.{cure}")
            path, contents = path.with_suffix(".svg"), svg.encode()
            print(f"{problem}, and wrote {path}.{cure}", file=sys.stderr)
        if path is None:
            fname.write(svg if hasattr(fname, "encoding") else contents)
        else:
            (path if path.suffix else path.with_suffix(f".{format}")).write_bytes(contents)
