"""Finds the syntax tree of a function."""

import ast
import copy
import linecache
from collections.abc import Iterator
from functools import lru_cache
from types import CodeType

Definition = ast.FunctionDef | ast.Lambda


def _definitions(node: ast.AST, owner: str) -> Iterator[tuple[Definition, str]]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.FunctionDef | ast.Lambda):
            yield child, owner
        yield from _definitions(child, child.name if isinstance(child, ast.ClassDef) else owner)


@lru_cache(maxsize=8)
def _definitions_in(text: str) -> list[tuple[Definition, str]]:
    try:
        return list(_definitions(ast.parse(text), "_"))
    except SyntaxError:
        return []


def _made(node: Definition, code: CodeType) -> bool:
    if isinstance(node, ast.FunctionDef):
        first = node.decorator_list[0].lineno if node.decorator_list else node.lineno
        return (node.name, first) == (code.co_name, code.co_firstlineno)
    if ("<lambda>", node.lineno) != (code.co_name, code.co_firstlineno):
        return False
    # One line may hold several lambdas.
    start, end = (node.lineno, node.col_offset), (node.end_lineno or 0, node.end_col_offset or 0)
    places = [(line, column) for line, _, column, last in code.co_positions() if line and column and last]
    return all(start <= place <= end for place in places)


def find(code: CodeType) -> tuple[ast.FunctionDef, str] | None:
    """A copy of its definition, and the name of the class around it, on which private names depend."""
    text = "".join(linecache.getlines(code.co_filename))
    matches = [(node, owner) for node, owner in _definitions_in(text) if _made(node, code)]
    if not matches:
        return None
    node, owner = copy.deepcopy(matches[-1])
    if isinstance(node, ast.Lambda):
        body: list[ast.stmt] = [ast.copy_location(ast.Return(node.body), node.body)]
        node = ast.copy_location(ast.FunctionDef("lambda_", node.args, body, [], type_params=[]), node)
    node.decorator_list = []
    return node, owner
