"""`tf.train.write_graph`."""

import sys
from pathlib import Path
from typing import Any

from .graphs import GraphDef

__all__ = ["write_graph"]


def write_graph(graph_or_graph_def: Any, logdir: Any, name: str, as_text: bool = True) -> str:
    if as_text:
        print(f"tensorscope writes graphs in the binary format only, so {name} is not text.", file=sys.stderr)
    path = Path(logdir, name)
    path.parent.mkdir(parents=True, exist_ok=True)
    given = graph_or_graph_def
    path.write_bytes((given if isinstance(given, GraphDef) else GraphDef(given)).SerializeToString())
    return str(path)
