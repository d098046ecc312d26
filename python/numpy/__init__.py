"""A subset of NumPy, whose arithmetic is done by tensorscope's engine. docs/python.md says what it holds."""

import builtins as _builtins
import typing as _typing
from importlib import import_module as _import_module
from math import e as e
from math import inf as inf
from math import nan as nan
from math import pi as pi

from tensorscope.resets import on_reset as _on_reset

from . import _names, _subset

newaxis = None
euler_gamma = 0.5772156649015329

_ABSTRACT = "generic number integer signedinteger unsignedinteger inexact floating complexfloating flexible character"
_globals = globals()
# By name, like the rest: the modules import this one, and mypy cannot see through `__getattr__` in a cycle.
_scalars = _import_module("numpy._scalars")
_globals.update(_scalars.TYPES)
_globals.update({_name: getattr(_scalars, _name) for _name in [*_ABSTRACT.split(), "True_", "False_"]})

# Names such as `bool` and `any` become NumPy's in this module, so it uses no builtin that NumPy has a name for.
__all__ = [
    name for name in (*_globals, *_names.MODULE_OF, *_names.ALIASES, *_names.SUBMODULES) if not name.startswith("_")
]


def _removed(name: str) -> _typing.Any:
    """What only programs for NumPy 1 may use."""
    is_builtin = name in ("int", "float", "complex", "object", "str")
    if not is_builtin and name not in _names.LEGACY_ALIASES:
        raise _subset.lacks("module 'numpy'", name, __all__)
    if not _subset.is_legacy():
        successor = name if is_builtin else f"np.{_names.LEGACY_ALIASES[name]}"
        raise AttributeError(f"`np.{name}` was removed from NumPy. Use `{successor}` instead.")
    return getattr(_builtins, name) if is_builtin else __getattr__(_names.LEGACY_ALIASES[name])


def __getattr__(name: str) -> _typing.Any:
    if name == "__version__":
        return "1.16.6" if _subset.is_legacy() else "2.3.0"
    if name in _names.MODULE_OF:
        _globals[name] = getattr(_import_module(f"numpy.{_names.MODULE_OF[name]}"), name)
    elif name in _names.ALIASES:
        _globals[name] = __getattr__(_names.ALIASES[name])
    elif name in _names.SUBMODULES:
        _globals[name] = _import_module(f"numpy.{name}")
    return _globals[name] if name in _globals else _removed(name)


def __dir__() -> list[str]:
    return __all__


@_on_reset
def _reset() -> None:
    """Forgets the last program's print options and seed."""
    if printing := _globals.get("_printing"):
        printing.options.update(printing.DEFAULTS)
    if random := _globals.get("random"):
        random.seed()
