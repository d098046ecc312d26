"""`str` and `repr` of arrays, and the print options."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from . import _digits
from ._array import ndarray
from ._convert import asarray
from ._dtypes import BOOL, COMPLEX128, FLOAT64, INT64, dtype, part_dtype
from ._scalars import stored
from ._subset import is_legacy, refuse

type Options = dict[str, Any]
type Formatter = Callable[[Any], str]

DEFAULTS: Options = {
    "edgeitems": 3,
    "threshold": 1000,
    "floatmode": "maxprec",
    "precision": 8,
    "suppress": False,
    "linewidth": 75,
    "nanstr": "nan",
    "infstr": "inf",
    "sign": "-",
    "formatter": None,
    "legacy": False,
}
options = dict(DEFAULTS)


def _changed(changes: Options) -> Options:
    for name in changes.keys() - DEFAULTS.keys():
        raise TypeError(f"there is no print option '{name}'")
    if changes.get("legacy") not in (None, False, "1.21", "1.25"):
        refuse(f"legacy={changes['legacy']!r}")
    return options | {name: value for name, value in changes.items() if value is not None}


def set_printoptions(precision: int | None = None, threshold: float | None = None, **changes: Any) -> None:
    options.update(
        _changed({"precision": precision, "threshold": threshold, **changes}), formatter=changes.get("formatter")
    )


def get_printoptions() -> Options:
    return dict(options)


@contextmanager
def printoptions(*args: Any, **changes: Any) -> Iterator[Options]:
    before = get_printoptions()
    try:
        set_printoptions(*args, **changes)
        yield get_printoptions()
    finally:
        options.update(before)


def is_bare() -> bool:
    """Whether a scalar's repr is its number alone, as before NumPy 2."""
    return bool(options["legacy"]) or is_legacy()


def _needs_exponents(finite: list[float], of: dtype, chosen: Options) -> bool:
    sizes = [abs(value) for value in finite if value]
    if not sizes:
        return False
    low, high = min(sizes), max(sizes)
    is_spread = low < stored(1e-4, of) or stored(high / low, of) > 1000
    return high >= min(1e8, _digits.positional_limit(of)) or (is_spread and not chosen["suppress"])


def _float_formatter(values: list[float], of: dtype, chosen: Options) -> Formatter:
    """Lines up the points of these values."""
    finite = [value for value in values if math.isfinite(value)]
    mode, sign = chosen["floatmode"], chosen["sign"].strip("-")
    has_exponents = _needs_exponents(finite, of, chosen)
    split: Any = _digits.scientific if has_exponents else _digits.positional
    precision = None if mode == "unique" else chosen["precision"]
    parts = [split(value, of, precision, mode == "fixed") for value in finite]

    def signed(text: str) -> str:
        return text if text[0] == "-" else sign + text

    left = max((len(signed(part[0])) for part in parts), default=0)
    places = max((len(part[1]) for part in parts), default=0)
    power_width = max([3, *(len(f"{part[2]:+}") for part in parts)]) if has_exponents else 0
    right = places + (power_width + 1 if has_exponents else 0)
    if len(finite) < len(values):
        infinity = len(chosen["infstr"]) + (bool(sign) or -math.inf in values)
        left = max(left, len(chosen["nanstr"]) - right - 1, infinity - right - 1)

    def text_of(value: float) -> str:
        if not math.isfinite(value):
            word = chosen["nanstr"] if math.isnan(value) else "-" * (value < 0) + chosen["infstr"]
            return str(signed(word) if sign == "+" else word).rjust(left + 1 + right)
        whole, fraction, *power = split(value, of, places, has_exponents or mode in ("fixed", "maxprec_equal"))
        exponent = f"e{power[0]:+0{power_width}}" if power else ""
        return f"{signed(whole):>{left}}.{fraction + exponent:<{right}}"

    return text_of


def _complex_formatter(values: list[complex], of: dtype, chosen: Options) -> Formatter:
    real = _float_formatter([value.real for value in values], part_dtype(of), chosen)
    imaginary = _float_formatter([value.imag for value in values], part_dtype(of), chosen | {"sign": "+"})

    def text_of(value: complex) -> str:
        second = imaginary(value.imag)
        return real(value.real) + f"{second.rstrip()}j".ljust(len(second) + 1)

    return text_of


