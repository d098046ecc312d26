"""Times tiny eager ops from Python. It runs in `tensorscope python` and in real TensorFlow alike."""

import statistics
import time

import tensorflow as tf

CALLS, ROUNDS = 200, 201
x = tf.constant([1.0, 2.0, 3.0, 4.0])
ROWS = {"tf.add(x, x)": lambda: tf.add(x, x), "x + x": lambda: x + x, "x * 2.0": lambda: x * 2.0}


def microseconds(call):
    start = time.perf_counter()
    for _ in range(CALLS):
        call()
    return (time.perf_counter() - start) / CALLS * 1e6


print(f"| From Python, on 4 floats | Median of {ROUNDS} rounds | Best |\n| --- | --: | --: |")
for label, call in ROWS.items():
    times = [microseconds(call) for _ in range(ROUNDS)]
    print(f"| `{label}` | {statistics.median(times):.1f} µs | {min(times):.1f} µs |")
