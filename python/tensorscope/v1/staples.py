"""Small names at the top of `tf.compat.v1`."""

from collections.abc import Iterable
from typing import Any

from ..contexts import Context
from ..dimensions import Dimension, dimension_value
from ..objects import library
from .graphs import GraphDef

__all__ = ["Dimension", "GraphDef", "Print", "add_to_collections", "dimension_value", "get_variable"]


def add_to_collections(names: str | Iterable[str], value: Any) -> None:
    library("compat.v1.getDefaultGraph")().add_to_collections(names, value)


def get_variable(*args: Any, use_resource: bool | None = None, **options: Any) -> Any:
    """Gives the variable of this name in the current variable scope, which it makes unless the scope reuses."""
    return library("compat.v1.getVariable")(*args, **options)


def Print(  # noqa: N802
    input_: Any, data: Any, message: str = "", first_n: None = None, summarize: int = 3, name: str = "Print"
) -> Any:
    """Gives `input_`, and prints `data` whenever that is computed."""
    if first_n not in (None, -1):
        raise NotImplementedError("tf.Print prints every time in tensorscope: leave out first_n")
    with Context("controlDependencies", list(filter(None, [library("print")(message, *data, summarize=summarize)]))):
        return library("identity")(input_, name=name)
