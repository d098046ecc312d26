"""Sends what a program prints to the page's console, where tensors and arrays can be clicked."""

import builtins
import io
import re
import sys
from typing import Any

from .. import arrays, host
from .worker import tell

_LARGEST_LINKED = 2**24
_COLOURS = re.compile(r"\x1b\[[\d;]*[A-Za-z]|\x08")
_plain_print = print


def _is_linked(value: Any) -> bool:
    if arrays.is_numpy(value):
        return bool(value.ndim and value.size <= _LARGEST_LINKED and value.dtype.kind in "biuf")
    return isinstance(value, host.Handle)


class Console(io.TextIOBase):
    """A row goes out when a write ends its line."""

    encoding = "utf-8"

    def __init__(self, level: str) -> None:
        self._level = level
        self._row: list[list[Any]] = []

    def writable(self) -> bool:
        return True

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        # A progress bar returns to the start of its line, and writes over it.
        lines = _COLOURS.sub("", text).replace("\r\n", "\n").split("\n")
        if "\r" in lines[0]:
            self._row.clear()
        ended, newline, rest = "\n".join(line.rpartition("\r")[2] for line in lines).rpartition("\n")
        if newline:
            self._row.append([ended, None])
            self.end_row()
        if rest:
            self._row.append([rest, None])
        return len(text)

    def write_value(self, value: object) -> None:
        if _is_linked(value):
            self._row.append([str(value), value])
        else:
            self.write(str(value))

    def end_row(self) -> None:
        row, self._row = self._row, []
        if row:
            tell("write", self._level, row)


def _print(
    *values: object, sep: str | None = None, end: str | None = None, file: Any = None, flush: bool = False
) -> None:
    console = sys.stdout if file is None else file
    if not isinstance(console, Console):
        return _plain_print(*values, sep=sep, end=end, file=file, flush=flush)
    for i, value in enumerate(values):
        if i:
            console.write(" " if sep is None else sep)
        console.write_value(value)
    console.write("\n" if end is None else end)


def _display(*values: object) -> None:
    """As in a notebook."""
    for value in values:
        if value is not None:
            _print(value if _is_linked(value) else repr(value))


def attach() -> list[Console]:
    """Gives the consoles of stdout and stderr."""
    sys.stdout, sys.stderr = consoles = [Console("log"), Console("warn")]
    vars(builtins).update(print=_print, display=_display, __display__=_display)
    return consoles
