"""Elementwise functions of one tensor, activations and casts."""

from math import inf, nan

SPECIAL = [nan, inf, -inf, 0.0, -0.0, 1, -1, 0.5, -2.5, 1e-10, 30, -30]
INTEGERS = ["int8", "int16", "int32", "int64", "uint8", "uint16", "uint32", "uint64"]
FLOATS = ["float16", "bfloat16", "float32", "float64"]

# Each function, and a range in which it is smooth.
DOMAINS = {
    (-3, 3): """negative square abs sign floor math.ceil round math.rint exp math.expm1 sin cos atan sinh cosh tanh
        asinh math.erf math.erfc sigmoid math.log_sigmoid nn.relu nn.elu nn.selu nn.softplus nn.softsign nn.silu
        nn.leaky_relu nn.gelu math.is_nan math.is_inf math.is_finite""",
    (-0.9, 0.9): "tan asin acos atanh math.log1p",
    (1.1, 9): "sqrt math.rsqrt math.log math.reciprocal math.reciprocal_no_nan acosh",
    (-3, 9): "nn.relu6",
}


def casts(r):
    exact = r.using(tolerance=0)
    for source in FLOATS:
        for target in FLOATS + ["bool"]:
            exact.op("cast", r.array([0, -0.0, 0.1, -2.7, 1e-6, 65519, 65520, inf, nan], source), target)
        exact.op("cast", r.array([0.9, -2.7, 100.5], source), "int8")
    for source, target in zip(INTEGERS * 2, INTEGERS[3:] + FLOATS + ["bool"] + INTEGERS[1:7]):
        exact.op("cast", r.array([0, 1, -1, 300, 2**31, 2**53 + 1, -(2**63)], "int64").astype(source), target)
    exact.op("cast", r.bools([5]), "float32")
    exact.op("cast", [1.8, -2.2], "int32")
    r.refused("cast", r.array(["1"], "string"), "float32")
    r.refused("cast", r.floats([1]), "string")
    for target in ["uint8", "int8", "float16", "uint32"]:
        exact.op("saturate_cast", r.array([-100000, -3, 200, 100000], "int32"), target)
    for target in ["uint8", "float16", "float32"]:
        r.using(tolerance=0, gradients=False).op("saturate_cast", r.array([-1e300, 3.5, 1e5], "float64"), target)


def cases(r):
    for (low, high), names in DOMAINS.items():
        for name in names.split():
            r.op(name, r.floats([7], "float32", low, high))
            r.op(name, r.floats([2, 2], "float64", low, high))
            r.using(gradients=False).op(name, r.array(SPECIAL))
    for name in ["nn.relu", "nn.relu6", "nn.elu", "nn.selu", "nn.leaky_relu", "nn.softplus", "abs", "sign"]:
        r.op(name, r.array([0, 6, -6], "float64"))
    for name in ["exp", "tanh", "sqrt", "nn.relu"]:
        r.op(name, r.floats([5], "float16", 0.5, 2))
        r.op(name, r.floats([0, 3]))
    for name in ["negative", "square", "abs", "sign", "round", "nn.relu", ".neg"]:
        for dtype, lowest in [("int8", -128), ("int32", -(2**31)), ("int64", -(2**63))]:
            r.op(name, r.array([lowest, -3, 0, 100], dtype))
    for name in ["math.lgamma", "math.digamma"]:
        r.op(name, r.array([1e-3, 0.5, 1, 7.25, 1e6, -0.3, -4.6], "float64"))
        r.using(gradients=False).op(name, r.array([0, -2, 3, inf, nan]))
    r.op("math.polygamma", r.fixed([[0], [1], [4], [30]], "float64"), r.array([0.2, 3, 50], "float64"))
    r.op("sin", r.array([1e4, -1e9, 3e38, 2, 1e5]))
    r.op("nn.leaky_relu", r.floats([5], "float64"), alpha=0.3)
    r.op("nn.leaky_relu", r.ints([5], low=-5), 1.5)
    r.op("nn.gelu", r.floats([9], "float64"), approximate=True)
    r.op("nn.silu", r.floats([5], "float64"), beta=1.3)
    r.op("nn.crelu", r.floats([2, 3]))
    r.op("nn.crelu", r.floats([2, 3]), axis=0)
    for name in ["sqrt", "exp", "floor", "math.reciprocal", "nn.gelu", "math.is_nan"]:
        r.refused(name, r.ints([2]))
    r.refused("negative", r.bools([2]))
    casts(r)
