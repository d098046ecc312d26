"""Grids of subplots."""

from dataclasses import dataclass, field
from typing import Any

from ._data import numbers

type Box = tuple[float, float, float, float]
"""Left, bottom, width and height, as fractions of the figure."""


def _span(cells: range, ratios: list[float], start: float, end: float, space: float) -> tuple[float, float]:
    """`space` is a gap, as a fraction of the average cell."""
    average = (end - start) / (len(ratios) + space * (len(ratios) - 1))
    unit, gap = average * len(ratios) / sum(ratios), average * space
    return (
        start + unit * sum(ratios[: cells.start]) + gap * cells.start,
        start + unit * sum(ratios[: cells.stop]) + gap * (cells.stop - 1),
    )


class GridSpec:
    def __init__(
        self,
        nrows: int,
        ncols: int,
        figure: Any = None,
        width_ratios: Any = None,
        height_ratios: Any = None,
        **margins: float,
    ) -> None:
        if nrows < 1 or ncols < 1:
            raise ValueError(f"Number of rows and columns must be positive integers, not {nrows} and {ncols}")
        self.heights = [1.0] * int(nrows) if height_ratios is None else numbers(height_ratios)
        self.widths = [1.0] * int(ncols) if width_ratios is None else numbers(width_ratios)
        self.margins = margins

    def update(self, **margins: float) -> None:
        self.margins |= margins

    def __getitem__(self, key: Any) -> "SubplotSpec":
        def cells(part: Any, count: int) -> range:
            chosen = range(count)[part]
            return chosen if isinstance(chosen, range) else range(chosen, chosen + 1)

        rows, columns = len(self.heights), len(self.widths)
        if isinstance(key, tuple):
            return SubplotSpec(self, (rows, columns), cells(key[0], rows), cells(key[1], columns))
        chosen = cells(key, rows * columns)
        (top, left), (bottom, right) = divmod(chosen[0], columns), divmod(chosen[-1], columns)
        return self[top : bottom + 1, min(left, right) : max(left, right) + 1]


@dataclass
class SubplotSpec:
    grid: GridSpec = field(compare=False)
    shape: tuple[int, int]
    rows: range
    columns: range

    def box(self, figure_margins: dict[str, float]) -> Box:
        margins = figure_margins | self.grid.margins
        left, right = _span(self.columns, self.grid.widths, margins["left"], margins["right"], margins["wspace"])
        top, bottom = _span(self.rows, self.grid.heights, margins["top"], margins["bottom"], margins["hspace"])
        return left, bottom, right - left, top - bottom


def subplot_spec(*args: Any) -> SubplotSpec:
    """From the arguments of `subplot`."""
    if len(args) == 1 and isinstance(args[0], SubplotSpec):
        return args[0]
    rows, columns, index = map(int, str(args[0])) if len(args) == 1 else args or (1, 1, 1)
    first, last = index if isinstance(index, tuple) else (index, index)
    if not 1 <= first <= last <= rows * columns:
        raise ValueError(f"num must be an integer with 1 <= num <= {rows * columns}, not {index}")
    return GridSpec(rows, columns)[int(first) - 1 : int(last)]
