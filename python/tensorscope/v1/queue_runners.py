"""What starts and stops the runners of queues. They and the input pipelines are in js/python/additions/pipelines.ts."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from .. import modules
from ..errors import CLASSES

__all__ = ["Coordinator", "match_filenames_once", "start_queue_runners"]

_v1 = modules.version_2().compat.v1


class Coordinator:
    """Holds a request to stop, and the exception behind it, which `join` raises."""

    def __init__(self, clean_stop_exception_types: Any = None) -> None:
        self._clean = tuple(clean_stop_exception_types or [CLASSES["OutOfRangeError"]])
        self.clear_stop()

    def clear_stop(self) -> None:
        self._is_stopping = False
        self._failure: BaseException | None = None

    def should_stop(self) -> bool:
        return self._is_stopping

    def request_stop(self, ex: Any = None) -> None:
        failure = ex[1] if isinstance(ex, tuple) else ex
        if not self._is_stopping and not isinstance(failure, self._clean):
            self._failure = failure
        self._is_stopping = True

    @contextmanager
    def stop_on_exception(self) -> Iterator[None]:
        try:
            yield
        except Exception as failure:
            self.request_stop(failure)

    def join(self, threads: Any = None, stop_grace_period_secs: float = 120, ignore_live_threads: bool = False) -> None:
        if self._failure:
            raise self._failure


def start_queue_runners(
    sess: Any = None, coord: Any = None, daemon: bool = True, start: bool = True, collection: str = "queue_runners"
) -> list[Any]:
    sess = sess or _v1.get_default_session()
    if sess is None:
        raise ValueError("Cannot start queue runners: No default session is registered. Pass sess=")
    for runner in sess.graph.get_collection(collection):
        runner.create_threads(sess)
    return []


def match_filenames_once(pattern: Any, name: str | None = None) -> Any:
    """A local variable that holds the paths which fit the pattern now."""
    paths = _v1.constant(_v1.io.gfile.glob(pattern), _v1.string)
    return _v1.Variable(paths, trainable=False, collections=["local_variables"], name=name or "matching_filenames")
