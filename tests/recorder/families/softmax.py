"""Softmax and the cross-entropies."""

from math import inf, nan


def distributions(r, shape, dtype="float32", axis=-1):
    weights = r.floats(shape, dtype, 0.1, 1)
    return weights / weights.sum(axis, keepdims=True)


def cases(r):
    for name in ["nn.softmax", "nn.log_softmax"]:
        for shape in [[1], [2, 2], [2, 3], [3, 10], [2, 23], [1, 1030], [0, 3], [2, 0]]:
            r.op(name, r.floats(shape, low=-5, high=5))
        for axis in [0, 1, -2, 2]:
            r.op(name, r.floats([2, 3, 2], "float64"), axis=axis)
        r.op(name, r.floats([2, 3], "float16"))
        for dtype in ["float32", "float64"]:
            rows = [[inf, 1], [-inf, 1], [-inf, -inf], [1, nan], [1000, 1001], [-1e30, 1e30]]
            r.using(gradients=False).op(name, r.array(rows, dtype))
        r.refused(name, r.floats([]))
        r.refused(name, r.ints([2]))
        r.refused(name, r.floats([2, 2]), axis=2)

    name = "nn.softmax_cross_entropy_with_logits"
    for shape, dtype in [([4], "float32"), ([3, 5], "float32"), ([2, 2, 3], "float64"), ([0, 3], "float32")]:
        r.op(name, distributions(r, shape, dtype), r.floats(shape, dtype))
    r.op(name, distributions(r, [3, 2, 2], axis=0), r.floats([3, 2, 2]), axis=0)
    r.using(gradients=False).op(name, distributions(r, [1, 3]), r.floats([2, 3]))
    r.op(name, r.array([[0, 1]], "int32"), r.array([[500, -500]]))
    r.op("compat.v1." + name, labels=distributions(r, [2, 3]), logits=r.floats([2, 3]))
    r.refused(name, r.floats([2, 3]), r.floats([2, 4]))

    name = "nn.sparse_softmax_cross_entropy_with_logits"
    for rows, dtype in [([], "float32"), ([4], "float32"), ([2, 2], "float64"), ([0], "float32")]:
        r.op(name, r.ints(rows, high=3), r.floats(rows + [3], dtype))
    r.op(name, r.array([1, 0], "int64"), r.array([[-inf, 1], [-300, 300]]))
    for labels in [[3], [-1], [0, 0], [[0]]]:
        r.refused(name, r.array(labels, "int32"), r.floats([1, 3]))
    r.refused(name, r.floats([1]), r.floats([1, 3]))

    labels, logits = r.array([0, 1, 0.3, 1, 0, 1]), r.array([0, 0, -2, 20, 100, -100])
    r.op("nn.sigmoid_cross_entropy_with_logits", labels, logits)
    r.op("nn.weighted_cross_entropy_with_logits", labels[2:], logits[2:], 3)
    r.op("nn.weighted_cross_entropy_with_logits", r.floats([2, 3], low=0, high=1), r.floats([2, 3]), r.floats([3]))
    r.using(graph=False).refused("nn.sigmoid_cross_entropy_with_logits", r.floats([1]), r.floats([2]))
