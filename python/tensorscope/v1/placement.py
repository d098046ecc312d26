"""The device that `tf.device` asked for, which a graph's ops print. They all run on the one CPU."""

import re
from dataclasses import dataclass
from typing import Any

from ..contexts import Context
from ..objects import library
from ..resets import on_reset


@dataclass
class _Block:
    """`start` and `stop` count the graph's ops."""

    graph: Any
    device: str
    start: int
    stop: int | None = None


_blocks: list[_Block] = []
on_reset(_blocks.clear)


def _canonical(name: str) -> str:
    return re.sub(r"/?(?:device:)?\b([cg]pu):", lambda found: f"/device:{found[1].upper()}:", name, flags=re.IGNORECASE)


class Device(Context):
    def __init__(self, device_name: Any) -> None:
        super().__init__("device", device_name)
        self._name = _canonical(device_name) if isinstance(device_name, str) else ""
        self._blocks: list[_Block | None] = []

    def __enter__(self) -> Any:
        entered = super().__enter__()
        graph = None if library("executingEagerly")() else library("compat.v1.getDefaultGraph")()
        self._blocks.append(graph and _Block(graph, self._name, graph.version))
        _blocks.extend(filter(None, self._blocks[-1:]))
        return entered

    def __exit__(self, *_: object) -> None:
        if block := self._blocks.pop():
            block.stop = block.graph.version
        super().__exit__()


def device_of(op: Any) -> str:
    """That of the innermost block in which it was made."""
    blocks = [block for block in reversed(_blocks) if block.graph is op.graph]
    ops = op.graph.get_operations() if blocks else []
    return next((block.device for block in blocks if op in ops[block.start : block.stop]), "")
