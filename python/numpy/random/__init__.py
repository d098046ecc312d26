"""`numpy.random`. Its functions are the methods of one RandomState."""

from importlib import import_module
from typing import Any

from .._subset import lacks
from ._legacy import RandomState

_shared = RandomState()
_METHODS = [name for name in dir(RandomState) if not name.startswith("_")]
_OF_GENERATOR = ["Generator", "PCG64", "default_rng"]
globals().update({name: getattr(_shared, name) for name in _METHODS})
ranf = sample = _shared.random_sample
__all__ = ["RandomState", "ranf", "sample", *_METHODS, *_OF_GENERATOR]


def __getattr__(name: str) -> Any:
    if name not in _OF_GENERATOR:
        raise lacks("module 'numpy.random'", name, __all__)
    return getattr(import_module("numpy.random._generator"), name)
