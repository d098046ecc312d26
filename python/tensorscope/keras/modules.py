"""`tf.Module`."""

from collections.abc import Callable, Iterable, Sequence
from functools import wraps
from typing import Any

from ..autograph import in_traces
from ..contexts import Context
from ..objects import attribute, extends
from .subclasses import Subclassable


def _listed(name: str) -> property:
    return property(lambda self: self._sequence(attribute(self._handle, name)))


@extends("Module")
class _Module:
    name: str
    _sequence: Callable[[Iterable[Any]], Sequence[Any]] = tuple
    _on_tracked_children = Subclassable._tracked_children

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._keep_scope()

    def _keep_scope(self) -> None:
        """Its scope is inside the one in which it is made, wherever it is entered."""
        if not self.name.isidentifier():
            raise ValueError(f"{self.name!r} is not a valid module name. Module names must be valid Python identifiers")
        with Context("nameScope", self.name) as scope:
            self._scope = scope

    @property
    def name_scope(self) -> Context:
        """For `with`: the name scope of this module."""
        name = self.name
        return Context("nameScope", vars(self).get("_scope", name))

    @classmethod
    def with_name_scope(cls, method: Callable[..., Any]) -> Callable[..., Any]:
        """A decorator that runs a method in its module's name scope."""

        @wraps(method)
        def scoped(self: _Module, /, *args: Any, **kwargs: Any) -> Any:
            with self.name_scope:
                return in_traces(method)(self, *args, **kwargs)

        return scoped

    variables = _listed("variables")
    trainable_variables = _listed("trainableVariables")
    non_trainable_variables = _listed("nonTrainableVariables")
    submodules = _listed("submodules")
