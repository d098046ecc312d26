"""What is called with square brackets: `r_`, `c_`, `s_`, `mgrid` and `ogrid`."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ._subset import refuse


class _Bracketed:
    def __init__(self, apply: Callable[[Any], Any]) -> None:
        self._apply = apply

    def __getitem__(self, key: Any) -> Any:
        return self._apply(key)


def _expanded(part: Any) -> Any:
    """An imaginary step is a count of points."""
    if isinstance(part, str):
        refuse(f"the directive {part!r}")
    if not isinstance(part, slice):
        return part
    if isinstance(part.step, complex):
        return np.linspace(part.start or 0, part.stop, int(abs(part.step)))
    return np.arange(part.start or 0, part.stop, part.step)


def _parts(key: Any) -> list[Any]:
    parts = [_expanded(part) for part in (key if isinstance(key, tuple) else [key])]
    of = np.result_type(*parts)
    return [np.asarray(part, of) for part in parts]


def _grid(key: Any, is_sparse: bool) -> Any:
    if not isinstance(key, tuple):
        return _expanded(key)
    grids = np.meshgrid(*_parts(key), indexing="ij", sparse=is_sparse)
    return grids if is_sparse else np.stack(grids)


r_ = _Bracketed(lambda key: np.concatenate([np.atleast_1d(part) for part in _parts(key)]))
c_ = _Bracketed(lambda key: np.column_stack(_parts(key)))
s_ = _Bracketed(lambda key: key)
mgrid = _Bracketed(lambda key: _grid(key, False))
ogrid = _Bracketed(lambda key: _grid(key, True))
