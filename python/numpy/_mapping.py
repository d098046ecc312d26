"""Applies Python's functions across arrays."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ._array import from_values
from ._convert import asarray


def apply_along_axis(func1d: Callable[..., Any], axis: int, arr: Any, *args: Any, **keywords: Any) -> Any:
    rows = np.moveaxis(asarray(arr), axis, -1)
    outer = rows.shape[:-1]
    results = [asarray(func1d(rows[at], *args, **keywords)) for at in np.ndindex(outer)]
    if not results:
        raise ValueError("Cannot apply_along_axis when any iteration dimensions are 0")
    inner, axis = results[0].shape, axis % rows.ndim
    joined = asarray(results, results[0].dtype).reshape(outer + inner)
    return np.moveaxis(joined, range(len(outer), joined.ndim), range(axis, axis + len(inner)))


def vectorize(pyfunc: Callable[..., Any], otypes: Any = None) -> Callable[..., Any]:
    def vectorized(*args: Any, **keywords: Any) -> Any:
        arrays = np.broadcast_arrays(*args, *keywords.values())
        results = [
            pyfunc(*row[: len(args)], **dict(zip(keywords, row[len(args) :], strict=True)))
            for row in zip(*(each._values() for each in arrays), strict=True)
        ]
        if not results and not otypes:
            raise ValueError("cannot call `vectorize` on size 0 inputs unless `otypes` is set")
        columns = list(zip(*results, strict=True)) if results and isinstance(results[0], tuple) else [tuple(results)]
        dtypes = otypes or [asarray(column[0]).dtype.char for column in columns]
        outputs = [
            from_values(column, arrays[0].shape, np.dtype(of)) for column, of in zip(columns, dtypes, strict=True)
        ]
        return tuple(outputs) if len(outputs) > 1 else outputs[0]

    return vectorized
