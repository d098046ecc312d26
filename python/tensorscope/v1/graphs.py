"""Graphs, their ops, their tensors and their variables, as Python shows and uses them."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, Never

from .. import dtypes
from ..behavior import behavior
from ..objects import attribute, call_method, extends, library
from .graph_defs import GraphDef, NodeDef, node_def_of
from .placement import Device, device_of


def _run(fetch: Any, feed_dict: Any, session: Any) -> Any:
    # Learners often put the session first.
    if hasattr(feed_dict, "run"):
        feed_dict, session = None, feed_dict
    session = session or library("compat.v1.getDefaultSession")()
    if session is None:
        raise ValueError("No default session is registered. Use `with sess.as_default()`, or pass `session=sess`")
    return session.run(fetch, feed_dict)


class _Collection(list[Any]):
    """A graph's own collection, to which a program can add."""

    def __init__(self, graph: Any, name: str) -> None:
        super().__init__(graph.get_collection(name))
        self._add = partial(graph.add_to_collection, name)

    def append(self, value: Any) -> None:
        self._add(value)
        super().append(value)

    def extend(self, values: Iterable[Any]) -> None:
        for value in values:
            self.append(value)

    def _refuse(self, *_: Any) -> Never:
        raise NotImplementedError(
            "in tensorscope a collection can only be appended to. Pass var_list, or use trainable"
        )

    clear = insert = pop = remove = __setitem__ = __delitem__ = __iadd__ = _refuse


@extends("Graph")
class _Graph:
    _handle: int
    add_to_collection: Any

    @contextmanager
    def _inside(self, method: str, argument: Any) -> Iterator[Any]:
        entered = call_method(self._handle, method, argument)
        try:
            yield entered["value"]
        finally:
            entered["undo"]()

    def name_scope(self, name: str | None) -> Any:
        return self._inside("enterNameScope", name)

    def control_dependencies(self, control_inputs: Any) -> Any:
        return self._inside("enterControlDependencies", control_inputs)

    def device(self, device_name_or_function: Any) -> Device:
        return Device(device_name_or_function)

    def add_to_collections(self, names: str | Iterable[str], value: Any) -> None:
        for name in [names] if isinstance(names, str) else set(names):
            self.add_to_collection(name, value)

    def get_collection_ref(self, name: str) -> list[Any]:
        return _Collection(self, name)

    def as_graph_def(self, from_version: None = None, add_shapes: bool = False) -> GraphDef:
        return GraphDef(self)

    def __repr__(self) -> str:
        return f"<tensorflow.python.framework.ops.Graph object at {id(self):#x}>"


@extends("Operation")
class _Operation:
    _handle: int
    outputs: list[Any]
    device = property(device_of)

    def __str__(self) -> str:
        return repr(self.node_def)

    def get_attr(self, name: str) -> Any:
        value = call_method(self._handle, "getAttr", name)
        return dtypes.named(value) if isinstance(value, str) and value in dtypes.NAMES else value

    def run(self, feed_dict: Any = None, session: Any = None) -> None:
        _run(self, feed_dict, session)

    def values(self) -> tuple[Any, ...]:
        return tuple(self.outputs)

    @property
    def node_def(self) -> NodeDef:
        return node_def_of(self)


class _InGraph:
    _handle: int
    name: str
    shape: Any
    op: Any

    @property
    def device(self) -> str:
        return device_of(self.op)

    def eval(self, feed_dict: Any = None, session: Any = None) -> Any:
        return _run(self, feed_dict, session)

    def _dtype(self, name: str) -> dtypes.DType:
        return dtypes.named(name.removesuffix("_ref") if behavior.resource_variables else name)


@extends("GraphTensor")
class _Tensor(_InGraph):
    @property
    def dtype(self) -> dtypes.DType:
        return self._dtype(attribute(self._handle, "dtypeText"))

    def __repr__(self) -> str:
        return f"<tf.Tensor '{self.name}' shape={self.shape} dtype={self.dtype.name}>"

    def __str__(self) -> str:
        shape = f" shape={self.shape}," if self.shape else ""
        device = f", device={self.device}" if self.device else ""
        return f'Tensor("{self.name}",{shape} dtype={self.dtype.name}{device})'

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)


@extends("GraphVariable")
class _Variable(_InGraph):
    initializer: Any

    @property
    def dtype(self) -> dtypes.DType:
        return self._dtype(f"{attribute(self._handle, 'dtype')}_ref")

    def load(self, value: Any, session: Any = None) -> None:
        """Sets it without adding an op to the graph."""
        self.initializer.run({self.initializer.inputs[1]: value}, session)

    def __repr__(self) -> str:
        return f"<tf.Variable '{self.name}' shape={self.shape} dtype={self.dtype.name}>"

    __str__ = __repr__

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __bool__(self) -> bool:
        return True
