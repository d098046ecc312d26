"""Where ticks go, and what they say."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from ._data import Numbers, numbers

_MOST_TICKS = 1000


def _multiples(step: float, low: float, high: float) -> Numbers:
    first, last = math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9)
    return [float(f"{i * step:.15g}") for i in range(first, min(last, first + _MOST_TICKS) + 1)]


class Locator:
    def tick_values(self, vmin: float, vmax: float) -> Numbers:
        """They may reach a step beyond the range."""
        return []


NullLocator = Locator


class FixedLocator(Locator):
    def __init__(self, locs: Any) -> None:
        self.locs = numbers(locs)

    def tick_values(self, vmin: float, vmax: float) -> Numbers:
        return self.locs


class MultipleLocator(Locator):
    def __init__(self, base: float = 1.0) -> None:
        self.base = base

    def tick_values(self, vmin: float, vmax: float) -> Numbers:
        return _multiples(self.base, vmin, vmax)


class MaxNLocator(Locator):
    def __init__(self, nbins: int = 9, *, integer: bool = False, steps: Sequence[float] = (1, 2, 2.5, 5, 10)) -> None:
        self.nbins, self.integer, self.steps = nbins, integer, steps

    def tick_values(self, vmin: float, vmax: float) -> Numbers:
        least = (vmax - vmin) / self.nbins or 1
        steps = (factor * 10.0 ** math.floor(math.log10(least)) for factor in [*self.steps, 10])
        step = next(step for step in steps if step >= least * (1 - 1e-9))
        return _multiples(math.ceil(step) if self.integer else step, vmin, vmax)


class LogLocator(Locator):
    def tick_values(self, vmin: float, vmax: float) -> Numbers:
        if vmax < 10 * vmin:
            return MaxNLocator(5).tick_values(vmin, vmax)
        powers = MaxNLocator(integer=True).tick_values(math.log10(vmin), math.log10(vmax))
        return [10.0 ** min(power, 308) for power in powers]


class FuncFormatter:
    def __init__(self, func: Callable[[float, int | None], Any]) -> None:
        self._text_of = func

    def __call__(self, x: float, pos: int | None = None) -> str:
        return str(self._text_of(x, pos))


class NullFormatter(FuncFormatter):
    def __init__(self) -> None:
        super().__init__(lambda _x, _pos: "")


class FixedFormatter(FuncFormatter):
    def __init__(self, seq: Sequence[Any]) -> None:
        super().__init__(lambda _x, pos: seq[pos] if pos is not None and pos < len(seq) else "")


class FormatStrFormatter(FuncFormatter):
    def __init__(self, fmt: str) -> None:
        super().__init__(lambda x, _pos: fmt % x)


class StrMethodFormatter(FuncFormatter):
    def __init__(self, fmt: str) -> None:
        super().__init__(lambda x, pos: fmt.format(x=x, pos=pos))
