"""How a Python call becomes the library's: from its own signatures, and the table that the build derives."""

import ast
import inspect
import json
import keyword
import pkgutil
import re
from functools import cache, cached_property
from typing import Any, NotRequired, TypedDict

from . import codec, host
from .spelling import camel_case, snake_case


class Row(TypedDict):
    parameters: list[str]
    tensors: list[str]
    defaults: list[str]
    text: str
    owner: NotRequired[str]
    tuple: NotRequired[bool]


# The table lacks js/python/additions, whose parameters of these names take tensors.
_TENSOR_NAMES = ["x", "x1", "x2", "tensor", "tensors", "tensorList", "inputTensor"]


@cache
def _table() -> dict[str, list[Row]]:
    table: dict[str, list[Row]] = json.loads(pkgutil.get_data("tensorscope", "signatures.json") or b"")
    return table


def _literal(text: str) -> Any:
    """A default value, from its text in TypeScript."""
    try:
        return ast.literal_eval(text.title() if text in ("true", "false") else text)
    except (ValueError, SyntaxError):
        return None


def _parameter_name(name: str) -> str:
    name = snake_case(name.lstrip("."))
    return f"{name}_" if keyword.iskeyword(name) else name


class Signature:
    """`declared` is the text that a function which takes keywords carries, such as `abs(x, name?)`.

    `owner` is the class of a method.
    """

    def __init__(self, name: str, declared: str | None, owner: str | None = None) -> None:
        self.name = name
        self.declared = declared
        self.owner = owner

    @cached_property
    def row(self) -> Row:
        """Of the rows with its name, the one with its parameters and its owner, as far as there is one."""
        rows = _table().get(self.name, [])
        names = re.findall(r"[\w.]+", (self.declared or "").partition("(")[2])
        if self.declared is not None:
            rows = [row for row in rows if row["parameters"] == names]
        elif self.owner is not None:
            rows = [row for row in rows if "owner" in row]
        rows = [row for row in rows if row.get("owner") == self.owner] or rows
        if not rows:
            return Row(parameters=names, tensors=_TENSOR_NAMES, defaults=[], text="")
        row = rows[0].copy()
        row["tensors"] = [
            name for other in rows if other["parameters"] == row["parameters"] for name in other["tensors"]
        ]
        return row

    @property
    def for_inspect(self) -> inspect.Signature:
        kinds = inspect.Parameter
        names, defaults = self.row["parameters"], self.row["defaults"]
        values = [kinds.empty] * (len(names) - len(defaults)) + [_literal(text) for text in defaults]
        parameters = [
            kinds(_parameter_name(name), kinds.VAR_POSITIONAL)
            if name.startswith("...")
            else kinds(_parameter_name(name), kinds.POSITIONAL_OR_KEYWORD, default=value)
            for name, value in zip(names, values, strict=True)
        ]
        return inspect.Signature(parameters, __validate_parameters__=False)

    def result(self, answer: host.Answer) -> Any:
        value = codec.decode(answer)
        return tuple(value) if type(value) is list and self.row.get("tuple") else value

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
            # TensorFlow's own default. JavaScript's is mostly undefined, and its functions may lack the parameter.
            if value is None and name == "name" and self.declared and name not in parameters:
                continue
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
