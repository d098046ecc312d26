"""Complex numbers."""


def cases(r):
    def z(*shape, dtype="complex128"):
        return r.floats(list(shape), dtype)

    for dtype in ["complex64", "complex128"]:
        for name in "abs math.angle math.real math.imag math.conj exp transpose reduce_sum ones_like".split():
            r.op(name, z(2, 3, dtype=dtype))
        for name in "add subtract multiply divide".split():
            r.op(name, z(2, 3, dtype=dtype), z(3, dtype=dtype))
        r.op("cast", z(3, dtype=dtype), "float32")
        r.op("cast", r.floats([3]), dtype)
        r.op(".at", z(3, 4, dtype=dtype), "::-1, 1::2")
        r.op("where", r.bools([2, 3]), z(3, dtype=dtype), z(2, 1, dtype=dtype))
        r.printed(r.array([1 + 2j, -3.5 - 0.25j, 10j], dtype))
        r.printed(r.array([[1e-6 + 1j, 2], [complex("nan+infj"), complex(0, float("nan"))]], dtype))
        for value in [1 + 2j, 2.5j, complex(-1.5, -0.0), 1e20 - 1e-7j]:
            r.printed(r.array(value, dtype))
    for name in """negative square sqrt math.rsqrt math.log math.reciprocal sin cos tan sinh cosh reduce_mean
            reduce_prod cumsum zeros_like linalg.inv linalg.adjoint linalg.trace linalg.diag norm""".split():
        r.op(name, z(3, 3))
    r.using(gradients=False).op("sign", z(3))
    r.using(gradients=False).op("math.reduce_euclidean_norm", z(2, 3), 1)
    r.op("complex", r.floats([2, 1]), r.floats([3]))
    r.op("cast", z(3), "complex64")
    r.op("pow", z(3), z(3))
    r.op("multiply", z(3), 2)
    r.op("equal", r.array([1j, 1, 2], "complex64"), r.array([1j, 1 + 1j, 3], "complex64"))
    r.op("math.angle", r.array([-1, 2]))
    for flags in [{}, {"transpose_a": True}, {"adjoint_a": True}, {"adjoint_b": True}, {"transpose_b": True}]:
        r.op("matmul", z(2, 2), z(2, 2), **flags)
        r.op("matmul", z(2, 2, 2), z(2, 2), **flags)
    r.op("einsum", "ij,kj->ki", z(2, 3), z(2, 3))
    r.op("linalg.solve", z(3, 3), z(3, 2), adjoint=True)
    r.op("transpose", z(2, 3), conjugate=True)
    r.op("concat", [z(2), z(3)], 0)
    r.op("stack", [z(2), z(2)], 1)
    r.op("tile", z(2, 1), [2, 3])
    r.op("pad", z(2), [[1, 2]])
    r.op("roll", z(5), 2, 0)
    r.using(gradients=False).op("gather", z(4), [3, 0])
    r.op("broadcast_to", z(2, 1), [2, 3])
    r.op("zeros", [2], "complex64")
    r.op("ones", [2], "complex128")
    r.op("eye", 2, dtype="complex64")
    r.op("constant", [1.5, 2], "complex64")
    r.refused("add", z(2), r.floats([2]))
    r.refused("complex", r.ints([2]), r.ints([2]))
