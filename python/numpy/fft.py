"""`numpy.fft`, on the engine's transforms."""

from typing import Any

import numpy as np

from ._array import computed
from ._convert import asarray
from ._dtypes import COMPLEX64, COMPLEX128, promoted
from ._subset import lacks

__all__ = "fft fft2 fftfreq fftshift ifft ifft2 ifftshift irfft rfft rfftfreq".split()


def __getattr__(name: str) -> Any:
    raise lacks("module 'numpy.fft'", name, __all__)


def _fitted(a: Any, n: int | None, axis: int) -> Any:
    """With the axis last, and cut or padded to its length."""
    rows = np.moveaxis(asarray(a), axis, -1)[..., :n]
    return rows if n is None else np.pad(rows, [(0, 0)] * (rows.ndim - 1) + [(0, n - rows.shape[-1])])


def _transform(op: str, a: Any, n: int | None, axis: int) -> Any:
    rows = _fitted(a, n, axis)
    of = promoted(rows.dtype, COMPLEX64) if rows.dtype.kind in "fc" else COMPLEX128
    return np.moveaxis(computed(op, [(rows, COMPLEX128)], rows.shape, of), -1, axis)


def fft(a: Any, n: int | None = None, axis: int = -1) -> Any:
    return _transform("FFT", a, n, axis)


def ifft(a: Any, n: int | None = None, axis: int = -1) -> Any:
    return _transform("IFFT", a, n, axis)


def fft2(a: Any) -> Any:
    return fft(fft(a), axis=-2)


def ifft2(a: Any) -> Any:
    return ifft(ifft(a), axis=-2)


def rfft(a: Any, n: int | None = None, axis: int = -1) -> Any:
    spectrum = fft(a, n, axis)
    return spectrum.take(range(spectrum.shape[axis] // 2 + 1), axis)


def irfft(a: Any, n: int | None = None, axis: int = -1) -> Any:
    n = 2 * (np.size(a, axis) - 1) if n is None else n
    half = _fitted(a, n // 2 + 1, axis)
    mirrored = half[..., (n - 1) // 2 : 0 : -1].conj()
    return np.moveaxis(ifft(np.concatenate([half, mirrored], -1)).real.copy(), -1, axis)


def fftfreq(n: int, d: float = 1.0) -> Any:
    return ifftshift(np.arange(n) - n // 2) * (1 / (n * d))


def rfftfreq(n: int, d: float = 1.0) -> Any:
    return np.arange(n // 2 + 1) * (1 / (n * d))


def _shifted(x: Any, axes: Any, direction: int) -> Any:
    axes = range(np.ndim(x)) if axes is None else axes
    return np.roll(x, direction * (np.take(np.shape(x), axes) // 2), axes)


def fftshift(x: Any, axes: Any = None) -> Any:
    return _shifted(x, axes, 1)


def ifftshift(x: Any, axes: Any = None) -> Any:
    return _shifted(x, axes, -1)
