"""`numpy.lib`."""

from typing import Any

from .._subset import lacks
from . import stride_tricks

__all__ = ["stride_tricks"]


def __getattr__(name: str) -> Any:
    raise lacks("module 'numpy.lib'", name, __all__)
