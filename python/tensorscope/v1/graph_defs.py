"""`tf.GraphDef`, and the functions that take one. js/python/graph-defs.ts is the other half."""

from functools import partial
from typing import Any, NamedTuple

from .. import arrays, host
from ..objects import call_method

_call = partial(call_method, host.root("graphDefs"))


class NodeDef(NamedTuple):
    name: str
    op: str
    input: list[str]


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
        return tuple(NodeDef(*fields) for fields in _call("nodes", self._held))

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
