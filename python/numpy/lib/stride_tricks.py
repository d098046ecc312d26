"""`numpy.lib.stride_tricks`."""

from typing import Any

from .. import _layout
from .._array import ndarray
from .._convert import asarray
from .._subset import lacks

__all__ = ["sliding_window_view"]


def __getattr__(name: str) -> Any:
    raise lacks("module 'numpy.lib.stride_tricks'", name, __all__)


def sliding_window_view(x: Any, window_shape: Any, axis: Any = None) -> ndarray:
    a, widths = asarray(x), _layout.as_shape(window_shape)
    axes = _layout.as_axes(axis, a.ndim)
    if len(widths) != len(axes):
        raise ValueError(f"window_shape has {len(widths)} sizes, for {len(axes)} axes")
    shape = list(a.shape)
    for at, width in zip(axes, widths, strict=True):
        if width > shape[at]:
            raise ValueError("window shape cannot be larger than input array shape")
        shape[at] -= width - 1
    view = a._view((*shape, *widths), (*a._steps, *(a._steps[at] for at in axes)), a._offset)
    view.setflags(write=False)
    return view
