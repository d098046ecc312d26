"""Replaces `break`, `continue` and `return` by flags, since a graph's branches and loops cannot be left early."""

import ast
from dataclasses import dataclass, field

from .syntax import blocks, expression, statement, walk_scope

RESULT = "return_value"
RETURNED = "has_returned"


@dataclass
class Jumps:
    """What the later passes must know of the jumps that are gone."""

    result: str
    returned: str
    stop_flags: dict[ast.stmt, list[str]] = field(default_factory=dict)
    """By loop: it ends once one of them is set."""
    skipping: dict[ast.stmt, tuple[bool, bool]] = field(default_factory=dict)
    """By `if`: whether each branch always ends in a jump, and so need not assign what the code after it reads."""


def _always_jumps(body: list[ast.stmt]) -> bool:
    match body[-1:]:
        case [ast.Return() | ast.Break() | ast.Continue()]:
            return True
        case [ast.If() as last]:
            return _always_jumps(last.body) and _always_jumps(last.orelse)
    return False


class _Lowering:
    def __init__(self, taken: set[str]) -> None:
        self._taken = taken
        self._loops: list[tuple[str, str]] = []
        self.jumps = Jumps(self._fresh(RESULT), self._fresh(RETURNED))

    def _fresh(self, name: str) -> str:
        while name in self._taken:
            name += "_"
        self._taken.add(name)
        return name

    def _unless(self, flags: set[str], body: list[ast.stmt]) -> list[ast.stmt]:
        if not flags or not body:
            return body
        test = expression(f"not ({' or '.join(sorted(flags))})", body[0])
        guard = ast.copy_location(ast.If(test, body, []), body[0])
        self.jumps.skipping[guard] = (False, True)
        return [guard]

    def block(self, body: list[ast.stmt]) -> set[str]:
        """Changes it in place, and gives the flags that it may set."""
        for i, node in enumerate(body):
            rest = body[i + 1 :]
            if isinstance(node, ast.If) and _always_jumps(node.body) != _always_jumps(node.orelse):
                (node.orelse if _always_jumps(node.body) else node.body).extend(rest)
                rest = []
                del body[i + 1 :]
            if isinstance(node, ast.For | ast.While) or _may_jump(node):
                lowered, flags = self._statement(node)
                later = self.block(rest)
                body[i:] = lowered + self._unless(flags, rest)
                return flags | later
        return set()

    def _statement(self, node: ast.stmt) -> tuple[list[ast.stmt], set[str]]:
        match node:
            case ast.Return():
                target = ast.Name(self.jumps.result, ast.Store())
                keep = ast.copy_location(ast.Assign([target], node.value or ast.Constant(None)), node)
                return [keep, statement(f"{self.jumps.returned} = True", node)], {self.jumps.returned}
            case ast.Break() | ast.Continue():
                flag = self._loops[-1][isinstance(node, ast.Continue)]
                return [statement(f"{flag} = True", node)], {flag}
            case ast.For() | ast.While():
                return self._loop(node)
            case ast.If():
                self.jumps.skipping[node] = (_always_jumps(node.body), _always_jumps(node.orelse))
        flags = [self.block(inner) for inner in blocks(node)]
        if isinstance(node, ast.Try):
            node.orelse = self._unless(flags[0], node.orelse)
        return [node], set().union(*flags)

    def _loop(self, node: ast.For | ast.While) -> tuple[list[ast.stmt], set[str]]:
        broken, continued = self._fresh("has_broken"), self._fresh("has_continued")
        self._loops.append((broken, continued))
        flags = self.block(node.body)
        self._loops.pop()
        if continued in flags:
            node.body.insert(0, statement(f"{continued} = False", node))
        stops = flags - {continued}
        self.jumps.stop_flags[node] = sorted(stops)
        otherwise, node.orelse = node.orelse, []
        later = self.block(otherwise)
        start = [statement(f"{broken} = False", node)] if broken in flags else []
        return [*start, node, *self._unless(stops, otherwise)], (stops - {broken}) | later


def _may_jump(node: ast.stmt) -> bool:
    kinds = ast.Return | ast.Break | ast.Continue | ast.For | ast.While
    return any(isinstance(part, kinds) for part in walk_scope([node]))


def lower(function: ast.FunctionDef) -> Jumps:
    """Afterwards loops have no `else`, and only the last statement can be a `return`."""
    lowering = _Lowering({node.id for node in ast.walk(function) if isinstance(node, ast.Name)})
    jumps, body = lowering.jumps, function.body
    ending = [body.pop()] if isinstance(body[-1], ast.Return) else []
    if any(isinstance(node, ast.Return) for node in walk_scope(body)):
        last = (ending or body)[-1]
        body[:] = [statement(f"{jumps.returned} = False", body[0]), *body, *ending]
        if not _always_jumps(body):
            body.append(statement("return None", last))
        ending = [statement(f"return {jumps.result}", last)]
    lowering.block(body)
    body += ending
    return jumps
