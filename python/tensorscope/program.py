"""Runs a user's program as `python FILE` would."""

import linecache
import os
import sys
import traceback
from types import ModuleType

from . import importer
from .objects import library


def _report(exception: BaseException) -> None:
    """Prints its traceback, without the frames of the binding."""
    report = traceback.TracebackException.from_exception(exception)
    pending = [report]
    while pending:
        current = pending.pop()
        if not os.environ.get("TENSORSCOPE_FULL_TRACEBACK"):
            current.stack[:] = [frame for frame in current.stack if not frame.filename.startswith(("/lib/", "<frozen"))]
        pending += filter(None, [current.__cause__, current.__context__])
    print("".join(report.format()), end="", file=sys.stderr)


def _exit_code(request: SystemExit) -> int:
    if request.code is None or isinstance(request.code, int):
        return request.code or 0
    print(request.code, file=sys.stderr)
    return 1


def reset() -> None:
    """Forgets the last program: the library's state, and which version it imported."""
    library("reset")()
    for name in [name for name in sys.modules if name.partition(".")[0] in ("tensorflow", "keras")]:
        del sys.modules[name]


def run(source: str, filename: str, version: int | None, *args: str) -> int:
    """Gives the exit code."""
    importer.choose_version(version or 2)
    main = sys.modules["__main__"] = ModuleType("__main__")
    main.__file__ = filename
    sys.argv = [filename, *args]
    sys.path.insert(0, os.path.dirname(os.path.abspath(filename)))
    linecache.cache[filename] = (len(source), None, source.splitlines(keepends=True), filename)
    try:
        exec(compile(source, filename, "exec"), vars(main))
    except SystemExit as request:
        return _exit_code(request)
    except BaseException as exception:
        _report(exception)
        return 1
    finally:
        sys.stdout.flush()
        sys.stderr.flush()
    return 0
