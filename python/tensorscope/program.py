"""Runs a user's program as `python FILE` would."""

import ast
import linecache
import os
import sys
import traceback
from types import ModuleType

from . import importer, resets, versions
from .objects import library


def _report(_kind: object, exception: BaseException, _traceback: object) -> None:
    """Prints its traceback, without the frames of the binding."""
    report = traceback.TracebackException.from_exception(exception)
    pending = [report]
    while pending:
        current = pending.pop()
        if not os.environ.get("TENSORSCOPE_FULL_TRACEBACK"):
            current.stack[:] = [frame for frame in current.stack if not frame.filename.startswith(("/lib/", "<frozen"))]
        pending += filter(None, [current.__cause__, current.__context__])
    print("".join(report.format()), end="", file=sys.stderr)


sys.excepthook = _report


def _exit_code(request: SystemExit) -> int:
    if request.code is None or isinstance(request.code, int):
        return request.code or 0
    print(request.code, file=sys.stderr)
    return 1


def reset() -> None:
    """Forgets the last program: the library's state, and which version it imported."""
    library("reset")()
    for step in resets.steps:
        step()
    for name in [name for name in sys.modules if name.partition(".")[0] in ("tensorflow", "keras")]:
        del sys.modules[name]


def _version_for(tree: ast.AST) -> int:
    name = versions.name_of_version_1(tree)
    if name:
        print(f"tensorscope: this program uses {name}, so it gets TensorFlow 1.14's module.", file=sys.stderr)
    return 1 if name else 2


def run(source: str, filename: str, version: int | None, *args: str) -> int:
    """Gives the exit code."""
    main = sys.modules["__main__"] = ModuleType("__main__")
    main.__file__ = filename
    sys.argv = [filename, *args]
    sys.path.insert(0, os.path.dirname(os.path.abspath(filename)))
    linecache.cache[filename] = (len(source), None, source.splitlines(keepends=True), filename)
    try:
        tree = ast.parse(source, filename)
        importer.choose_version(version or _version_for(tree))
        exec(compile(tree, filename, "exec"), vars(main))
    except SystemExit as request:
        return _exit_code(request)
    except BaseException as exception:
        sys.last_exc = exception
        sys.excepthook(type(exception), exception, exception.__traceback__)
        return 1
    finally:
        sys.stdout.flush()
        sys.stderr.flush()
    return 0
