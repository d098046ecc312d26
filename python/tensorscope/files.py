"""More of `tf.io.gfile`. The library and Python see the same files, so these are Python's own."""

import os
from pathlib import Path
from typing import IO, Any

from .errors import exception_for


def open_file(name: str | os.PathLike[str], mode: str = "r") -> IO[Any]:
    try:
        return open(name, mode, encoding=None if "b" in mode else "utf-8")
    except FileNotFoundError:
        raise exception_for("NotFoundError", f"{name}; No such file or directory") from None


def writable(path: str, overwrite: bool) -> str:
    if not overwrite and os.path.exists(path):
        raise exception_for("AlreadyExistsError", f"{path} exists already. To replace it, pass overwrite=True")
    return path


def _rename(src: str, dst: str, overwrite: bool = False) -> None:
    os.replace(src, writable(dst, overwrite))


NAMES: dict[str, Any] = {
    "GFile": open_file,
    "join": os.path.join,
    "mkdir": lambda path: Path(path).mkdir(exist_ok=True),
    "rename": _rename,
    "walk": lambda top, topdown=True, onerror=None: os.walk(top, topdown, onerror),
}
