"""`tf.GraphDef`, and the functions that take one. js/python/graph-defs.ts is the other half."""

import textwrap
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from .. import arrays, host
from ..objects import call_method

_call = partial(call_method, host.root("graphDefs"))


@dataclass
class NodeDef:
    name: str
    op: str
    input: list[str]
    _text: Callable[[], str] = field(compare=False)
    device: str = ""

    def __repr__(self) -> str:
        return self._text()


def node_def_of(op: Any) -> NodeDef:
    inputs = [tensor.name.removesuffix(":0") for tensor in op.inputs] + [
        f"^{other.name}" for other in op.control_inputs
    ]
    device = op.device
    return NodeDef(op.name, op.type, inputs, partial(_call, "textOfOp", op, device or None), device)


class GraphDef:
    """A graph as data. Its nodes can be read, and not changed."""

    def __init__(self, graph: Any = None) -> None:
        self._graph = graph
        self._size = graph and graph.version
        self._parsed: Any = None

    @property
    def _held(self) -> Any:
        # Not before it is needed, since a summary writer takes graphs that a GraphDef cannot hold.
        self._parsed = self._parsed or _call("of", self._graph)
        return self._parsed

    def _for_javascript(self) -> Any:
        """For a summary writer."""
        if self._graph is None:
            raise TypeError("pass a graph here: tf.import_graph_def makes one of a GraphDef")
        return self._graph

    @property
    def node(self) -> tuple[NodeDef, ...]:
        if self._graph is not None:
            return tuple(op.node_def for op in self._graph.get_operations()[: self._size])
        return tuple(
            NodeDef(name, op, inputs, partial(_call, "textOfNode", self._held, i))
            for i, (name, op, inputs) in enumerate(_call("nodes", self._held))
        )

    def __repr__(self) -> str:
        if self._graph is None:
            return self._text()
        nodes = "".join(f"node {{\n{textwrap.indent(repr(node), '  ')}}}\n" for node in self.node)
        return f"{nodes}versions {{\n  producer: {_call('producer')}\n}}\n"

    def _text(self) -> str:
        """What `SerializeToString` writes, in the text format."""
        return str(_call("text", self._held))

    def SerializeToString(self) -> bytes:  # noqa: N802
        return bytes(_call("serialize", self._held))

    def ParseFromString(self, serialized: bytes) -> int:  # noqa: N802
        self._graph, self._parsed = None, _call("parse", arrays.numpy().frombuffer(serialized, "uint8"))
        return len(serialized)

    @classmethod
    def FromString(cls, serialized: bytes) -> "GraphDef":  # noqa: N802
        made = cls()
        made.ParseFromString(serialized)
        return made

    def _changed(self, change: str, outputs: list[str], *args: Any) -> "GraphDef":
        part = self._held if self._graph is None else _call("partOf", self._graph, outputs)
        changed = GraphDef()
        changed._parsed = _call(change, part, outputs, *args)
        return changed


def import_graph_def(
    graph_def: GraphDef, input_map: Any = None, return_elements: Any = None, name: str | None = None
) -> Any:
    """Adds its nodes to the default graph, under the scope `name`."""
    return _call("importInto", graph_def._held, input_map, return_elements, name)
