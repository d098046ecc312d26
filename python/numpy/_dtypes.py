"""`dtype`, and the rules by which dtypes combine."""

import builtins
from functools import cache, reduce
from typing import Any

from ._subset import refuse

_known: dict[Any, "dtype"] = {}


class dtype:
    """There is one of each, so `is` compares them."""

    name: builtins.str
    kind: builtins.str
    char: builtins.str
    itemsize: int
    type: Any
    names = fields = None
    shape = ()
    isnative = True

    def __new__(cls, spec: Any) -> "dtype":
        if type(spec) is dtype:
            return spec
        if isinstance(spec, str):
            return _known.get(spec) or _parsed(spec)
        if spec is None or (isinstance(spec, type) and spec in _known):
            return _known[spec]
        if isinstance(spec, list | dict | tuple):
            refuse("a structured dtype")
        if isinstance(getattr(spec, "dtype", None), dtype):
            return dtype(spec.dtype)
        if isinstance(spec, type):
            return OBJECT
        raise TypeError(f"Cannot interpret '{spec!r}' as a data type")

    @property
    def is_listed(self) -> bool:
        """Text and objects are kept in a list, and numbers as bytes."""
        return self.kind in "OSU"

    @property
    def hasobject(self) -> bool:
        return self.kind == "O"

    @property
    def length(self) -> int:
        """Of text."""
        return self.itemsize // 4 if self.kind == "U" else self.itemsize

    @property
    def str(self) -> builtins.str:
        order = "|" if self.itemsize == 1 or self.kind in "OS" else "<"
        return "|O" if self.kind == "O" else f"{order}{self.kind}{self.length}"

    def __eq__(self, other: object) -> bool:
        try:
            return self is dtype(other)
        except (TypeError, NotImplementedError):
            return False

    __hash__ = object.__hash__

    def __reduce__(self) -> tuple[Any, ...]:
        return dtype, (self.str,)

    def __str__(self) -> builtins.str:
        return self.str if self.kind in "SU" else self.name

    def __repr__(self) -> builtins.str:
        return f"dtype('{self.str.lstrip('|') if self.is_listed else self.name}')"


def _define(name: str, kind: str, itemsize: int, char: str, *aliases: Any) -> dtype:
    made = object.__new__(dtype)
    made.name, made.kind, made.itemsize, made.char = name, kind, itemsize, char
    _known.update(dict.fromkeys((name, char, f"{kind}{itemsize}", *aliases), made))
    return made


BOOL = _define("bool", "b", 1, "?", bool, "bool_")
INT8 = _define("int8", "i", 1, "b", "byte")
UINT8 = _define("uint8", "u", 1, "B", "ubyte")
INT16 = _define("int16", "i", 2, "h", "short")
UINT16 = _define("uint16", "u", 2, "H", "ushort")
INT32 = _define("int32", "i", 4, "i", "intc")
UINT32 = _define("uint32", "u", 4, "I", "uintc")
INT64 = _define("int64", "i", 8, "q", int, "int", "int_", "intp", "long", "l")
UINT64 = _define("uint64", "u", 8, "Q", "uint", "L")
FLOAT16 = _define("float16", "f", 2, "e", "half")
FLOAT32 = _define("float32", "f", 4, "f", "single")
FLOAT64 = _define("float64", "f", 8, "d", float, None, "float", "double")
COMPLEX64 = _define("complex64", "c", 8, "F", "csingle")
COMPLEX128 = _define("complex128", "c", 16, "D", complex, "complex", "cdouble")
NUMBERS = list(dict.fromkeys(_known.values()))
"""In the order in which promotion tries them."""
OBJECT = _define("object", "O", 8, "O", object, "object_")
STR = _define("str", "U", 0, "U", str, "str_", "unicode")
BYTES = _define("bytes", "S", 0, "S", bytes, "bytes_")

OF_PYTHON = {bool: BOOL, int: INT64, float: FLOAT64, complex: COMPLEX128}
KIND_RANK = {"b": 0, "u": 1, "i": 1, "f": 2, "c": 3, "S": 4, "U": 4, "O": 5}


@cache
def text_dtype(kind: str, length: int) -> dtype:
    base = _known[kind]
    if not length:
        return base
    made = object.__new__(dtype)
    made.itemsize = length * (4 if kind == "U" else 1)
    made.name, made.kind, made.char, made.type = f"{base.name}{8 * made.itemsize}", kind, kind, base.type
    return made


def _parsed(spec: str) -> dtype:
    code = spec.lstrip("<=|")
    if code in _known:
        return _known[code]
    if code[:1] in ("S", "U") and code[1:].isdigit():
        return text_dtype(code[0], int(code[1:]))
    if code.startswith((">", "datetime", "timedelta", "M8", "m8", "V", "float128", "longdouble")) or "," in code:
        refuse(f"the dtype {spec!r}")
    raise TypeError(f"data type {spec!r} not understood")


@cache
def integer_range(of: dtype) -> range:
    bits = 8 * of.itemsize
    return range(2**bits) if of.kind == "u" else range(-(2 ** (bits - 1)), 2 ** (bits - 1))


def part_dtype(of: dtype) -> dtype:
    return dtype(f"f{of.itemsize // 2}") if of.kind == "c" else of


def text_length(of: dtype) -> int:
    """How many characters NumPy sets aside for a value."""
    if of.kind in "iu":
        return len(str(2 ** (8 * of.itemsize))) + (of.kind == "i")
    return {"b": 5, "f": 32, "c": 64}.get(of.kind, of.length)


def _holds(target: dtype, source: dtype) -> bool:
    """Whether a cast between numbers is safe."""
    if source.kind == "b" or target.kind == "b":
        return source.kind == "b"
    if KIND_RANK[source.kind] > KIND_RANK[target.kind] or (source.kind, target.kind) == ("i", "u"):
        return False
    room, size = part_dtype(target).itemsize, part_dtype(source).itemsize
    if source.kind in "fc" or source.kind == target.kind:
        return room >= size
    return room > size or (room == 8 and target.kind in "fc")


@cache
def promoted(a: dtype, b: dtype) -> dtype:
    if OBJECT in (a, b):
        return OBJECT
    if a.is_listed or b.is_listed:
        return text_dtype("U" if "U" in (a.kind, b.kind) else "S", max(text_length(a), text_length(b)))
    return next(each for each in NUMBERS if _holds(each, a) and _holds(each, b))


def promoted_weakly(strong: dtype, weak: dtype) -> dtype:
    """A Python number takes the other's dtype, unless it is of a higher kind."""
    if KIND_RANK[weak.kind] <= KIND_RANK[strong.kind]:
        return strong
    return promoted(strong, COMPLEX64 if (strong.kind, weak.kind) == ("f", "c") else weak)


def promoted_all(dtypes: Any) -> dtype:
    # Highest kinds first, as int8, uint8 and float16 make float16.
    common: dtype = reduce(promoted, sorted(dtypes, key=lambda each: -KIND_RANK[each.kind]))
    return common


def promote_types(a: Any, b: Any) -> dtype:
    return promoted(dtype(a), dtype(b))


def can_cast(from_: Any, to: Any, casting: str = "safe") -> bool:
    source, target = dtype(from_), dtype(to)
    if source is target or casting == "unsafe":
        return True
    if casting == "same_kind" and "buifcSUO".index(source.kind) <= "buifcSUO".index(target.kind):
        return True
    return casting in ("safe", "same_kind") and promoted(source, target) is target
