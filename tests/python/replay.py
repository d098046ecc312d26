"""Replays the files of recorded cases that it is given, eagerly and on a tape. Its last line is a report in JSON."""

import json
import math
import operator
import sys
from functools import reduce
from pathlib import Path

import tensorflow as tf

TOLERANCES = {"float16": 2e-3, "bfloat16": 1.6e-2, "float32": 1e-5, "float64": 1e-12}
GRADIENT_SLACK = 10
OPERATORS = {name: getattr(operator, name) for name in "add sub mul pow matmul neg".split()}
OPERATORS["div"] = operator.truediv


class Subscripts:
    def __getitem__(self, key):
        return key


def noise(count, dtype, seed, low, high):
    """As tests/recorder/encoding.py makes it."""
    bits = tf.cast(tf.range(count, dtype=tf.int64) + (seed + 1) * 0x9E3779B9 % 2**32, tf.uint32)
    for _ in range(2):
        bits = (bits ^ (bits // 2**15)) * 0x2C1B3C6D
    values = low + (high - low) * (tf.cast(bits // 2**12, tf.float64) / 2**20)
    return tf.cast(tf.cast(values, tf.float32) if dtype.is_floating else tf.floor(values), dtype)


def elements_of(recorded, dtype):
    read = str if dtype == tf.string else bool if dtype.is_bool else float if dtype.is_floating else int
    return [read(element) for element in recorded["data"]]


def tensor_of(recorded):
    dtype, shape = tf.as_dtype(recorded["dtype"]), recorded["shape"]
    part = dtype.real_dtype
    if "noise" in recorded:
        flat = noise(math.prod(shape) * (1 + dtype.is_complex), part, *recorded["noise"])
    else:
        flat = tf.constant(elements_of(recorded, part), part)
    return tf.reshape(tf.complex(flat[::2], flat[1::2]) if dtype.is_complex else flat, shape)


def argument_of(recorded, inputs):
    if isinstance(recorded, list):
        return [argument_of(item, inputs) for item in recorded]
    match recorded:
        case {"dtype": _, "fixed": True}:
            return tensor_of(recorded)
        case {"dtype": _}:
            inputs.append(tensor_of(recorded))
            return inputs[-1]
        case {"sparse": parts}:
            return tf.SparseTensor(*map(tensor_of, parts))
        case {"rows": [values, *splits]}:
            return tf.RaggedTensor.from_nested_row_splits(tensor_of(values), list(map(tensor_of, splits)))
        case {"number": text}:
            return float(text)
        case {"bigint": text}:
            return int(text)
    return recorded


def subscript(tensor, *keys):
    texts = [key if isinstance(key, str) else f"keys[{i}]" for i, key in enumerate(keys)]
    return tensor[eval(f"Subscripts()[{', '.join(texts) or '()'}]")]


def function_of(call):
    name = call.lstrip(".")
    if name == call:
        return reduce(getattr, call.split("."), tf)
    if name == "at":
        return subscript
    return OPERATORS.get(name) or (lambda owner, *args, **kwargs: getattr(owner, name)(*args, **kwargs))


def check_tensor(actual, recorded, tolerance, slack):
    assert (actual.dtype.name, actual.shape.as_list()) == (recorded["dtype"], recorded["shape"]), repr(actual)[:80]
    part = actual.dtype.real_dtype
    flat = tf.reshape(actual, [-1])
    if actual.dtype.is_complex:
        flat = tf.reshape(tf.stack([tf.math.real(flat), tf.math.imag(flat)], 1), [-1])
    flat = flat[:: recorded.get("stride", 1)]
    expected = elements_of(recorded, part)
    allowed = 0
    if part.is_floating:
        allowed = (TOLERANCES[part.name] if tolerance is None else tolerance) * slack
        expected = tf.cast(tf.constant(expected, part), tf.float64).numpy().tolist()
        flat = tf.cast(flat, tf.float64)
    sizes = sorted(abs(value) for value in expected if allowed and value and math.isfinite(value)) or [1]
    for got, wanted in zip(flat.numpy().tolist(), expected, strict=True):
        got = got.decode(errors="replace") if isinstance(got, bytes) else got
        if got != wanted and (got == got or wanted == wanted):
            limit = allowed and math.isfinite(wanted) and allowed * (abs(wanted) + sizes[len(sizes) // 2])
            assert limit and abs(got - wanted) <= limit, f"{got} is not {wanted}"


def pairs(result, recorded):
    if not isinstance(recorded, list):
        return [(result, recorded)]
    return [pair for item, wanted in zip(result, recorded, strict=True) for pair in pairs(item, wanted)]


def check(result, recorded, tolerance, slack=1):
    for actual, wanted in pairs(result, recorded):
        if wanted is None:
            assert actual is None
        elif "sparse" in wanted:
            check([actual.indices, actual.values, actual.dense_shape], wanted["sparse"], tolerance)
        elif "ragged" in wanted:
            rows = tf.nest.flatten(wanted["ragged"])
            check_tensor(
                tf.reshape(actual.flat_values, [-1]),
                {"dtype": wanted.get("dtype", "string"), "shape": [len(rows)], "data": rows},
                tolerance,
                slack,
            )
            tf.nest.assert_same_structure(actual.to_list(), wanted["ragged"])
        else:
            check_tensor(tf.convert_to_tensor(actual), wanted, tolerance, slack)


def has_gradient(dtype):
    return dtype.is_floating or dtype.is_complex


def weighted_sum(result, recorded):
    floats = [y for y, wanted in pairs(result, recorded) if "dtype" in wanted and has_gradient(y.dtype)]
    weights = [{"dtype": y.dtype.name, "shape": y.shape.as_list(), "noise": [i, -1, 1]} for i, y in enumerate(floats)]
    return reduce(operator.add, (tf.reduce_sum(y * tensor_of(w)) for y, w in zip(floats, weights, strict=True)))


def replay(case):
    inputs = []
    args = argument_of(case["args"], inputs)
    kwargs = {key: argument_of(value, inputs) for key, value in case.get("kwargs", {}).items()}
    if "texts" in case:
        assert str(args[0]) == case["texts"].get("tensor", str(args[0]))
        return
    function = function_of(case["call"])
    if "error" in case:
        try:
            function(*args, **kwargs)
        except (tf.errors.OpError, ValueError, TypeError, LookupError, SyntaxError):
            return
        raise AssertionError("it was not refused")
    if "seed" in case:
        tf.random.set_seed(case["seed"])
    sources = [tensor for tensor in inputs if has_gradient(tensor.dtype)]
    with tf.GradientTape() as tape:
        tape.watch(sources)
        result = function(*args, **kwargs)
        target = weighted_sum(result, case["result"]) if case.get("gradients") else None
    check(result, case["result"], case.get("tolerance"))
    if target is not None:
        check(tape.gradient(target, sources), case["gradients"], case.get("tolerance"), GRADIENT_SLACK)


report = {"count": 0, "failures": []}
for path in map(Path, sys.argv[1:]):
    for number, line in enumerate(path.read_text().splitlines(), 1):
        case = json.loads(line)
        report["count"] += 1
        try:
            replay(case)
        except Exception as error:
            report["failures"].append(f"{path.name}:{number} {case['call']}: {error!r}")
print(json.dumps(report))
