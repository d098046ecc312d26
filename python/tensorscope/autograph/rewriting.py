"""Turns control flow into calls of runtime.py, with the bodies as inner functions. Lines keep their numbers."""

import ast
import itertools
from typing import Any

from . import jumps
from .liveness import Liveness
from .syntax import assigned, expression, read, statement, walk_scope

RUNTIME = "ag__"
GENERATED = "ag__body"


def _call(name: str, place: ast.expr, *args: ast.expr) -> ast.expr:
    return ast.copy_location(ast.Call(expression(f"{RUNTIME}.{name}", place), list(args), []), place)


def _deferred(value: ast.expr) -> ast.expr:
    return ast.copy_location(ast.Lambda(ast.arguments([], [], None, [], [], None, []), value), value)


def _binds(node: ast.expr) -> bool:
    """A `:=` cannot be moved into a lambda."""
    return any(isinstance(part, ast.NamedExpr) for part in ast.walk(node))


def _is_path(node: ast.expr) -> bool:
    """Whether it is like `a.b[0]`, which can be evaluated again."""
    match node:
        case ast.Attribute():
            return _is_path(node.value)
        case ast.Subscript():
            return _is_path(node.value) and _is_path(node.slice)
    return isinstance(node, ast.Name | ast.Constant)


class _Expressions(ast.NodeTransformer):
    """Inner functions are left as they are, and converted when they are called."""

    def __init__(self, function: ast.FunctionDef) -> None:
        self._parameters = [*function.args.posonlyargs, *function.args.args]

    def _unchanged(self, node: ast.AST) -> ast.AST:
        return node

    visit_FunctionDef = visit_AsyncFunctionDef = visit_Lambda = visit_ClassDef = _unchanged  # noqa: N815

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        if ast.unparse(node) == "super()" and self._parameters:
            return expression(f"super(__class__, {self._parameters[0].arg})", node)
        node.func = _call("callee", node.func, node.func)
        return node

    def visit_BoolOp(self, node: ast.BoolOp) -> ast.expr:
        self.generic_visit(node)
        if _binds(node):
            return node
        *others, result = node.values
        for value in reversed(others):
            result = _call("and_" if isinstance(node.op, ast.And) else "or_", node, value, _deferred(result))
        return result

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.expr:
        self.generic_visit(node)
        return _call("not_", node, node.operand) if isinstance(node.op, ast.Not) else node

    def visit_IfExp(self, node: ast.IfExp) -> ast.expr:
        self.generic_visit(node)
        return node if _binds(node) else _call("if_exp", node, node.test, _deferred(node.body), _deferred(node.orelse))

    def visit_Compare(self, node: ast.Compare) -> Any:
        if len(node.ops) == 1 or not all(map(_is_path, node.comparators[:-1])):
            return self.generic_visit(node)
        pairs = zip(itertools.pairwise([node.left, *node.comparators]), node.ops, strict=True)
        tests: list[ast.expr] = [ast.copy_location(ast.Compare(a, [op], [b]), node) for (a, b), op in pairs]
        return self.visit(ast.copy_location(ast.BoolOp(ast.And(), tests), node))


