"""`ufunc`: promotion, broadcasting and `out` around an elementwise kernel."""

import itertools
from collections.abc import Callable, Sequence
from functools import cache, reduce
from typing import Any

import numpy as np

from . import _dtypes, _layout
from ._array import computed, from_values, ndarray, unwrapped
from ._convert import asanyarray, asarray, broadcast_to
from ._dtypes import BOOL, INT64, KIND_RANK, OBJECT, OF_PYTHON, dtype
from ._subset import is_legacy, refuse

type Rule = Callable[[dtype], tuple[dtype, dtype, dtype] | None]
"""From the operands' common dtype: the one that they take, the one that the engine works in, and the result's."""
type Kernel = str | Callable[..., Any]
"""The engine's op, or a function of arrays that have the working dtype."""


def operands_of(values: Sequence[Any]) -> list[Any]:
    """Arrays, except for Python's numbers, which have no dtype of their own."""
    return [value if type(value) in OF_PYTHON else asanyarray(value) for value in values]


def _legacy_dtype(operands: list[Any]) -> dtype:
    """Before NumPy 2, a scalar counted by its value beside an array, and otherwise by its dtype."""
    arrays = [each for each in operands if isinstance(each, ndarray) and each.ndim]
    scalars = [asarray(each) for each in operands if not (isinstance(each, ndarray) and each.ndim)]
    common = _dtypes.promoted_all(each.dtype for each in arrays or scalars)
    for scalar in scalars if arrays else []:
        if KIND_RANK[scalar.dtype.kind] > KIND_RANK[common.kind] or scalar.dtype.is_listed:
            common = _dtypes.promoted(common, scalar.dtype)
        elif common.kind in "iu":
            kinds = "uf" if common.kind == "u" and int(scalar) >= 0 else "if"
            wide_enough = (each for each in _dtypes.NUMBERS if each.kind in kinds and _dtypes.can_cast(common, each))
            common = next(of for of in wide_enough if of.kind == "f" or int(scalar) in _dtypes.integer_range(of))
    return common


@cache
def _dtype_of_kinds(*kinds: Any) -> dtype:
    """Each is an array's dtype, or the type of a Python number."""
    strong = [kind for kind in kinds if isinstance(kind, dtype)]
    weak = [OF_PYTHON[kind] for kind in kinds if not isinstance(kind, dtype)]
    return reduce(_dtypes.promoted_weakly, weak, _dtypes.promoted_all(strong or weak))


def common_dtype(operands: list[Any]) -> dtype:
    if is_legacy() and not all(isinstance(each, ndarray) and each._shape for each in operands):
        return _legacy_dtype(operands)
    kinds: list[Any] = [each.dtype if isinstance(each, ndarray) else type(each) for each in operands]
    return _dtype_of_kinds(*kinds)


def as_operand(value: Any, of: dtype) -> ndarray:
    return value if isinstance(value, ndarray) else from_values([value], (), of)


def delivered(result: ndarray, out: Any, sources: Sequence[Any] = ()) -> Any:
    """Into `out` if there is one, and otherwise as a scalar or in the class of the sources."""
    if out is not None:
        if _layout.common_shape([result.shape, out.shape]) != out.shape:
            raise ValueError(
                f"non-broadcastable output operand with shape {_layout.shape_text(out.shape)} "
                f"doesn't match the broadcast shape {_layout.shape_text(result.shape)}"
            )
        out._assign(result)
        return out
    for source in sources:
        if type(source) is not ndarray and isinstance(source, ndarray):
            return source._alike(result)
    return unwrapped(result)


