"""What Matplotlib draws and this one does not. The program goes on, and its user is told."""

import sys
from collections.abc import Iterable, Iterator
from typing import Any

from tensorscope.spelling import missing

_FUNCTIONS = """acorr add_collection bar3d bar_label barbs boxplot clabel contour3D contourf3D eventplot hexbin hist2d
    inset_axes invert_zaxis plot3D plot_surface plot_trisurf plot_wireframe polar psd quiver scatter3D secondary_xaxis
    secondary_yaxis specgram spy stackplot streamplot table tricontour tricontourf tripcolor triplot twiny view_init
    violinplot zaxis"""

# These change how marks are finished or fitted, and not what a figure shows.
_FINISHING = """aa animated antialiased axes bbox bbox_to_anchor borderaxespad borderpad capsize clip_on
    constrained_layout family fancybox font fontfamily fontname fontproperties fontstyle fontweight framealpha
    frameon handlelength interpolation labelpad layout ncol ncols numpoints pad picker rasterized scalex scaley
    scatterpoints shading shadow solid_capstyle style tight_layout weight which wrap zorder"""

told: set[str] = set()


def tell(what: str) -> None:
    if what not in told:
        told.add(what)
        print(f"tensorscope's Matplotlib does not draw {what}.", file=sys.stderr)


def tell_options(owner: str, options: Iterable[str]) -> None:
    for option in options:
        if option not in _FINISHING.split():
            tell(f"the option '{option}' of {owner}")


class Undrawn:
    """Stands for an undrawn function and for whatever it would give."""

    def __call__(self, *_args: Any, **_options: Any) -> "Undrawn":
        return self

    def __getattr__(self, name: str) -> "Undrawn":
        if name.startswith("_"):
            raise AttributeError(name)
        return self

    def __iter__(self) -> Iterator[Any]:
        return iter(())


def stand_in(owner: str, name: str, known: Iterable[str]) -> Undrawn:
    """For a missing attribute. Any but Matplotlib's setters and kinds of plot is an error."""
    if name not in _FUNCTIONS.split() and not name.startswith("set_"):
        raise missing(owner, name, known)
    tell(f"'{name}'")
    return Undrawn()
