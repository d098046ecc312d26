"""Questions about syntax trees, and a way to write new ones."""

import ast
from collections.abc import Iterable, Iterator

SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda, ast.ClassDef)


def walk_scope(nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
    """As `ast.walk`, but not into inner functions and classes, nor the targets of comprehensions."""
    for node in nodes:
        yield node
        if isinstance(node, ast.comprehension):
            yield from walk_scope([node.iter, *node.ifs])
        elif not isinstance(node, SCOPES):
            yield from walk_scope(ast.iter_child_nodes(node))


def assigned(nodes: Iterable[ast.AST]) -> set[str]:
    """The names that they bind or delete."""
    names = set()
    for node in walk_scope(nodes):
        match node:
            case ast.Name(id=name, ctx=ast.Store() | ast.Del()):
                names.add(name)
            case ast.alias():
                names.add(node.asname or node.name.partition(".")[0])
            case ast.MatchMapping(rest=str(name)):
                names.add(name)
            case ast.AST(name=str(name)):  # type: ignore[misc]
                names.add(name)
    return names


def read(node: ast.AST) -> set[str]:
    """The names that it reads from the scope that it is in."""
    if isinstance(node, ast.Name):
        return set() if isinstance(node.ctx, ast.Store) else {node.id}
    names = {name for child in ast.iter_child_nodes(node) for name in read(child)}
    match node:
        case ast.AugAssign(target=ast.Name(id=name)):
            names.add(name)
        case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
            names -= assigned(generator.target for generator in node.generators)
            names |= read(node.generators[0].iter)
        case ast.Lambda() | ast.FunctionDef():
            names -= {part.arg for part in ast.walk(node.args) if isinstance(part, ast.arg)}
            names |= read(node.args)
    return names


def blocks(node: ast.stmt) -> list[list[ast.stmt]]:
    """The lists of statements directly inside it."""
    if isinstance(node, SCOPES):
        return []
    own = [getattr(node, field, []) for field in ("body", "orelse", "finalbody")]
    return own + [part.body for part in [*getattr(node, "handlers", []), *getattr(node, "cases", [])]]


def statement(text: str, place: ast.stmt | ast.expr) -> ast.stmt:
    """Parses `text`, and puts it on the first line of `place`, where tracebacks will show it."""
    parsed = ast.parse(text).body[0]
    header = getattr(place, "test", None) or getattr(place, "iter", None) or place
    for node in ast.walk(parsed):
        ast.copy_location(node, header)
    return parsed


def expression(text: str, place: ast.stmt | ast.expr) -> ast.expr:
    parsed = statement(text, place)
    assert isinstance(parsed, ast.Expr)
    return parsed.value
