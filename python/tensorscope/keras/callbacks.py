"""Callbacks, and their logs as floats."""

import inspect
from collections.abc import Callable
from functools import partial
from typing import Any

from ..objects import attribute, extends
from ..traces import api
from .subclasses import call_override

_STAGES = ("epoch", "train", "train_batch", "batch", "test", "test_batch", "predict", "predict_batch")
_HOOKS = [f"on_{stage}_{moment}" for stage in _STAGES for moment in ("begin", "end")]


def as_floats(scores: Any) -> Any:
    """JavaScript does not tell 1.0 from 1."""
    kind = type(scores)
    if kind is dict:
        return {name: as_floats(score) for name, score in scores.items()}
    if kind is list or kind is tuple:
        return kind(map(as_floats, scores))
    return float(scores) if kind is int else scores


def _tell(hook: Callable[..., Any], *args: Any) -> Any:
    """Gives the logs, which the hook may have added to."""
    logs = as_floats(args[-1])
    hook(*args[:-1], logs)
    return {key: value for key, value in logs.items() if key not in args[-1] or value is not args[-1][key]}


@extends("Callback")
class _Callback:
    @classmethod
    def _overridable(cls) -> tuple[str, ...]:
        return ("set_model", "set_params")


def _relay(name: str) -> Callable[..., Any]:
    return lambda self, *args: _tell(partial(call_override, self, name), *args)


for _hook in _HOOKS:
    setattr(_Callback, f"_on_{_hook}", _relay(_hook))


@extends("LambdaCallback")
class _LambdaCallback:
    def __init__(self, *hooks: Any, **named: Any) -> None:
        named |= zip(_HOOKS, hooks, strict=False)
        super().__init__(**{name: partial(_tell, hook) for name, hook in named.items() if hook})


@extends("History")
class _History:
    _handle: int

    @property
    def history(self) -> Any:
        """The values of each loss and metric, one for each epoch."""
        return as_floats(attribute(self._handle, "history"))


@extends("LearningRateScheduler")
class _LearningRateScheduler:
    def __init__(self, schedule: Callable[..., Any], verbose: int = 0) -> None:
        takes_rate = len(inspect.signature(schedule).parameters) > 1

        def rate_for(epoch: int, rate: float) -> Any:
            return api("constant")(float(schedule(epoch, float(rate)) if takes_rate else schedule(epoch)), "float64")

        super().__init__(rate_for, verbose)  # type: ignore[call-arg]
