"""Python subclasses of the library's classes. js/python/subclassing.ts is the other half.

Each gets a JavaScript subclass, whose methods call those that the Python class overrides. A mixin says which may be
overridden by defining `_on_NAME`, which turns the library's arguments into those that Python's `NAME` expects.
"""

import inspect
from collections.abc import Callable
from functools import cache, partial
from typing import Any, ClassVar

from .. import codec, host
from ..autograph import in_traces
from ..objects import Object, attribute, call_method, extends
from ..resets import on_reset
from ..spelling import camel_case
from ..traces import api

subclassing = partial(call_method, host.root("subclassing"))

instances: list[object] = []
"""Each half of an instance holds the other, which neither collector can see through. So they last for the program."""


def is_users(cls: type) -> bool:
    return cls.__module__.partition(".")[0] not in ("tensorflow", "keras", "tensorscope", "builtins")


def overrides(cls: type, name: str) -> bool:
    return is_users(next((base for base in cls.__mro__ if name in vars(base)), object))


@cache
def _parameters(function: Callable[..., Any]) -> dict[str, inspect.Parameter]:
    return dict(list(inspect.signature(function).parameters.items())[1:])


def parameters_of(instance: object, method: str) -> dict[str, inspect.Parameter]:
    """Without `self`."""
    return _parameters(getattr(type(instance), method))


def call_override(instance: object, name: str, /, *args: Any, **kwargs: Any) -> Any:
    method = inspect.getattr_static(type(instance), name).__get__(instance)
    return in_traces(method)(*args, **kwargs)


def call_library(instance: Any, name: str, *args: Any) -> Any:
    """For a mixin's method. If the class overrides it, the call came from `super()` and must not go back there."""
    if overrides(type(instance), name):
        return subclassing("callInherited", instance, camel_case(name), *args)
    return call_method(instance._handle, camel_case(name), *args)


def _trackable(value: Any, within: tuple[int, ...] = ()) -> Any:
    """The library's objects in `value`, in containers of the same form. None if there are none."""
    if isinstance(value, Object):
        return None if isinstance(value, api("Tensor")) else value
    if not isinstance(value, dict | list | tuple | set) or id(value) in within:
        return None
    keys = sorted(value, key=str) if isinstance(value, dict) else []
    given = [value[key] for key in keys] if isinstance(value, dict) else value
    items = [_trackable(item, (*within, id(value))) for item in given]
    if all(item is None for item in items):
        return None
    return dict(zip(map(str, keys), items, strict=True)) if keys else items


class _HandleOnDemand:
    """As in TensorFlow, most subclasses need not call `super().__init__()`."""

    def __get__(self, instance: Any, _owner: type | None = None) -> Any:
        if instance is None:
            return 0
        instance._init_by_default()
        return vars(instance)["_handle"]


@cache
def _javascript_subclass(cls: Any) -> Any:
    base = next(each for each in cls.__mro__ if "_prototype" in vars(each))
    hooks = {name.removeprefix("_on_"): getattr(cls, name) for name in dir(cls) if name.startswith("_on_")}
    methods = {name: partial(_forward, name) for name in cls._overridable() if overrides(cls, name)}
    methods |= {name: hook for name, hook in hooks.items() if cls._is_hooked(name)}
    made = subclassing(
        "subclass",
        attribute(base._prototype, "constructor")._constructor,
        cls.__name__,
        {camel_case(name): method for name, method in methods.items()},
        {camel_case(name): partial(_read, name) for name in cls._readable()},
        lambda config: cls.from_config(config),
    )
    return made._constructor


@on_reset
def _forget() -> None:
    """Lets go of the last program's instances and classes."""
    instances.clear()
    _javascript_subclass.cache_clear()
    _parameters.cache_clear()


def _forward(name: str, instance: object, *args: Any) -> Any:
    return call_override(instance, name, *args)


def _read(name: str, instance: object) -> Any:
    """Python's own attribute, without asking JavaScript again."""
    try:
        return object.__getattribute__(instance, name)
    except AttributeError:
        return None


@extends("Configurable")
class Subclassable:
    _handle: int
    _prototype: ClassVar[int]

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        if is_users(cls):
            cls._handle = _HandleOnDemand()  # type: ignore[assignment]

    @classmethod
    def _javascript_class(cls: Any) -> Any:
        return _javascript_subclass(cls) if is_users(cls) else attribute(cls._prototype, "constructor")._constructor

    @classmethod
    def _overridable(cls) -> tuple[str, ...]:
        """The methods that take the library's arguments as they are."""
        return ("get_config",)

    @classmethod
    def _readable(cls) -> tuple[str, ...]:
        """The attributes that the library reads from Python."""
        return ()

    @classmethod
    def _is_hooked(cls, name: str) -> bool:
        return name == "tracked_children" or overrides(cls, name)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        if is_users(type(self)):
            type(self)._constructor = self._javascript_class()  # type: ignore[attr-defined]
            instances.append(self)
        super().__init__(*args, **kwargs)

    def _init_by_default(self) -> None:
        base = next(each for each in type(self).__mro__ if not is_users(each))
        base.__init__(self)  # type: ignore[misc]

    def __del__(self) -> None:
        if "_handle" in vars(self):
            super().__del__()  # type: ignore[misc]

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(f"'{type(self).__name__}' object has no attribute '{name}'")
        return super().__getattr__(name)  # type: ignore[misc]

    def __setattr__(self, name: str, value: Any) -> None:
        is_made = "_handle" in vars(self) and not name.startswith("_")
        if is_made and not overrides(type(self), name) and subclassing("isSettable", self, camel_case(name)):
            super().__setattr__(name, value)
        else:
            object.__setattr__(self, name, value)

    def _tracked_children(self) -> list[list[Any]]:
        children = [[name, _trackable(value)] for name, value in vars(self).items() if name != "_init_arguments"]
        return [child for child in children if child[1] is not None]

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        encoded = [codec.encode(arg, as_tensor=True) for arg in args]
        if kwargs or (args and isinstance(args[-1], dict)):
            encoded.append(codec.encode({camel_case(key): value for key, value in kwargs.items()}))
        return codec.decode(host.call(self._handle, codec.dumps(encoded)))

    def __repr__(self) -> str:
        return object.__repr__(self)

    @classmethod
    def from_config(cls, config: dict[str, Any], custom_objects: dict[str, Any] | None = None) -> Any:
        """Makes an instance from what `get_config` gave."""
        if is_users(cls):
            return cls(**config)
        return call_method(cls._javascript_class()._handle, "fromConfig", config, custom_objects)
