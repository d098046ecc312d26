"""The base of all that is drawn."""

from typing import Any, ClassVar

from ._data import Numbers
from ._undrawn import stand_in, tell_options

type Mark = dict[str, Any]
"""One of the marks of js/python/charts/description.ts."""

_ALIASES = {
    "c": "color",
    "ec": "edgecolor",
    "edgecolors": "edgecolor",
    "fc": "facecolor",
    "facecolors": "facecolor",
    "horizontalalignment": "ha",
    "linestyles": "linestyle",
    "linewidths": "linewidth",
    "ls": "linestyle",
    "lw": "linewidth",
    "mec": "markeredgecolor",
    "mfc": "markerfacecolor",
    "ms": "markersize",
    "size": "fontsize",
    "verticalalignment": "va",
}


def unaliased(options: dict[str, Any]) -> dict[str, Any]:
    return {_ALIASES.get(key, key): value for key, value in options.items() if value is not None}


class Artist:
    """Each key of `defaults` is a keyword, and has `get_` and `set_` methods."""

    defaults: ClassVar[dict[str, Any]] = {}
    siblings: list["Artist"]
    """Those of its axes, once it is added to them."""

    def __init__(self, **options: Any) -> None:
        self.style: dict[str, Any] = {"label": None, "alpha": None, "visible": True, "transform": None, **self.defaults}
        self.set(**options)

    def set(self, **options: Any) -> None:
        options = unaliased(options)
        tell_options(type(self).__name__, options.keys() - self.style.keys())
        self.style |= options

    def __getattr__(self, name: str) -> Any:
        verb, _, key = name.partition("_")
        if verb == "set":
            return lambda value: self.set(**{key: value})
        if verb == "get" and key in self.style:
            return lambda: self.style[key]
        return stand_in(f"'{type(self).__name__}' object", name, dir(self))

    def remove(self) -> None:
        self.siblings.remove(self)

    def extent(self) -> tuple[Numbers, Numbers]:
        """The x and the y that the axes' limits must include."""
        return [], []

    def edges(self) -> tuple[Numbers, Numbers]:
        """The x and the y beyond which the limits get no margin."""
        return [], []

    def marks(self) -> list[Mark]:
        raise NotImplementedError
