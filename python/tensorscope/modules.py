"""A module for each of the library's namespaces, filled as its names are used."""

from contextlib import suppress
from functools import cache, partial, reduce
from types import ModuleType, SimpleNamespace
from typing import Any

from . import absent, host, overrides
from .behavior import behavior
from .objects import Namespace, attribute, call_method, reflect
from .resets import on_reset
from .spelling import camel_case, missing, snake_case
from .v1 import paths

_additions = partial(call_method, host.root("additions"))


def _is_pythons_own(path: str) -> bool:
    if path.startswith("compat.v1.contrib") and behavior.version != 1:
        return False
    return bool(
        overrides.of_module(path) or paths.is_module(path) or absent.is_module(path) or _additions("namesIn", path)
    )


class Module(ModuleType):
    """`path` is its place below `tensorflow`. One that only Python has has no namespace."""

    def __init__(self, path: str, namespace: Namespace | None) -> None:
        super().__init__(f"tensorflow.{path}".rstrip("."))
        self.__path__ = []
        self._path = path
        self._namespace = namespace
        vars(self).update(overrides.of_module(path) | paths.written_names(path))
        if path == "compat.v1":
            version = "1.14.0" if behavior.version == 1 else vars(self)["__version__"]
            vars(self).update(__version__=version, VERSION=version)

    def _names(self) -> list[str]:
        names: list[str] = reflect("keys", self._namespace) if self._namespace else []
        return names + list(_additions("namesIn", self._path))

    def _find(self, name: str) -> Any:
        path = f"{self._path}.{name}".lstrip(".")
        if path in paths.SAME_AS:
            return at(paths.SAME_AS[path])
        value = attribute(self._namespace._handle, camel_case(name)) if self._namespace else None
        if value is None:
            value = _additions("get", self._path, camel_case(name))
        if isinstance(value, Namespace):
            return Module(path, value)
        if isinstance(value, dict):
            return SimpleNamespace(**value)
        if value is None and _is_pythons_own(path):
            return Module(path, None)
        return self._borrow(name) if value is None and camel_case(name) not in self._names() else value

    def _borrow(self, name: str) -> Any:
        for lender in paths.LENDERS.get(self._path, []):
            with suppress(AttributeError):
                return getattr(at(lender), name)
        if refuse := absent.refusing(f"{self._path}.{name}"):
            return refuse
        owner = self.__name__.replace(".compat.v1", "") if behavior.version == 1 else self.__name__
        raise missing(f"module '{owner}'", name, dir(self))

    def __getattr__(self, name: str) -> Any:
        if name == "__all__":
            return [known for known in dir(self) if not known.startswith("_")]
        if name.startswith("__"):
            raise AttributeError(name)
        value = self._find(name)
        setattr(self, name, value)
        return value

    def __dir__(self) -> list[str]:
        return sorted({*vars(self), *map(snake_case, self._names())})


@cache
def version_2() -> Module:
    namespace = Namespace()
    namespace._handle = host.root("tf")
    return Module("", namespace)


# A program may have changed the modules, and the next may want another version.
on_reset(version_2.cache_clear)


def at(path: str) -> Any:
    """What version 2 has at a path below `tensorflow`."""
    return reduce(getattr, filter(None, path.split(".")), version_2())
