"""Matrix decompositions, and what is computed from them."""

import numpy as np


def cases(r):
    for dtype, tolerance in [("float32", 1e-4), ("float64", 1e-10)]:
        close = r.using(tolerance=tolerance)
        for shape in [[3, 3], [5, 3], [2, 3, 4], [1, 1], [7, 7]]:
            close.op("linalg.svd", r.floats(shape, dtype))
            close.op("linalg.qr", r.floats(shape, dtype))
            close.op("linalg.pinv", r.floats(shape, dtype))
        for shape in [[2, 2], [2, 3, 3], [6, 6]]:
            close.op("linalg.eigh", r.floats(shape, dtype))
            close.using(gradients=False).op("linalg.lu", r.floats(shape, dtype))
        close.op("linalg.eigvalsh", r.floats([20, 20], dtype))
        close.op("linalg.svd", r.floats([30, 18], dtype), compute_uv=False)
        close.op("linalg.pinv", r.floats([17, 24], dtype))
        close.op("linalg.expm", r.floats([2, 3, 3], dtype))
    close = r.using(tolerance=1e-4)
    values = close.using(gradients=False)
    for shape in [[4, 2], [2, 4]]:
        values.op("linalg.svd", r.floats(shape), full_matrices=True)
        values.op("linalg.qr", r.floats(shape), full_matrices=True)
        close.op("linalg.lstsq", r.floats(shape), r.floats([shape[0], 2]))
        close.op("linalg.lstsq", r.floats(shape), r.floats([shape[0], 1]), l2_regularizer=0.5)
        values.op("linalg.lstsq", r.floats(shape), r.floats([shape[0], 1]), fast=False)
    for matrix in [[[1, 2], [3, 4]], [[1, 2], [3, 4], [5, 6]], [[2, 1], [1, 2]], np.eye(3), np.zeros([2, 2])]:
        values.op("linalg.svd", r.array(matrix))
        values.op("linalg.qr", r.array(matrix))
    values.op("linalg.eigh", r.array([[2, 1], [1, 2]]))
    values.op("linalg.eigvals", r.array([[1, 2], [3, 4]]))
    values.op("linalg.eigvals", r.floats([2, 5, 5], "complex128"))
    values.op("linalg.svd", r.floats([0, 2, 3]))
    values.op("linalg.lstsq", r.array([[1, 2], [2, 4]]), r.array([[1], [2]]), fast=False)
    values.op("linalg.lu_solve", r.floats([3, 3]), r.array([2, 0, 1], "int32"), r.floats([3, 2]))
    r.op("linalg.matrix_rank", r.array([[[1, 2], [2, 4]], [[1, 0], [0, 1]]]))
    r.op("linalg.cross", r.floats([2, 3]), r.floats([2, 3]))
    r.op("linalg.normalize", r.floats([2, 3]), axis=1)
    close.using(graph=False).op("norm", r.floats([3, 2, 4]), ord=2, axis=[0, 2])
    r.refused("linalg.svd", r.floats([3]))
    r.refused("linalg.eigh", r.floats([2, 3]))
    r.refused("linalg.lu", r.array([[1, 2], [2, 4]]))
    r.refused("linalg.cross", r.floats([2]), r.floats([2]))
    r.refused("linalg.lstsq", r.floats([3, 2]), r.floats([2, 1]))
