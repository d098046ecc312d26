"""Runs the programs that it is given in one interpreter, each from a clean state, and prints their outputs as JSON."""

import contextlib
import io
import json
import os
import sys
import tempfile
from pathlib import Path

from tensorscope import program

results = {}
for path in [Path(argument).resolve() for argument in sys.argv[1:]]:
    source = path.read_text()
    os.chdir(tempfile.mkdtemp())
    with contextlib.redirect_stdout(io.StringIO()) as out, contextlib.redirect_stderr(io.StringIO()) as err:
        program.reset()
        code = program.run(source, path.name, 1 if path.name.startswith("v1_") else 2)
    results[path.name] = {"code": code, "stdout": out.getvalue(), "stderr": err.getvalue()}
print("\n" + json.dumps(results))
