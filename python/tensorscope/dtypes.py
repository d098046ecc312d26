"""`tf.DType`. In JavaScript a dtype is its name."""

from functools import cache
from typing import Any

from . import arrays
from .objects import library

NAMES = """float16 bfloat16 float32 float64 complex64 complex128 int8 int16 int32 int64
    uint8 uint16 uint32 uint64 bool string resource variant""".split()

_ENUMS = """_ float32 float64 int32 uint8 int16 int8 string complex64 int64 bool _ _ _ bfloat16 _ _ uint16 complex128
    float16 resource variant uint32 uint64""".split()


class DType:
    def __init__(self, name: str) -> None:
        self.name = name

    def _for_javascript(self) -> str:
        return self.name.removesuffix("_ref")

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
    def is_numeric(self) -> bool:
        return self.is_floating or self.is_integer or self.is_complex

    @property
    def real_dtype(self) -> "DType":
        return named(f"float{self.size * 4}") if self.is_complex else self

    @property
    def as_datatype_enum(self) -> int:
        return _ENUMS.index(self.base_dtype.name)

    @property
    def size(self) -> int:
        return int("".join(filter(str.isdigit, self.name)) or 8) // 8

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
        except (TypeError, ValueError):
            return False

    def __reduce__(self) -> tuple[Any, ...]:
        return named, (self.name,)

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
    if isinstance(type_value, DType):
        return type_value
    if isinstance(type_value, str) and type_value in NAMES:
        return named(type_value)
    try:
        return named(library("asDtype")(type_value))
    except ValueError as error:
        raise TypeError(error) from None
