"""`matrix`: an array that keeps two axes, and whose `*` is the matrix product."""

import ast
from typing import Any

import numpy as np

from ._array import ndarray
from ._layout import Shape


class matrix(ndarray):
    __module__ = "numpy"
    __slots__ = ()
    _is_matrix = True

    def __new__(cls, data: Any, dtype: Any = None, copy: bool = True) -> Any:
        if isinstance(data, str):
            rows = data.replace("[", "").replace("]", "").replace(",", " ").split(";")
            data = [list(map(ast.literal_eval, row.split())) for row in rows]
        a = np.array(data, dtype, copy=copy or None)
        if a.ndim > 2:
            raise ValueError("matrix must be 2-dimensional")
        return cls._of(a)

    @staticmethod
    def _of(a: ndarray) -> ndarray:
        a = np.squeeze(a) if a.ndim > 2 else a
        if a.ndim > 2:
            raise ValueError("shape too large to be a matrix.")
        return ndarray.view(np.atleast_2d(a), matrix)

    def _alike(self, result: ndarray) -> Any:
        return self._of(np.asarray(result))

    def _view(self, shape: Shape, steps: Shape, offset: int, kind: Any = None) -> ndarray:
        view = super()._view(shape, steps, offset, kind or ndarray)
        return view if kind else self._of(view)

    def __getitem__(self, key: Any) -> Any:
        found = self.A[key]
        if not isinstance(found, ndarray):
            return found
        is_column = found.ndim == 1 and isinstance(key, tuple) and len(key) > 1 and np.isscalar(key[1])
        return self._of(found[:, None] if is_column else found)

    def __mul__(self, other: Any) -> Any:
        if isinstance(other, ndarray | list | tuple):
            return np.dot(self, asmatrix(other))
        return np.dot(self, other) if np.isscalar(other) else NotImplemented

    __imul__ = __mul__

    def __rmul__(self, other: Any) -> Any:
        return np.dot(other, self)

    def __pow__(self, exponent: int) -> Any:
        return np.linalg.matrix_power(self, exponent)

    @property
    def A(self) -> ndarray:
        return self.view(ndarray)

    @property
    def A1(self) -> ndarray:
        return self.A.ravel()

    @property
    def H(self) -> Any:
        return np.conj(self.T)

    @property
    def I(self) -> Any:  # noqa: E743
        return (np.linalg.inv if self.shape[0] == self.shape[1] else np.linalg.pinv)(self)

    def getA(self) -> ndarray:
        return self.A


def asmatrix(data: Any, dtype: Any = None) -> Any:
    return matrix(data, dtype, copy=False)
