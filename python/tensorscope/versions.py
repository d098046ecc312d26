"""Tells from a program's source that it was written for TensorFlow 1."""

import ast
import re

_ONLY_IN_VERSION_1 = re.compile(
    r"""(Session|InteractiveSession|ConfigProto|GraphKeys|placeholder\w*|sparse_placeholder|get_variable\w*
    |variable_scope|\w+_variables(_initializer)?|initialize_all_\w+|(get|reset)_default_graph|\w+_eager_execution
    |set_random_seed|random_(normal|uniform|shuffle|crop)|truncated_normal\w*|assign(_add|_sub)?|log|div
    |contrib|layers|app|flags|logging|gfile|train\.(\w+Optimizer|Saver)|summary\.(FileWriter|merge_all))(\.|$)""",
    re.VERBOSE,
)


def name_of_version_1(tree: ast.AST) -> str | None:
    """The first such name that it uses, as in `tf.Session`. One in a `try` may be there to fail, and does not count."""
    nodes = list(ast.walk(tree))
    imports = [alias for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    modules = {alias.asname or alias.name for alias in imports if alias.name == "tensorflow"}
    # As in `tf = tf.compat.v1`.
    modules -= {alias.asname for alias in imports if alias.name != "tensorflow" and alias.asname}
    modules -= {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    tried = {inner for node in nodes if isinstance(node, ast.Try) for line in node.body for inner in ast.walk(line)}
    uses = [node for node in nodes if isinstance(node, ast.Attribute) and node not in tried]
    for use in sorted(uses, key=lambda node: node.lineno):
        module, _, name = _dotted(use).partition(".")
        if module in modules and _ONLY_IN_VERSION_1.match(name):
            return f"{module}.{name}"
    return None


def _dotted(node: ast.expr) -> str:
    if isinstance(node, ast.Attribute):
        return f"{_dotted(node.value)}.{node.attr}"
    return node.id if isinstance(node, ast.Name) else ""
