"""Seeded draws, which must be TensorFlow's own numbers."""

from math import inf, nan

FLOATS = ["float16", "bfloat16", "float32", "float64"]


def distributions(r):
    exact = r.using(tolerance=0)
    for seed, dtype in enumerate(FLOATS):
        for shape in [[], [3, 7], [4099]]:
            exact.using(seed=seed).op("random.uniform", shape, dtype=dtype)
            r.using(seed=seed).op("random.normal", shape, dtype=dtype)
            r.using(seed=seed).op("random.truncated_normal", shape, dtype=dtype)
        exact.using(seed=seed).op("random.uniform", [9], -2.5, 7, dtype, 11)
        exact.using(seed=seed).op("random.uniform", [9], maxval=0.3, dtype=dtype)
        r.using(seed=seed).op("random.normal", [9], 1.5, 0.25, dtype, 11)
    for seed in [-5, 2**31 - 1, 2**31, 2**32 + 7, 2**70]:
        exact.using(seed=seed).op("random.uniform", [3])
        exact.using(seed=0).op("random.uniform", [3], seed=seed)
    exact.using(seed=0).op("random.uniform", [3], seed=0)
    for dtype, low, high in [("int32", 0, 10), ("int32", -(2**31), 2**31 - 1), ("int64", -3, 4)]:
        r.using(seed=7).op("random.uniform", [21], low, high, dtype)
    r.using(seed=7).op("random.uniform", [21], -(2**63), 2**63 - 1, "int64")
    r.using(seed=7).op("random.uniform", [0, 2], 3, 3, "int32")
    exact.using(seed=7).op("random.uniform", [2, 3], [0.5, 10, 100], 200)
    r.using(seed=7).op("random.normal", r.array([2, 2], "int64"), r.floats([2]))
    r.using(seed=7).op("random.normal", [0, 3])
    r.refused("random.uniform", [2], dtype="int32")
    r.refused("random.uniform", [2], 5, 5, "int32")
    r.refused("random.uniform", [2], [0, 1], 5, "int32")
    r.refused("random.uniform", [2], dtype="bool")
    for name in ["uniform", "normal", "truncated_normal"]:
        r.refused(f"random.{name}", [2, -1])
        r.refused(f"random.{name}", [[2]])
        r.refused(f"random.{name}", 3)
    r.refused("random.normal", [2], dtype="int32")


def choices(r):
    seeded = r.using(seed=3)
    for shape in [[], [1], [2], [17], [6, 2], [1, 5], [0], [3, 0], [1000]]:
        seeded.op("random.shuffle", r.ints(shape, high=1000))
    seeded.op("random.shuffle", r.array(list("abcdefg"), "string"), seed=5)
    for dtype in ["float16", "float32", "float64"]:
        seeded.op("random.categorical", r.floats([3, 5], dtype), 7)
    seeded.op("random.categorical", r.array([[-inf, 0, nan, 1], [1000, inf, 1001, 0]]), 9, "int32", 4)
    seeded.op("random.categorical", r.array([[-inf, -inf]]), 2)
    seeded.op("random.categorical", r.floats([2, 3]), 0)
    r.refused("random.categorical", r.floats([3]), 2)
    r.refused("random.categorical", r.floats([2, 0]), 2)
    r.refused("random.categorical", r.floats([2, 3]), -1)
    r.refused("random.categorical", r.floats([2, 3]), 1, "float32")


def dropout(r):
    seeded = r.using(seed=5, tolerance=0)
    for dtype in FLOATS:
        seeded.op("nn.dropout", r.floats([4, 5], dtype), 0.3)
        seeded.op("nn.dropout", r.floats([4, 5], dtype), r.array(0.3, dtype), seed=2)
    seeded.op("nn.dropout", r.floats([4, 5]), 0.5, [4, 1])
    seeded.op("nn.dropout", r.floats([4, 5]), 0.5, [1, None])
    seeded.op("nn.dropout", r.floats([3]), 0)
    seeded.op("nn.dropout", r.array([inf, nan, -1] * 4), 0.5)
    seeded.op("compat.v1.nn.dropout", r.floats([4, 5]), 0.8)
    seeded.op("compat.v1.nn.dropout", r.floats([4, 5]), r.array(0.8))
    seeded.op("compat.v1.nn.dropout", r.floats([4, 5]), rate=0.8)
    for rate in [-0.1, 1, r.floats([2]), r.array(0.5, "float64")]:
        r.refused("nn.dropout", r.floats([2]), rate)
    r.refused("nn.dropout", r.ints([2]), 0.5)
    r.refused("nn.dropout", r.floats([2]), 0.5, [3])
    r.refused("compat.v1.nn.dropout", r.floats([2]))
    r.refused("compat.v1.nn.dropout", r.floats([2]), 0.5, rate=0.5)


def cases(r):
    distributions(r)
    choices(r)
    dropout(r)
