"""Version 1's `with` blocks."""

from typing import Any

from ..contexts import Context

__all__ = ["colocate_with", "name_scope", "variable_scope"]


def name_scope(name: str | None = None, default_name: str | None = None, values: Any = None) -> Context:
    return Context("nameScope", default_name if name is None else name)


def variable_scope(name_or_scope: Any, *args: Any, use_resource: bool | None = None, **options: Any) -> Context:
    return Context("variableScope", name_or_scope, *args, **options)


def colocate_with(op: Any, ignore_existing: bool = False) -> Context:
    return Context("device", None)
