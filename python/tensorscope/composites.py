"""Ragged and sparse tensors, tensor arrays, specs and lookup tables, as Python has them."""

from typing import Any

from . import arrays, operators
from .objects import extends, library
from .tensors import Elementwise, Typed

extends("TensorArray")(Typed)


@extends("RaggedTensor")
class _Ragged(Elementwise):
    _known_as = "tensorflow.python.ops.ragged.ragged_tensor.RaggedTensor"
    values: Any
    row_splits: Any

    def _rows(self, values: Any) -> list[Any]:
        splits = self.row_splits.numpy().tolist()
        return [values[start:stop] for start, stop in zip(splits, splits[1:], strict=False)]

    def to_list(self) -> list[Any]:
        values = self.values
        return self._rows(values.to_list() if isinstance(values, _Ragged) else values.numpy().tolist())

    def numpy(self) -> Any:
        np = arrays.numpy()
        rows = self._rows(self.values.numpy())
        if len({len(row) for row in rows}) <= 1:
            return np.array(rows)
        result = np.empty(len(rows), object)
        for i, row in enumerate(rows):
            result[i] = row
        return result

    def __bool__(self) -> bool:
        raise TypeError("RaggedTensor may not be used as a boolean.")


@extends("Sparse")
class _Sparse(Typed):
    _known_as = "tensorflow.python.framework.sparse_tensor.SparseTensor"
    __mul__ = __rmul__ = operators.operator("mul")
    __truediv__ = operators.operator("truediv")


@extends("Spec")
class _Spec(Typed):
    _known_as = "tensorflow.python.framework.tensor.TensorSpec"
    name: str | None

    @classmethod
    def from_tensor(cls, tensor: Any, name: str | None = None) -> Any:
        return library("TensorSpec")(tensor.shape, tensor.dtype, name)

    def _key(self) -> tuple[Any, ...]:
        return self.shape, self.dtype, self.name

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Spec) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())


@extends("Table")
class _Table:
    lookup: Any

    def __getitem__(self, keys: Any) -> Any:
        return self.lookup(keys)


def type_spec_from_value(value: Any) -> Any:
    """The spec of a tensor, or of what converts to one."""
    return _Spec.from_tensor(library("convertToTensor")(value))
