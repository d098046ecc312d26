"""The variables, attributes and items that a branch or a loop assigns."""

from collections.abc import Callable, Sequence
from typing import Any

from ..nest import map_structure
from ..traces import api, is_composite, is_tensor

UNDEFINED: Any = object()


class Place:
    label: str
    """For messages."""
    is_optional = False
    """Whether one path may leave it unassigned, since its value is then not used."""

    def get(self) -> Any:
        raise NotImplementedError

    def set(self, value: Any) -> None:
        raise NotImplementedError


class Local(Place):
    """The one variable that `reader` closes over."""

    def __init__(self, reader: Any) -> None:
        self.label = repr(reader.__code__.co_freevars[0])
        self._cell = reader.__closure__[0]

    def get(self) -> Any:
        try:
            return self._cell.cell_contents
        except ValueError:
            return UNDEFINED

    def set(self, value: Any) -> None:
        self._cell.cell_contents = value
        if value is UNDEFINED:
            del self._cell.cell_contents


class Result(Local):
    """What the function will return."""

    is_optional = True

    def __init__(self, reader: Any) -> None:
        super().__init__(reader)
        self.label = "the return value"


class Item(Place):
    """`locate` gives the container and the key."""

    def __init__(self, text: str, locate: Callable[[], tuple[Any, Any]]) -> None:
        self.label = repr(text)
        self._locate = locate

    def get(self) -> Any:
        try:
            container, key = self._locate()
            return container[key]
        except (LookupError, AttributeError, NameError):
            return UNDEFINED

    def set(self, value: Any) -> None:
        if value is not UNDEFINED and value is not self.get():
            container, key = self._locate()
            container[key] = value


class Attribute(Item):
    def get(self) -> Any:
        try:
            return getattr(*self._locate())
        except (LookupError, AttributeError, NameError):
            return UNDEFINED

    def set(self, value: Any) -> None:
        if value is not UNDEFINED and value is not self.get():
            setattr(*self._locate(), value)


def get_all(places: Sequence[Place]) -> list[Any]:
    return [place.get() for place in places]


def set_all(places: Sequence[Place], values: Sequence[Any]) -> None:
    for place, value in zip(places, values, strict=True):
        place.set(value)


def filler(nest: Any) -> Any:
    """Values like those of `nest` that belong to no graph, for a path on which they are never read."""

    def zeros(leaf: Any) -> Any:
        if is_composite(leaf):
            raise NotImplementedError(f"a {type(leaf).__name__} must be assigned on every path. Make one beforehand")
        if not is_tensor(leaf):
            return leaf
        sizes = [] if leaf.shape.rank is None else [size or 0 for size in leaf.shape]
        return api("initScope")(lambda: api("zeros")(sizes, leaf.dtype))

    return map_structure(zeros, nest)
