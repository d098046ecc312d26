"""What axes have besides their plots: limits, ticks, titles, a legend and a place in the figure."""

from typing import TYPE_CHECKING, Any

from ._settings import rcParams
from ._undrawn import Undrawn, stand_in, tell, tell_options
from .artist import Artist, Mark
from .axis import Axis, Scale
from .colors import css
from .gridspec import Box, SubplotSpec
from .legend import Legend
from .text import Text

if TYPE_CHECKING:
    from .figure import Figure

# Methods that an axis has, by their names on the axes. `#` stands for x or y.
_OF_AXIS = {
    "get_#ticklabels": "get_ticklabels",
    "get_#ticks": "get_ticklocs",
    "set_#label": "set_label_text",
    "set_#scale": "set_scale",
    "set_#ticklabels": "set_ticklabels",
    "set_#ticks": "set_ticks",
}
_DELEGATED = {name.replace("#", axis): (f"{axis}axis", own) for name, own in _OF_AXIS.items() for axis in "xy"}


class _Spine:
    def __getattr__(self, name: str) -> Undrawn:
        tell("changes to spines")
        return Undrawn()


class _Spines:
    def __getitem__(self, _sides: Any) -> _Spine:
        return _Spine()

    __getattr__ = __getitem__

    def values(self) -> list[_Spine]:
        return [_Spine()]


