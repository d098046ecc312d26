"""Legends."""

from collections.abc import Iterable
from typing import Any

from ._undrawn import tell_options
from .artist import Artist, Mark
from .text import Text

_PLACES = """best,upper right,upper left,lower left,lower right,right,center left,center right,lower center,\
upper center,center""".split(",")


class Legend:
    def __init__(
        self,
        entries: Iterable[tuple[Any, Any]],
        loc: Any = None,
        fontsize: Any = None,
        prop: Any = None,
        **options: Any,
    ) -> None:
        # `plot` and `bar` give lists, whose first artist stands for all.
        self.entries: list[tuple[Artist, str]] = [
            (handle[0] if isinstance(handle, list) else handle, str(label)) for handle, label in entries
        ]
        self.place = _PLACES[loc] if isinstance(loc, int) else loc if isinstance(loc, str) else "best"
        if self.place not in _PLACES:
            raise ValueError(f"{loc!r} is not a valid value for loc; supported values are {', '.join(_PLACES)}")
        self.text = Text(fontsize=fontsize or (prop.get("size") if isinstance(prop, dict) else None))
        self.is_visible = True
        tell_options("legend", options)

    def set_visible(self, b: bool) -> None:
        self.is_visible = b

    def remove(self) -> None:
        self.is_visible = False

    def describe(self) -> Mark:
        entries = [
            {"label": label, "mark": mark}
            for artist, label in self.entries
            if self.is_visible and isinstance(artist, Artist)
            for mark in artist.marks()[:1]
        ]
        return {"entries": entries, "place": self.place, "style": self.text.caption()}
