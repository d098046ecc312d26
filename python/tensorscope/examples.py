"""`tf.train.Example` and its parts, as protobuf's classes behave. js/python/additions/examples.ts has their bytes."""

import operator
import struct
import textwrap
from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any, ClassVar, Self

from . import host
from .objects import call_method

__all__ = ["BytesList", "Example", "Feature", "Features", "FloatList", "Int64List"]

_call = partial(call_method, host.root("examples"))


def _block(name: str, content: object) -> str:
    return f"{name} {{\n{textwrap.indent(str(content), '  ')}}}\n"


class _Message:
    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and repr(self) == repr(other)

    def CopyFrom(self, other: Self) -> None:  # noqa: N802
        vars(self).update(vars(type(self)(**other._fields())))

    def _fields(self) -> dict[str, Any]:
        return vars(self)


class _List(_Message):
    """Its values are checked whenever they are used, since a program may append to them."""

    def __init__(self, value: Iterable[Any] | None = None) -> None:
        self.value = [self._checked(item) for item in (() if value is None else value)]

    def _checked(self, item: Any) -> Any:
        raise NotImplementedError

    def _text(self, item: Any) -> str:
        return str(item)

    def _for_javascript(self) -> list[Any]:
        return [self._checked(item) for item in self.value]

    def __repr__(self) -> str:
        return "".join(f"value: {self._text(self._checked(item))}\n" for item in self.value)


_ESCAPES = {byte: f"\\{byte:03o}" for byte in range(256) if not 32 <= byte < 127}
_ESCAPES |= {ord(raw): f"\\{letter}" for raw, letter in zip("\n\r\t\"'\\", "nrt\"'\\", strict=True)}


def _quoted(item: bytes) -> str:
    return f'"{item.decode("latin-1").translate(_ESCAPES)}"'


class BytesList(_List):
    def _checked(self, item: Any) -> bytes:
        if not isinstance(item, bytes):
            raise TypeError(f"a BytesList holds bytes, not {item!r}. Encode a str, or call a tensor's numpy()")
        return bytes(item)

    def _text(self, item: bytes) -> str:
        return _quoted(item)

    def _for_javascript(self) -> list[str]:
        return [item.decode("latin-1") for item in super()._for_javascript()]


class FloatList(_List):
    def _checked(self, item: Any) -> float:
        rounded: float = struct.unpack("f", struct.pack("f", item))[0]
        return rounded

    def _text(self, item: float) -> str:
        short = f"{item:.6g}"
        return short if self._checked(float(short)) == item else f"{item:.9g}"


class Int64List(_List):
    def _checked(self, item: Any) -> int:
        number = int(operator.index(item))
        if not -(2**63) <= number < 2**63:
            raise ValueError(f"Value out of range: {number}")
        return number


class Feature(_Message):
    """It holds one of its three lists: the one that it was given, or that has been filled since."""

    _KINDS: ClassVar = {"bytes_list": BytesList, "float_list": FloatList, "int64_list": Int64List}

    def __init__(self, **lists: Any) -> None:
        self._given = next((kind for kind, given in lists.items() if given is not None), None)
        for kind, make in self._KINDS.items():
            given = lists.pop(kind, None) or make()
            setattr(self, kind, make(**given) if isinstance(given, Mapping) else make(given.value))
        if lists:
            raise ValueError(f'Protocol message Feature has no "{next(iter(lists))}" field.')

    def WhichOneof(self, _group: str = "kind") -> str | None:  # noqa: N802
        return next((kind for kind in self._KINDS if getattr(self, kind).value), self._given)

    def HasField(self, name: str) -> bool:  # noqa: N802
        return self.WhichOneof() == name

    def _fields(self) -> dict[str, Any]:
        kind = self.WhichOneof()
        return {kind: getattr(self, kind)} if kind else {}

    def __repr__(self) -> str:
        return "".join(_block(kind, values) for kind, values in self._fields().items())


class _FeatureMap(dict[str, Feature]):
    def __missing__(self, key: str) -> Feature:
        return self.setdefault(key, Feature())


class Features(_Message):
    def __init__(self, feature: Mapping[str, Feature] | None = None) -> None:
        self.feature = _FeatureMap({key: Feature(**item._fields()) for key, item in (feature or {}).items()})

    def __repr__(self) -> str:
        entries = (
            f"key: {_quoted(key.encode())}\n{_block('value', self.feature[key])}" for key in sorted(self.feature)
        )
        return "".join(_block("feature", entry) for entry in entries)


class Example(_Message):
    def __init__(self, features: Features | None = None) -> None:
        self.features = Features(features.feature if features else None)

    def SerializeToString(self, deterministic: bool = True) -> bytes:  # noqa: N802
        kinds = {key: item.WhichOneof() for key, item in sorted(self.features.feature.items())}
        listed = [
            [key, kind and kind.replace("_l", "L"), getattr(self.features.feature[key], kind) if kind else []]
            for key, kind in kinds.items()
        ]
        return bytes(_call("serialize", listed), "latin-1")

    def ParseFromString(self, serialized: bytes) -> int:  # noqa: N802
        self.features = Features()
        for key, kind, values in _call("parse", serialized.decode("latin-1")):
            items = [item.encode("latin-1") for item in values] if kind == "bytesList" else values
            self.features.feature[key] = Feature(**{kind.replace("L", "_l"): {"value": items}} if kind else {})
        return len(serialized)

    @classmethod
    def FromString(cls, serialized: bytes) -> Self:  # noqa: N802
        made = cls()
        made.ParseFromString(serialized)
        return made

    def __repr__(self) -> str:
        return _block("features", self.features) if self.features.feature else ""
