"""The functions of `tf.train` that write graphs and look for checkpoints."""

import os
import re
from pathlib import Path
from typing import Any, NamedTuple

from .graph_defs import GraphDef

__all__ = ["checkpoint_exists", "get_checkpoint_state", "write_graph"]


def write_graph(graph_or_graph_def: Any, logdir: Any, name: str, as_text: bool = True) -> str:
    path = Path(logdir, name)
    path.parent.mkdir(parents=True, exist_ok=True)
    given = graph_or_graph_def
    graph_def = given if isinstance(given, GraphDef) else GraphDef(given)
    path.write_bytes(graph_def._text().encode() if as_text else graph_def.SerializeToString())
    return str(path)


class CheckpointState(NamedTuple):
    model_checkpoint_path: str
    all_model_checkpoint_paths: list[str]

    def __repr__(self) -> str:
        others = "".join(f'all_model_checkpoint_paths: "{path}"\n' for path in self.all_model_checkpoint_paths)
        return f'model_checkpoint_path: "{self.model_checkpoint_path}"\n{others}'


def get_checkpoint_state(checkpoint_dir: Any, latest_filename: str | None = None) -> CheckpointState | None:
    listing = Path(checkpoint_dir, latest_filename or "checkpoint")
    names = re.findall(r'^\w+_paths?: "(.*)"', listing.read_text(), re.MULTILINE) if listing.is_file() else []
    paths = [os.path.join(checkpoint_dir, name) for name in names]
    return CheckpointState(paths[0], paths[1:]) if paths else None


def checkpoint_exists(checkpoint_prefix: Any) -> bool:
    return os.path.exists(f"{checkpoint_prefix}.index")
