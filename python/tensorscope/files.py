"""`tf.io.gfile.GFile`. The library and Python see the same files, so it is Python's own."""

import os
from typing import IO, Any

from .errors import exception_for


def open_file(name: str | os.PathLike[str], mode: str = "r") -> IO[Any]:
    try:
        return open(name, mode, encoding=None if "b" in mode else "utf-8")
    except FileNotFoundError:
        raise exception_for("NotFoundError", f"{name}; No such file or directory") from None
