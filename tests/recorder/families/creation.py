"""Making tensors, and asking for or changing their shapes."""

import tensorflow as tf


def filled(r):
    for dtype in ["float16", "bfloat16", "float64", "int8", "uint64", "bool"]:
        r.op("ones", [2, 3], dtype)
        r.op("ones_like", r.ints([2], dtype, 0, 2))
    r.op("zeros", [2], "string")
    r.op("zeros", 3)
    r.op("zeros", [])
    r.op("zeros", [0, 4])
    r.op("ones", [70, 90])
    r.op("zeros", r.array([2, 3], "int64"))
    r.op("zeros_like", r.array(["a", "b"], "string"))
    r.op("zeros_like", r.floats([2, 3]), dtype="int64")
    r.op("compat.v1.ones_like", tensor=r.ints([2, 1]), dtype="float64")
    r.op("fill", [2, 2], "ab")
    r.op("fill", r.array([3, 2], "int32"), r.floats([]))
    r.op("fill", [], 7)
    r.refused("zeros", [2, -1])
    r.refused("zeros", [[2, 2]])
    r.refused("ones", [2], "string")
    r.refused("fill", [2], [1, 2])
    r.op("eye", 3)
    r.op("eye", 2, 4, [2, 1], "int64")
    r.op("eye", 3, 2, dtype="bool")
    r.op("eye", 0)
    r.op("eye", r.array(2, "int32"), r.array(3, "int32"))
    r.refused("eye", 2, -1)


def sequences(r):
    exact = r.using(tolerance=0)
    exact.op("range", 0.1, 1000.5, 0.1)
    exact.op("range", 1, -0.75, -0.3)
    exact.op("range", 0.25, 3, dtype="float64")
    r.using(graph=False).op("range", 3, dtype="float16")
    r.op("range", 0)
    r.op("range", 10, 0, -3)
    r.op("range", 5, 2**31 - 1, 2**29)
    r.op("range", 2**60, 2**60 + 3)
    r.op("range", r.array(4, "int64"))
    r.op("range", r.array(1, "int32"), 4.5)
    r.op("range", r.array(3, "int32"), dtype="float32")
    r.op("range", 7, delta=2)
    r.refused("range", 5, 1)
    r.refused("range", 0.5, 1.5, -1)
    r.refused("range", 1, 1, 0)
    r.refused("range", 0, 5, 0.5, dtype="int32")
    r.refused("range", [1, 2])
    exact.op("linspace", -0.3, 0.9, 7)
    for count in [0, 1, 2, 5]:
        r.op("linspace", r.floats([]), r.floats([]), count)
    r.op("linspace", 0, 10, 4)
    r.op("linspace", r.floats([2, 1]), r.floats([3]), 4, axis=-1)
    r.op("linspace", r.floats([2], "float64"), 5.5, r.array(3, "int32"))
    r.refused("linspace", 0.5, 1, -1)


def shapes(r):
    for name in ["shape", "size", "rank"]:
        r.op(name, r.ints([2, 0, 3]))
        r.op(name, "a")
    r.op("shape", r.ints([2, 3]), "int64")
    r.op("compat.v1.size", r.ints([2, 3]), "count", tf.int64)
    r.op("shape_n", [r.ints([2, 3]), r.ints([4])])
    r.op("reshape", r.floats([2, 3, 4]), [4, -1, 2])
    r.op("reshape", r.floats([1, 1]), [])
    r.op("reshape", r.floats([6]), r.array([-1, 2], "int64"))
    r.op("reshape", r.floats([6]), [r.array(3, "int32"), 2])
    r.op("reshape", r.floats([0, 3]), [-1, 5])
    r.using(graph=False).op("reshape", r.floats([0, 6]), [0, 2, -1])
    r.op("reshape", r.array(["a", "b"], "string"), [2, 1])
    for shape in [[4, -1], [-1, -1], [7], [-2, -3], [0, -1], [[2, 3]], [2**32 + 2, 3]]:
        r.refused("reshape", r.floats([2, 3]), shape)
    for axis in [0, -1, 1, -3]:
        r.op("expand_dims", r.floats([2, 3]), axis)
    r.op("expand_dims", r.floats([]), r.array(0, "int32"))
    r.op("compat.v1.expand_dims", r.floats([2]), dim=1)
    r.refused("expand_dims", r.floats([2]), 2)
    r.refused("expand_dims", r.floats([2]), [0, 1])
    r.op("squeeze", r.floats([1, 2, 1]))
    r.op("squeeze", r.floats([1, 2, 1]), [-1, 0])
    r.op("compat.v1.squeeze", r.floats([1, 2, 1]), squeeze_dims=[2])
    r.refused("squeeze", r.floats([1, 2]), 1)
    r.refused("squeeze", r.floats([1, 2]), 2)
    r.op("ensure_shape", r.floats([2, 3]), [None, 3])
    r.refused("ensure_shape", r.floats([2, 3]), [None, 2])


def cases(r):
    filled(r)
    sequences(r)
    shapes(r)
