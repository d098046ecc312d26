"""Runs keras_cases/*.py in real Keras and writes its answers to tests/keras/recorded/, one case a line.

Usage: record_keras.py [FAMILY...]
"""

import importlib
import json
import os
import sys
import warnings
from pathlib import Path

os.environ.update(TF_ENABLE_ONEDNN_OPTS="0", TF_CPP_MIN_LOG_LEVEL="3", COLUMNS="80")

from keras_recorder import KerasRecorder  # imports TensorFlow, which reads the settings above

HERE = Path(__file__).parent


def record(family):
    recorder = KerasRecorder()
    importlib.import_module(f"keras_cases.{family}").cases(recorder)
    lines = [json.dumps(case, separators=(",", ":"), ensure_ascii=False) + "\n" for case in recorder.cases]
    (HERE.parent / "keras" / "recorded" / f"{family}.jsonl").write_text("".join(lines))
    print(f"{family}: {len(lines)} cases, {sum(map(len, lines)) / 1000:.0f} KB")


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    for name in sys.argv[1:] or sorted(path.stem for path in (HERE / "keras_cases").glob("*.py")):
        record(name)
