"""`rcParams`. Any setting is accepted, and those with a default here are used."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

_TABLEAU_NAMES = "blue orange green red purple brown pink gray olive cyan"
_TABLEAU_CODES = "#1f77b4 #ff7f0e #2ca02c #d62728 #9467bd #8c564b #e377c2 #7f7f7f #bcbd22 #17becf"
TABLEAU = dict(zip(_TABLEAU_NAMES.split(), _TABLEAU_CODES.split(), strict=True))


class Cycler:
    def __init__(self, label: str | None = None, values: Iterable[Any] = (), **lists: Iterable[Any]) -> None:
        self._lists = {key: list(items) for key, items in ({label: values} if label else lists).items()}

    def by_key(self) -> dict[str, list[Any]]:
        return self._lists

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return (dict(zip(self._lists, row, strict=True)) for row in zip(*self._lists.values(), strict=True))


cycler = Cycler

_DEFAULTS: dict[str, Any] = {
    "axes.facecolor": "white",
    "axes.grid": False,
    "axes.prop_cycle": cycler(color=TABLEAU.values()),
    "backend": "svg",
    "figure.dpi": 100.0,
    "figure.facecolor": "white",
    "figure.figsize": [6.4, 4.8],
    "font.size": 10.0,
    "grid.color": "#b0b0b0",
    "image.cmap": "viridis",
    "lines.linewidth": 1.5,
    "lines.markersize": 6.0,
    "text.color": "black",
}

rcParams = dict(_DEFAULTS)  # noqa: N816


def rcdefaults() -> None:
    rcParams.clear()
    rcParams.update(_DEFAULTS)


def rc(group: str, **settings: Any) -> None:
    rcParams.update({f"{group}.{key}": value for key, value in settings.items()})


@contextmanager
def rc_context(rc: Mapping[str, Any] | None = None) -> Iterator[None]:
    before = dict(rcParams)
    rcParams.update(rc or {})
    try:
        yield
    finally:
        rcParams.clear()
        rcParams.update(before)
