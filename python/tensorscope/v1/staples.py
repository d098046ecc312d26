"""Small names at the top of `tf.compat.v1`."""

from collections.abc import Iterable
from typing import Any

from ..contexts import Context
from ..dimensions import Dimension, dimension_value
from ..objects import library
from .graph_defs import GraphDef, import_graph_def
from .summaries import Summary

__all__ = ["Dimension", "GraphDef", "Print", "add_to_collections", "dimension_value", "get_collection_ref"]
__all__ += ["Summary", "import_graph_def", "model_variables"]


def add_to_collections(names: str | Iterable[str], value: Any) -> None:
    library("compat.v1.getDefaultGraph")().add_to_collections(names, value)


def get_collection_ref(key: str) -> Any:
    return library("compat.v1.getDefaultGraph")().get_collection_ref(key)


def model_variables(scope: str | None = None) -> Any:
    return library("compat.v1.getCollection")("model_variables", scope)


def Print(  # noqa: N802
    input_: Any, data: Any, message: str = "", first_n: None = None, summarize: int = 3, name: str = "Print"
) -> Any:
    """Gives `input_`, and prints `data` whenever that is computed."""
    if first_n not in (None, -1):
        raise NotImplementedError("tf.Print prints every time in tensorscope: leave out first_n")
    with Context("controlDependencies", list(filter(None, [library("print")(message, *data, summarize=summarize)]))):
        return library("identity")(input_, name=name)
