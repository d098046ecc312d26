"""`tf.DType`. In JavaScript a dtype is its name."""

from functools import cache
from typing import Any

from . import arrays
from .objects import library

NAMES = """float16 bfloat16 float32 float64 complex64 complex128 int8 int16 int32 int64
    uint8 uint16 uint32 uint64 bool string resource variant""".split()


class DType:
    def __init__(self, name: str) -> None:
        self.name = name

    def _for_javascript(self) -> str:
        return self.name

    @property
    def base_dtype(self) -> "DType":
        return named(self.name.removesuffix("_ref"))

    @property
    def as_numpy_dtype(self) -> Any:
        return object if self.name == "string" else arrays.numpy().dtype(self.base_dtype.name).type

    @property
    def is_floating(self) -> bool:
        return "float" in self.name

    @property
    def is_integer(self) -> bool:
        return "int" in self.name

    @property
    def is_unsigned(self) -> bool:
        return self.name.startswith("uint")

    @property
    def is_complex(self) -> bool:
        return self.name.startswith("complex")

    @property
    def is_bool(self) -> bool:
        return self.name == "bool"

    @property
    def size(self) -> int:
        return int(arrays.numpy().dtype(self.as_numpy_dtype).itemsize)

    @property
    def min(self) -> Any:
        return self._limits().min

    @property
    def max(self) -> Any:
        return self._limits().max

    def _limits(self) -> Any:
        np = arrays.numpy()
        return (np.finfo if self.is_floating else np.iinfo)(self.as_numpy_dtype)

    def is_compatible_with(self, other: Any) -> bool:
        return self.base_dtype is as_dtype(other).base_dtype

    def __eq__(self, other: object) -> bool:
        try:
            return other is not None and self is as_dtype(other)
        except TypeError:
            return False

    def __hash__(self) -> int:
        return hash(self.name)

    def __repr__(self) -> str:
        return f"tf.{self.name}"

    def __str__(self) -> str:
        return f"<dtype: '{self.name}'>"


@cache
def named(name: str) -> DType:
    return DType(name)


def as_dtype(type_value: Any) -> DType:
    return type_value if isinstance(type_value, DType) else named(library("asDtype")(type_value))