class Frame:
    # A transform is the names of the coordinates that are fractions of the axes.
    transAxes, transData = "xy", ""  # noqa: N815
    spines = _Spines()

    def __init__(self, figure: "Figure", place: SubplotSpec | Box, sharex: Any = None, sharey: Any = None) -> None:
        self.figure = figure
        self.place = place
        self.artists: list[Artist] = []
        self.part = (0.0, 1.0)
        """From where to where it fills the width of its place. A colour bar takes some."""
        self._shared = (sharex, sharey)
        self.clear()

    def clear(self) -> None:
        sharex, sharey = self._shared
        self.artists.clear()
        self.xaxis: Axis = Axis(sharex.xaxis.scale if sharex else Scale(0))
        self.yaxis: Axis = Axis(sharey.yaxis.scale if sharey else Scale(1))
        for axis in (self.xaxis, self.yaxis):
            axis.scale.artists.append(self.artists)
        self.title = Text()
        self._legend: Legend | None = None
        self._aspect: Any = "auto"
        self._is_on = True
        self._facecolor = rcParams["axes.facecolor"]
        self._colors_used = {"lines": 0, "fills": 0}

    def cla(self) -> None:
        self.clear()

    def __getattr__(self, name: str) -> Any:
        if name in _DELEGATED:
            axis, method = _DELEGATED[name]
            return getattr(getattr(self, axis), method)
        return stand_in("'Axes' object", name, [*dir(self), *_DELEGATED])

    def add_artist[T: Artist](self, artist: T) -> T:
        artist.siblings = self.artists
        self.artists.append(artist)
        return artist

    add_patch = add_line = add_artist

    def _colored(self, cycle: str, options: dict[str, Any]) -> dict[str, Any]:
        """With the cycle's next colour, unless they name one."""
        if options.keys() & {"color", "facecolor"}:
            return options
        colors = rcParams["axes.prop_cycle"].by_key()["color"]
        self._colors_used[cycle] += 1
        return options | {
            "color" if cycle == "lines" else "facecolor": colors[(self._colors_used[cycle] - 1) % len(colors)]
        }

    def set(self, **settings: Any) -> None:
        for key, value in settings.items():
            getattr(self, f"set_{key}")(value)

    def set_title(self, label: Any, fontdict: Any = None, **options: Any) -> Text:
        self.title = Text(0, 0, label, {"fontsize": "large", **(fontdict or {})}, **options)
        return self.title

    def get_title(self) -> str:
        return str(self.title.style["text"])

    def set_xlim(self, left: Any = None, right: Any = None, *, xmin: Any = None, xmax: Any = None) -> Any:
        return self.xaxis.scale.set_limits(xmin if left is None else left, xmax if right is None else right)

    def set_ylim(self, bottom: Any = None, top: Any = None, *, ymin: Any = None, ymax: Any = None) -> Any:
        return self.yaxis.scale.set_limits(ymin if bottom is None else bottom, ymax if top is None else top)

    def get_xlim(self) -> tuple[float, float]:
        return self.xaxis.scale.limits()

    def get_ylim(self) -> tuple[float, float]:
        return self.yaxis.scale.limits()

    def get_xaxis(self) -> Axis:
        return self.xaxis

    def get_yaxis(self) -> Axis:
        return self.yaxis

    def get_figure(self) -> "Figure":
        return self.figure

    def invert_xaxis(self) -> None:
        self.xaxis.scale.invert()

    def invert_yaxis(self) -> None:
        self.yaxis.scale.invert()

    def margins(self, x: float | None = None, y: float | None = None) -> None:
        for axis, margin in [(self.xaxis, x), (self.yaxis, x if y is None else y)]:
            axis.scale.margin = axis.scale.margin if margin is None else margin

    def autoscale(self, *_args: Any, **_options: Any) -> None:
        """Limits that were not chosen always follow the data."""

    autoscale_view = relim = autoscale

    def set_aspect(self, aspect: Any, adjustable: Any = None) -> None:
        self._aspect = 1 if aspect == "equal" else aspect

    def set_facecolor(self, color: Any) -> None:
        self._facecolor = color

    def set_axis_off(self) -> None:
        self._is_on = False

    def set_axis_on(self) -> None:
        self._is_on = True

    def remove(self) -> None:
        self.figure.delaxes(self)

    def set_visible(self, b: bool) -> None:
        if not b:
            self.remove()

    def axis(self, arg: Any = None, /, **limits: float) -> tuple[float, ...]:
        if not isinstance(arg, str | bool | None):
            limits = dict(zip(["xmin", "xmax", "ymin", "ymax"], arg, strict=True))
        elif arg in ("on", "off", True, False):
            self._is_on = arg in ("on", True)
        elif arg in ("equal", "scaled", "square", "image"):
            self.set_aspect("equal")
        elif arg not in (None, "auto", "tight"):
            raise ValueError(f"Unrecognized string {arg!r} to axis; try 'on' or 'off'")
        x = self.set_xlim(limits.get("xmin"), limits.get("xmax"))
        return (*x, *self.set_ylim(limits.get("ymin"), limits.get("ymax")))

    def _axes_named(self, axis: str) -> list[Axis]:
        return {"x": [self.xaxis], "y": [self.yaxis], "both": [self.xaxis, self.yaxis]}[axis]

    def grid(self, visible: Any = None, which: str = "major", axis: str = "both", **look: Any) -> None:
        for chosen in self._axes_named(axis):
            chosen.grid(bool(look or not chosen.has_grid) if visible is None else visible not in (False, "off"))

    def tick_params(self, axis: str = "both", **options: Any) -> None:
        style = {"fontsize": options.pop("labelsize", None), "color": options.pop("labelcolor", None)}
        style["rotation"] = options.pop("labelrotation", options.pop("rotation", None))
        for chosen, side in [(self.xaxis, "labelbottom"), (self.yaxis, "labelleft")]:
            if chosen in self._axes_named(axis):
                chosen.tick_style.set(**style)
                chosen.has_labels = options.pop(side, chosen.has_labels)
        tell_options("tick_params", options)

    def label_outer(self) -> None:
        if isinstance(self.place, SubplotSpec):
            self.xaxis.has_labels = self.place.rows.stop == self.place.shape[0]
            self.yaxis.has_labels = self.place.columns.start == 0

    def get_legend_handles_labels(self) -> tuple[list[Artist], list[str]]:
        handles = [a for a in self.artists if a.style["label"] is not None and str(a.style["label"])[:1] not in "_"]
        return handles, [str(handle.style["label"]) for handle in handles]

    def legend(self, *args: Any, handles: Any = None, labels: Any = None, **options: Any) -> Legend:
        if args:
            handles, labels = args[:2] if len(args) > 1 else (None, args[0])
        if handles is None and labels is None:
            handles = self.get_legend_handles_labels()[0]
        elif handles is None:
            handles = [artist for artist in self.artists if artist.style["label"] != "_nolegend_"]
            handles = [artist for artist in handles if not isinstance(artist, Text)]
        labels = [handle.get_label() for handle in handles] if labels is None else labels
        self._legend = Legend(zip(handles, labels, strict=False), **options)
        return self._legend

    def get_legend(self) -> Legend | None:
        return self._legend

    def _box(self, figure_width: float, figure_height: float) -> list[float]:
        """Left, top, width and height, in points."""
        place = self.place
        left, bottom, width, height = place.box(self.figure.margins) if isinstance(place, SubplotSpec) else place
        start, end = self.part
        middle_x, middle_y = (
            (left + width * (start + end) / 2) * figure_width,
            (1 - bottom - height / 2) * figure_height,
        )
        width, height = width * (end - start) * figure_width, height * figure_height
        if self._aspect != "auto":
            (x0, x1), (y0, y1) = self.get_xlim(), self.get_ylim()
            slope = self._aspect * abs((y1 - y0) / (x1 - x0))
            width, height = min(width, height / slope), min(height, width * slope)
        return [middle_x - width / 2, middle_y - height / 2, width, height]

    def describe(self, figure_width: float, figure_height: float) -> Mark:
        box = self._box(figure_width, figure_height)
        return {
            "box": box,
            "isOn": self._is_on,
            "background": css(self._facecolor),
            "title": self.title.caption(),
            "x": self.xaxis.describe(box[2]),
            "y": self.yaxis.describe(box[3] * 1.5),
            "marks": [mark for artist in self.artists if artist.style["visible"] for mark in artist.marks()],
            "legend": self._legend and self._legend.describe(),
        }
