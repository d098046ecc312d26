"""Runs families/*.py in real TensorFlow and writes its answers to tests/recorded/, one case a line.

Usage: record.py [FAMILY...]
"""

import importlib
import json
import os
import sys
from pathlib import Path

os.environ.update(TF_ENABLE_ONEDNN_OPTS="0", TF_CPP_MIN_LOG_LEVEL="3")

from recorder import Recorder  # imports TensorFlow, which reads the settings above

HERE = Path(__file__).parent


def record(family):
    recorder = Recorder()
    importlib.import_module(f"families.{family}").cases(recorder)
    lines = [json.dumps(case, separators=(",", ":"), allow_nan=False) + "\n" for case in recorder.cases]
    (HERE.parent / "recorded" / f"{family}.jsonl").write_text("".join(lines))
    print(f"{family}: {len(lines)} cases, {sum(map(len, lines)) / 1000:.0f} KB")


if __name__ == "__main__":
    for name in sys.argv[1:] or sorted(path.stem for path in (HERE / "families").glob("*.py")):
        record(name)
