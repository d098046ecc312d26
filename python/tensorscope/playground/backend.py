"""A backend for the real Matplotlib, which shows its figures in the console. Matplotlib imports it by name."""

import importlib
import io

from .. import host
from ..objects import call_method

FigureCanvas = importlib.import_module("matplotlib.backends.backend_agg").FigureCanvasAgg


def show(*, block: bool | None = None) -> None:
    pyplot = importlib.import_module("matplotlib.pyplot")
    for number in pyplot.get_fignums():
        svg = io.StringIO()
        pyplot.figure(number).savefig(svg, format="svg")
        call_method(host.root("figures"), "show", svg.getvalue())
    pyplot.close("all")