class _Statements(_Expressions):
    def __init__(self, function: ast.FunctionDef) -> None:
        super().__init__(function)
        self._jumps = jumps.lower(function)
        nodes = list(walk_scope(function.body))
        self.globals = {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
        self.nonlocals = {name for node in nodes if isinstance(node, ast.Nonlocal) for name in node.names}
        self._liveness = Liveness(function, self._jumps, self.globals | self.nonlocals)
        self._numbers = itertools.count(1)

    def declarations(self, names: set[str], place: ast.stmt) -> list[ast.stmt]:
        kinds = {"global": self.globals, "nonlocal": names - self.globals}
        return [statement(f"{kind} {', '.join(sorted(listed))}", place) for kind, listed in kinds.items() if listed]

    def _function(self, body: list[ast.stmt], names: set[str], place: ast.stmt, parameter: str = "") -> ast.FunctionDef:
        function = statement(f"def {GENERATED}{next(self._numbers)}({parameter}): pass", place)
        assert isinstance(function, ast.FunctionDef)
        if body:
            function.body = self.declarations(names, place) + body
        return function

    def _state(self, node: ast.stmt, names: set[str]) -> str:
        """The text of a list of the places that `node` assigns and that are read later."""
        places = []
        for name in sorted(names & self._liveness.needed[node]):
            if name in self.globals:
                places.append(f"Item({name!r}, lambda: (globals(), {name!r}))")
            else:
                places.append(f"{'Result' if name == self._jumps.result else 'Local'}(lambda: {name})")
        for part in walk_scope([node]):
            if not isinstance(part, ast.Attribute | ast.Subscript) or not isinstance(part.ctx, ast.Store):
                continue
            if _is_path(part) and not read(part) & names:
                kind, key = (
                    ("Item", ast.unparse(part.slice))
                    if isinstance(part, ast.Subscript)
                    else ("Attribute", repr(part.attr))
                )
                places.append(f"{kind}({ast.unparse(part)!r}, lambda: ({ast.unparse(part.value)}, {key}))")
        return f"[{', '.join(f'{RUNTIME}.{place}' for place in dict.fromkeys(places))}]"

    def _run(self, name: str, node: ast.stmt, first: ast.expr, others: str) -> ast.stmt:
        call = expression(f"{RUNTIME}.{name}({others})", node)
        assert isinstance(call, ast.Call)
        call.args.insert(0, first)
        return ast.copy_location(ast.Expr(call), call)

    def visit_If(self, node: ast.If) -> list[ast.stmt]:
        names = assigned(node.body + node.orelse)
        state = self._state(node, names)
        overwritten = (assigned(node.body) & self._liveness.needed_by_else[node]) - self._liveness.needed[node]
        inputs = ", ".join(f"{RUNTIME}.Local(lambda: {name})" for name in sorted(overwritten))
        self.generic_visit(node)
        then, otherwise = (self._function(body, names, node) for body in (node.body, node.orelse))
        skipping = self._jumps.skipping.get(node, (False, False))
        return [
            then,
            otherwise,
            self._run("if_stmt", node, node.test, f"{then.name}, {otherwise.name}, {state}, {skipping}, [{inputs}]"),
        ]

    def _loop_arguments(self, node: ast.For | ast.While, names: set[str]) -> str:
        """Those that follow the body: the state, the test for `break` and `return`, and `set_loop_options`."""
        stopped = "False"
        for flag in self._jumps.stop_flags[node]:
            stopped = flag if stopped == "False" else f"{RUNTIME}.or_({flag}, lambda: {stopped})"
        options = ""
        for part in node.body:
            if isinstance(part, ast.Expr) and isinstance(call := part.value, ast.Call):
                if ast.unparse(call.func).endswith("set_loop_options"):
                    options = f", lambda: {ast.unparse(call)}"
        return f"{self._state(node, names)}, lambda: {stopped}{options}"

    def visit_While(self, node: ast.While) -> list[ast.stmt]:
        names = assigned([node])
        arguments = self._loop_arguments(node, names)
        self.generic_visit(node)
        test = self._function([ast.copy_location(ast.Return(node.test), node.test)], names, node)
        body = self._function(node.body, names, node)
        return [test, body, self._run("while_stmt", node, expression(test.name, node), f"{body.name}, {arguments}")]

    def visit_For(self, node: ast.For) -> list[ast.stmt]:
        names = assigned([node.target, *node.body])
        arguments = self._loop_arguments(node, names)
        self.generic_visit(node)
        unpack = ast.copy_location(ast.Assign([node.target], expression("ag__item", node)), node.target)
        body = self._function([unpack, *node.body], names, node, "ag__item")
        return [body, self._run("for_stmt", node, node.iter, f"{body.name}, {arguments}")]

    def visit_AnnAssign(self, node: ast.AnnAssign) -> Any:
        """A nonlocal name cannot be annotated."""
        plain = ast.Assign([node.target], node.value) if node.value else ast.Pass()
        return self.visit(ast.copy_location(plain, node))

    def visit_Global(self, node: ast.Global | ast.Nonlocal) -> ast.stmt:
        return ast.copy_location(ast.Pass(), node)

    visit_Nonlocal = visit_Global  # noqa: N815


def rewrite(function: ast.FunctionDef) -> None:
    rewriter = _Statements(function)
    first = function.body[0]
    parameters = {node.arg for node in ast.walk(function.args) if isinstance(node, ast.arg)}
    own = assigned(function.body) - rewriter.globals - rewriter.nonlocals - parameters
    body = ast.Module(function.body, [])
    rewriter.generic_visit(body)
    # An annotation makes a name local, as `nonlocal` needs, and leaves it unbound.
    annotations = [statement(f"{name}: object", first) for name in sorted(own)]
    function.body = rewriter.declarations(rewriter.nonlocals, first) + annotations + body.body
    ast.fix_missing_locations(function)
