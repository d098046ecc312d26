"""Python's functions and classes, made from the library's as they are first met."""

import weakref
from collections.abc import Callable, Iterator
from functools import partial
from types import MethodType
from typing import Any, ClassVar

from . import codec, host
from .signatures import Signature
from .spelling import camel_case, missing, snake_case

_wrappers: weakref.WeakValueDictionary[int, Any] = weakref.WeakValueDictionary()
_classes: dict[int, type["Object"]] = {}
_aliases: dict[int, Any] = {}
_mixins: dict[str, list[type]] = {}


def attribute(holder: int, name: str) -> Any:
    """A JavaScript property by its own spelling, or None. A function in it takes its signature from that name."""
    value = codec.decode(host.get(holder, name))
    if isinstance(value, Function):
        value._learn_name(name)
    return value


def call_method(holder: int, name: str, *args: Any) -> Any:
    """Calls a JavaScript method by its own spelling."""
    return codec.decode(host.call_method(holder, name, holder, codec.dumps([codec.encode(arg) for arg in args])))


reflect = partial(call_method, host.root("reflection"))


def adopt(wrapper: host.Handle, handle: int) -> None:
    """Makes `wrapper` what Python gets whenever this handle arrives."""
    object.__setattr__(wrapper, "_handle", handle)
    _wrappers[handle] = wrapper


class Namespace(host.Handle):
    """One of the library's namespaces. modules.py makes modules of them."""


class Function(host.Handle):
    """One of the library's functions. Its properties, if it has any, are attributes."""

    _signature: Signature

    def _learn_name(self, name: str) -> None:
        if not self._signature.row["text"]:
            self._signature = Signature(name, self._signature.declared)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        plain_count = 0 if kwargs else len(args)
        if plain_count == 2 and type(args[0]) in plain_operands and type(args[1]) in plain_operands:
            answer = host.call_with_two(self._handle, args[0]._handle, args[1]._handle)
        elif plain_count == 1 and type(args[0]) in plain_operands:
            answer = host.call_with_one(self._handle, args[0]._handle)
        else:
            answer = host.call(self._handle, self._signature.encode(args, kwargs))
        return codec.decode(answer) if type(answer) is int else self._signature.result(answer)

    def __getattr__(self, name: str) -> Any:
        if name in ("__name__", "__qualname__"):
            return snake_case(self._signature.name)
        if name == "__signature__":
            return self._signature.for_inspect
        return _read(self, name, f"the function '{self.__name__}'")

    @property
    def __doc__(self) -> str:  # type: ignore[override]
        return self._signature.doc

    def __repr__(self) -> str:
        return f"<function {self.__name__}>"


plain_operands: set[type] = set()
"""The classes whose instances cross as their handles alone."""


def _read(wrapper: host.Handle, name: str, owner: str) -> Any:
    if name.startswith("_") or not wrapper._handle:
        raise AttributeError(f"{owner} has no attribute '{name}'")
    value = attribute(wrapper._handle, camel_case(name))
    if value is None and not reflect("has", wrapper, camel_case(name)):
        # What a checkpoint or a saved model holds keeps the name that it was given.
        if reflect("has", wrapper, name):
            return attribute(wrapper._handle, name)
        raise missing(owner, name, [*dir(wrapper), *map(snake_case, reflect("keys", wrapper))])
    return value


class Method:
    """A method of one of the library's classes."""

    def __init__(self, prototype: int, name: str, declared: str | None, owner: str | None = None) -> None:
        self.prototype = prototype
        self.signature = Signature(name, declared, owner)
        self.__name__ = snake_case(name)

    def __get__(self, instance: "Object | None", _owner: type | None = None) -> Any:
        return self if instance is None else MethodType(self, instance)

    def __call__(self, instance: "Object", /, *args: Any, **kwargs: Any) -> Any:
        # If a class overrides this, the call comes from `super()` and must not go back to the override.
        is_overridden = getattr(type(instance), self.__name__) is not self
        holder = self.prototype if is_overridden else instance._handle
        encoded = self.signature.encode(args, kwargs)
        return self.signature.result(host.call_method(holder, self.signature.name, instance._handle, encoded))

    @property
    def __doc__(self) -> str:  # type: ignore[override]
        return self.signature.doc


class Class(type):
    """Gives a class its static members."""

    _constructor: Function | None

    def __getattr__(cls, name: str) -> Any:
        if name == "__signature__" and cls._constructor and cls.__module__.startswith("tensorflow"):
            return cls._constructor._signature.for_inspect
        if name.startswith("_") or cls._constructor is None:
            raise AttributeError(f"type object '{cls.__name__}' has no attribute '{name}'")
        value = _read(cls._constructor, name, f"type object '{cls.__name__}'")
        return MethodType(_call_static, (cls._constructor, value)) if isinstance(value, Function) else value


class _Alias(Class):
    """A further way to make a class's instances, as `TextLineDataset` is, or version 1's `Variable`."""

    def __call__(cls, *args: Any, **kwargs: Any) -> Any:
        if cls._constructor and "_constructor" in vars(cls):
            return cls._constructor(*args, **kwargs)
        return super().__call__(*args, **kwargs)

    def __instancecheck__(cls, value: object) -> bool:
        return isinstance(value, cls.__mro__[1]) if "_constructor" in vars(cls) else super().__instancecheck__(value)


