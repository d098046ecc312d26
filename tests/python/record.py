"""Keeps what a program prints in real TensorFlow beside it. Usage: record.py PROGRAM

Run it with TensorFlow 2.19, or with 1.14 for a program whose name starts with `v1_`.
"""

import contextlib
import io
import os
import runpy
import sys
import tempfile
from pathlib import Path

path = Path(sys.argv[1]).resolve()
with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stdout(io.StringIO()) as printed:
    os.chdir(folder)
    runpy.run_path(str(path), run_name="__main__")
path.with_suffix(".txt").write_text(printed.getvalue())
