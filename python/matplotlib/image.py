"""Pictures."""

import base64
from pathlib import Path
from typing import Any

import numpy as np
from tensorscope.objects import library

from ._data import Numbers, numbers
from .artist import Mark
from .collections import Mapped


class AxesImage(Mapped):
    """`bounds` are where its first and last columns end, then its last and first rows."""

    def __init__(self, data: Any, bounds: Numbers | None, origin: str | None = None, **options: Any) -> None:
        super().__init__([], **options)
        self.set_data(data)
        self.bounds = bounds or [-0.5, self.width - 0.5, self.height - 0.5, -0.5]
        if bounds and origin == "lower":
            self.bounds = [*bounds[:2], bounds[3], bounds[2]]

    def set_data(self, data: Any) -> None:
        array = np.array(data)
        if array.ndim == 3 and array.shape[2] == 1:
            array = array[:, :, 0]
        if array.ndim != 2 and array.shape[2:] not in ((3,), (4,)):
            raise TypeError(f"Invalid shape {array.shape} for image data")
        self._array = array
        self.height, self.width = array.shape[:2]
        self.values = numbers(array) if array.ndim == 2 else []

    set_array = set_data

    def get_array(self) -> Any:
        return self._array

    def extent(self) -> tuple[Numbers, Numbers]:
        return self.bounds[:2], self.bounds[2:]

    edges = extent

    def _pixels(self) -> bytes:
        if self._array.ndim == 2:
            return bytes(round(255 * channel) for color in self.colors() for channel in color)
        scaled = self._array * 255 if self._array.dtype.kind == "f" else self._array
        return bytes(np.clip(scaled, 0, 255).astype("uint8").tobytes())

    def marks(self) -> list[Mark]:
        pixels = base64.b64encode(self._pixels()).decode()
        opacity = 1 if self.style["alpha"] is None else float(self.style["alpha"])
        size = {"width": self.width, "height": self.height}
        return [{"kind": "image", "pixels": pixels, "bounds": self.bounds, "opacity": opacity, **size}]


def imread(fname: Any) -> Any:
    """As in Matplotlib, a PNG gives floats from 0 to 1, and other formats give bytes."""
    contents = fname.read() if hasattr(fname, "read") else Path(fname).read_bytes()
    # In a graph of its own, since the program may be in either mode.
    with library("compat.v1.Session")(graph=library("Graph")()) as session:
        pixels = session.run(library("io.decodeImage")(contents))
    pixels = pixels[:, :, 0] if pixels.shape[2] == 1 else pixels
    return pixels.astype("float32") / 255 if contents.startswith(b"\x89PNG") else pixels
