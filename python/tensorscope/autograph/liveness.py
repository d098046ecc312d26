"""Finds the variables that are read after each branch and loop. Only those become results of the graph's ops."""

import ast

from .jumps import Jumps
from .syntax import assigned, blocks, read, walk_scope

_HOLDERS = (ast.Lambda, ast.Name, ast.List, ast.Tuple, ast.Dict)


class Liveness:
    """For a function whose jumps are gone. `always` are the names that others can see."""

    def __init__(self, function: ast.FunctionDef, jumps: Jumps, always: set[str]) -> None:
        self.needed: dict[ast.stmt, set[str]] = {}
        """By `if`, the names that are read after it. By loop, those read after it or in a later round."""
        self.needed_by_else: dict[ast.stmt, set[str]] = {}
        """By `if`, the names that are live as its second branch starts."""
        self._jumps = jumps
        self._always = always
        self._closures: dict[str, set[str]] = {}
        for node in walk_scope(function.body):
            match node:
                case ast.FunctionDef(name=name):
                    self._closures.setdefault(name, set()).update(read(node))
                case ast.Assign(targets=[ast.Name(id=name)], value=value) if isinstance(value, _HOLDERS):
                    self._note_held(name, value)
        self._block(function.body, set())

    def _note_held(self, name: str, value: ast.expr) -> None:
        """A variable stands for the inner functions that it holds."""
        for part in walk_scope([value]):
            if isinstance(part, ast.Lambda) or (isinstance(part, ast.Name) and part.id in self._closures):
                self._closures.setdefault(name, set()).update(read(part))

    def _read(self, node: ast.AST) -> set[str]:
        """To name an inner function is to read what it reads, which may be another."""
        names: set[str] = set()
        found = read(node)
        while found:
            names |= found
            found = {inner for name in found for inner in self._closures.get(name, ())} - names
        return names

    def _block(self, body: list[ast.stmt], live: set[str]) -> set[str]:
        """From the names that are live after it, those that are live before it."""
        for node in reversed(body):
            live = self._statement(node, live | self._always)
        return live

    def _statement(self, node: ast.stmt, live: set[str]) -> set[str]:
        match node:
            case ast.If():
                self.needed[node] = live
                self.needed_by_else[node] = self._block(node.orelse, live)
                return self._read(node.test) | self._block(node.body, live) | self.needed_by_else[node]
            case ast.While():
                return self._loop(node, live | self._read(node.test), set())
            case ast.For():
                return self._loop(node, live, assigned([node.target])) | self._read(node.iter)
            case ast.With():
                inside = self._block(node.body, live) - assigned(node.items)
                return inside.union(*map(self._read, node.items))
            case ast.Try() | ast.TryStar():
                after = self._block(node.finalbody, live)
                handled = set[str]().union(*(self._block(handler.body, after) for handler in node.handlers))
                return self._block(node.body, self._block(node.orelse, after) | handled) | handled
            case ast.Match():
                return self._read(node).union(live, *(self._block(inner, live) for inner in blocks(node)))
        return (live - assigned([node])) | self._read(node)

    def _loop(self, node: ast.For | ast.While, live: set[str], targets: set[str]) -> set[str]:
        live = live | set(self._jumps.stop_flags[node])
        while not (at_start := self._block(node.body, live) - targets) <= live:
            live = live | at_start
        self.needed[node] = live
        return live
