"""How a Python call becomes the library's: from its own signatures, and the table that the build derives."""

import json
import pkgutil
import re
from functools import cache, cached_property
from typing import Any, TypedDict

from . import codec
from .spelling import camel_case, snake_case


class Row(TypedDict):
    parameters: list[str]
    tensors: list[str]
    text: str


@cache
def _table() -> dict[str, list[Row]]:
    table: dict[str, list[Row]] = json.loads(pkgutil.get_data("tensorscope", "signatures.json") or b"")
    return table


class Signature:
    """`declared` is the text that a function which takes keywords carries, such as `abs(x, name?)`."""

    def __init__(self, name: str, declared: str | None) -> None:
        self.name = name
        self.declared = declared

    @cached_property
    def row(self) -> Row:
        rows = _table().get(self.name, [])
        if self.declared is None:
            return rows[0] if rows else Row(parameters=[], tensors=[], text="")
        names = re.findall(r"[\w.]+", self.declared.partition("(")[2])
        alike = (row for row in rows if row["parameters"] == names)
        return next(alike, Row(parameters=names, tensors=[], text=""))

    @property
    def doc(self) -> str:
        parameters = ", ".join(map(snake_case, self.row["parameters"]))
        return f"{snake_case(self.name)}({parameters})\n\n{self.row['text']}"

    def _takes_tensor(self, position: int) -> bool:
        parameters = self.row["parameters"]
        if position >= len(parameters) and not (parameters and parameters[-1].startswith("...")):
            return False
        return parameters[min(position, len(parameters) - 1)] in self.row["tensors"]

    def encode(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> str:
        """The JSON of the arguments. Keywords go in a trailing object, or in place where JavaScript takes none."""
        encoded = [codec.encode(value, self._takes_tensor(i)) for i, value in enumerate(args)]
        parameters = self.row["parameters"]
        keywords = []
        for key, value in kwargs.items():
            name = camel_case(key)
            item = codec.encode(value, name in self.row["tensors"])
            if self.declared is None and name in parameters:
                position = parameters.index(name)
                encoded += [None] * (position + 1 - len(encoded))
                encoded[position] = item
            else:
                keywords.append([name, item])
        # A dict in the last place must not be taken for the keywords.
        if keywords or (self.declared and args and isinstance(args[-1], dict)):
            encoded.append({"$": "dict", "items": keywords})
        return codec.dumps(encoded)
