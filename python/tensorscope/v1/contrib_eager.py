"""`tf.contrib.eager`: the ways to take gradients that came before the tape."""

from collections.abc import Callable, Sequence
from typing import Any

from .. import modules

__all__ = ["Iterator", "defun", "gradients_function", "implicit_gradients", "implicit_value_and_gradients"]
__all__ += ["in_eager_mode", "num_gpus", "value_and_gradients_function"]

type Function = Callable[..., Any]

_tf = modules.version_2()
Iterator = iter
defun = _tf.function
in_eager_mode = _tf.executing_eagerly


def num_gpus() -> int:
    return 0


def implicit_value_and_gradients(f: Function) -> Function:
    """Gives f's value, and a pair of gradient and variable for each trainable variable that it used."""

    def differentiated(*args: Any, **kwargs: Any) -> tuple[Any, list[tuple[Any, Any]]]:
        with _tf.GradientTape() as tape:
            value = f(*args, **kwargs)
        variables = list(tape.watched_variables())
        if not variables:
            raise ValueError("No trainable variables were accessed while the function was being computed.")
        return value, list(zip(tape.gradient(value, variables), variables, strict=True))

    return differentiated


def implicit_gradients(f: Function) -> Function:
    return lambda *args, **kwargs: implicit_value_and_gradients(f)(*args, **kwargs)[1]


def value_and_gradients_function(f: Function, params: Sequence[int | str] | None = None) -> Function:
    """Gives f's value, and its gradient for each argument that `params` names by position or by name."""

    def differentiated(*args: Any, dy: Any = None) -> tuple[Any, list[Any]]:
        chosen = range(len(args)) if params is None else params
        positions = [f.__code__.co_varnames.index(key) if isinstance(key, str) else key for key in chosen]
        # An identity tells apart two arguments that are one tensor.
        inputs = [_tf.identity(arg) if i in positions else arg for i, arg in enumerate(args)]
        sources = [inputs[i] for i in positions]
        with _tf.GradientTape() as tape:
            tape.watch(sources)
            value = f(*inputs)
        return value, list(tape.gradient(value, sources, dy))

    return differentiated


def gradients_function(f: Function, params: Sequence[int | str] | None = None) -> Function:
    return lambda *args, **kwargs: value_and_gradients_function(f, params)(*args, **kwargs)[1]
