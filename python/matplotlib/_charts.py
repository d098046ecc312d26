"""The way to JavaScript: the functions of js/python/charts/index.ts, and the place where figures are shown."""

import importlib
import json
import pkgutil
from functools import cache
from typing import Any

from pyodide.code import run_js  # type: ignore[import-not-found]
from tensorscope import host
from tensorscope.objects import attribute

show = attribute(host.root("figures"), "show")
"""Takes SVG. It is None where there is no page."""

_rasterize = attribute(host.root("figures"), "toPng")


@cache
def _script() -> Any:
    """Evaluated at first use, since most programs draw nothing and an import could not be awaited here."""
    try:
        # A page that forbids `eval` imports the script beforehand, and registers it under this name.
        return importlib.import_module("_tensorscope_charts")
    except ImportError:
        source = (pkgutil.get_data("matplotlib", "charts.js") or b"").decode()
        return run_js(f"(() => {{ {source}\n return charts; }})()")


def to_svg(figure: dict[str, Any]) -> str:
    return str(_script().toSvg(json.dumps(figure, allow_nan=False)))


def channels(css: str) -> list[float] | None:
    """Red, green, blue and opacity, from 0 to 1."""
    parsed: list[float] | None = json.loads(_script().channels(css))
    return parsed


def palette(name: str) -> list[str] | None:
    """The colours of one of d3's colour maps."""
    found: list[str] | None = json.loads(_script().palette(name))
    return found


def to_png(svg: str) -> bytes | None:
    """None where nothing can turn SVG into pixels."""
    png = _rasterize and _rasterize(svg)
    return None if png is None else bytes(png)
