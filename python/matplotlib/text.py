"""Text. It is drawn as written, with no TeX."""

from typing import Any, ClassVar

from ._settings import rcParams
from .artist import Artist, Mark
from .colors import css

_SIZES = ["xx-small", "x-small", "small", "medium", "large", "x-large", "xx-large"]


def font_size(size: Any) -> float:
    if size in _SIZES:
        return float(rcParams["font.size"] * 1.2 ** (_SIZES.index(size) - _SIZES.index("medium")))
    return float(size)


def degrees(rotation: Any) -> float:
    return float({"vertical": 90, "horizontal": 0}.get(rotation, rotation))


class Text(Artist):
    defaults: ClassVar[dict[str, Any]] = {
        "color": None,
        "fontsize": "medium",
        "ha": "left",
        "rotation": 0,
        "text": "",
        "va": "bottom",
    }

    def __init__(self, x: float = 0, y: float = 0, text: Any = "", fontdict: Any = None, **options: Any) -> None:
        super().__init__(text=text, **(fontdict or {}))
        self.set(**options)
        self.x, self.y = float(x), float(y)

    def caption(self) -> Mark:
        style = self.style
        return {
            "text": str(style["text"]),
            "size": font_size(style["fontsize"]),
            "color": css(rcParams["text.color"] if style["color"] is None else style["color"], style["alpha"]),
            "align": style["ha"],
            "baseline": {"center": "middle", "center_baseline": "middle", "top": "top"}.get(style["va"], "bottom"),
            "rotation": degrees(style["rotation"]),
        }

    def marks(self) -> list[Mark]:
        return [{"kind": "text", "x": self.x, "y": self.y, "spans": self.style["transform"] or "", **self.caption()}]
