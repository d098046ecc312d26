"""`tf.print`. Python formats what is Python's, and the library the tensors between."""

import pprint
import re
import sys
from typing import Any

from . import nest
from .objects import library
from .tensors import Elementwise

default_stream = "stdout"
"""The command makes it TensorFlow's own default, stderr. A page would show that as an error."""


class _Gap:
    """Holds a tensor's place while the structure around it is formatted."""

    def __init__(self, index: int) -> None:
        self.index = index

    def __repr__(self) -> str:
        return f"\0{self.index}\0"


class _File:
    def __init__(self, path: str) -> None:
        self.path = path

    def write(self, text: str) -> None:
        with open(self.path, "a") as file:
            file.write(text)


def _stream(given: Any) -> Any:
    if given is None:
        return default_stream
    if isinstance(given, str) and given.startswith("file://"):
        return {"write": _File(given.removeprefix("file://")).write}
    if given is sys.stdout or given is sys.stderr or callable(given):
        return "stdout" if given is sys.stdout else "stderr"
    raise ValueError(f"tf.print writes to sys.stdout, sys.stderr or 'file://PATH', not to {given!r}")


def print_tensors(
    *inputs: Any,
    output_stream: Any = None,
    summarize: int = 3,
    sep: str = " ",
    end: str = "\n",
    name: str | None = None,
) -> Any:
    """Prints tensors and other values. In a function or a graph it prints whenever that runs."""
    tensors: list[Any] = []

    def set_aside(leaf: Any) -> Any:
        if not isinstance(leaf, Elementwise):
            return leaf
        tensors.append(leaf)
        return _Gap(len(tensors) - 1)

    texts = [item if isinstance(item, str) else pprint.pformat(nest.map_structure(set_aside, item)) for item in inputs]
    pieces = re.split("\0(\\d+)\0", sep.join(texts))
    parts = [tensors[int(piece)] if i % 2 else piece for i, piece in enumerate(pieces) if piece]
    stream = _stream(output_stream)
    return library("print")(*parts or [""], output_stream=stream, summarize=summarize, sep="", end=end, name=name)
