"""Queue runners and the input pipelines made of them. With no threads, a queue is filled as it is read."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any

from .. import modules, nest
from ..errors import CLASSES

__all__ = ["Coordinator", "QueueRunner", "add_queue_runner", "batch", "input_producer", "match_filenames_once"]
__all__ += ["range_input_producer", "shuffle_batch", "slice_input_producer", "start_queue_runners"]
__all__ += ["string_input_producer"]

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


class QueueRunner:
    def __init__(self, queue: Any, enqueue_ops: list[Any]) -> None:
        self.queue = queue
        self.enqueue_ops = list(enqueue_ops)

    def create_threads(self, sess: Any, coord: Any = None, daemon: bool = False, start: bool = False) -> list[Any]:
        """From now on the queue runs the ops in `sess` when it is short. There are no threads to give."""
        self.queue.fill_from(sess, self.enqueue_ops)
        return []


def add_queue_runner(qr: QueueRunner, collection: str = "queue_runners") -> None:
    _v1.add_to_collection(collection, qr)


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


def input_producer(
    input_tensor: Any,
    element_shape: Any = None,
    num_epochs: int | None = None,
    shuffle: bool = True,
    seed: int | None = None,
    capacity: int = 32,
    name: str | None = None,
) -> Any:
    """A queue of the rows of a tensor, which closes after `num_epochs`."""
    with _v1.name_scope(name, "input_producer"):
        rows = _v1.convert_to_tensor(input_tensor)
        queue = _v1.FIFOQueue(capacity, [rows.dtype], [rows.shape[1:].merge_with(element_shape)])
        epoch = _v1.data.Dataset.range(1).repeat(num_epochs).make_one_shot_iterator().get_next()
        has_rows = _v1.assert_positive(_v1.shape(rows)[0], message="an input producer needs at least one row or name")
        with _v1.control_dependencies([epoch, has_rows]):
            enqueue = queue.enqueue_many([_v1.random_shuffle(rows, seed) if shuffle else rows])
        add_queue_runner(QueueRunner(queue, [enqueue]))
        return queue


def string_input_producer(string_tensor: Any, *args: Any, **options: Any) -> Any:
    return input_producer(string_tensor, [], *args, **options)


def range_input_producer(limit: Any, *args: Any, **options: Any) -> Any:
    return input_producer(_v1.range(limit), [], *args, **options)


def slice_input_producer(tensor_list: Any, *args: Any, **options: Any) -> list[Any]:
    """The same row of each tensor, and another at each run."""
    tensors = [_v1.convert_to_tensor(tensor) for tensor in tensor_list]
    row = range_input_producer(_v1.shape(tensors[0])[0], *args, **options).dequeue()
    return [_v1.gather(tensor, row) for tensor in tensors]


def _batched(tensors: Any, size: Any, make_queue: Any, many: bool, shapes: Any, allows_fewer: bool) -> Any:
    parts = [
        _v1.convert_to_tensor(part) for part in (nest.flatten(tensors) if isinstance(tensors, Mapping) else tensors)
    ]
    shapes = shapes or [part.shape[1:] if many else part.shape for part in parts]
    queue = make_queue(dtypes=[part.dtype for part in parts], shapes=shapes)
    add_queue_runner(QueueRunner(queue, [queue.enqueue_many(parts) if many else queue.enqueue(parts)]))
    taken = queue.dequeue_up_to(size) if allows_fewer else queue.dequeue_many(size)
    return nest.pack_sequence_as(tensors, nest.flatten(taken)) if isinstance(tensors, Mapping) else taken


def batch(
    tensors: Any,
    batch_size: Any,
    num_threads: int = 1,
    capacity: int = 32,
    enqueue_many: bool = False,
    shapes: Any = None,
    *,
    allow_smaller_final_batch: bool = False,
    name: str | None = None,
) -> Any:
    """Stacks the values of successive runs of `tensors`."""
    with _v1.name_scope(name, "batch"):
        queue = partial(_v1.FIFOQueue, capacity)
        return _batched(tensors, batch_size, queue, enqueue_many, shapes, allow_smaller_final_batch)


def shuffle_batch(
    tensors: Any,
    batch_size: Any,
    capacity: int,
    min_after_dequeue: int,
    num_threads: int = 1,
    seed: int | None = None,
    enqueue_many: bool = False,
    shapes: Any = None,
    allow_smaller_final_batch: bool = False,
    *,
    name: str | None = None,
) -> Any:
    """As `batch`, drawn at random from at least `min_after_dequeue` values."""
    with _v1.name_scope(name, "shuffle_batch"):
        queue = partial(_v1.RandomShuffleQueue, capacity, min_after_dequeue, seed=seed)
        return _batched(tensors, batch_size, queue, enqueue_many, shapes, allow_smaller_final_batch)
