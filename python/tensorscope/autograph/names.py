"""`tf.autograph`."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from .conversion import convert, to_code
from .loops import LoopOptions


def do_not_convert(func: Callable[..., Any] | None = None) -> Any:
    """A decorator that leaves a function, and those that it calls, as they are written."""
    if func is None:
        return do_not_convert
    return wraps(func)(lambda *args, **kwargs: func(*args, **kwargs))


def to_graph(entity: Any, recursive: bool = True, experimental_optional_features: Any = None) -> Any:
    """The converted function."""
    return convert(entity)


def set_verbosity(level: int, alsologtostdout: bool = False) -> None:
    """Accepted and ignored: conversion logs nothing."""


BY_MODULE: dict[str, dict[str, Any]] = {
    "autograph": {"to_code": to_code, "to_graph": to_graph, "set_verbosity": set_verbosity},
    "autograph.experimental": {"do_not_convert": do_not_convert, "set_loop_options": LoopOptions},
}
