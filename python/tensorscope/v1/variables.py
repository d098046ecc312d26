"""Version 1's functions on variables that the library leaves to Python."""

import inspect
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

from ..objects import library
from .scopes import given_options, variable_scope

__all__ = ["GraphKeys", "get_variable", "make_template"]

_FURTHER_KEYS = "activations biases metric_variables model_variables moving_average_variables summaries"

GraphKeys = SimpleNamespace(
    **{key.upper(): key for key in [*_FURTHER_KEYS.split(), "train_op", "weights"]} | library("compat.v1.GraphKeys"),
    VARIABLES="variables",
)


def _with_partition_info(initializer: Any) -> Any:
    """TensorFlow passes a program's own initializer this third argument."""
    if inspect.isfunction(initializer) and "partition_info" in inspect.signature(initializer).parameters:
        return lambda shape, dtype: initializer(shape, dtype=dtype, partition_info=None)
    return initializer


def get_variable(
    name: str, shape: Any = None, dtype: Any = None, initializer: Any = None, *args: Any, **options: Any
) -> Any:
    """Gives the variable of this name in the current variable scope, which it makes unless the scope reuses."""
    initializer = _with_partition_info(initializer)
    return library("compat.v1.getVariable")(name, shape, dtype, initializer, *args, **given_options(options))


def make_template(name_: str, func_: Callable[..., Any], **kwargs: Any) -> Callable[..., Any]:
    """A function that makes its variables when first called, and shares them from then on."""
    scopes: list[Any] = []

    def template(*args: Any, **more: Any) -> Any:
        with variable_scope(scopes[0], reuse=True) if scopes else variable_scope(None, name_) as scope:
            result = func_(*args, **kwargs, **more)
        scopes[:] = scopes or [scope]
        return result

    return template
