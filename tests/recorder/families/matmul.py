"""Matrix products: every transposition, batches that broadcast, empty sizes and each dtype."""

import itertools


def cases(r):
    def product(make, a_batch, b_batch, m, k, n, flip_a=False, flip_b=False):
        a = make(a_batch + ([k, m] if flip_a else [m, k]))
        b = make(b_batch + ([n, k] if flip_b else [k, n]))
        r.op("matmul", a, b, transpose_a=flip_a, transpose_b=flip_b)

    batches = [([3], [3]), ([2, 3], []), ([], [2]), ([2, 1], [3]), ([1, 2], [3, 1]), ([2], [1, 1]), ([0], [1])]
    for flips in itertools.product([False, True], repeat=2):
        for sizes in [(1, 1, 1), (5, 7, 3), (1, 19, 11), (11, 19, 1), (21, 70, 26), (0, 3, 2), (2, 0, 3)]:
            product(r.floats, [], [], *sizes, *flips)
        for batch in batches:
            product(r.floats, *batch, 2, 3, 4, *flips)
        product(lambda shape: r.floats(shape, "float64"), [2], [], 5, 9, 6, *flips)
        for dtype in ["int32", "int64"]:
            product(lambda shape: r.ints(shape, dtype, -9, 9), [], [2], 5, 3, 9, *flips)
    for dtype in ["float16", "bfloat16"]:
        product(lambda shape: r.floats(shape, dtype, 0, 1), [], [], 3, 4, 5)

    r.op("matmul", r.array([[2**31 - 1, 3]], "int32"), r.array([[2], [5]], "int32"))
    r.op("matmul", r.array([[2**62 + 1, 3]], "int64"), r.array([[3], [5]], "int64"))
    r.using(gradients=False).op("matmul", r.array([[float("inf")], [1]]), r.array([[0, 1, -1]]))
    r.op("matmul", r.floats([2, 2]), [[1, 2], [3, 4]])
    r.op("linalg.matmul", r.floats([3, 2]), r.floats([4, 3]), adjoint_a=True, adjoint_b=True)
    r.op("matmul", r.floats([2, 3]), r.floats([3, 2]), a_is_sparse=True)
    r.op("matmul", r.ints([2, 3], "int8", -128, 128), r.ints([3, 2], "int8", -128, 128), output_type="int32")
    r.op("matmul", r.ints([2, 2, 3], "uint8", 0, 256), r.ints([3, 2], "int8", -128, 128), output_type="int32")

    r.refused("matmul", r.floats([2, 3]), r.floats([2, 3]))
    r.refused("matmul", r.floats([3]), r.floats([3, 2]))
    r.refused("matmul", r.floats([2, 2, 3]), r.floats([3]))
    r.refused("matmul", r.floats([2, 2, 3]), r.floats([3, 3, 2]))
    r.refused("matmul", r.floats([2, 2]), r.ints([2, 2]))
    r.refused("matmul", r.bools([2, 2]), r.bools([2, 2]))
    r.refused("matmul", r.floats([2, 2]), r.floats([2, 2]), transpose_a=True, adjoint_a=True)
