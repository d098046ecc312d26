"""`tf.Summary`: numbers that a program computes itself, for `FileWriter.add_summary`."""

from dataclasses import dataclass
from typing import Any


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
