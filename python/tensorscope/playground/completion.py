"""Lists names for the editor. This imports modules, so it has a worker of its own, which runs no program."""

import json
import pkgutil
import re
from types import ModuleType

_COMMON_CLASSES = ["Variable", "Tensor", "GradientTape", "data.Dataset", "keras.Model", "compat.v1.Session"]
"""There are no types to go by, so after any other dot these classes' members are offered."""


def _resolved(path: str) -> object:
    try:
        return pkgutil.resolve_name(path)
    except (ImportError, AttributeError, ValueError):
        return None


def _public_names(owner: object) -> list[str]:
    return [name for name in dir(owner) if not name.startswith("_")]


def _member(owner: object, name: str) -> dict[str, str]:
    value = getattr(owner, name, None)
    if not callable(value):
        return {"name": name, "kind": "namespace" if isinstance(value, ModuleType) else "constant"}
    parameters = re.match(r"\w+(\(.*\))", value.__doc__ or "")
    return {"name": name, "kind": "function", "parameters": parameters[1] if parameters else ""}


def members_of(path: str) -> str:
    """The JSON of the members of a module or class, by its full name."""
    if owner := _resolved(path):
        return json.dumps([_member(owner, name) for name in _public_names(owner)])
    names = {name for cls in _COMMON_CLASSES for name in _public_names(_resolved(f"tensorflow.{cls}"))}
    return json.dumps([{"name": name, "kind": "method"} for name in sorted(names | {"name", "numpy", "op"})])
