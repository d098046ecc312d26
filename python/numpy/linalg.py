"""`numpy.linalg`, on the engine's decompositions. As between builds of NumPy, a vector's sign may differ."""

import math
from collections import namedtuple
from functools import reduce
from typing import Any

import numpy as np

from . import _dtypes, _layout, _native
from ._array import blank, ndarray
from ._convert import asarray
from ._dtypes import COMPLEX128, FLOAT64
from ._subset import lacks, refuse
from ._ufunc import delivered

__all__ = """LinAlgError cholesky cond det eig eigh eigvals eigvalsh inv lstsq matrix_power matrix_rank multi_dot norm
    pinv qr slogdet solve svd""".split()

EigResult = namedtuple("EigResult", "eigenvalues eigenvectors")
EighResult = namedtuple("EighResult", "eigenvalues eigenvectors")
QRResult = namedtuple("QRResult", "Q R")
SlogdetResult = namedtuple("SlogdetResult", "sign logabsdet")
SVDResult = namedtuple("SVDResult", "U S Vh")


class LinAlgError(ValueError):
    pass


def __getattr__(name: str) -> Any:
    raise lacks("module 'numpy.linalg'", name, __all__)


def _inexact(a: Any) -> ndarray:
    given = asarray(a)
    return given if given.dtype.kind in "fc" else asarray(given, FLOAT64)


def _matrices(a: Any, is_square: bool = True) -> ndarray:
    given = _inexact(a)
    if given.ndim < 2:
        raise LinAlgError(f"{given.ndim}-dimensional array given. Array must be at least two-dimensional")
    if is_square and given.shape[-1] != given.shape[-2]:
        raise LinAlgError("Last 2 dimensions of the array must be square")
    if given.dtype.kind == "c":
        refuse("linear algebra of complex matrices")
    return given


def _run(
    op: str, inputs: list[ndarray], *sizes: _layout.Shape, failure: str = "", of: Any = None, **attrs: Any
) -> list[Any]:
    """Works in float64, as NumPy does. `sizes` are those of the results, after the axes of the batch."""
    of = of or _dtypes.promoted_all(each.dtype for each in inputs)
    results = [blank(inputs[0].shape[:-2] + each, of) for each in sizes]
    try:
        _native.compute(op, [(each, FLOAT64) for each in inputs], results, **attrs)
    except ValueError as error:
        raise LinAlgError(failure or str(error)) from None
    return results


def inv(a: Any) -> Any:
    m = _matrices(a)
    return delivered(_run("MatrixInverse", [m], m.shape[-2:], failure="Singular matrix")[0], None, [a])


def solve(a: Any, b: Any) -> Any:
    m, sides = _matrices(a), _inexact(b)
    if sides.ndim == 1:
        return solve(m, sides[:, None])[..., 0]
    if sides.shape[-2] != m.shape[-1]:
        raise ValueError(f"solve: b has {sides.shape[-2]} rows, but a has {m.shape[-1]}")
    batch = _layout.common_shape([m.shape[:-2], sides.shape[:-2]])
    inputs = [np.broadcast_to(each, batch + each.shape[-2:]) for each in (m, _matrices(sides, False))]
    return delivered(_run("MatrixSolve", inputs, sides.shape[-2:], failure="Singular matrix")[0], None, [b])


def slogdet(a: Any) -> SlogdetResult:
    return SlogdetResult(*(each[()] for each in _run("LogMatrixDeterminant", [_matrices(a)], (), ())))


def det(a: Any) -> Any:
    return _run("MatrixDeterminant", [_matrices(a)], ())[0][()]


def cholesky(a: Any) -> Any:
    m, failure = _matrices(a), "Matrix is not positive definite"
    (lower,) = _run("Cholesky", [m], m.shape[-2:], failure=failure)
    if np.isnan(lower).any():
        raise LinAlgError(failure)
    return delivered(lower, None, [a])


def qr(a: Any, mode: str = "reduced") -> Any:
    if mode not in ("reduced", "complete", "r"):
        refuse(f"qr with mode={mode!r}")
    m = _matrices(a, False)
    rows, columns = m.shape[-2:]
    inner = rows if mode == "complete" else min(rows, columns)
    q, r = _run("Qr", [m], (rows, inner), (inner, columns), full_matrices=mode == "complete")
    return r if mode == "r" else QRResult(delivered(q, None, [a]), delivered(r, None, [a]))


def svd(a: Any, full_matrices: bool = True, compute_uv: bool = True) -> Any:
    m = _matrices(a, False)
    least = min(m.shape[-2:])
    if not compute_uv:
        return _run("Svd", [m], (least,), compute_uv=False)[0]
    sizes = [(size, size if full_matrices else least) for size in m.shape[-2:]]
    s, u, v = _run("Svd", [m], (least,), *sizes, full_matrices=bool(full_matrices))
    return SVDResult(delivered(u, None, [a]), s, delivered(v.mT, None, [a]))


