"""Writes the graphs of graph_cases.py to tests/graph-files/fixtures/, and records what TensorFlow computes for them.

It also runs what tensorscope exports: the graphs of tests/graph-files/built-here.mjs, whose answers it records, and
the fixtures after a round trip, which must give the same values as before. The package must be built.
"""

import json
import os
import subprocess
import tempfile
from pathlib import Path

os.environ.update(TF_ENABLE_ONEDNN_OPTS="0", TF_CPP_MIN_LOG_LEVEL="3")

import numpy as np
import tensorflow as tf
from encoding import encode_argument, encode_tensor, noise
from google.protobuf import text_format
from graph_cases import CASES

v1 = tf.compat.v1
FOLDER = Path(__file__).parent.parent / "graph-files"
FIXTURES = FOLDER / "fixtures"


def build(case):
    (v1.enable_control_flow_v2 if getattr(case, "control_flow_v2", True) else v1.disable_control_flow_v2)()
    with tf.Graph().as_default() as graph:
        for output in case():
            tf.identity(output, "output")
        if v1.global_variables():
            v1.global_variables_initializer()
    return graph.as_graph_def()


def read(path):
    if path.suffix == ".pbtxt":
        return text_format.Parse(path.read_text(), v1.GraphDef())
    return v1.GraphDef.FromString(path.read_bytes())


def run(path):
    """Feeds the placeholders that are named x, runs any node named init, and fetches those named output."""
    with tf.Graph().as_default() as graph, v1.Session() as session:
        tf.import_graph_def(read(path), name="")
        named = lambda stem: [op for op in graph.get_operations() if op.name.rstrip("_0123456789") == stem]
        feeds = {}
        for seed, op in enumerate(sorted(named("x"), key=lambda op: op.name)):
            x = op.outputs[0]
            shape = [2] if x.shape.rank is None else [2 if size is None else size for size in x.shape]
            feeds[x.name] = noise(shape, x.dtype.name, seed, -2, 2)
        session.run(named("init"))
        return feeds, session.run({op.name + ":0": op.outputs[0] for op in named("output")}, feeds)


def answer(path):
    feeds, values = run(path)
    as_tensor = lambda value: tf.constant(value, tf.string if np.asarray(value).dtype.kind in "OS" else None)
    return {
        "file": path.name,
        "feeds": {name: encode_argument(value) for name, value in feeds.items()},
        "fetches": {name: encode_tensor(as_tensor(value), sampled=True) for name, value in values.items()},
    }


def write_answers(name, paths):
    lines = [json.dumps(answer(path), separators=(",", ":")) + "\n" for path in sorted(paths)]
    (FOLDER / name).write_text("".join(lines))
    print(f"{name}: {len(lines)} graphs")


for case in CASES:
    (FIXTURES / f"{case.__name__}.pb").write_bytes(build(case).SerializeToString(deterministic=True))
(FIXTURES / "constants.pbtxt").write_text(text_format.MessageToString(read(FIXTURES / "constants.pb")))
write_answers("imported.jsonl", FIXTURES.iterdir())

with tempfile.TemporaryDirectory() as folder:
    subprocess.run(["node", FOLDER / "write-exports.mjs", folder], check=True)
    write_answers("exported.jsonl", Path(folder).glob("*.pb"))
    for path in FIXTURES.iterdir():
        before, after = run(path)[1], run(Path(folder) / f"{path.name}.again")[1]
        for name, value in before.items():
            if np.asarray(value).dtype == np.float32:
                np.testing.assert_allclose(after[name], value, 1e-5, 1e-6, err_msg=f"{path.name} {name}")
            else:
                np.testing.assert_array_equal(after[name], value, f"{path.name} {name}")
    print("every fixture computes the same after a round trip")
