"""Quantiles, histograms, covariance, and reductions that pass over NaN."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from . import _layout
from ._array import computed
from ._convert import array, asarray
from ._dtypes import FLOAT64, INT64
from ._subset import refuse


def _sorted_first(a: Any, axis: Any, keepdims: bool) -> Any:
    """With the reduced axes as one sorted axis in front."""
    a = asarray(a)
    axes = _layout.as_axes(axis, a.ndim)
    rest = [1 if at in axes else size for at, size in enumerate(a.shape) if keepdims or at not in axes]
    ordered = np.sort(np.moveaxis(a, axes, range(len(axes))).reshape(-1, *rest), 0)
    return np.where(np.isnan(ordered[-1:]), ordered[-1:], ordered)


def median(a: Any, axis: Any = None, *, keepdims: bool = False) -> Any:
    ordered = _sorted_first(a, axis, keepdims)
    return np.mean(ordered[(len(ordered) - 1) // 2 : len(ordered) // 2 + 1], 0)


def quantile(a: Any, q: Any, axis: Any = None, *, method: str = "linear", keepdims: bool = False) -> Any:
    ordered, fractions = _sorted_first(a, axis, keepdims), asarray(q, FLOAT64)
    if not np.all((fractions >= 0) & (fractions <= 1)):
        raise ValueError("Quantiles must be in the range [0, 1]")
    place = fractions * (len(ordered) - 1)
    if method in ("lower", "higher", "nearest"):
        return ordered[{"lower": np.floor, "higher": np.ceil, "nearest": np.rint}[method](place).astype(int)]
    if method != "linear":
        refuse(f"the quantile method {method!r}")
    low, high = ordered[np.floor(place).astype(int)], ordered[np.ceil(place).astype(int)]
    part = (
        (place % 1).item() if type(q) in (int, float) else (place % 1).reshape(place.shape + (1,) * (ordered.ndim - 1))
    )
    return np.where(part < 0.5, low + (high - low) * part, high - (high - low) * (1 - part))[()]


def percentile(a: Any, q: Any, axis: Any = None, **keywords: Any) -> Any:
    if np.any(np.less(q, 0) | np.greater(q, 100)):
        raise ValueError("Percentiles must be in the range [0, 100]")
    return quantile(a, q / 100 if type(q) in (int, float) else np.divide(q, 100), axis, **keywords)


def average(a: Any, axis: Any = None, weights: Any = None, *, keepdims: bool = False) -> Any:
    if weights is None:
        return np.mean(a, axis, keepdims=keepdims)
    a, weights = asarray(a), asarray(weights)
    # Products of integers would overflow.
    weights = asarray(weights, np.result_type(a, weights, *([FLOAT64] if a.dtype.kind in "biu" else [])))
    if weights.shape != a.shape:
        if axis is None or weights.shape != (a.shape[axis],):
            raise ValueError("weights must have the shape of a, or of the axis that is given")
        weights = np.moveaxis(array(weights, ndmin=a.ndim), -1, axis)
    total = np.sum(weights, axis, keepdims=keepdims)
    if np.any(total == 0):
        raise ZeroDivisionError("Weights sum to zero, can't be normalized")
    return np.sum(a * weights, axis, keepdims=keepdims) / total


def cov(m: Any, y: Any = None, rowvar: bool = True, bias: bool = False, ddof: int | None = None) -> Any:
    tables = [asarray(each) for each in ([m] if y is None else [m, y])]
    rows = np.vstack([table if rowvar else table.T for table in tables]) * np.float64(1)
    rows = rows - rows.mean(1, keepdims=True)
    return np.squeeze(rows @ rows.T.conj() * (1 / np.float64(rows.shape[1] - (not bias if ddof is None else ddof))))


def corrcoef(x: Any, y: Any = None, rowvar: bool = True) -> Any:
    covariance = cov(x, y, rowvar)
    if not covariance.ndim:
        return covariance / covariance
    spread = np.sqrt(np.diag(covariance))
    return np.clip(covariance / spread[:, None] / spread, -1, 1)


def bincount(x: Any, weights: Any = None, minlength: int = 0) -> Any:
    x = asarray(x)
    if x.ndim != 1 or np.any(x < 0):
        raise ValueError("bincount takes one axis of integers that are not negative")
    bins = x.astype(INT64, casting="same_kind" if x.size else "unsafe")
    terms = np.ones(len(x), INT64) if weights is None else asarray(weights, FLOAT64)
    count = max(int(bins.max(initial=-1)) + 1, minlength)
    inputs = [(terms, terms.dtype), (bins, INT64), (asarray(count), INT64)]
    return computed("UnsortedSegmentSum", inputs, (count,), terms.dtype)


def histogram_bin_edges(a: Any, bins: Any = 10, range: Any = None) -> Any:
    if isinstance(bins, str):
        refuse(f"bins={bins!r}")
    if np.ndim(bins):
        return asarray(bins)
    if bins < 1:
        raise ValueError("`bins` must be positive, when an integer")
    a = asarray(a)
    low, high = range if range is not None else (a.min(), a.max()) if a.size else (0, 1)
    if not (math.isfinite(low) and math.isfinite(high) and low <= high):
        raise ValueError(f"range of [{low}, {high}] is not finite and increasing")
    low, high = (low - 0.5, high + 0.5) if low == high else (low, high)
    return np.linspace(low, high, bins + 1, dtype=np.result_type(low, high, a, 1.0))


def histogram(a: Any, bins: Any = 10, range: Any = None, density: bool | None = None, weights: Any = None) -> Any:
    values = np.ravel(a)
    edges = histogram_bin_edges(values, bins, range)
    inside = (values >= edges[0]) & (values <= edges[-1])
    places = np.searchsorted(edges[1:-1], values[inside], "right")
    counts = bincount(places, None if weights is None else np.ravel(weights)[inside], len(edges) - 1)
    counts = counts if weights is None else counts.astype(asarray(weights).dtype)
    return counts / np.diff(edges).astype(float) / counts.sum() if density else counts, edges


def _replacing_nan(name: str, filler: float) -> Callable[..., Any]:
    def reduction(a: Any, axis: Any = None, **keywords: Any) -> Any:
        a = asarray(a)
        is_nan = np.isnan(a)
        if not is_nan.any():
            return getattr(np, name)(a, axis, **keywords)
        result = getattr(np, name)(np.where(is_nan, filler, a), axis, **keywords)
        if math.isfinite(filler) or not np.any(is_empty := is_nan.all(axis, **keywords)):
            return result
        if name.startswith("arg"):
            raise ValueError("All-NaN slice encountered")
        return np.where(is_empty, math.nan, result)[()]

    return reduction


nansum, nancumsum, nanprod = _replacing_nan("sum", 0), _replacing_nan("cumsum", 0), _replacing_nan("prod", 1)
nanmax, nanargmax = _replacing_nan("max", -math.inf), _replacing_nan("argmax", -math.inf)
nanmin, nanargmin = _replacing_nan("min", math.inf), _replacing_nan("argmin", math.inf)


def _per_number(terms: Any, a: Any, axis: Any, ddof: float, keepdims: bool) -> Any:
    total = nansum(terms, axis, keepdims=keepdims)
    mean = total / np.maximum(np.sum(~np.isnan(a), axis, keepdims=keepdims) - ddof, 0)
    return mean.astype(total.dtype) if total.dtype.kind == "f" else mean


def nanmean(a: Any, axis: Any = None, *, keepdims: bool = False) -> Any:
    return _per_number(a, a, axis, 0, keepdims)


def nanvar(a: Any, axis: Any = None, *, ddof: float = 0, keepdims: bool = False) -> Any:
    return _per_number(np.square(a - nanmean(a, axis, keepdims=True)), a, axis, ddof, keepdims)


def nanstd(a: Any, axis: Any = None, **keywords: Any) -> Any:
    return np.sqrt(nanvar(a, axis, **keywords))


def nanmedian(a: Any, axis: int | None = None) -> Any:
    rows = np.ravel(a) if axis is None else a
    return np.apply_along_axis(lambda row: median(row[~np.isnan(row)]), axis or 0, rows)[()]
