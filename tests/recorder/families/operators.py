"""The methods that stand for Python's operators."""


def cases(r):
    for method in [".add", ".sub", ".mul", ".div"]:
        for dtype in ["float16", "float32", "float64"]:
            r.op(method, r.floats([2, 1, 3], dtype), r.floats([4, 3], dtype, low=1, high=3))
        r.op(method, r.ints([5]), r.ints([], low=1))
        r.op(method, r.floats([70, 33]), 1.5)
        r.refused(method, r.floats([2, 3]), r.floats([4]))
        r.refused(method, r.floats([2]), r.ints([2]))
    r.using(tolerance=0).op(".add", r.array([2**63 - 1, -5], "int64"), r.array(1, "int64"))
    r.op(".pow", r.floats([2, 3], low=0.5), r.floats([3]))
    r.op(".matmul", r.floats([5, 7]), r.floats([7, 3]))
    r.refused(".matmul", r.floats([5, 7]), r.floats([5, 7]))
    r.using(tolerance=0).op(".neg", r.array([0.0, -0.0, float("inf"), float("nan")]))
