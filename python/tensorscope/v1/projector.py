"""Tells TensorBoard's embedding projector which variables to show."""

import json
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

__all__ = ["ProjectorConfig", "visualize_embeddings"]

_quoted = partial(json.dumps, ensure_ascii=False)


@dataclass(slots=True)
class _Sprite:
    image_path: str = ""
    single_image_dim: list[int] = field(default_factory=list)


@dataclass(slots=True)
class _Embedding:
    tensor_name: str = ""
    metadata_path: str = ""
    sprite: _Sprite = field(default_factory=_Sprite)

    def __repr__(self) -> str:
        lines = [f"tensor_name: {_quoted(self.tensor_name)}"]
        if self.metadata_path:
            lines.append(f"metadata_path: {_quoted(self.metadata_path)}")
        if self.sprite.image_path:
            sizes = [f"  single_image_dim: {size}" for size in self.sprite.single_image_dim]
            lines += ["sprite {", f"  image_path: {_quoted(self.sprite.image_path)}", *sizes, "}"]
        return "embeddings {\n" + "".join(f"  {line}\n" for line in lines) + "}\n"


class _Embeddings(list[_Embedding]):
    def add(self, **fields: Any) -> _Embedding:
        self.append(_Embedding(**fields))
        return self[-1]


class ProjectorConfig:
    __slots__ = ("embeddings",)

    def __init__(self) -> None:
        self.embeddings = _Embeddings()

    def __repr__(self) -> str:
        return "".join(map(repr, self.embeddings))


def visualize_embeddings(summary_writer: Any, config: ProjectorConfig) -> None:
    Path(summary_writer.get_logdir(), "projector_config.pbtxt").write_text(repr(config))
