"""`arg_scope`, which gives defaults to the functions of `tf.contrib.layers`."""

import functools
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

__all__ = ["add_arg_scope", "arg_scope"]

type Function = Callable[..., Any]
type Defaults = dict[Function, dict[str, Any]]

_scopes: list[Defaults] = [{}]


@contextmanager
def arg_scope(list_ops_or_scope: list[Function] | Defaults, **defaults: Any) -> Iterator[Defaults]:
    outer = _scopes[-1]
    if isinstance(list_ops_or_scope, dict):
        _scopes.append(list_ops_or_scope)
    else:
        _scopes.append(outer | {op: outer.get(op, {}) | defaults for op in list_ops_or_scope})
    try:
        yield _scopes[-1]
    finally:
        _scopes.pop()


def add_arg_scope(func: Function) -> Function:
    @functools.wraps(func)
    def with_defaults(*args: Any, **kwargs: Any) -> Any:
        return func(*args, **_scopes[-1].get(with_defaults, {}) | kwargs)

    return with_defaults
