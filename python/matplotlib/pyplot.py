"""Plotting on the current axes of the current figure."""

from collections.abc import Callable
from typing import Any

from tensorscope.resets import on_reset

from . import _undrawn, cm, colormaps, cycler, rc, rc_context, rcdefaults, rcParams, style
from ._data import flat
from .axes import Axes
from .cm import get_cmap
from .colors import Normalize
from .figure import Figure
from .gridspec import GridSpec, subplot_spec
from .image import imread
from .lines import Line2D
from .patches import Circle, Polygon, Rectangle
from .ticker import FormatStrFormatter, FuncFormatter, MaxNLocator, MultipleLocator, NullFormatter, NullLocator

_OF_AXES = """annotate arrow axhline axhspan axis axvline axvspan bar barh broken_barh cla contour contourf errorbar
    fill fill_between grid hist hlines imshow legend loglog margins pcolor pcolormesh pie plot scatter semilogx
    semilogy stem step text tick_params twinx vlines autoscale""".split()
_SETTERS = ["title", "xlabel", "ylabel", "xlim", "ylim", "xscale", "yscale"]
_OF_FIGURE = ["clf", "colorbar", "delaxes", "gca", "savefig", "subplots_adjust", "suptitle", "tight_layout"]

__all__ = [  # noqa: PLE0604
    *"Axes Figure GridSpec axes clim close draw figtext figure gcf".split(),
    *"gray ioff ion matshow pause sca set_cmap setp show subplot subplot2grid subplots xticks yticks".split(),
    *_OF_AXES,
    *_SETTERS,
    *_OF_FIGURE,
]
__all__ += ["cm", "colormaps", "cycler", "get_cmap", "imread", "rc", "rcParams", "rc_context", "rcdefaults", "style"]
__all__ += ["FormatStrFormatter", "FuncFormatter", "MaxNLocator", "MultipleLocator", "NullFormatter", "NullLocator"]
__all__ += ["waitforbuttonpress"]
__all__ += ["Circle", "Line2D", "Normalize", "Polygon", "Rectangle"]

_open: list[Figure] = []
"""The last is the current one."""
_is_interactive = False


def figure(num: Any = None, figsize: Any = None, dpi: Any = None, *, clear: bool = False, **options: Any) -> Figure:
    found = num if isinstance(num, Figure) else next((known for known in _open if known.number == num), None)
    if found is None:
        found = Figure(figsize, dpi, **options)
        found.number = max(get_fignums(), default=0) + 1 if num is None else num
    if clear:
        found.clear()
    _open[:] = [*(known for known in _open if known is not found), found]
    return found


def get_fignums() -> list[int]:
    return sorted(known.number for known in _open if isinstance(known.number, int))


def gcf() -> Figure:
    return _open[-1] if _open else figure()


def sca(ax: Axes) -> None:
    figure(ax.figure).sca(ax)


def close(fig: Any = None) -> None:
    chosen = _open[-1:] if fig is None else [known for known in _open if fig in ("all", known, known.number)]
    _open[:] = [known for known in _open if known not in chosen]


def show(*_args: Any, block: bool | None = None) -> None:
    """Shows the open figures where there is a page, and closes them. One that is being animated is left to the end."""
    if block is False or (_is_interactive and not block):
        return
    shown, _open[:] = list(_open), []
    for known in shown:
        if known.axes or known.texts:
            known.show()


def ion() -> None:
    """A figure that a program keeps redrawing is shown once, as it ends up."""
    global _is_interactive
    _is_interactive = True


def ioff() -> None:
    global _is_interactive
    _is_interactive = False


def draw() -> None:
    """A figure is drawn when it is shown or saved."""


def pause(interval: float) -> None:
    """There are no frames to wait between."""


def waitforbuttonpress(timeout: float = -1) -> None:
    """There is no window to press in, so it is as if the time ran out."""


def subplot(*args: Any, **options: Any) -> Axes:
    place = subplot_spec(*args)
    found = next((known for known in gcf().axes if known.place == place), None)
    return gcf().sca(found) if found and not options else gcf().add_subplot(place, **options)


def subplots(nrows: int = 1, ncols: int = 1, **options: Any) -> tuple[Figure, Any]:
    keys = ("sharex", "sharey", "squeeze", "subplot_kw", "gridspec_kw", "width_ratios", "height_ratios")
    of_grid = {key: options.pop(key) for key in keys if key in options}
    made = figure(**options)
    return made, made.subplots(nrows, ncols, **of_grid)


def subplot2grid(shape: Any, loc: Any, rowspan: int = 1, colspan: int = 1, **options: Any) -> Axes:
    row, column = loc
    return subplot(GridSpec(*shape)[row : row + rowspan, column : column + colspan], **options)


def axes(arg: Any = None, **options: Any) -> Axes:
    return gcf().add_subplot(**options) if arg is None else gcf().add_axes(arg, **options)


def matshow(A: Any, fignum: Any = None, **options: Any) -> Any:  # noqa: N803
    return (gcf() if fignum == 0 else figure(fignum)).gca().matshow(A, **options)


def figtext(*args: Any, **options: Any) -> Any:
    return gcf().text(*args, **options)


def _ticks(axis: Any, ticks: Any = None, labels: Any = None, **options: Any) -> tuple[Any, Any]:
    if ticks is not None:
        axis.set_ticks(ticks, labels)
    axis.tick_style.set(**options)
    return axis.get_ticklocs(), axis.get_ticklabels()


def xticks(*args: Any, **options: Any) -> tuple[Any, Any]:
    return _ticks(gcf().gca().xaxis, *args, **options)


def yticks(*args: Any, **options: Any) -> tuple[Any, Any]:
    return _ticks(gcf().gca().yaxis, *args, **options)


def clim(vmin: float | None = None, vmax: float | None = None) -> None:
    if mappable := gcf().mappable:
        mappable.set_clim(vmin, vmax)


def set_cmap(cmap: Any) -> None:
    rcParams["image.cmap"] = cmap
    if _open and (mappable := gcf().mappable):
        mappable.set_cmap(cmap)


def gray() -> None:
    set_cmap("gray")


def setp(obj: Any, *pairs: Any, **options: Any) -> None:
    for artist in flat(obj):
        artist.set(**dict(zip(pairs[::2], pairs[1::2], strict=True)), **options)


def _on_current(owner: Callable[[], Any], method: str) -> Callable[..., Any]:
    return lambda *args, **options: getattr(owner(), method)(*args, **options)


globals().update({name: _on_current(lambda: gcf().gca(), name) for name in _OF_AXES})
globals().update({name: _on_current(lambda: gcf().gca(), f"set_{name}") for name in _SETTERS})
globals().update({name: _on_current(gcf, name) for name in _OF_FIGURE})


def __getattr__(name: str) -> Any:
    return _undrawn.stand_in("module 'matplotlib.pyplot'", name, __all__)


@on_reset
def _reset() -> None:
    close("all")
    ioff()
    rcdefaults()
    _undrawn.told.clear()
