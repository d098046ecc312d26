"""Runs the program, and words what goes wrong. A problem is the JSON of a message and a line, or of null."""

import ast
import importlib
import json
import os
import random
import sys
import time
import traceback
import zipimport

from .. import program
from . import cells, console, variables
from .worker import FILENAME, tell

_NONE = json.dumps(None)
_MOST_CALLERS = 5
_plain_sleep = time.sleep


def warm_up(has_packages: bool) -> None:
    """Does what most programs need while the worker has none yet."""
    random.seed()  # Every worker is restored from one snapshot.
    if has_packages:
        os.environ["MPLBACKEND"] = f"module://{__package__}.backend"
    else:
        importlib.import_module("numpy")


def chart_script() -> str:
    """Read without importing the built-in Matplotlib, which would then stand in for a real one."""
    archive = zipimport.zipimporter(os.path.dirname(os.path.dirname(program.__file__)))
    return archive.get_data("matplotlib/charts.js").decode()


def _problem(exception: BaseException) -> str:
    if isinstance(exception, SyntaxError) and exception.filename == FILENAME:
        return json.dumps({"message": f"{type(exception).__name__}: {exception.msg}", "line": exception.lineno})
    report = traceback.TracebackException.from_exception(exception)
    message = "".join(report.format_exception_only()).strip().removeprefix(f"{type(exception).__module__}.")
    lines = list(dict.fromkeys(frame.lineno for frame in reversed(report.stack) if frame.filename == FILENAME))
    message += "".join(f"\n  called from line {line}" for line in lines[1 : 1 + _MOST_CALLERS])
    return json.dumps({"message": message, "line": lines[0] if lines else None})


def syntax_problem(source: str) -> str:
    try:
        compile(ast.parse(source, FILENAME), FILENAME, "exec")
    except (SyntaxError, ValueError, RecursionError, MemoryError) as exception:
        return _problem(exception)
    return _NONE


def _sleep(seconds: float) -> None:
    tell("flush")
    _plain_sleep(seconds)


def _show_open_figures() -> None:
    if "matplotlib.pyplot" in sys.modules:
        sys.modules["matplotlib.pyplot"].show(block=True)


def run(source: str, is_version_1: bool) -> str:
    problems: list[str] = []
    sys.excepthook = lambda _kind, exception, _traceback: problems.append(_problem(exception))
    vars(time)["sleep"] = _sleep
    consoles = console.attach()
    variables.watch()
    code = program.run(cells.displaying(source), FILENAME, 1 if is_version_1 else None)
    for stream in consoles:
        stream.end_row()
    if code:
        return problems[0] if problems else json.dumps({"message": f"The program exited with code {code}."})
    _show_open_figures()
    return _NONE
