import numpy as np

NAN, INF = float("nan"), float("inf")

EINSUMS = [
    ("ij,jk", [2, 3], [3, 4]),
    ("ij, kj -> ki", [2, 3], [4, 3]),
    ("bhqd,bkhd->bqhk", [2, 2, 3, 2], [2, 1, 2, 2]),
    ("i,i", [5], [5]),
    ("i,i->i", [5], [5]),
    ("i,j->ji", [2], [3]),
    (",i->i", [], [3]),
    ("ij,k->j", [2, 3], [2]),
    ("ii", [3, 3]),
    ("iji->ji", [3, 2, 3]),
    ("iij,jkk->k", [2, 2, 3], [3, 2, 2]),
    ("ba", [2, 3]),
    ("aB", [2, 3]),
    ("ijk->j", [2, 3, 2]),
    ("...ij,...jk->...ik", [2, 1, 2, 3], [3, 3, 2]),
    ("...i,ij->...j", [2, 2, 3], [3, 2]),
    ("i...j,j...->...i", [2, 1, 3], [3, 2, 2]),
    ("a...a->...", [2, 3, 2]),
    ("...j,ij", [2, 3], [4, 3]),
    ("...i->i", [3]),
    ("ij,jk->ik", [2, 0], [0, 3]),
    ("ij,jk,kl->li", [2, 3], [3, 4], [4, 2]),
    ("i,j,ij,k", [2], [3], [2, 3], [2]),
    ("...i,ij,...j->...", [2, 3], [3, 2], [2, 1, 2]),
]


def products(r):
    for equation, *shapes in EINSUMS:
        r.op("einsum", equation, *[r.floats(shape, "float64") for shape in shapes])
    r.op("einsum", "ij,jk->ki", r.floats([9, 17]), r.floats([17, 5]), name="product")
    r.op("einsum", "ij,j", r.ints([2, 3], "int64"), r.ints([3], "int64"))
    for equation, *shapes in [
        ("ij,jk", [2, 1], [3, 2]),
        ("i->ii", [2]),
        ("ij->k", [2, 2]),
        ("ij", [2]),
        ("ii", [2, 3]),
        ("i,j", [2]),
        ("i1", [2, 2]),
        ("...,...", [2], [3]),
    ]:
        r.refused("einsum", equation, *map(r.floats, shapes))
    for axes in [0, 1, [1, 0], [[1, 0], [0, 2]], [[-1], [0]], [[], []]]:
        r.op("tensordot", r.floats([2, 3]), r.floats([3, 2, 2]), axes)
    r.op("tensordot", r.floats([2, 3]), r.floats([2, 3]), 2)
    r.op("tensordot", r.floats([]), r.floats([2]), 0)
    for axes in [-1, 3, [[0], [0, 1]], [[0], [0]], [0, 1, 0]]:
        r.refused("tensordot", r.floats([2, 3]), r.floats([3, 2]), axes)
    r.op("linalg.matvec", r.floats([2, 2, 3]), r.floats([3]))
    r.op("linalg.matvec", r.floats([3, 2]), r.floats([2, 3]), transpose_a=True)
    r.refused("linalg.matvec", r.floats([2, 3]), r.floats([2]))
    r.op("linalg.trace", r.floats([2, 3, 4]))
    r.refused("linalg.trace", r.floats([3]))


def systems(r):
    def regular(shape, dtype="float64"):
        return (r.floats(shape, dtype, -1, 1) + 3 * np.eye(shape[-1])[::-1]).astype(dtype)

    def definite(shape):
        a = regular(shape)
        return a @ np.swapaxes(a, -1, -2)

    singular = r.array([[1, 2], [2, 4]])
    for name in ["linalg.det", "linalg.slogdet", "linalg.inv"]:
        r.op(name, regular([2, 3, 3]))
        r.op(name, regular([4, 4], "float32"))
        r.op(name, regular([1, 1]))
        r.op(name, r.floats([2, 0, 0]))
        r.op(name, r.floats([0, 2, 2]))
        r.refused(name, r.floats([2, 3]))
        r.refused(name, r.floats([2]))
        r.refused(name, r.ints([2, 2]))
    for name in ["linalg.det", "linalg.slogdet"]:
        r.using(gradients=False).op(name, r.array([singular, [[NAN, 2], [2, 4]], [[0, 0], [0, 1]]]))
    r.op("linalg.inv", regular([3, 3]), True)
    r.refused("linalg.inv", singular)
    r.refused("linalg.inv", r.array([[NAN, 2], [2, 4]]))
    for adjoint in [False, True]:
        r.op("linalg.solve", regular([2, 3, 3]), r.floats([2, 3, 2], "float64"), adjoint)
        for lower in [False, True]:
            r.op("linalg.triangular_solve", definite([2, 1, 3, 3]), r.floats([2, 3, 2], "float64"), lower, adjoint)
    r.refused("linalg.solve", singular, r.floats([2, 1]))
    r.refused("linalg.solve", regular([2, 2, 2], "float32"), r.floats([2, 1]))
    r.refused("linalg.solve", regular([2, 2], "float32"), r.floats([3, 1]))
    r.using(gradients=False).op("linalg.triangular_solve", r.array([[0, 0], [1, 1]]), r.array([[1], [2]]))
    r.op("linalg.cholesky", definite([2, 4, 4]))
    r.op("linalg.cholesky", r.array([[4, 99], [2, 5]]))
    r.using(gradients=False).op("linalg.cholesky", r.array([[[0]], [[-1]], [[4]]]))
    r.op("linalg.cholesky_solve", np.linalg.cholesky(definite([3, 3])), r.floats([3, 2], "float64"))
    r.op("linalg.logdet", definite([2, 3, 3]))


def norms(r):
    for order in ["euclidean", 1, 2, 3, 0.5, INF]:
        r.op("norm", r.floats([2, 3], "float64"), order)
        r.op("linalg.norm", r.floats([2, 3, 1]), order, 1, order == 1)
    for order in ["fro", 1, INF]:
        r.op("norm", r.floats([2, 3, 4]), order, [-1, 0])
    for order, axis in [("fro", None), (0, None), (3, [0, 1]), (1, [0, 0]), (1, [0])]:
        r.refused("norm", r.floats([2, 3]), order, axis)
    r.op("nn.l2_loss", r.floats([3, 7]))
    r.op("nn.l2_loss", r.floats([0], "float64"))
    r.op("math.l2_normalize", r.array([[3, 4], [0, 0]]), 1)
    r.op("nn.l2_normalize", r.floats([2, 3]), epsilon=100)
    for limit in [0.5, 100, -1, r.array(1.5)]:
        r.op("clip_by_norm", r.floats([2, 3]), limit)
    r.op("clip_by_norm", r.array([[3, 4], [0, 0]]), 1, [1])
    r.refused("clip_by_norm", r.floats([3]), r.floats([2, 3]))
    r.op("linalg.global_norm", [r.floats([2, 3]), None, r.floats([])])
    for limit in [0.5, 100]:
        r.op("clip_by_global_norm", [r.floats([2, 3]), r.floats([2])], limit)
    r.op("clip_by_global_norm", [r.floats([2])], 1, r.array(4))
    r.using(gradients=False).op("clip_by_global_norm", [r.array([INF, 1]), r.floats([2])], 1)


def cases(r):
    for group in [products, systems, norms]:
        group(r)
