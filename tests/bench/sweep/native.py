"""Times calls in TensorFlow, on one thread, as here.mjs does in tensorscope.

Reads a JSON list of jobs from the file that is named first, and appends a JSON line for each to the second.
"""

import functools
import inspect
import json
import math
import sys
import time

import numpy as np
import tensorflow as tf


def scattered(i):
    mixed = (i + 1).astype(np.uint32) * np.uint32(0x9E3779B1)
    return (mixed ^ (mixed >> 15)) * np.uint32(0x85EBCA6B) / 2**32


def elements_of(kind, shape, seed, low=0, high=0, template=""):
    """What `elementsOf` in inputs.mjs gives."""
    i = np.arange(math.prod(shape))
    if kind == "uniform":
        return low + (high - low) * scattered(i + seed * 2**24)
    if kind == "ascending":
        return i * high / i.size
    if kind == "permutation":
        return i * 7919 % i.size
    if kind == "matrices":
        size = shape[1]
        row, column = i // size % size, i % size
        mirrored = i + (column - row) * (size - 1)
        return np.where(row == column, 1 + scattered(i), (scattered(np.minimum(i, mirrored)) - 0.5) / size)
    if kind == "places":
        return np.where(i % 2, i // 2 % 10 * 10 + 10 * scattered(i), i / 20)
    return np.array([template.replace("#", str(int(1e4 * x))) for x in scattered(i)], object)


@functools.lru_cache(40)
def array_of(text):
    description = json.loads(text)
    dtype = tf.as_dtype(description.pop("dtype"))
    if description["kind"] == "fixed":
        return np.array(description["value"], dtype.as_numpy_dtype)
    elements = elements_of(**description)
    if dtype.is_complex:
        elements = elements + 1j * elements_of(**{**description, "seed": description["seed"] + 8})
    elif dtype.is_integer or dtype.is_bool:
        elements = np.floor(elements)
    return elements.astype(dtype.as_numpy_dtype).reshape(description["shape"])


def is_differentiable(tensor):
    return tensor.dtype.is_floating or tensor.dtype.is_complex


def prepare(call):
    op = getattr(tf.raw_ops, call["type"])
    sources, variables = [], []

    def make(description, is_variable=False):
        if isinstance(description, list):
            return [make(item) for item in description]
        operand = tf.constant(array_of(json.dumps(description)).copy(), description["dtype"])
        if is_variable:
            variables.append(operand := tf.Variable(operand))
        if description["kind"] != "fixed" and is_differentiable(operand):
            sources.append(operand.handle if is_variable else operand)
        return operand.handle if is_variable else operand

    # Python renames some inputs, but keeps their order.
    names = list(inspect.signature(op).parameters)
    parameters = dict(zip(names, map(make, call["inputs"], call["variables"]), strict=False))
    spelling = {name.replace("_", "").lower(): name for name in names}
    parameters |= {spelling[name.lower()]: value for name, value in call["attrs"].items()}
    if variables and "dtype" in names:
        parameters["dtype"] = variables[0].dtype
    if not call["isGradient"]:
        return lambda: (op(**parameters), variables)

    with tf.GradientTape(persistent=True) as tape:
        tape.watch(sources)
        outputs = tf.nest.flatten(op(**parameters))
    targets = [y for i, y in enumerate(outputs) if is_differentiable(y) and i == call.get("target", i)]
    ones = [tf.ones_like(y) for y in targets]
    # A gather's gradient is only a note of its rows until it is made dense.
    return lambda: (
        [tf.convert_to_tensor(g) for g in tape.gradient(targets, sources, ones) if g is not None],
        variables,
    )


def best_time(call, copies, turns, ms):
    runs = [prepare(call) for _ in range(copies)]
    times = []
    while len(times) < turns and sum(times) < (3 * ms if len(times) < 2 else ms):
        start = time.perf_counter()
        _ = [run() for run in runs]
        del _
        times.append((time.perf_counter() - start) * 1000)
    return min(times) / copies


def main(jobs_path, times_path):
    tf.config.threading.set_intra_op_parallelism_threads(1)
    tf.config.threading.set_inter_op_parallelism_threads(1)
    with open(jobs_path) as jobs, open(times_path, "a", buffering=1) as times:
        for job in json.load(jobs):
            try:
                result = {"ms": [best_time(call, copies, **job["effort"]) for call, copies in job["calls"]]}
            except Exception as error:  # It has no such op, kernel or gradient.
                result = {"refusal": f"{type(error).__name__}: {error}"[:200]}
            print(json.dumps({"key": job["key"], "name": job["name"], **result}), file=times)


main(*sys.argv[1:])
