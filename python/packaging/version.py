"""Compares the numbers of final releases, as lessons do to check their TensorFlow."""

import re
from dataclasses import dataclass, field

__all__ = ["Version", "parse"]


@dataclass(order=True, unsafe_hash=True)
class Version:
    public: str = field(compare=False)
    _key: tuple[int, ...] = field(init=False)

    def __post_init__(self) -> None:
        if not re.fullmatch(r"\d+(\.\d+)*", self.public):
            raise ValueError(f"tensorscope's packaging reads only versions such as '2.19.1', not {self.public!r}")
        self.release = tuple(map(int, self.public.split(".")))
        self.major, self.minor, self.micro = (*self.release, 0, 0)[:3]
        # 2.8 and 2.8.0 are one version.
        self._key = tuple(map(int, re.sub(r"(\.0+)+$", "", self.public).split(".")))

    def __str__(self) -> str:
        return self.public

    def __repr__(self) -> str:
        return f"<Version('{self}')>"


parse = Version
