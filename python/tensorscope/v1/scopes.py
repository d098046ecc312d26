"""Version 1's `with` blocks."""

from typing import Any

from ..contexts import Context

__all__ = ["colocate_with", "name_scope", "variable_scope"]


def name_scope(name: str | None = None, default_name: str | None = None, values: Any = None) -> Context:
    return Context("nameScope", default_name if name is None else name)


def given_options(options: dict[str, Any]) -> dict[str, Any]:
    """Without those left at None, and `use_resource`: a graph has one kind of variable."""
    return {key: value for key, value in options.items() if value is not None and key != "use_resource"}


def variable_scope(name_or_scope: Any, *args: Any, **options: Any) -> Context:
    return Context("variableScope", name_or_scope, *args, **given_options(options))


def colocate_with(op: Any, ignore_existing: bool = False) -> Context:
    return Context("device", None)
