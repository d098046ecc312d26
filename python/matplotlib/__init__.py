"""A small Matplotlib. It describes figures as plain data, and js/python/charts draws them."""

from typing import Any

from . import cm, colors, style
from ._settings import cycler, rc, rc_context, rcdefaults, rcParams
from .cm import colormaps

__all__ = ["cm", "colormaps", "colors", "cycler", "rc", "rcParams", "rc_context", "rcdefaults", "style", "use"]
__version__ = "3.10.0"


def use(backend: str, **_options: Any) -> None:
    """Every backend draws SVG."""
    rcParams["backend"] = backend


def get_backend() -> str:
    return str(rcParams["backend"])
