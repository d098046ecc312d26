"""`Axes`, with the plots of values on a grid."""

import math
from itertools import pairwise
from typing import Any

import numpy as np

from ._area_plots import AreaPlots
from ._data import Numbers, finite, is_sequence, nested, numbers
from ._undrawn import Undrawn, tell
from .collections import ContourSet, Mapped, QuadMesh
from .image import AxesImage
from .ticker import MaxNLocator


def _grid(x: Any, y: Any) -> tuple[Numbers, Numbers, bool]:
    """From vectors, or from `meshgrid`'s matrices. The flag says that x varies down the rows."""
    across, up = nested(x), nested(y)
    if not isinstance(across[0], list):
        return numbers(across), numbers(up), False
    if across[0] == across[-1]:
        return numbers(across[0]), numbers([row[0] for row in up]), False
    if up[0] != up[-1]:
        tell("curved grids, and straightens them")
    return numbers([row[0] for row in across]), numbers(up[0]), True


def _on_grid(args: tuple[Any, ...]) -> tuple[Numbers, Numbers, Any]:
    """From `Z` or `X, Y, Z`."""
    z = np.asarray(args[-1])
    if z.ndim != 2:
        raise TypeError(f"Input z must be 2D, not {z.ndim}D")
    if len(args) == 1:
        return numbers(range(z.shape[1])), numbers(range(z.shape[0])), z
    x, y, is_transposed = _grid(*args[:2])
    return x, y, z.T if is_transposed else z


def _cell_edges(places: Numbers, cells: int) -> Numbers:
    if len(places) == cells + 1:
        return places
    if len(places) != cells:
        raise TypeError(f"Dimensions of C are incompatible with X or Y: {cells} cells and {len(places)} coordinates")
    middles = [(a + b) / 2 for a, b in pairwise(places)] or [places[0] + 0.5]
    return [2 * places[0] - middles[0], *middles[: cells - 1], 2 * places[-1] - middles[-1] + (cells == 1)]


def _is_even(edges: Numbers) -> bool:
    return all(math.isclose(b - a, edges[1] - edges[0], rel_tol=1e-3) for a, b in pairwise(edges))


class Axes(AreaPlots):
    def _add_mapped[T: Mapped](self, artist: T) -> T:
        self.figure.mappable = artist
        return self.add_artist(artist)

    def imshow(
        self,
        X: Any,  # noqa: N803
        cmap: Any = None,
        *,
        aspect: Any = None,
        origin: str | None = None,
        extent: Any = None,
        **options: Any,
    ) -> AxesImage:
        image = AxesImage(X, None if extent is None else numbers(extent), origin, cmap=cmap, **options)
        self.yaxis.scale.is_inverted = origin != "lower" if extent is None else extent[2] > extent[3]
        self.set_aspect(aspect or "equal")
        return self._add_mapped(image)

    def matshow(self, Z: Any, **options: Any) -> AxesImage:  # noqa: N803
        self.xaxis.tick_top()
        self.xaxis.locator = self.yaxis.locator = MaxNLocator(integer=True)
        return self.imshow(Z, **options)

    def pcolormesh(self, *args: Any, **options: Any) -> Mapped:
        x, y, z = _on_grid(args)
        if len(args) == 1:
            x, y = [*x, len(x)], [*y, len(y)]
        x, y = _cell_edges(x, z.shape[1]), _cell_edges(y, z.shape[0])
        if _is_even(x) and _is_even(y):
            return self._add_mapped(AxesImage(z, [x[0], x[-1], y[-1], y[0]], **options))
        return self._add_mapped(QuadMesh(x, y, numbers(z), **options))

    pcolor = pcolormesh

    def _contours(self, is_filled: bool, args: tuple[Any, ...], levels: Any = None, **options: Any) -> ContourSet:
        if len(args) % 2 == 0:
            args, levels = args[:-1], args[-1]
        x, y, z = _on_grid(args)
        if z.shape != (len(y), len(x)):
            raise TypeError(f"Shapes of x, y and z do not match: {len(x)}, {len(y)} and {z.shape}")
        heights = numbers(z)
        if not is_sequence(levels):
            known = finite(heights) or [0.0]
            locator = MaxNLocator((levels or 7) + 1, steps=(1, 1.5, 2, 2.5, 3, 4, 5, 6, 8))
            levels = locator.tick_values(min(known), max(known) if max(known) > min(known) else known[0] + 1)
        return self._add_mapped(ContourSet(x, y, heights, numbers(levels), is_filled, **options))

    def contour(self, *args: Any, **options: Any) -> ContourSet:
        return self._contours(False, args, **options)

    def contourf(self, *args: Any, **options: Any) -> ContourSet:
        return self._contours(True, args, **options)

    def twinx(self) -> "Axes":
        twin = self.figure.add_axes(Axes(self.figure, self.place, sharex=self))
        twin.xaxis.set_visible(False)
        twin.yaxis.tick_right()
        twin.set_facecolor("none")
        return twin


class UndrawnAxes(Axes):
    """Axes in three dimensions, or polar ones. They hold a note in place of their plots."""

    def __init__(self, figure: Any, place: Any = (0, 0, 1, 1), projection: str = "3d") -> None:
        super().__init__(figure, place)
        tell(f"{projection} axes")
        note = f"{projection} axes are not drawn"
        Axes.text(self, 0.5, 0.5, note, ha="center", transform=self.transAxes)
        self.set_axis_off()

    plot = scatter = bar = text = contour = contourf = set_zlabel = set_zlim = Undrawn()  # type: ignore[assignment]
