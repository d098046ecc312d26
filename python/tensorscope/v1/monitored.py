"""Sessions that initialise or restore themselves, and call hooks around each run."""

import os
from collections.abc import Iterable
from typing import Any, NamedTuple, Self

from .. import modules
from ..errors import CLASSES
from .logs import logger
from .queue_runners import start_queue_runners

__all__ = ["LoggingTensorHook", "MonitoredSession", "MonitoredTrainingSession", "SessionRunArgs", "SessionRunHook"]
__all__ += ["SingularMonitoredSession", "StopAtStepHook"]

_v1 = modules.version_2().compat.v1


class SessionRunArgs(NamedTuple):
    fetches: Any
    feed_dict: Any = None
    options: Any = None


class SessionRunValues(NamedTuple):
    results: Any


class SessionRunContext:
    def __init__(self, original_args: SessionRunArgs, session: Any) -> None:
        self.original_args = original_args
        self.session = session
        self.stop_requested = False

    def request_stop(self) -> None:
        self.stop_requested = True


class SessionRunHook:
    def begin(self) -> None:
        """Called while ops can still be added."""

    def after_create_session(self, session: Any, coord: Any) -> None:
        """Called once the variables have their values."""

    def before_run(self, run_context: SessionRunContext) -> SessionRunArgs | None:
        """May give more fetches and feeds for this run."""

    def after_run(self, run_context: SessionRunContext, run_values: SessionRunValues) -> None:
        """Gets the values of what `before_run` asked for."""

    def end(self, session: Any) -> None:
        """Called before the session closes."""


class StopAtStepHook(SessionRunHook):
    def __init__(self, num_steps: int | None = None, last_step: int | None = None) -> None:
        if (num_steps is None) == (last_step is None):
            raise ValueError("StopAtStepHook takes exactly one of num_steps and last_step")
        self._num_steps, self._last_step = num_steps, last_step

    def begin(self) -> None:
        self._step = _v1.train.get_global_step()
        if self._step is None:
            raise RuntimeError("Global step should be created to use StopAtStepHook.")

    def after_create_session(self, session: Any, coord: Any) -> None:
        if self._last_step is None:
            self._last_step = session.run(self._step) + self._num_steps

    def after_run(self, run_context: SessionRunContext, run_values: SessionRunValues) -> None:
        if run_context.session.run(self._step) >= self._last_step:
            run_context.request_stop()


class LoggingTensorHook(SessionRunHook):
    def __init__(self, tensors: Any, every_n_iter: int) -> None:
        self._tensors = tensors if isinstance(tensors, dict) else {tensor: tensor for tensor in tensors}
        self._interval = every_n_iter
        self._runs = 0

    def before_run(self, run_context: SessionRunContext) -> SessionRunArgs | None:
        return None if self._runs % self._interval else SessionRunArgs(list(self._tensors.values()))

    def after_run(self, run_context: SessionRunContext, run_values: SessionRunValues) -> None:
        self._runs += 1
        if run_values.results is not None:
            pairs = zip(self._tensors, run_values.results, strict=True)
            logger.info(", ".join(f"{label} = {value}" for label, value in pairs))


class _Checkpoints(SessionRunHook):
    """Goes on from the folder's newest checkpoint, and writes another at the end."""

    def __init__(self, folder: str) -> None:
        self._folder = folder

    def begin(self) -> None:
        self._saver = _v1.train.Saver()

    def after_create_session(self, session: Any, coord: Any) -> None:
        if newest := _v1.train.get_checkpoint_state(self._folder):
            self._saver.restore(session, newest.model_checkpoint_path)

    def end(self, session: Any) -> None:
        self._saver.save(session, os.path.join(self._folder, "model.ckpt"), _v1.train.get_global_step(session.graph))


class MonitoredSession:
    def __init__(self, *, hooks: Iterable[SessionRunHook] | None = None, config: Any = None) -> None:
        self._hooks = list(hooks or [])
        self._is_stopping = False
        for hook in self._hooks:
            hook.begin()
        self._session = _v1.Session(config=config)
        self.graph = self._session.graph
        for initializer in (_v1.global_variables_initializer, _v1.local_variables_initializer, _v1.tables_initializer):
            self._session.run(initializer())
        start_queue_runners(self._session)
        for hook in self._hooks:
            hook.after_create_session(self._session, None)

    def run(self, fetches: Any, feed_dict: Any = None, options: Any = None, run_metadata: Any = None) -> Any:
        if self._is_stopping:
            raise RuntimeError("Run called even after should_stop requested.")
        context = SessionRunContext(SessionRunArgs(fetches, feed_dict), self._session)
        requests = {i: request for i, hook in enumerate(self._hooks) if (request := hook.before_run(context))}
        feeds = dict(feed_dict or {})
        for request in requests.values():
            feeds |= request.feed_dict or {}
        own, others = self._session.run([fetches, {i: request.fetches for i, request in requests.items()}], feeds)
        for i, hook in enumerate(self._hooks):
            hook.after_run(context, SessionRunValues(others.get(i)))
        self._is_stopping = context.stop_requested
        return own

    def should_stop(self) -> bool:
        return self._is_stopping

    def raw_session(self) -> Any:
        return self._session

    def close(self) -> None:
        for hook in self._hooks:
            hook.end(self._session)
        self._is_stopping = True
        self._session.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _kind: object, failure: BaseException | None, _traceback: object) -> bool:
        """The end of the input ends the block, and is no failure."""
        is_clean = failure is None or isinstance(failure, CLASSES["OutOfRangeError"] | StopIteration)
        if not is_clean:
            self._hooks.clear()
        self.close()
        return is_clean


SingularMonitoredSession = MonitoredSession


def MonitoredTrainingSession(  # noqa: N802
    *, checkpoint_dir: str | None = None, hooks: Iterable[SessionRunHook] | None = None, config: Any = None
) -> MonitoredSession:
    return MonitoredSession(
        hooks=[*([_Checkpoints(checkpoint_dir)] if checkpoint_dir else []), *(hooks or [])], config=config
    )
