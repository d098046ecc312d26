"""`tf.Summary`: numbers that a program computes itself, for `FileWriter.add_summary`."""

from dataclasses import dataclass
from typing import Any

from ..objects import extends


@dataclass
class _Value:
    tag: str = ""
    simple_value: float = 0.0


class _Values(list[_Value]):
    def add(self, **fields: Any) -> _Value:
        self.append(_Value(**fields))
        return self[-1]


class Summary:
    Value = _Value

    def __init__(self, value: Any = ()) -> None:
        self.value = _Values(value)

    def _for_javascript(self) -> dict[str, Any]:
        return {"value": [{"tag": item.tag, "simpleValue": float(item.simple_value)} for item in self.value]}


@extends("FileWriter")
class _Writer:
    def add_run_metadata(self, run_metadata: Any, tag: str, global_step: int | None = None) -> None:
        """A run leaves its `RunMetadata` empty, so there is nothing to write."""
