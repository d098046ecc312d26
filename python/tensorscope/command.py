"""What `tensorscope python` needs beyond running a program. js/cli/python.ts calls it."""

import atexit
import io
import json
import os
import sys
import tokenize

from . import notebooks, printing


def prepare(environment: str) -> None:
    """Gives Python the process's environment, which arrives as JSON."""
    os.environ.update(json.loads(environment))
    os.environ.setdefault("MPLBACKEND", "agg")
    printing.default_stream = "stderr"
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(line_buffering=True)
    # Its state came from the snapshot, and would be the same in every run.
    if "random" in sys.modules:
        sys.modules["random"].seed()


def read(path: str) -> str:
    with tokenize.open(path) as file:
        return notebooks.source_of(file.read()) if path.lower().endswith(".ipynb") else file.read()


def write(stream: str, text: str) -> None:
    """The library prints through Python's streams, which keeps the order and follows redirections."""
    getattr(sys, stream).write(text)


def finish() -> None:
    """Does what Python does as it exits: files that were left open are written."""
    atexit._run_exitfuncs()
    for value in list(vars(sys.modules["__main__"]).values()):
        if isinstance(value, io.IOBase) and not value.closed:
            value.flush()
    sys.stdout.flush()
    sys.stderr.flush()
