"""Tables of numbers as text."""

import io
import math
from collections.abc import Callable
from typing import Any

import numpy as np

from . import _layout
from ._binary_files import opened
from ._subset import refuse


def _rows(file: Any, comments: Any, delimiter: str | None, skipped: int, encoding: str | None) -> list[list[str]]:
    with opened(file, "rb") as stream:
        lines = [line.decode(encoding or "utf-8-sig") if isinstance(line, bytes) else line for line in stream]
    lines = [part for line in lines for part in line.splitlines() or [""]][skipped:]
    for mark in [comments] if isinstance(comments, str) else comments or []:
        lines = [line.partition(mark)[0] for line in lines]
    return [line.split(delimiter) for line in lines if line.strip()]


def _reader(of: Any) -> Callable[[str], Any]:
    readers: dict[str, Callable[[str], Any]] = {"f": float, "c": complex, "i": int, "u": int, "b": int}
    return readers.get(of.kind, str)


def _table(
    rows: list[list[str]], of: Any, read: Callable[[str], Any], converters: Any, usecols: Any, ndmin: int
) -> Any:
    columns = range(len(rows[0]) if rows else 0) if usecols is None else _layout.as_integers(usecols)
    readers = [converters if callable(converters) else (converters or {}).get(column, read) for column in columns]
    values = []
    for at, row in enumerate(rows):
        if usecols is None and len(row) != len(columns):
            raise ValueError(f"the number of columns changed from {len(columns)} to {len(row)} at row {at + 1}")
        for column, convert in zip(columns, readers, strict=True):
            if not -len(row) <= column < len(row):
                raise ValueError(f"invalid column index {column} at row {at + 1} with {len(row)} columns")
            try:
                values.append(convert(row[column]))
            except ValueError:
                problem = f"could not convert string {row[column]!r} to {of} at row {at}, column {column + 1}."
                raise ValueError(problem) from None
    table = np.array(values, of).reshape(len(rows), len(columns) if rows else 1)
    return table if ndmin == 2 else np.array(table.squeeze(), ndmin=ndmin)


def loadtxt(
    fname: Any,
    dtype: Any = float,
    comments: Any = "#",
    delimiter: str | None = None,
    converters: Any = None,
    skiprows: int = 0,
    usecols: Any = None,
    unpack: bool = False,
    ndmin: int = 0,
    encoding: str | None = None,
    max_rows: int | None = None,
) -> Any:
    of, rows = np.dtype(dtype), _rows(fname, comments, delimiter, skiprows, encoding)[:max_rows]
    table = _table(rows, of, _reader(of), converters, usecols, ndmin)
    return table.T if unpack else table


def genfromtxt(
    fname: Any,
    dtype: Any = float,
    comments: Any = "#",
    delimiter: str | None = None,
    skip_header: int = 0,
    skip_footer: int = 0,
    converters: Any = None,
    *,
    filling_values: Any = None,
    usecols: Any = None,
    names: Any = None,
    unpack: bool = False,
    max_rows: int | None = None,
    encoding: str | None = None,
    ndmin: int = 0,
) -> Any:
    if dtype is None or names or np.dtype(dtype).kind == "b":
        refuse("genfromtxt with names, or with dtype=None or bool,")
    of, rows = np.dtype(dtype), _rows(fname, comments, delimiter, skip_header, encoding)
    strict = _reader(of)
    filler = filling_values if filling_values is not None else -1 if of.kind in "iu" else math.nan

    def read(text: str) -> Any:
        try:
            return float(text) if of.kind in "iu" and "." in text else strict(text)
        except ValueError:
            return filler

    table = _table(rows[: len(rows) - skip_footer][:max_rows], of, read, converters, usecols, ndmin)
    return table.T if unpack else table


def fromstring(string: Any, dtype: Any = float, count: int = -1, *, sep: str = "") -> Any:
    if not sep:
        return np.frombuffer(string, dtype, count).copy()
    words = [word for word in string.split(sep.strip() or None) if word.strip()]
    return np.array(words if count < 0 else words[:count], dtype)


def savetxt(
    fname: Any,
    X: Any,
    fmt: Any = "%.18e",
    delimiter: str = " ",
    newline: str = "\n",
    header: str = "",
    footer: str = "",
    comments: str = "# ",
) -> None:
    table = np.asarray(X)
    if table.ndim not in (1, 2):
        raise ValueError(f"Expected 1D or 2D array, got {table.ndim}D array instead")
    table = table[:, None] if table.ndim == 1 else table
    formats = fmt if not isinstance(fmt, str) else [fmt] * (table.shape[1] if fmt.count("%") == 1 else 1)
    above, below = ([comments + line for line in note.split("\n")] if note else [] for note in (header, footer))
    text = "".join(
        line + newline for line in [*above, *(delimiter.join(formats) % tuple(row) for row in table), *below]
    )
    with opened(fname, "wb") as stream:
        stream.write(text if isinstance(stream, io.TextIOBase) else text.encode())
