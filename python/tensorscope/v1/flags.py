"""`tf.flags`: options of the command line, which are parsed when one is first read."""

import argparse
import sys
from collections.abc import Callable, Iterator
from typing import Any

from ..resets import on_reset

__all__ = [
    "FLAGS",
    "DEFINE_bool",
    "DEFINE_boolean",
    "DEFINE_enum",
    "DEFINE_float",
    "DEFINE_integer",
    "DEFINE_list",
    "DEFINE_string",
    "mark_flag_as_required",
]

_definitions: dict[str, dict[str, Any]] = {}
"""The keywords of `add_argument`, by the flag's name."""


def _truth(text: str) -> bool:
    if text.lower() not in ("true", "t", "1", "false", "f", "0"):
        raise argparse.ArgumentTypeError(f"{text!r} is neither true nor false")
    return text.lower() in ("true", "t", "1")


class FlagValues:
    def __call__(self, argv: list[str], known_only: bool = False) -> list[str]:
        """Parses the arguments, and gives the program's name with those that are not flags."""
        parser = argparse.ArgumentParser(argv[0], allow_abbrev=False)
        for name, definition in _definitions.items():
            parser.add_argument(f"--{name}", dest=name, **definition)
            if definition["type"] is _truth:
                parser.add_argument(f"--no{name}", dest=name, action="store_false", help=argparse.SUPPRESS)
        # A bare --flag must not take the next argument as its value.
        switches = [f"--{name}" for name, definition in _definitions.items() if definition["type"] is _truth]
        values, rest = parser.parse_known_args([f"{arg}=true" if arg in switches else arg for arg in argv[1:]])
        vars(self).update(vars(values) | vars(self))
        return [argv[0], *rest]

    def __getattr__(self, name: str) -> Any:
        if name not in _definitions:
            raise AttributeError(f"there is no flag '{name}'")
        self(sys.argv)
        return vars(self)[name]

    def __iter__(self) -> Iterator[str]:
        return iter(_definitions)

    def flag_values_dict(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self}


FLAGS = FlagValues()


def _definer(parse: Callable[[str], Any]) -> Callable[..., None]:
    def define(name: str, default: Any, help: str = "", **_bounds: Any) -> None:
        default = float(default) if parse is float and default is not None else default
        _definitions[name] = {"type": parse, "default": default, "help": (help or "").replace("%", "%%")}

    return define


DEFINE_string = _definer(str)
DEFINE_integer = _definer(int)
DEFINE_float = _definer(float)
DEFINE_bool = DEFINE_boolean = _definer(_truth)
DEFINE_list = _definer(lambda text: text.split(",") if text else [])


def DEFINE_enum(name: str, default: str | None, enum_values: list[str], help: str = "") -> None:  # noqa: N802
    DEFINE_string(name, default, help)
    _definitions[name]["choices"] = enum_values


def mark_flag_as_required(flag_name: str) -> None:
    _definitions[flag_name]["required"] = _definitions[flag_name]["default"] is None


@on_reset
def _reset() -> None:
    _definitions.clear()
    vars(FLAGS).clear()