class ufunc:
    nout = 1

    def __init__(
        self,
        name: str,
        nin: int,
        kernel: Kernel,
        rule: Rule,
        on_objects: Callable[..., Any] | None = None,
        on_bools: Kernel | None = None,
    ) -> None:
        self.__name__, self.nin = name, nin
        self._kernel, self._rule, self._on_objects, self._on_bools = kernel, cache(rule), on_objects, on_bools

    def __repr__(self) -> str:
        return f"<ufunc '{self.__name__}'>"

    def __call__(
        self, *args: Any, out: Any = None, where: Any = True, dtype: Any = None, casting: str = "same_kind"
    ) -> Any:
        if len(args) == self.nin + 1:
            args, out = args[:-1], args[-1]
        if len(args) != self.nin:
            raise TypeError(
                f"{self.__name__}() takes {self.nin} operands and an optional output, not {len(args)} arguments"
            )
        operands = operands_of(args)
        result = self._apply(operands, common_dtype(operands) if dtype is None else _dtypes.dtype(dtype))
        out = out[0] if isinstance(out, tuple) else out
        if out is not None and not _dtypes.can_cast(result.dtype, out.dtype, casting):
            raise TypeError(
                f"Cannot cast ufunc '{self.__name__}' output from {result.dtype!r} to {out.dtype!r} "
                f"with casting rule '{casting}'"
            )
        if where is not True:
            result = np.where(where, result, np.zeros_like(result) if out is None else out)
        return delivered(result, out, operands)

    def _apply(self, operands: list[Any], common: dtype) -> ndarray:
        shape = _layout.common_shape([each._shape for each in operands if isinstance(each, ndarray)])
        if common.is_listed:
            return self._apply_to_objects(operands, common, shape)
        if common is BOOL and self._on_bools:
            kernel, dtypes = self._on_bools, (BOOL, BOOL, BOOL)
        else:
            kernel, dtypes = self._kernel, self._rule(common) or self._reject(common)
        taken, working, given = dtypes
        if given is BOOL and taken.kind in "iu" and any(type(each) is int for each in operands):
            # A comparison with a Python integer holds even if the array's dtype has no room for it.
            fits = all(each in _dtypes.integer_range(taken) for each in operands if type(each) is int)
            taken = working = taken if fits else INT64 if taken.itemsize < 8 else _dtypes.FLOAT64
        arrays = [as_operand(each, taken) for each in operands]
        if isinstance(kernel, str):
            return computed(kernel, [(each, working) for each in arrays], shape, given)
        return asarray(kernel(*(asarray(each, working) for each in arrays)), given)

    def _reject(self, common: dtype) -> Any:
        raise TypeError(f"ufunc '{self.__name__}' not supported for the input types: {common}")

    def _apply_to_objects(self, operands: list[Any], common: dtype, shape: _layout.Shape) -> ndarray:
        is_test = (self._rule(INT64) or [None])[-1] is BOOL
        if common is not OBJECT and not is_test and self.__name__ != "add":
            self._reject(common)
        apply = self._on_objects or refuse(f"{self.__name__} of text or objects")
        values = list(map(apply, *(broadcast_to(each, shape)._values() for each in operands)))
        return from_values(values, shape, BOOL if is_test else dtype(common.kind))

    def reduce(self, array: Any, axis: Any = 0, dtype: Any = None, **keywords: Any) -> Any:
        named = {
            "add": "sum",
            "multiply": "prod",
            "maximum": "max",
            "minimum": "min",
            "logical_and": "all",
            "logical_or": "any",
        }
        if self.__name__ in named:
            return getattr(np, named[self.__name__])(asarray(array, dtype), axis, **keywords)
        if keywords:
            refuse(f"{self.__name__}.reduce with {', '.join(keywords)}")
        return reduce(
            self, np.ravel(asarray(array, dtype)) if axis is None else np.moveaxis(asarray(array, dtype), axis, 0)
        )

    def accumulate(self, array: Any, axis: int = 0) -> Any:
        if self.__name__ in ("add", "multiply"):
            return (np.cumsum if self.__name__ == "add" else np.cumprod)(array, axis)
        return np.stack(list(itertools.accumulate(np.moveaxis(array, axis, 0), self)), axis)

    def outer(self, a: Any, b: Any) -> Any:
        a, b = asarray(a), asarray(b)
        return self(a.reshape(a.shape + (1,) * b.ndim), b)

    def at(self, a: ndarray, indices: Any, *values: Any) -> None:
        places = np.arange(a.size).reshape(a.shape)[indices]
        columns = (broadcast_to(each, places.shape).flat for each in (places, *values))
        for place, *operands in zip(*columns, strict=True):
            at = np.unravel_index(place, a.shape)
            a[at] = self(a[at], *operands)


def result_type(*arrays_and_dtypes: Any) -> dtype:
    def operand(value: Any) -> Any:
        return from_values([], (0,), dtype(value)) if isinstance(value, dtype | type | str) else value

    return common_dtype(operands_of([operand(value) for value in arrays_and_dtypes]))
