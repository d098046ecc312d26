"""Makes the converted twin of a user's function, which shares its globals, its closure and its line numbers."""

import ast
import inspect
from collections.abc import Callable
from functools import lru_cache, partial
from types import CellType, CodeType, FunctionType, MethodType
from typing import Any

from ..traces import tracing
from . import source
from .rewriting import GENERATED, RUNTIME, rewrite
from .syntax import statement

_SUSPENDS = inspect.CO_GENERATOR | inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR
_LIBRARIES = ("/lib/", "<frozen")


def _inner(code: CodeType, name: str) -> CodeType:
    return next(part for part in code.co_consts if isinstance(part, CodeType) and part.co_name == name)


def _named(code: CodeType, name: str) -> CodeType:
    """In a traceback, the bodies of branches and loops bear the name of their function."""
    parts = [
        _named(part, name) if isinstance(part, CodeType) and part.co_name.startswith(GENERATED) else part
        for part in code.co_consts
    ]
    return code.replace(co_name=name, co_consts=tuple(parts))


@lru_cache(maxsize=1024)
def _converted_code(code: CodeType, filename: str) -> CodeType | None:
    found = source.find(code)
    if found is None:
        return None
    function, owner = found
    rewrite(function)
    # The outer function supplies the free variables, and the class mangles private names. Neither is ever run.
    free = [name for name in code.co_freevars if name != "__class__"]
    declaration = "pass" if owner in free else f"global {owner}"
    outer: Any = statement(f"def outer({', '.join([RUNTIME, *free])}):\n {declaration}\n class {owner}: pass", function)
    outer.body[1].body = [function]
    module = compile(ast.Module([outer], []), filename, "exec")
    converted = _named(_inner(_inner(_inner(module, "outer"), owner), function.name), code.co_name)
    return converted if set(converted.co_freevars) <= {RUNTIME, *code.co_freevars} else None


def _convert_function(function: FunctionType) -> FunctionType:
    code = function.__code__
    if code.co_filename.startswith(_LIBRARIES) or code.co_flags & _SUSPENDS or RUNTIME in code.co_freevars:
        return function
    converted = _converted_code(code, code.co_filename)
    if converted is None:
        return function
    from . import runtime  # It converts the functions that converted code calls.

    cells = dict(zip(code.co_freevars, function.__closure__ or (), strict=True)) | {RUNTIME: CellType(runtime)}
    closure = tuple(cells[name] for name in converted.co_freevars)
    twin = FunctionType(converted, function.__globals__, function.__name__, function.__defaults__, closure)
    twin.__kwdefaults__ = function.__kwdefaults__
    return twin


def convert(function: Any) -> Any:
    """Any callable. What is not the user's own, or has no source, comes back as it is."""
    if isinstance(function, FunctionType):
        return _convert_function(function)
    if isinstance(function, MethodType):
        return MethodType(convert(function.__func__), function.__self__)
    if isinstance(function, partial):
        return partial(convert(function.func), *function.args, **function.keywords)
    method = inspect.getattr_static(type(function), "__call__", None)
    if isinstance(method, FunctionType) and (converted := _convert_function(method)) is not method:
        return MethodType(converted, function)
    return function


def in_traces(function: Callable[..., Any]) -> Any:
    """Converted if a function is being traced now."""
    return convert(function) if tracing("isTracing") else function


def to_code(entity: Any, recursive: bool = True, experimental_optional_features: Any = None) -> str:
    """The source of a function as AutoGraph rewrites it."""
    code = getattr(getattr(entity, "python_function", entity), "__code__", None)
    found = source.find(code) if code else None
    if found is None:
        raise ValueError(f"to_code needs a function whose source can be read, but was given {entity!r}")
    function = found[0]
    rewrite(function)
    function.name = f"tf__{function.name}"
    return ast.unparse(function) + "\n"
