"""The symbolic tensors of functional models."""

from typing import Any

from .. import dtypes
from ..objects import attribute, extends


class DTypeName(str):
    """Keras's dtypes are strings. Code that takes any tensor may still treat one as a `tf.DType`."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(dtypes.named(str(self)), name)


@extends("KerasTensor")
class _KerasTensor:
    _handle: int

    @property
    def shape(self) -> Any:
        sizes = attribute(self._handle, "shape")
        return None if sizes is None else tuple(sizes)

    @property
    def dtype(self) -> Any:
        return DTypeName(attribute(self._handle, "dtype"))

    def _compares_elements(self) -> bool:
        return False

    def __bool__(self) -> bool:
        raise TypeError("A symbolic KerasTensor cannot be used as a boolean.")

    def __iter__(self) -> Any:
        raise NotImplementedError("Iterating over a symbolic KerasTensor is not supported.")
