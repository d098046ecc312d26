"""Style sheets. A style sets the backgrounds and the grid, and nothing else of it is drawn."""

from contextlib import AbstractContextManager
from typing import Any

from ._settings import rc_context, rcdefaults, rcParams

_STYLES: dict[str, dict[str, Any]] = {
    "bmh": {"axes.facecolor": "#eeeeee", "axes.grid": True},
    "dark_background": {"axes.facecolor": "black", "figure.facecolor": "black", "text.color": "white"},
    "fivethirtyeight": {"axes.facecolor": "#f0f0f0", "figure.facecolor": "#f0f0f0", "axes.grid": True},
    "ggplot": {"axes.facecolor": "#e5e5e5", "axes.grid": True, "grid.color": "white"},
    "seaborn-v0_8": {"axes.facecolor": "#eaeaf2", "axes.grid": True, "grid.color": "white"},
    "seaborn-v0_8-whitegrid": {"axes.grid": True},
}
available = list(_STYLES)


def _settings_of(style: Any) -> dict[str, Any]:
    if isinstance(style, list):
        return {key: value for part in style for key, value in _settings_of(part).items()}
    return style if isinstance(style, dict) else _STYLES.get(style, {})


def use(style: Any) -> None:
    if style == "default":
        rcdefaults()
    rcParams.update(_settings_of(style))


def context(style: Any) -> AbstractContextManager[None]:
    return rc_context(_settings_of(style))
