"""What is Python's own in reading and writing TFRecord files. The rest is in js/python/additions."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from . import modules
from .objects import extends
from .shapes import TensorShape

__all__ = ["FixedLenFeature", "FixedLenSequenceFeature", "TFRecordOptions", "VarLenFeature", "tf_record_iterator"]


class VarLenFeature(NamedTuple):
    dtype: Any

    def _for_javascript(self) -> dict[str, Any]:
        return {"dtype": self.dtype}


class FixedLenFeature(NamedTuple):
    shape: Any
    dtype: Any
    default_value: Any = None

    def _for_javascript(self) -> dict[str, Any]:
        return {"shape": TensorShape(self.shape).as_list(), "dtype": self.dtype, "defaultValue": self.default_value}


class FixedLenSequenceFeature(NamedTuple):
    shape: Any
    dtype: Any
    allow_missing: bool = False
    default_value: Any = None

    def _for_javascript(self) -> dict[str, Any]:
        if not self.allow_missing:
            raise ValueError("a FixedLenSequenceFeature of an Example needs allow_missing=True")
        return FixedLenFeature(self.shape, self.dtype, self.default_value)._for_javascript() | {"isSequence": True}


class TFRecordOptions(NamedTuple):
    compression_type: str | None = None

    def _for_javascript(self) -> str | None:
        return self.compression_type


@extends("TFRecordWriter")
class _Writer:
    close: Any

    def __enter__(self) -> Any:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def tf_record_iterator(path: Any, options: Any = None) -> Iterator[bytes]:
    """The records of a file, also while a graph is being built."""
    return modules.at("data.TFRecordDataset")(path, options).as_numpy_iterator()  # type: ignore[no-any-return]
