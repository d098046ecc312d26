"""A module for each of the library's namespaces, filled as its names are used."""

from functools import cache
from types import ModuleType
from typing import Any

from . import host, overrides
from .objects import Namespace, attribute, reflect
from .spelling import camel_case, missing, snake_case


class Module(ModuleType):
    """`path` is its place below `tensorflow`. One that only Python has has no namespace."""

    def __init__(self, path: str, namespace: Namespace | None) -> None:
        super().__init__(f"tensorflow.{path}".rstrip("."))
        self.__path__ = []
        self._path = path
        self._namespace = namespace
        vars(self).update(overrides.of_module(path))

    def _names(self) -> list[str]:
        names: list[str] = reflect("keys", self._namespace) if self._namespace else []
        return names

    def _find(self, name: str) -> Any:
        path = f"{self._path}.{name}".lstrip(".")
        value = attribute(self._namespace._handle, camel_case(name)) if self._namespace else None
        if isinstance(value, Namespace):
            return Module(path, value)
        if value is None and overrides.of_module(path):
            return Module(path, None)
        if value is None and camel_case(name) not in self._names():
            raise missing(f"module '{self.__name__}'", name, dir(self))
        return value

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
