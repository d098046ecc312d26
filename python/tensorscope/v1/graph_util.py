"""`tf.graph_util`."""

from typing import Any

from .graph_defs import GraphDef, import_graph_def

__all__ = ["convert_variables_to_constants", "extract_sub_graph", "import_graph_def"]


def extract_sub_graph(graph_def: GraphDef, dest_nodes: list[str]) -> GraphDef:
    """Only what these nodes need."""
    return graph_def._changed("extract", dest_nodes)


def convert_variables_to_constants(
    sess: Any,
    input_graph_def: GraphDef,
    output_node_names: list[str],
    variable_names_whitelist: list[str] | None = None,
    variable_names_blacklist: list[str] | None = None,
) -> GraphDef:
    """Freezes a graph with the session's values."""
    return input_graph_def._changed(
        "freeze", output_node_names, sess, variable_names_whitelist, variable_names_blacklist
    )
