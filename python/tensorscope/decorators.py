"""The library's functions of functions, as decorators that keep Python's keywords, names and docstrings."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any

from .autograph import in_traces
from .objects import library

type AnyFunction = Callable[..., Any]


def _taking_variables(gradient: AnyFunction) -> AnyFunction:
    """The library passes the variables that were read in a last dict."""

    def call(*given: Any) -> Any:
        return gradient(*given[:-1], **given[-1]) if isinstance(given[-1], dict) else gradient(*given)

    return call


def custom_gradient(f: AnyFunction | None = None) -> Any:
    """Gives a function its own gradient. It returns its result, and the function that computes the gradient."""
    if f is None:
        return custom_gradient

    @wraps(f)
    def decorated(*args: Any, **kwargs: Any) -> Any:
        # A method's object is no input.
        owner = args[:1] if args and hasattr(type(args[0]), f.__name__) and not hasattr(args[0], "numpy") else ()

        def forward(*inputs: Any) -> Any:
            result, gradient = in_traces(f)(*owner, *inputs, **kwargs)
            return [result, _taking_variables(gradient)]

        return _call(library("customGradient")(forward), args[len(owner) :])

    return decorated


def _call(function: Any, args: tuple[Any, ...]) -> Any:
    return function(*(library("constant")(arg) if isinstance(arg, float) else arg for arg in args))


def recompute_grad(f: AnyFunction) -> AnyFunction:
    """Keeps none of a function's intermediate results, and calls it again for the gradient."""
    return wraps(f)(lambda *args, **kwargs: _call(library("recomputeGrad")(partial(f, **kwargs)), args))


def _hosted(path: str) -> AnyFunction:
    def call(func: AnyFunction | None = None, inp: Any = None, Tout: Any = None, *args: Any, **options: Any) -> Any:
        if func is None:
            return partial(call, Tout=Tout, **options)
        if inp is None:
            return wraps(func)(lambda *inputs, **kwargs: call(partial(func, **kwargs), inputs, Tout, **options))
        return library(path)(func, inp, [] if Tout is None else Tout, *args, **options)

    call.__doc__ = "Runs a Python function as an op. Without `inp` it is a decorator."
    return call


NAMES = {
    "custom_gradient": custom_gradient,
    "recompute_grad": recompute_grad,
    "py_function": _hosted("pyFunction"),
    "numpy_function": _hosted("numpyFunction"),
}
