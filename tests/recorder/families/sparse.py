"""Sparse tensors: conversion, order and arithmetic."""

import tensorflow as tf


def sparse(r, shape, dtype="float32"):
    return tf.sparse.from_dense(r.ints(shape, dtype, 1, 9) * r.ints(shape, dtype, 0, 2))


def listed(indices, values, shape):
    return tf.SparseTensor(indices, values, shape)


def conversion(r):
    shuffled = listed([[2, 1], [0, 3], [2, 0], [1, 1]], [1.5, 2.5, 3.5, 4.5], [3, 4])
    for dtype in ["float16", "float64", "int8", "int64"]:
        r.op("sparse.to_dense", sparse(r, [3, 2, 4], dtype))
        r.op("sparse.from_dense", r.ints([3, 4], dtype, -1, 2))
    r.op("sparse.to_dense", sparse(r, [3, 4]), r.floats([]))
    r.op("sparse.to_dense", sparse(r, [0, 4]))
    r.op("sparse.to_dense", listed([[1]], ["a"], [3]))
    r.op("sparse.to_dense", listed([[1]], ["a"], [3]), "-")
    r.op("sparse.to_dense", listed([[1]], [True], [3]))
    r.op("sparse.to_dense", shuffled, validate_indices=False)
    r.op("sparse.from_dense", r.array(["", "a", ""], "string"))
    r.op("sparse.from_dense", r.bools([2, 3]))
    r.op("compat.v1.sparse_to_dense", [[0, 1], [1, 2]], [2, 3], r.floats([2]), r.floats([]))
    r.using(gradients=False).op("compat.v1.sparse_to_dense", [1, 3], [5], r.floats([]))
    r.op("compat.v1.sparse_to_dense", 2, [4], 7)
    r.refused("sparse.to_dense", shuffled)
    r.refused("sparse.to_dense", sparse(r, [2]), [1.5])
    for indices in [[[0, 0], [0, 0]], [[0, 0], [2, 0]], [[0, -1], [1, 0]]]:
        r.refused("sparse.to_dense", listed(indices, [1, 2], [2, 2]))
    r.refused("compat.v1.sparse_to_dense", [1, 3], [5], [1, 2, 3])
    r.refused("compat.v1.sparse_to_dense", [1, 3], [5, 5], 1)
    r.op("sparse.reorder", shuffled)
    r.op("sparse.reorder", listed([[2**31, 1], [5, 2**20]], ["a", "b"], [2**32, 2**21]))
    r.op("sparse.transpose", shuffled)
    r.op("sparse.transpose", sparse(r, [2, 3, 4]), [1, 2, 0])
    r.refused("sparse.transpose", shuffled, [0, 2])


def sums(r):
    for dtype in ["float32", "float64", "int16", "int64"]:
        r.op("sparse.add", sparse(r, [3, 4], dtype), sparse(r, [3, 4], dtype))
        r.op("sparse.add", sparse(r, [3, 4], dtype), r.ints([3, 4], dtype))
        r.op("sparse.reduce_sum", sparse(r, [3, 4], dtype), 1)
    r.op("sparse.add", r.floats([5]), sparse(r, [5]))
    a = listed([[0], [1], [2]], [0.1, 2.0, 3.0], [4])
    b = listed([[1], [2], [3]], [-2.0, -2.5, 0.1], [4])
    for threshold in [0, 0.5, 0.6]:
        r.op("sparse.add", a, b, threshold)
    r.refused("sparse.add", a, sparse(r, [5]))
    r.refused("sparse.add", a, sparse(r, [4, 1]))
    r.refused("sparse.add", a, r.floats([1]))
    r.refused("sparse.add", a, sparse(r, [4], "int32"))
    r.refused("sparse.add", r.floats([2]), r.floats([2]))
    r.refused("sparse.add", listed([[4]], [1.5], [4]), r.floats([4]))
    cube = sparse(r, [2, 3, 4])
    for axis in [None, 0, -1, [0, 2], [1, 1]]:
        for keepdims in [False, True]:
            r.op("sparse.reduce_sum", cube, axis, keepdims)
            r.op("sparse.reduce_sum", cube, axis, keepdims, output_is_sparse=True)
    r.refused("sparse.reduce_sum", cube, 3)


def products(r):
    matmul = "sparse.sparse_dense_matmul"
    for dtype in ["float16", "float64", "int32"]:
        r.op(matmul, sparse(r, [3, 4], dtype), r.ints([4, 5], dtype))
    for flip_a in [False, True]:
        for flip_b in [False, True]:
            a = sparse(r, [4, 3] if flip_a else [3, 4])
            r.op(matmul, a, r.floats([9, 4] if flip_b else [4, 9]), flip_a, flip_b)
            r.op(matmul, r.floats([4, 4]), sparse(r, [4, 4]), flip_a, flip_b)
    r.op(matmul, sparse(r, [3, 0]), r.floats([0, 2]))
    r.refused(matmul, sparse(r, [3, 4]), r.floats([3, 4]))
    r.refused(matmul, sparse(r, [3]), r.floats([3, 4]))
    r.refused(matmul, listed([[0, 2]], [1.5], [2, 2]), r.floats([2, 2]))


def cases(r):
    conversion(r)
    sums(r)
    products(r)
