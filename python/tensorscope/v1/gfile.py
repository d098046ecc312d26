"""`tf.gfile`: version 1's names for Python's own functions on files."""

import glob
import os
import shutil
from typing import Any

from ..files import open_file, writable

__all__ = ["Copy", "DeleteRecursively", "Exists", "FastGFile", "GFile", "Glob", "IsDirectory", "ListDirectory"]
__all__ += ["MakeDirs", "MkDir", "Open", "Remove", "Rename"]


def _make_folders(dirname: Any) -> None:
    os.makedirs(dirname, exist_ok=True)


def _copy(oldpath: Any, newpath: Any, overwrite: bool = False) -> None:
    shutil.copyfile(oldpath, writable(newpath, overwrite))


def _rename(oldname: Any, newname: Any, overwrite: bool = False) -> None:
    os.replace(oldname, writable(newname, overwrite))


FastGFile = GFile = Open = open_file
MakeDirs = MkDir = _make_folders
Copy, Rename, Remove, DeleteRecursively = _copy, _rename, os.remove, shutil.rmtree
Exists, IsDirectory, ListDirectory, Glob = os.path.exists, os.path.isdir, os.listdir, glob.glob
