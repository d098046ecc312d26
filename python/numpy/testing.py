"""`numpy.testing`."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from ._subset import lacks

__all__ = """assert_allclose assert_almost_equal assert_array_almost_equal assert_array_equal assert_array_less
    assert_equal""".split()


def __getattr__(name: str) -> Any:
    raise lacks("module 'numpy.testing'", name, __all__)


def _require(test: Callable[[Any, Any], Any], actual: Any, desired: Any, heading: str, note: str) -> None:
    a, b = np.asarray(actual), np.asarray(desired)
    if a.ndim and b.ndim and a.shape != b.shape:
        problem = f"(shapes {a.shape}, {b.shape} mismatch)"
    else:
        passed = np.asarray(test(a, b))
        wrong = passed.size - np.count_nonzero(passed)
        if not wrong:
            return
        problem = f"Mismatched elements: {wrong} / {passed.size} ({100 * wrong / passed.size:.3g}%)"
    raise AssertionError(f"\n{heading}\n{note}\n{problem}\n ACTUAL: {a!r}\n DESIRED: {b!r}")


def _are_same(a: Any, b: Any) -> Any:
    return (a == b) | (a != a) & (b != b)


def assert_array_equal(actual: Any, desired: Any, err_msg: str = "", verbose: bool = True) -> None:
    _require(_are_same, actual, desired, "Arrays are not equal", err_msg)


def assert_equal(actual: Any, desired: Any, err_msg: str = "", verbose: bool = True) -> None:
    if isinstance(actual, Mapping) and isinstance(desired, Mapping):
        assert_array_equal(actual.keys() == desired.keys(), True, f"The keys differ. {err_msg}")
        assert_equal([actual[key] for key in desired], list(desired.values()), err_msg)
    elif isinstance(actual, list | tuple) and isinstance(desired, list | tuple):
        assert_array_equal(len(actual), len(desired), f"The lengths differ. {err_msg}")
        for pair in zip(actual, desired, strict=True):
            assert_equal(*pair, err_msg)
    else:
        assert_array_equal(actual, desired, err_msg)


def assert_allclose(
    actual: Any,
    desired: Any,
    rtol: float = 1e-07,
    atol: float = 0,
    equal_nan: bool = True,
    err_msg: str = "",
    verbose: bool = True,
) -> None:
    heading = f"Not equal to tolerance rtol={rtol:g}, atol={atol:g}"
    _require(lambda a, b: np.isclose(a, b, rtol, atol, equal_nan), actual, desired, heading, err_msg)


def assert_array_almost_equal(
    actual: Any, desired: Any, decimal: int = 6, err_msg: str = "", verbose: bool = True
) -> None:
    def are_near(a: Any, b: Any) -> Any:
        return _are_same(a, b) | (abs(a - b * 1.0) < 1.5 * 10.0**-decimal)

    _require(are_near, actual, desired, f"Arrays are not almost equal to {decimal} decimals", err_msg)


def assert_almost_equal(actual: Any, desired: Any, decimal: int = 7, err_msg: str = "", verbose: bool = True) -> None:
    assert_array_almost_equal(actual, desired, decimal, err_msg)


def assert_array_less(x: Any, y: Any, err_msg: str = "", verbose: bool = True) -> None:
    _require(np.less, x, y, "Arrays are not strictly ordered `x < y`", err_msg)