def eigh(a: Any, UPLO: str = "L") -> EighResult:
    m = _matrices(a)
    values, vectors = _run("SelfAdjointEigV2", [m if UPLO == "L" else m.mT], m.shape[-1:], m.shape[-2:])
    return EighResult(values, delivered(vectors, None, [a]))


def eigvalsh(a: Any, UPLO: str = "L") -> Any:
    return eigh(a, UPLO).eigenvalues


def eig(a: Any) -> EigResult:
    """The order of the eigenvalues, which NumPy leaves open, is the engine's."""
    m = _matrices(a)
    values, vectors = _run("Eig", [m], m.shape[-1:], m.shape[-2:], of=COMPLEX128, Tout="complex128")
    of = _dtypes.promoted(m.dtype, _dtypes.COMPLEX64) if values.imag.any() else m.dtype
    return EigResult(values.astype(of), delivered(vectors.astype(of), None, [a]))


def eigvals(a: Any) -> Any:
    return eig(a).eigenvalues


def pinv(a: Any, rcond: float = 1e-15) -> Any:
    u, s, vh = svd(asarray(a), False)
    inverses = np.where(s > rcond * s[..., :1], 1 / s, 0)
    return delivered(vh.mT @ (inverses[..., None] * u.mT), None, [a])


def lstsq(a: Any, b: Any, rcond: float | None = None) -> tuple[Any, ...]:
    m, sides = _matrices(a, False), _inexact(b)
    rows, columns = m.shape
    if len(sides) != rows:
        raise LinAlgError("Incompatible dimensions")
    cutoff = math.ulp(1) * max(rows, columns) if rcond is None else rcond if rcond >= 0 else math.ulp(1)
    solution, singular = pinv(m, cutoff) @ sides, svd(m, compute_uv=False)
    rank = np.sum(singular > cutoff * singular[0], dtype="int32")
    residuals = np.atleast_1d(np.sum((m @ solution - sides) ** 2, 0))
    return solution, residuals if rank == columns < rows else residuals[:0], rank, singular


def matrix_rank(A: Any, tol: float | None = None) -> Any:
    m = np.atleast_2d(_inexact(A))
    singular = svd(m, compute_uv=False)
    return np.sum(
        singular > (singular[..., :1] * max(m.shape[-2:]) * np.finfo(m.dtype).eps if tol is None else tol), -1
    )


def matrix_power(a: Any, n: int) -> Any:
    size = _matrices(a).shape[-1]
    base = asarray(inv(a) if n < 0 else a)
    result = np.broadcast_to(np.eye(size, dtype=base.dtype), base.shape).copy()
    for bit in reversed(f"{abs(n):b}"):
        result, base = result @ base if bit == "1" else result, base @ base
    return delivered(result, None, [a])


def multi_dot(arrays: Any) -> Any:
    return reduce(np.dot, arrays)


def cond(x: Any, p: Any = None) -> Any:
    if p is None:
        singular = svd(x, compute_uv=False)
        return singular[..., 0] / singular[..., -1]
    return norm(x, p, (-2, -1)) * norm(inv(x), p, (-2, -1))


def _vector_norm(sizes: Any, order: Any, axis: Any) -> Any:
    if order in (None, 2, "fro"):
        return np.sqrt(np.sum(sizes * sizes, axis))
    if order in (math.inf, -math.inf):
        return (np.max if order > 0 else np.min)(sizes, axis)
    return np.sum(sizes**order, axis) ** (1 / order) if order else np.sum(sizes != 0, axis, sizes.dtype)


def _matrix_norm(m: ndarray, order: Any) -> Any:
    if order not in (1, -1, 2, -2, math.inf, -math.inf, "nuc"):
        raise ValueError("Invalid norm order for matrices.")
    if order in (2, -2, "nuc"):
        candidates = svd(m, compute_uv=False)
    else:
        candidates = np.sum(np.abs(m), -2 if order in (1, -1) else -1)
    return (np.sum if order == "nuc" else np.max if order > 0 else np.min)(candidates, -1)


def norm(x: Any, ord: Any = None, axis: Any = None, keepdims: bool = False) -> Any:
    a = _inexact(x)
    axes = _layout.as_axes(axis, a.ndim)
    if ord is None or (len(axes), ord) == (2, "fro") or (len(axes) == 1 and not isinstance(ord, str)):
        result = _vector_norm(np.abs(a), ord, axes)
    elif len(axes) == 2:
        result = _matrix_norm(np.moveaxis(a, axes, (-2, -1)), ord)
    else:
        raise ValueError(f"Invalid norm order {ord!r} for {len(axes)} axes")
    return np.expand_dims(result, axes) if keepdims else result
