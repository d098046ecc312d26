"""Marks that take their colours from values: scattered points, meshes and contours."""

from typing import Any, ClassVar

from ._data import Numbers, broadcast, is_sequence, numbers, with_gaps
from .artist import Artist, Mark
from .cm import ScalarMappable
from .colors import Normalize, css, is_color_like
from .lines import marker_shape, stroke


def each_color(colors: Any, count: int) -> list[Any]:
    """From one colour, or a sequence that is repeated as needed."""
    listed = [colors] if is_color_like(colors) or not is_sequence(colors) else list(colors)
    return [listed[i % len(listed)] for i in range(count)]


class Mapped(Artist, ScalarMappable):
    def __init__(
        self,
        values: Numbers,
        cmap: Any = None,
        norm: Normalize | None = None,
        vmin: float | None = None,
        vmax: float | None = None,
        **options: Any,
    ) -> None:
        Artist.__init__(self, **options)
        ScalarMappable.__init__(self, norm, cmap)
        self.values = values
        self.set_clim(vmin, vmax)


class PathCollection(Mapped):
    """What `scatter` draws. With no values, it has the colours of its style."""

    defaults: ClassVar[dict[str, Any]] = {"color": "C0", "edgecolor": None, "facecolor": None, "linewidth": 1.0}

    def __init__(self, x: Numbers, y: Numbers, areas: Numbers, marker: Any, values: Numbers, **options: Any) -> None:
        super().__init__(values, **options)
        self.x, self.y, self.marker = x, y, marker
        self.areas = broadcast(areas, len(x), "s")

    def extent(self) -> tuple[Numbers, Numbers]:
        return self.x, self.y

    def marks(self) -> list[Mark]:
        style = self.style
        given = style["color"] if style["facecolor"] is None else style["facecolor"]
        fills = [css(fill, style["alpha"]) for fill in self.colors() or each_color(given, len(self.x))]
        edge = style["edgecolor"]
        has_edge = edge is not None and str(edge) not in ("face", "none")
        return [
            {
                "kind": "points",
                "x": with_gaps(self.x),
                "y": with_gaps(self.y),
                "shape": marker_shape(self.marker),
                "sizes": with_gaps(abs(area) ** 0.5 for area in self.areas),
                "fills": fills,
                "edge": css(each_color(edge, 1)[0], style["alpha"]) if has_edge else None,
                "edgeWidth": numbers(style["linewidth"])[0],
            }
        ]


class QuadMesh(Mapped):
    """Cells of uneven sizes, between the edges `x` and `y`."""

    def __init__(self, x: Numbers, y: Numbers, values: Numbers, **options: Any) -> None:
        super().__init__(values, **options)
        self.x, self.y = x, y

    def extent(self) -> tuple[Numbers, Numbers]:
        return self.x, self.y

    edges = extent

    def marks(self) -> list[Mark]:
        marks = []
        for index, color in enumerate(self.colors()):
            row, column = divmod(index, len(self.x) - 1)
            (left, right), (low, high) = self.x[column : column + 2], self.y[row : row + 2]
            ring = [(left, low), (right, low), (right, high), (left, high)]
            marks.append({"kind": "shape", "ring": ring, "spans": "", "fill": css(color, self.style["alpha"])})
        return marks


class ContourSet(Mapped):
    """The heights `z`, row by row, stand at the points of the grid of `x` and `y`."""

    defaults: ClassVar[dict[str, Any]] = {"colors": None, "linestyle": "-", "linewidth": 1.5}

    def __init__(self, x: Numbers, y: Numbers, z: Numbers, levels: Numbers, is_filled: bool, **options: Any) -> None:
        middles = [(low + high) / 2 for low, high in zip(levels, levels[1:], strict=False)]
        super().__init__(middles if is_filled else levels, **options)
        self.x, self.y, self.z, self.levels, self.is_filled = x, y, z, levels, is_filled
        self.set_clim(*self.norm.limits(levels))

    def extent(self) -> tuple[Numbers, Numbers]:
        return self.x, self.y

    edges = extent

    def marks(self) -> list[Mark]:
        style, count = self.style, len(self.values)
        colors = self.colors() if style["colors"] is None else each_color(style["colors"], count)
        mark: Mark = {"kind": "contours", "x": self.x, "y": self.y, "z": with_gaps(self.z), "levels": self.levels}
        if self.is_filled:
            return [mark | {"fills": [css(color, style["alpha"]) for color in colors]}]
        dashes = style["linestyle"] if isinstance(style["linestyle"], list) else [style["linestyle"]]
        widths = numbers(style["linewidth"])
        looks = ({"linestyle": dashes[i % len(dashes)], "linewidth": widths[i % len(widths)]} for i in range(count))
        return [mark | {"strokes": [stroke(color, style | look) for color, look in zip(colors, looks, strict=True)]}]
