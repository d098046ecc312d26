NAN, INF = float("nan"), float("inf")


def folds(r):
    for name in ["reduce_sum", "reduce_mean", "reduce_prod", "reduce_max", "reduce_min"]:
        for axis in [None, 0, -1, [0, 2], [3, 1], []]:
            r.op(name, r.floats([2, 3, 2, 3], "float64"), axis, keepdims=axis in (0, [3, 1]))
        for dtype in ["int8", "uint8", "int32", "uint32", "int64", "uint64"]:
            r.op(name, r.ints([3, 5], dtype, 0, 120), 1)
            r.op(name, r.ints([0, 2], dtype), 0)
        r.op(name, r.floats([3, 2], "float16"), 0)
        r.op(name, r.floats([2, 3, 2]), r.array([2, 0], "int64"))
        r.op(name, r.floats([]))
        r.op(name, r.floats([0, 3]), 0)
        r.op(name, r.floats([0, 3]), 1)
        r.using(gradients=False).op(name, r.array([[1, NAN, 2], [INF, 1, 2], [INF, -INF, 0]]), 1)
        r.refused(name, r.floats([2, 3]), 2)
        r.refused(name, r.floats([2, 3]), [1, -1])
        r.refused(name, r.bools([2]))
    r.op("reduce_mean", r.array([2**31 - 1] * 3, "int32"))
    r.op("reduce_mean", r.array([-7, 2], "int32"))
    r.op("reduce_sum", r.array([2**62 + 1, 2**62, 7], "int64"))
    r.op("reduce_max", r.array([[3, 1, 3], [2, 2, 2]]), 1)
    zeros = r.array([[2, 0, 3], [0, 5, 0], [1, 2, 4]])
    for axis in [None, 1, r.array(1, "int32")]:
        r.op("reduce_prod", zeros, axis)
    for name in ["reduce_all", "reduce_any"]:
        for axis in [None, 0, [0, 2]]:
            r.op(name, r.bools([2, 5, 2]), axis)
        r.op(name, r.bools([0, 2]), 0, True)
        r.refused(name, r.ints([2]))


def statistics(r):
    for name in ["reduce_logsumexp", "math.reduce_variance", "math.reduce_std", "math.reduce_euclidean_norm"]:
        r.op(name, r.floats([3, 4]))
        r.op(name, r.floats([3, 4, 2], "float64"), [0, -1], True)
        r.op(name, r.floats([3, 4]), axis=1)
    r.using(gradients=False).op("reduce_logsumexp", r.array([[1000, 1000], [-INF, -INF], [INF, 0], [NAN, 0]]), 1)
    r.op("reduce_logsumexp", r.floats([0, 2]), 0)
    r.refused("math.reduce_variance", r.ints([3]))
    r.op("math.count_nonzero", r.array([0, -0.0, NAN, 2]))
    r.op("math.count_nonzero", r.bools([3, 4]), 0, True, "int32")
    r.op("math.count_nonzero", r.array(["", "a", " ", ""], "string"))
    r.op("nn.moments", r.floats([3, 4, 2]), [0, 1])
    r.op("nn.moments", r.floats([3, 4], "float16"), [1], keepdims=True)
    r.op("nn.moments", r.floats([3, 1]), 0)
    r.op("compat.v1.nn.moments", r.floats([3, 4]), [1], None, "m", True)
    r.op("compat.v1.reduce_sum", r.floats([3, 4]), reduction_indices=[1], keep_dims=True)
    r.op("compat.v1.count_nonzero", r.ints([3, 4], high=2), reduction_indices=1)
    for offset, scale in [(r.floats([3]), r.floats([3])), (None, None)]:
        r.op("nn.batch_normalization", r.floats([2, 3]), r.floats([3]), r.floats([3], low=0.1), offset, scale, 1e-3)


def scans(r):
    for name in ["cumsum", "math.cumprod"]:
        for exclusive in [False, True]:
            for reverse in [False, True]:
                r.op(name, r.floats([2, 3, 2], "float64"), 1, exclusive, reverse)
        r.op(name, r.ints([6], "int8", 50, 100))
        r.op(name, r.floats([3, 9]), reverse=True)
        r.op(name, r.floats([2, 1]), -1, True)
        r.op(name, r.floats([0, 2]))
        # TensorFlow's gradient of cumprod is wrong at a zero: see tests/product-gradients.test.mjs.
        r.using(gradients=name == "cumsum").op(name, r.array([2, 0, 3]))
        r.refused(name, r.floats([]))


def transposes(r):
    for dtype in ["float32", "float64", "uint8", "int16"]:
        r.op("transpose", r.ints([5, 2, 4], dtype), [2, 1, 0])
    r.op("transpose", r.floats([2, 1, 2, 3, 1, 2, 1, 2]), [7, 0, 1, 3, 2, 6, 5, 4])
    r.op("transpose", r.floats([2, 3, 4]), r.array([1, 2, 0], "int64"))
    r.op("transpose", r.array([["a", "b", ""], ["c", "d", "é"]], "string"))
    r.op("transpose", r.floats([]))
    r.op("transpose", r.floats([0, 3]))
    for perm in [[0, 0], [0, 2], [0], [0, 1, 2]]:
        r.refused("transpose", r.floats([2, 3]), perm)
    r.op("linalg.matrix_transpose", r.floats([2, 3, 4]))
    r.refused("linalg.matrix_transpose", r.floats([3]))
    r.op("math.invert_permutation", r.array([3, 0, 2, 1], "int64"))
    r.refused("math.invert_permutation", r.array([-1, 0], "int32"))


def cases(r):
    for group in [folds, statistics, scans, transposes]:
        group(r)