def _formatter(shown: ndarray, chosen: Options) -> Formatter:
    of, values = shown.dtype, shown._values()
    word = {"b": "bool", "i": "int", "u": "int", "f": "float", "c": "complex", "O": "object"}.get(of.kind, "str")
    for key in (word, f"{word}_kind", "all"):
        if custom := (chosen["formatter"] or {}).get(key):
            return lambda value: str(custom(of.type._of(value)))
    match word:
        case "float":
            return _float_formatter(values, of, chosen)
        case "complex":
            return _complex_formatter(values, of, chosen)
        case "int":
            sign = chosen["sign"]
            width = max(len(f"{value:{sign}}") for value in values)
            return lambda value: f"{value:{sign}{width}}"
        case "bool":
            return lambda value: str(value).rjust(5 if shown.ndim else 0)
    return lambda value: f"list({value!r})" if type(value) is list else repr(value)


def _wrapped(words: list[str], separator: str, indent: str, width: int) -> str:
    """The words of a row, in lines that all start after the indent."""
    lines, line = [], indent
    room = width - max(len(separator.rstrip()), 1)
    for at, word in enumerate(words):
        pieces = word.split("\n")
        widest = max(map(len, pieces))
        if len(line) + widest > room and len(line) > len(indent):
            lines.append(line.rstrip())
            line = indent
        column = len(line)
        for piece in pieces[:-1]:
            lines.append((line + piece).rstrip())
            line = " " * column
        line += pieces[-1].ljust(widest) + (separator if at < len(words) - 1 else "")
    return "\n".join([*lines, line])[len(indent) :]


def array2string(
    a: Any,
    max_line_width: int | None = None,
    precision: int | None = None,
    suppress_small: bool | None = None,
    separator: str = " ",
    prefix: str = "",
    *,
    suffix: str = "",
    **changes: Any,
) -> str:
    chosen = _changed({"linewidth": max_line_width, "precision": precision, "suppress": suppress_small, **changes})
    shown, edge = asarray(a), chosen["edgeitems"]
    if not shown.size:
        return "[]"
    is_cut = [shown.size > chosen["threshold"] and size > 2 * edge for size in shown.shape]
    for axis in range(shown.ndim):
        if is_cut[axis]:
            shown = shown[(slice(None),) * axis + ([*range(edge), *range(-edge, 0)],)]
    text_of = _formatter(shown, chosen)

    def block(items: Any, axis: int, indent: str, width: int) -> str:
        if axis == shown.ndim:
            return text_of(items)
        parts = [block(item, axis + 1, indent + " ", width - 1) for item in items]
        if is_cut[axis]:
            parts.insert(edge, "...")
        below = shown.ndim - axis - 1
        between = separator.rstrip() + "\n" * below + indent
        return f"[{between.join(parts) if below else _wrapped(parts, separator, indent, width)}]"

    return block(shown.tolist(), 0, " " * (len(prefix) + 1), chosen["linewidth"] - len(suffix))


def array_str(
    a: Any, max_line_width: int | None = None, precision: int | None = None, suppress_small: bool | None = None
) -> str:
    return array2string(a, max_line_width, precision, suppress_small) if a.ndim else str(a[()])


def array_repr(
    arr: Any, max_line_width: int | None = None, precision: int | None = None, suppress_small: bool | None = None
) -> str:
    prefix = "array(" if type(arr) is np.ndarray else f"{type(arr).__name__}("
    text = prefix + array2string(arr, max_line_width, precision, suppress_small, ", ", prefix, suffix=")")
    extras = []
    if (not arr.size and arr.shape != (0,)) or (arr.size > options["threshold"] and not is_bare()):
        extras.append(f"shape={arr.shape}")
    if arr.dtype not in (BOOL, INT64, FLOAT64, COMPLEX128) or not arr.size:
        extras.append(f"dtype='{arr.dtype}'" if arr.dtype.kind in "SU" else f"dtype={arr.dtype}")
    if not extras:
        return f"{text})"
    ending = f"{', '.join(extras)})"
    fits = len(text.rpartition("\n")[2]) + len(ending) + 2 <= (max_line_width or options["linewidth"])
    return f"{text}, {ending}" if fits else f"{text},\n{' ' * len(prefix)}{ending}"
