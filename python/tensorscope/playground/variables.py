"""Tells the worker where the program is, and what its variables are given.

It watches the instructions that store, and rewrites no code, so it also sees functions that AutoGraph compiles anew.
"""

import dis
import re
import sys
from dataclasses import dataclass
from types import CodeType, FrameType
from typing import Any

from .. import host
from .worker import FILENAME, tell

_TOOL = sys.monitoring.DEBUGGER_ID
_EVENTS = sys.monitoring.events

_MOST_MISSES = 50
"""A store is no longer watched after this many plain values in a row, which keeps plain loops fast."""

_PATH = re.compile(r"\w+(\.\w+|\[\d+\])*")


@dataclass
class _Store:
    bindings: list[dict[str, Any]]
    """As web/runner/protocol.ts has them."""
    misses: int = 0


_Place = tuple[int, int]
"""The id of a code object, whose own hash is slow, and an offset in it."""

_watched: list[CodeType] = []  # Keeps their ids from being used again.
_stores: dict[_Place, _Store] = {}
_after_stores: dict[_Place, _Store] = {}
_variables: dict[tuple[str, str], int] = {}
_under_way: _Store | None = None


def _stored_names(instruction: dis.Instruction, is_module: bool) -> list[str]:
    match instruction.opname:
        case "STORE_NAME" | "STORE_GLOBAL" | "STORE_DEREF":
            return [instruction.argval]
        case _ if is_module:  # Its other variables are those of comprehensions.
            return []
        case "STORE_FAST":
            return [instruction.argval]
        case "STORE_FAST_STORE_FAST":
            return list(instruction.argval)
        case "STORE_FAST_LOAD_FAST":
            return [instruction.argval[0]]
    return []


def _binding(code: CodeType, instruction: dis.Instruction, name: str) -> dict[str, Any]:
    is_global = code.co_name == "<module>" or instruction.opname == "STORE_GLOBAL"
    variable = ("" if is_global else code.co_qualname, name)
    return {
        "name": name,
        "line": instruction.positions and instruction.positions.lineno,
        "isDeclaration": variable not in _variables,
        "variable": _variables.setdefault(variable, len(_variables)),
        "depth": 0 if is_global else 1 + code.co_qualname.count("<locals>"),
    }


def _on_start(code: CodeType, _offset: int) -> object:
    if code.co_filename == FILENAME:
        _watched.append(code)
        instructions = list(dis.get_instructions(code))
        for instruction, following in zip(instructions, instructions[1:], strict=False):
            if names := _stored_names(instruction, code.co_name == "<module>"):
                store = _Store([_binding(code, instruction, name) for name in names])
                _stores[id(code), instruction.offset] = _after_stores[id(code), following.offset] = store
        sys.monitoring.set_local_events(_TOOL, code, _EVENTS.INSTRUCTION)
    return sys.monitoring.DISABLE


def _report(store: _Store, frame: FrameType) -> None:
    store.misses += 1
    for binding in store.bindings:
        value = (frame.f_locals if binding["depth"] else frame.f_globals).get(binding["name"])
        if isinstance(value, host.Handle) and value._handle:
            store.misses = 0
            tell("bound", binding, value)


def _on_instruction(code: CodeType, offset: int) -> object:
    """Runs before an instruction, so a store is reported by the next one, unless a jump led there."""
    global _under_way
    place = id(code), offset
    ended, starting = _after_stores.get(place), _stores.get(place)
    if ended and ended is _under_way:
        _report(ended, sys._getframe(1))
    _under_way = starting
    is_needed = any(store and store.misses < _MOST_MISSES for store in (ended, starting))
    return None if is_needed else sys.monitoring.DISABLE


def watch() -> None:
    sys.monitoring.use_tool_id(_TOOL, "tensorscope")
    sys.monitoring.register_callback(_TOOL, _EVENTS.PY_START, _on_start)
    sys.monitoring.register_callback(_TOOL, _EVENTS.INSTRUCTION, _on_instruction)
    sys.monitoring.set_events(_TOOL, _EVENTS.PY_START)


def frames() -> str:
    """The program's frames as `line:instruction`, innermost first."""
    places = []
    frame: FrameType | None = sys._getframe()
    while frame:
        if frame.f_code.co_filename == FILENAME:
            places.append(f"{frame.f_lineno}:{frame.f_lasti}")
        frame = frame.f_back
    return " ".join(places)


def _member(holder: Any, key: str) -> Any:
    """Looking must change nothing, so none of the program's own code runs."""
    if key.isdigit():
        return holder[int(key)] if isinstance(holder, list | tuple) and int(key) < len(holder) else None
    own = getattr(holder, "__dict__", {})
    if key in own or not isinstance(holder, host.Handle):
        return own.get(key)
    is_the_programs = any(key in vars(cls) for cls in type(holder).__mro__ if cls.__module__ == "__main__")
    return None if is_the_programs else getattr(holder, key, None)


def look_up(path: str) -> None:
    """Follows a path such as `model.layers[0].kernel` from one of the program's top-level variables."""
    if not _PATH.fullmatch(path):
        return
    value: Any = sys.modules["__main__"]
    for key in re.findall(r"\w+", path):
        value = _member(value, key)
    if isinstance(value, host.Handle):
        tell("found", value)
