NAN, INF = float("nan"), float("inf")


def cases(r):
    for name in ["argmax", "argmin"]:
        for dtype in ["float16", "float64", "int8", "uint32", "int64", "uint64"]:
            r.op(name, r.ints([3, 5, 2], dtype, 0, 4), 1)
        r.op(name, r.bools([4, 3]), output_type="int32")
        r.op(name, r.array([[NAN, 1, 3, NAN, 0], [NAN] * 5, [INF, -INF, INF, -INF, 0]]), -1)
        r.op(name, r.floats([0, 3]), 1)
        r.op(f"compat.v1.{name}", r.floats([2, 3]), dimension=1)
        r.refused(name, r.floats([0, 3]), 0)
        r.refused(name, r.floats([]))
        r.refused(name, r.floats([2, 3]), [1])
    for k in [0, 1, 3, 6]:
        r.op("math.top_k", r.ints([2, 6], "float32", -2, 2), k)
    r.op("math.top_k", r.ints([150], "int64", -(2**40), 2**40), 70)
    r.op("nn.top_k", r.floats([2, 2, 4], "float64"), r.array(2, "int32"), index_type="int64")
    r.op("math.top_k", r.array([0, -0.0, 0, -INF, INF]), 5)
    r.op("math.top_k", r.floats([0, 4]), 2)
    for k in [-1, 4]:
        r.refused("math.top_k", r.floats([3]), k)
    r.refused("math.top_k", r.floats([]))
    for name in ["sort", "argsort"]:
        for direction in ["ASCENDING", "DESCENDING"]:
            r.op(name, r.floats([3, 2, 4]), 0, direction)
            r.op(name, r.ints([80], "float64", -9, 9), direction=direction)
            r.op(name, r.array([5, -(2**31), 2**31 - 1, 0, 5], "int32"), direction=direction)
            r.op(name, r.array([5, 0, 255, 7], "uint8"), direction=direction)
        r.op(name, r.array([5, 0, 2**64 - 1, 2**63], "uint64"))
        r.op(name, r.floats([2, 0]))
        r.refused(name, r.floats([3]), direction="up")
        r.refused(name, r.floats([3]), 1)
    scores = r.array([[1, 1, 1], [NAN, 2, 1], [1, 2, 3], [INF, 0, 0], [3, 1, 2]])
    for k in [1, 2]:
        r.op("math.in_top_k", r.array([2, 1, 5, 0, 2], "int64"), scores, k)
    r.op("compat.v1.nn.in_top_k", scores, r.array([0, 1, 2, 0, 1], "int32"), 2)
    r.refused("math.in_top_k", r.ints([2]), scores, 1)
    for name in ["unique", "unique_with_counts"]:
        r.op(name, r.ints([20], "int64", -3, 3), "int64")
        r.using(gradients=False).op(name, r.array([1, NAN, NAN, 0, -0.0, 1]))
        r.op(name, r.array(["b", "", "a", "b", ""], "string"))
        r.op(name, r.bools([5]))
        r.op(name, r.ints([0]))
        r.refused(name, r.ints([2, 2]))
