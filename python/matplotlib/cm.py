"""Colour maps by name."""

from functools import cache
from typing import Any

from tensorscope.spelling import missing

from . import _charts
from ._settings import rcParams
from ._undrawn import tell
from .colors import Colormap, LinearSegmentedColormap, ListedColormap, Normalize, Rgba

# Evenly spaced stops of the maps that d3 lacks, or has in other colours.
_STOPS = {
    "autumn": "red yellow",
    "binary": "white black",
    "bone": "black #1c1c27 #38384e #545475 #707b8f #8ca1ab #a8c7c7 #d4e3e3 white",
    "brg": "blue red lime",
    "bwr": "blue white red",
    "cool": "cyan magenta",
    "coolwarm": "#3b4cc0 #6282ea #8db0fe #b9d0f9 #dddcdc #f5c4ac #f4987a #dd5f4b #b40426",
    "copper": "black #4f3220 #9e6440 #ed9660 #ffc77f",
    "gist_gray": "black white",
    "gist_yarg": "white black",
    "gray": "black white",
    "grey": "black white",
    "hot": "#0b0000 #5f0000 #b30000 #ff0800 #ff5c00 #ffb000 #ffff07 #ffff85 white",
    "hsv": "red yellow lime cyan blue magenta red",
    "jet": "#000080 blue #0080ff cyan #7dff7a yellow #ff8000 red #800000",
    "rainbow": "#8000ff #4062fa #00b5eb #40ecd4 #80ffb4 #c0eb8d #ffb360 #ff5f30 red",
    "seismic": "#00004c blue white red maroon",
    "spring": "magenta yellow",
    "summer": "#008066 #ffff66",
    "winter": "blue #00ff80",
}
_NOT_DRAWN = """afmhot CMRmap flag gist_earth gist_heat gist_ncar gist_rainbow gist_stern gnuplot gnuplot2 nipy_spectral
    ocean pink prism tab20 tab20b tab20c terrain twilight twilight_shifted Wistia"""
_IN_D3 = {"tab10": "Category10", "cubehelix": "CubehelixDefault"}


@cache
def _named(name: str) -> Colormap:
    if name.endswith("_r"):
        return _named(name.removesuffix("_r")).reversed()
    if name in _STOPS:
        return LinearSegmentedColormap.from_list(name, _STOPS[name].split())
    palette = _charts.palette(_IN_D3.get(name, name))
    if palette is None:
        raise ValueError(f"{name!r} is not a valid value for cmap")
    return ListedColormap(palette, name)


def get_cmap(name: Any = None, lut: int | None = None) -> Colormap:
    name = name or rcParams["image.cmap"]
    if isinstance(name, str) and name.removesuffix("_r") in _NOT_DRAWN.split():
        tell(f"the colour map '{name}', and uses 'turbo'")
        name = "turbo"
    found = name if isinstance(name, Colormap) else _named(name)
    return found.resampled(lut) if lut else found


class _Registry:
    __getitem__ = get_cmap = staticmethod(get_cmap)


colormaps = _Registry()


class ScalarMappable:
    """Colours values. A colour bar shows one."""

    def __init__(self, norm: Normalize | None = None, cmap: Any = None) -> None:
        self.norm = norm or Normalize()
        self.values: list[float] = []
        self.set_cmap(cmap)

    def set_cmap(self, cmap: Any) -> None:
        self.cmap = get_cmap(cmap)

    def set_clim(self, vmin: float | None = None, vmax: float | None = None) -> None:
        self.norm.vmin = self.norm.vmin if vmin is None else vmin
        self.norm.vmax = self.norm.vmax if vmax is None else vmax

    def get_clim(self) -> tuple[float, float]:
        return self.norm.limits(self.values)

    def colors(self) -> list[Rgba]:
        return [self.cmap.at(place) for place in self.norm.places(self.values)]


def __getattr__(name: str) -> Colormap:
    if name.startswith("_"):
        raise AttributeError(name)
    try:
        return get_cmap(name)
    except ValueError:
        raise missing("module 'matplotlib.cm'", name, _STOPS) from None