def _call_static(target: tuple[Function, Function], /, *args: Any, **kwargs: Any) -> Any:
    constructor, method = target
    encoded = method._signature.encode(args, kwargs)
    return codec.decode(host.call_method(constructor._handle, method._signature.name, constructor._handle, encoded))


class Object(host.Handle, metaclass=Class):
    """An instance of one of the library's classes. What JavaScript's object lacks is kept in Python."""

    _constructor: ClassVar[Function | None] = None
    _prototype: ClassVar[int]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        if self._constructor is None:
            raise TypeError(f"a {type(self).__name__} cannot be made directly")
        made = codec.decode(
            host.construct(self._constructor._handle, self._constructor._signature.encode(args, kwargs))
        )
        # A constructor may choose a subclass, as that of variables does.
        if issubclass(type(made), type(self)):
            self.__class__ = type(made)
        adopt(self, made._handle)
        self._receipts = made._receipts
        made._handle = 0

    def __getattr__(self, name: str) -> Any:
        return _read(self, name, f"'{type(self).__name__}' object")

    def __setattr__(self, name: str, value: Any) -> None:
        is_library_field = not name.startswith("_") and self._handle and reflect("has", self, camel_case(name))
        if not is_library_field:
            object.__setattr__(self, name, value)
        elif not codec.decode(host.assign(self._handle, camel_case(name), codec.dumps(codec.encode(value)))):
            raise AttributeError(f"property '{name}' of '{type(self).__name__}' object has no setter")


def _iterate(self: Object) -> Iterator[Any]:
    advance = reflect("iterate", self)
    while step := advance():
        yield step.pop()


def _text(self: Object) -> str:
    text: str = reflect("text", self)
    return text


def _accessor(name: str) -> property:
    return property(lambda self: attribute(self._handle, name))


def class_of(prototype: int) -> type[Object]:
    if prototype in _classes:
        return _classes[prototype]
    name, base, methods, accessors, is_iterable = reflect("describePrototype", prototype)
    members: dict[str, Any] = {"_prototype": prototype, "__module__": "tensorflow"}
    members |= {snake_case(key): Method(prototype, key, declared, name) for key, declared in methods}
    members |= {snake_case(key): _accessor(key) for key in accessors}
    if "to_string" in members:
        members["__repr__"] = _text
    if is_iterable:
        members["__iter__"] = _iterate
    parent = class_of(base) if base else Object
    # What a mixin has written holds for the subclasses too.
    written = {key for cls in parent.__mro__ if not issubclass(cls, Object) for key in vars(cls)}
    made: Any = Class(name, (parent,), {key: members[key] for key in members if key[0] == "_" or key not in written})
    # A class may extend another of the same name, which has the mixins already.
    mixins = [mixin for mixin in _mixins.get(name, []) if mixin not in parent.__mro__]
    if mixins:
        known_as = next((mixin._known_as for mixin in mixins if hasattr(mixin, "_known_as")), f"tensorflow.{name}")
        module, _, name = known_as.rpartition(".")
        made = Class(name, (*mixins, made), {"__module__": module})
    _classes[prototype] = made
    return _classes[prototype]


def extends[T](name: str) -> Callable[[type[T]], type[T]]:
    """Mixes the decorated class into the library's class of this name, ahead of the library's own members.

    Its `_known_as`, if it has one, is the full name that TensorFlow's class has.
    """

    def register(mixin: type[T]) -> type[T]:
        _mixins.setdefault(name, []).append(mixin)
        return mixin

    return register


def _wrapper(handle: int, kind: Callable[[], type[host.Handle]]) -> Any:
    known = _wrappers.get(handle)
    if known is not None:
        known._receipts += 1
        return known
    wrapper = object.__new__(kind())
    adopt(wrapper, handle)
    return wrapper


def _function_or_class(tagged: dict[str, Any]) -> Any:
    function = _wrapper(tagged["handle"], lambda: Function)
    name, declared, prototype = reflect("describeFunction", function)
    if "_signature" not in vars(function):
        function._signature = Signature(name, declared)
    if prototype is None:
        return function
    made = class_of(prototype)
    if vars(made).get("_constructor", function) is not function:
        made = _aliases.setdefault(function._handle, _Alias(name, (made,), {"__module__": "tensorflow"}))
    made._constructor = function
    made.__doc__ = function._signature.doc
    return made


codec.decoders |= {
    "object": lambda tagged: _wrapper(tagged["handle"], lambda: class_of(tagged["prototype"])),
    "namespace": lambda tagged: _wrapper(tagged["handle"], lambda: Namespace),
    "function": _function_or_class,
}

_TF = host.root("tf")


def library(path: str) -> Any:
    """A value of the library by its JavaScript path below `tf`, such as `linalg.matmul`."""
    holder = _TF
    for name in path.split("."):
        value = attribute(holder, name)
        holder = getattr(value, "_handle", 0)
    return value
