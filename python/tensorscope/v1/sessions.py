"""Python's forms of a session's fetches and feeds."""

from collections.abc import Callable
from typing import Any

from .. import arrays, nest
from ..objects import call_method, extends
from .devices import list_logical_devices

_NUMPY_DTYPES = {"bfloat16": "float32", "string": "object"}


def _feeds(graph: Any, key: Any, value: Any) -> list[list[Any]]:
    """A key may be a tuple of tensors, such as a recurrent cell's state."""
    if isinstance(key, tuple):
        if len(key) != len(value):
            raise ValueError(f"cannot feed {len(value)} values to a tuple of {len(key)} tensors")
        return [feed for pair in zip(key, value, strict=True) for feed in _feeds(graph, *pair)]
    if isinstance(key, str):
        key = graph.get_tensor_by_name(key)
    if hasattr(type(value), "get_shape") and hasattr(type(value), "eval"):
        raise TypeError(f"The value of a feed cannot be a tf.Tensor object, as {value} is. Feed a number or an array")
    # As in TensorFlow, NumPy converts the value, so that any kind of number can be fed for any other.
    if hasattr(type(key), "eval") and hasattr(type(key), "numpy"):
        dtype = key.dtype.base_dtype.name
        value = arrays.numpy().asarray(value, _NUMPY_DTYPES.get(dtype, dtype))
    return [[key, value]]


@extends("Session")
class _Running:
    _handle: int
    graph: Any

    def __init__(self, target: str = "", graph: Any = None, config: Any = None) -> None:
        initialise: Any = super().__init__
        initialise(target, graph)
        if getattr(config, "log_device_placement", False):
            print("Device mapping:")
            for device in self.list_devices():
                print(f"/job:localhost/replica:0/task:0{device.name} -> device: {device.device_type}")

    def run(self, fetches: Any, feed_dict: Any = None, options: Any = None, run_metadata: Any = None) -> Any:
        """Computes the fetches: tensors, ops or their names, in any nest of lists, tuples and dicts."""
        feeds = [feed for key, value in (feed_dict or {}).items() for feed in _feeds(self.graph, key, value)]
        leaves = nest.flatten(fetches)
        if any(leaf is None for leaf in leaves):
            raise TypeError(f"Fetch argument None has invalid type {type(None)}")
        values = call_method(self._handle, "run", leaves, feeds)
        # As in TensorFlow, fetching a fed tensor gives the very array that was fed.
        fed = {id(key): value for key, value in feeds if arrays.is_numpy(value)}
        values = [fed.get(id(leaf), value) for leaf, value in zip(leaves, values, strict=True)]
        return nest.pack_sequence_as(fetches, values)

    def make_callable(self, fetches: Any, feed_list: Any = ()) -> Callable[..., Any]:
        return lambda *values: self.run(fetches, dict(zip(feed_list or (), values, strict=True)))

    @property
    def graph_def(self) -> Any:
        return self.graph.as_graph_def()

    def list_devices(self) -> list[Any]:
        return list_logical_devices()
