"""Elementwise functions of two or more tensors."""

from math import inf, nan

SMOOTH = """add subtract multiply divide realdiv pow maximum minimum atan2 math.squared_difference math.floordiv
    math.floormod math.divide_no_nan math.multiply_no_nan math.xdivy math.xlogy math.xlog1py truncatediv""".split()
COMPARISONS = "equal not_equal less less_equal greater greater_equal".split()
OF_INTEGERS = """add subtract multiply divide maximum math.floordiv math.floormod truncatediv less equal
    bitwise.bitwise_and bitwise.bitwise_or bitwise.bitwise_xor bitwise.left_shift bitwise.right_shift""".split()


def floats(r):
    x = r.array([nan, 1, 0.0, -0.0, 1, -1, inf, 5, -4, 4, 0, 0, 7.5, 1, inf])
    y = r.array([1, nan, -0.0, 0.0, inf, inf, 2, 0, 2, -2, nan, inf, -2, 0.1, inf])
    for name in SMOOTH:
        r.op(name, r.floats([2, 1, 3], low=0.5), r.floats([2, 1], low=0.5))
        r.op(name, r.floats([], "float64", 0.5), r.floats([3], "float64", 0.5))
    for name in SMOOTH + COMPARISONS + ["truncatemod"]:
        r.using(gradients=False).op(name, x, y)
    for name in [".add", ".sub", ".mul", ".div", ".pow"]:
        r.op(name, r.floats([19], low=0.5), 2)
        r.op(name, r.ints([3], low=1), r.ints([3], low=1))
    for name in ["maximum", "minimum", "pow", "math.divide_no_nan", "math.xlogy"]:
        r.op(name, r.array([2, 0, -2, 3]), r.array([2, 2, 2, 1]))
    r.op("math.divide_no_nan", r.array([2, 0]), r.array([0, 0]))
    for left, right in [([70, 3], [3]), ([70, 3], [70, 1]), ([3, 1], [1, 600]), ([0, 3], [3]), ([1] * 7 + [2], [2, 1])]:
        r.op("multiply", r.floats(left), r.floats(right))
    r.op("add", r.floats([5], "bfloat16"), r.floats([5], "bfloat16"))


def integers(r):
    for dtype, low, high in [("int8", -128, 127), ("int32", -(2**31), 2**31 - 1), ("int64", -(2**63), 2**63 - 1)]:
        for name in OF_INTEGERS:
            r.op(name, r.array([low, high, 7, -7, 7, -7], dtype), r.array([3, high, 2, 2, -2, -2], dtype))
        r.op("pow", r.array([0, -7, 3, low], dtype), r.array([0, 3, 100, 2], dtype))
        r.op("math.floordiv", r.array([low], dtype), r.array([-1], dtype))
        r.op("bitwise.invert", r.array([low, 0, 5], dtype))
    for dtype, high in [("uint8", 255), ("uint32", 2**32 - 1), ("uint64", 2**64 - 1)]:
        for name in OF_INTEGERS:
            r.op(name, r.array([high, 7, 0], dtype), r.array([2, high, 5], dtype))
    r.op("truncatemod", r.array([7, -7, 7], "int32"), r.array([3, 3, -3], "int32"))
    r.op("compat.v1.div", r.array([7, -7], "int32"), 2)
    for name in ["math.floordiv", "math.floormod", "truncatediv", "truncatemod"]:
        r.refused(name, r.ints([2]), r.array([1, 0], "int32"))
    r.refused("pow", r.ints([2]), -1)


def others(r):
    for name in ["logical_and", "logical_or", "math.logical_xor", "equal", "not_equal"]:
        r.op(name, r.array([[False], [True]], "bool"), r.array([False, True], "bool"))
    r.op("logical_not", r.bools([19]))
    for name in ["add", "equal", "not_equal"]:
        r.op(name, r.array([["a"], [""]], "string"), r.array(["a", "", "é"], "string"))
    r.op("add_n", [r.floats([3000]), r.floats([3000]), r.floats([3000])])
    r.op("add_n", [r.ints([2], "int8", 100, 127), r.ints([2], "int8", 100, 127)])
    r.op("add_n", [r.floats([2])])
    r.op("scalar_mul", 3, r.floats([2]))
    r.op("clip_by_value", r.floats([3, 3]), r.floats([3], high=0), r.floats([], low=0))
    r.op("clip_by_value", r.array([nan, 0, 1, 5]), 0, 1)
    r.op("clip_by_value", r.ints([4]), 6, 3)
    r.op("nn.bias_add", r.floats([2, 3, 4]), r.floats([4]))
    r.op("nn.bias_add", r.floats([2, 3, 2, 2], "float64"), r.floats([3], "float64"), data_format="NCHW")
    r.op("nn.bias_add", r.floats([0, 2]), r.floats([2]))
    r.op("nn.bias_add", r.ints([2, 2]), [1, 2])
    r.refused("add", r.floats([2, 3]), r.floats([2]))
    r.refused("add", r.floats([2]), r.ints([2]))
    r.refused("add", r.ints([2]), 1.5)
    r.refused("add", r.bools([2]), r.bools([2]))
    r.refused("divide", r.ints([2]), r.ints([2], "int64"))
    r.refused("less", r.array(["a"], "string"), "b")
    r.refused("logical_and", r.floats([2]), r.floats([2]))
    r.refused("bitwise.bitwise_and", r.floats([2]), r.floats([2]))
    r.refused("add_n", [r.floats([2]), r.floats([1])])
    r.refused("add_n", [])
    r.refused("scalar_mul", r.floats([2]), r.floats([2]))
    r.refused("clip_by_value", r.floats([2]), r.floats([2, 1]), 1)
    r.refused("nn.bias_add", r.floats([2]), r.floats([2]))
    r.refused("nn.bias_add", r.floats([2, 3]), r.floats([1]))
    r.refused("nn.bias_add", r.floats([2, 3]), r.floats([3]), data_format="CN")


def cases(r):
    floats(r)
    integers(r)
    others(r)
