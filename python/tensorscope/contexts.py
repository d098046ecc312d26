"""`with` blocks, on `tf.enter`."""

from collections.abc import Callable, Iterator
from contextlib import ContextDecorator, contextmanager
from typing import Any

from .objects import extends, library


class Context(ContextDecorator):
    """Calls a function of `tf.enter` when its block starts."""

    def __init__(self, kind: str, /, *args: Any, **kwargs: Any) -> None:
        self._enter: Callable[[], Any] = lambda: library(f"enter.{kind}")(*args, **kwargs)
        self._open: list[Any] = []

    def __enter__(self) -> Any:
        self._open.append(self._enter())
        return self._open[-1].value

    def __exit__(self, *_: object) -> None:
        self._open.pop().leave()


class NameScope(Context):
    """Puts `name` before the names of the ops and variables that are made in its block."""

    def __init__(self, name: str) -> None:
        super().__init__("nameScope", name)
        self.name = name


# Lessons show this mistake on purpose, so it has TensorFlow's words before ours.
_SPENT_TAPE = "A non-persistent GradientTape can only be used to compute one set of gradients (or jacobians)"


@extends("GradientTape")
class _Tape:
    persistent: bool
    _has_answered = False

    def __enter__(self) -> Any:
        self._recording = Context("tape", self)
        self._recording.__enter__()
        return self

    def __exit__(self, *_: object) -> None:
        self._recording.__exit__()

    def gradient(self, *args: Any, **kwargs: Any) -> Any:
        """The gradients of `target` with respect to `sources`."""
        try:
            gradients = super().gradient(*args, **kwargs)  # type: ignore[misc]
        except RuntimeError as error:
            if self.persistent or not self._has_answered:
                raise
            spent = RuntimeError(_SPENT_TAPE)
            spent.add_note(str(error))
            raise spent from None
        self._has_answered = True
        return gradients

    def stop_recording(self) -> Context:
        return Context("stopRecording", self)


@extends("ForwardAccumulator")
class _Accumulator:
    def __enter__(self) -> Any:
        self._recording = Context("accumulator", self)
        self._recording.__enter__()
        return self

    def __exit__(self, *_: object) -> None:
        self._recording.__exit__()


@extends("SummaryWriter")
class _Writer:
    enter_as_default: Any

    @contextmanager
    def as_default(self, step: Any = None) -> Iterator[Any]:
        entered = self.enter_as_default(step)
        try:
            yield self
        finally:
            entered.leave()


@extends("Graph")
class _Graph:
    def as_default(self) -> Context:
        return Context("graph", self)


@extends("Session")
class _Session:
    graph: Any
    close: Any

    def as_default(self) -> Context:
        return Context("session", self)

    def __enter__(self) -> Any:
        self._defaults = [Context("graph", self.graph), self.as_default()]
        for context in self._defaults:
            context.__enter__()
        return self

    def __exit__(self, *_: object) -> None:
        for context in reversed(self._defaults):
            context.__exit__()
        self.close()
