"""Rounding, clipping, closeness, differences, interpolation and polynomials."""

import math
from typing import Any

import numpy as np

from . import _layout
from ._convert import asanyarray, asarray
from ._joining import along
from ._subset import refuse
from ._ufunc import delivered


def round(a: Any, decimals: int = 0, out: Any = None) -> Any:
    a, scale = asanyarray(a), 10.0 ** abs(decimals)
    if a.dtype.kind in "biu" and decimals >= 0:
        result = a.copy()
    else:
        result = np.rint(a * scale) / scale if decimals >= 0 else np.rint(a / scale) * scale
    return delivered(asarray(result, a.dtype), out, [a])


def clip(a: Any, a_min: Any = None, a_max: Any = None, out: Any = None, *, min: Any = None, max: Any = None) -> Any:
    result = asanyarray(a)
    low, high = min if a_min is None else a_min, max if a_max is None else a_max
    if result.dtype.kind in "iu":
        # A Python integer beyond the dtype's range is no limit.
        limits = np.iinfo(result.dtype)
        low = None if type(low) is int and low <= limits.min else low
        high = None if type(high) is int and high >= limits.max else high
    result = result.copy() if low is None else np.maximum(result, low)
    return delivered(asarray(result if high is None else np.minimum(result, high)), out, [a])


def isclose(a: Any, b: Any, rtol: Any = 1e-05, atol: Any = 1e-08, equal_nan: bool = False) -> Any:
    a, b = (each if type(each) in (int, float) else asarray(each) for each in (a, b))
    b = b * 1.0
    near = (abs(a - b) <= atol + rtol * abs(b)) & np.isfinite(b) | (a == b)
    return near | np.isnan(a) & np.isnan(b) if equal_nan else near


def allclose(a: Any, b: Any, rtol: Any = 1e-05, atol: Any = 1e-08, equal_nan: bool = False) -> bool:
    return bool(np.all(isclose(a, b, rtol, atol, equal_nan)))


def array_equal(a1: Any, a2: Any, equal_nan: bool = False) -> bool:
    a, b = asarray(a1), asarray(a2)
    return a.shape == b.shape and bool(np.all((a == b) | (a != a) & (b != b) if equal_nan else a == b))


def isposinf(x: Any) -> Any:
    return np.equal(x, math.inf)


def isneginf(x: Any) -> Any:
    return np.equal(x, -math.inf)


def nan_to_num(x: Any, copy: bool = True, nan: float = 0.0, posinf: Any = None, neginf: Any = None) -> Any:
    a = np.array(x, copy=copy or None)
    for part in {"f": [a], "c": [a.real, a.imag]}.get(a.dtype.kind, []):
        largest = np.finfo(part.dtype).max
        masks = np.isnan(part), isposinf(part), isneginf(part)
        fillers = nan, largest if posinf is None else posinf, -largest if neginf is None else neginf
        for mask, filler in zip(masks, fillers, strict=True):
            part[mask] = filler
    return delivered(a, None)


def angle(z: Any, deg: bool = False) -> Any:
    radians = np.arctan2(np.imag(z), np.real(z))
    return np.rad2deg(radians) if deg else radians


def sinc(x: Any) -> Any:
    turned = math.pi * np.where(np.equal(x, 0), 1e-20, x)
    return np.sin(turned) / turned


def diff(a: Any, n: int = 1, axis: int = -1, prepend: Any = None, append: Any = None) -> Any:
    a = asarray(a)
    axis = _layout.as_axis(axis, a.ndim)
    edge = (*a.shape[:axis], 1, *a.shape[axis + 1 :])
    parts = [part if np.ndim(part) else np.full(edge, part) for part in (prepend, a, append) if part is not None]
    a = np.concatenate(parts, axis)
    for _ in range(n):
        later, earlier = a[along(axis, slice(1, None))], a[along(axis, slice(-1))]
        a = later != earlier if a.dtype.kind == "b" else later - earlier
    return a


def gradient(f: Any, spacing: float = 1.0, *, axis: Any = None) -> Any:
    values, step = asarray(f) * 1.0, float(spacing)
    slopes = []
    for each in _layout.as_axes(axis, values.ndim):
        a = np.moveaxis(values, each, 0)
        if len(a) < 2:
            raise ValueError("Shape of array too small to calculate a numerical gradient")
        parts = [(a[1:2] - a[:1]) / step, (a[2:] - a[:-2]) / (2 * step), (a[-1:] - a[-2:-1]) / step]
        slopes.append(np.moveaxis(np.concatenate(parts), 0, each))
    return tuple(slopes) if len(slopes) > 1 else slopes[0]


def trapezoid(y: Any, x: Any = None, dx: float = 1.0, axis: int = -1) -> Any:
    y = np.moveaxis(asarray(y), axis, -1)
    widths = dx if x is None else diff(np.moveaxis(x, axis, -1) if np.ndim(x) > 1 else x)
    return np.sum(widths * (y[..., 1:] + y[..., :-1]) / 2.0, -1)


def interp(x: Any, xp: Any, fp: Any, left: Any = None, right: Any = None) -> Any:
    x, xp, fp = (asarray(each, float) for each in (x, xp, fp))
    if xp.shape != fp.shape:
        raise ValueError("fp and xp are not of the same length.")
    before = np.clip(np.searchsorted(xp, x, "right") - 1, 0, len(xp) - 1)
    inside = np.append(diff(fp) / diff(xp), 0)[before] * (x - xp[before]) + fp[before]
    ends = [fp[0] if left is None else left, fp[-1] if right is None else right]
    return np.select([x < xp[0], x > xp[-1]], ends, inside)[()]


def polyval(p: Any, x: Any) -> Any:
    value = np.zeros_like(x := asarray(x))
    for coefficient in asarray(p):
        value = value * x + coefficient
    return value


def polyfit(x: Any, y: Any, deg: int) -> Any:
    powers = np.vander(asarray(x, float), deg + 1)
    scale = np.linalg.norm(powers, axis=0)
    return (np.linalg.lstsq(powers / scale, asarray(y, float))[0].T / scale).T


class poly1d:
    def __init__(self, coefficients: Any) -> None:
        self.coeffs = self.c = np.atleast_1d(coefficients)

    def __call__(self, x: Any) -> Any:
        return polyval(self.coeffs, x)

    def __repr__(self) -> str:
        return f"poly1d({np.array2string(self.coeffs, separator=', ', prefix='array(')})"

    def __str__(self) -> str:
        refuse("printing a poly1d")
