def segments(r):
    ids = r.array([2, 0, -1, 2, 2], "int32")
    rising = r.array([0, 0, 2, 2, 2], "int64")
    ties_and_zeros = r.array([0, 3, 2, 0, 2], "float64")
    for fold in ["sum", "prod", "max", "min", "mean", "sqrt_n"]:
        name = f"math.unsorted_segment_{fold}"
        r.op(name, r.floats([5, 2]), ids, 4)
        r.op(name, r.floats([2, 3, 2], "float64"), r.ints([2, 3], "int64", 0, 3), 3)
        r.op(name, ties_and_zeros, ids, 3)
        r.op(name, r.floats([0, 2]), r.ints([0]), 2)
        r.refused(name, r.floats([5]), ids, 2)
        r.refused(name, r.floats([4]), ids, 3)
        r.refused(name, r.floats([5]), ids, -1)
    r.op("math.unsorted_segment_mean", r.ints([5]), ids, 3)
    r.op("math.unsorted_segment_sum", r.floats([2]), 1, 2)
    for fold in ["sum", "prod", "max", "min"]:
        r.op(f"math.unsorted_segment_{fold}", r.ints([5], "int8", 50, 100), ids, 4)
        r.using(gradients=False).op(f"math.unsorted_segment_{fold}", r.floats([5], "float16"), ids, 4)
    for fold in ["sum", "prod", "max", "min", "mean"]:
        name = f"math.segment_{fold}"
        r.op(name, r.floats([5, 2]), rising)
        r.op(name, r.ints([5]), rising)
        r.op(name, ties_and_zeros, rising)
        r.op(name, r.ints([0, 2]), r.ints([0]))
        r.refused(name, r.floats([3]), r.array([1, 0, 2], "int32"))
        r.refused(name, r.floats([2]), r.array([-1, 0], "int32"))


def counts(r):
    r = r.using(gradients=False)
    r.op("math.bincount", r.ints([3, 4]))
    r.op("math.bincount", r.ints([9], "int64"), r.floats([9]))
    r.op("math.bincount", r.ints([9]), minlength=14, dtype="float64")
    r.op("math.bincount", r.ints([9]), maxlength=4)
    r.op("math.bincount", r.ints([3, 4], high=3), axis=-1, binary_output=True)
    r.op("math.bincount", r.ints([3, 4], high=3), r.ints([3, 4]), axis=-1)
    r.op("math.bincount", r.ints([0]))
    r.op("compat.v1.bincount", r.ints([5]), None, 12)
    r.refused("math.bincount", r.array([1, -1], "int32"))
    r.refused("math.bincount", r.ints([3]), r.floats([2]))
    r.refused("math.bincount", r.ints([3]), r.floats([3]), binary_output=True)
    r.refused("math.bincount", r.ints([3, 2]), axis=1)
    r.op("math.confusion_matrix", r.ints([12], high=3), r.ints([12], "int64", 0, 4))
    r.op("math.confusion_matrix", r.ints([6], high=3), r.ints([6], high=3), 4, r.floats([6]), "float32")
    r.op("math.confusion_matrix", r.fixed([[0], [1], [1]]), r.ints([3], "float32", 0, 2))
    r.op("compat.v1.confusion_matrix", r.ints([6], high=3), r.ints([6], high=3), 3, "int64")
    r.refused("math.confusion_matrix", r.array([0, 3], "int32"), r.array([0, 1], "int32"), 3)
    r.refused("math.confusion_matrix", r.array([0, -1], "int32"), r.array([0, 1], "int32"))
    r.refused("math.confusion_matrix", r.ints([2]), r.ints([3]))


def cases(r):
    segments(r)
    counts(r)
