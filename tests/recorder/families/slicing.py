"""Cutting, joining, repeating, padding and reordering."""


def words(r):
    return r.array([["a", "", "ccc"], ["dd", "é", "f"]], "string")


def slices(r):
    for text in ["1", "-1, 2", "::-1", "1:, ::2", "..., 1", "None, 0, ..., None", "5:1", "-9:9", "2:0:-1, :, -1"]:
        r.op(".at", r.floats([3, 4, 2]), text)
    r.op(".at", r.floats([]), "None")
    r.op(".at", r.floats([0, 2]), "::-1, 1")
    r.op(".at", words(r), "::-1, 1:")
    r.op(".at", r.ints([2] * 8, "int8"), "::-1, 1, ..., ::-1, 0")
    r.op(".at", r.floats([3]), "::-4294967297")
    for text in ["3", "-4", "0, 0, 0", "::0", "..., ...", "4294967296"]:
        r.refused(".at", r.floats([3, 2]), text)
    r.op("slice", r.floats([4, 3]), [1, 0], [2, -1])
    r.op("slice", r.floats([4, 3]), r.array([4, 1], "int64"), r.array([0, 2], "int64"))
    r.op("slice", r.floats([4, 3]), r.array([1, 1], "int32"), [2, 2])
    for begin, size in [([-1, 0], [1, 1]), ([3, 0], [2, 1]), ([0], [1]), ([0, 0], [-2, 1]), ([5, 0], [-1, 1])]:
        r.refused("slice", r.floats([4, 3]), begin, size)
    r.op("strided_slice", r.floats([5, 3]), [1], [4])
    r.op("strided_slice", r.floats([5, 3]), r.array([3, 0], "int32"), [0, 2], [-2, 1], end_mask=1)
    r.op("strided_slice", r.floats([2, 3, 4]), [0, 0, 1], [0, 0, 2], [1, 1, 1], 0, 0, 1, 2, 4)
    r.refused("strided_slice", r.floats([5]), [1], [4, 2], [1])
    r.refused("strided_slice", r.floats([5]), [1], [0], [-1], shrink_axis_mask=1)


def joins(r):
    for axis in [0, 1, -1]:
        r.op("concat", [r.floats([2, 2, 2]), r.floats([2, 2, 2]), r.floats([2, 2, 2])], axis)
        r.op("stack", [r.floats([2, 3]), r.floats([2, 3])], axis)
        r.op("unstack", r.floats([2, 3]), axis=axis)
    r.op("concat", [r.floats([2, 0]), r.floats([2, 3]), [[1.5], [2]]], r.array(1, "int32"))
    r.op("concat", [r.floats([3])], 0)
    r.op("concat", [words(r), words(r)], 1)
    r.op("concat", [r.ints([5000, 3], "uint8"), r.ints([5000, 2], "uint8")], 1)
    r.op("concat", [[1.5], [2.0]], 0)
    r.refused("concat", [r.floats([]), r.floats([])], 0)
    r.refused("concat", [r.floats([2]), r.floats([2, 1])], 0)
    r.refused("concat", [r.floats([2]), r.ints([2])], 0)
    r.refused("concat", [r.floats([2]), r.floats([2])], 1)
    r.refused("concat", [], 0)
    r.op("stack", [[1, 2], [3, 4]], 1)
    r.op("stack", [r.floats([], "float64"), 2])
    r.refused("stack", [r.floats([2]), r.floats([2])], 2)
    r.op("unstack", words(r), 3, 1)
    r.refused("unstack", r.floats([2, 3]), 3)
    r.refused("unstack", r.floats([]))
    r.op("split", r.floats([2, 6]), 3, -1)
    r.op("split", r.floats([6, 2]), [1, -1, 0, 2])
    r.op("split", r.floats([2, 5]), r.array([2, 3], "int64"), 1, 2)
    for sizes in [4, [1, 2], [-1, -1], [7, -1], [-2, 8]]:
        r.refused("split", r.floats([6]), sizes)


def repeats(r):
    r.op("tile", r.floats([2, 3]), [3, 2])
    r.op("tile", r.floats([2, 1]), r.array([1, 40], "int64"))
    r.op("tile", r.floats([2, 3]), [0, 2])
    r.op("tile", words(r), [2, 2])
    r.using(gradients=False).op("tile", r.floats([2, 1] * 4), [1, 2] * 4)
    r.refused("tile", r.floats([2, 3]), [2])
    r.op("broadcast_to", r.floats([3, 1]), [2, 3, 4])
    r.op("broadcast_to", r.floats([1]), r.array([2, 0], "int32"))
    r.op("broadcast_to", words(r), [2, 2, 3])
    r.refused("broadcast_to", r.floats([2]), [1])
    r.op("repeat", r.floats([2, 3]), 2)
    r.op("repeat", r.floats([2, 3]), [2], 0)
    r.op("repeat", r.floats([2, 3]), [2, 0, 1], -1)
    r.op("repeat", r.floats([3]), r.array([1, 2, 3], "int32"))
    r.op("repeat", r.floats([]), 3, 0)
    r.op("repeat", words(r), [1, 2], 0)
    r.refused("repeat", r.floats([3]), [1, 2])
    r.refused("repeat", r.floats([3]), -1)
    r.op("meshgrid", r.floats([2]), r.floats([3]), r.floats([4]))
    r.op("meshgrid", r.ints([2]), r.ints([3]), indexing="ij")
    r.op("meshgrid", r.floats([2]))
    r.refused("meshgrid", r.floats([2]), indexing="yx")


def pads(r):
    for mode in ["CONSTANT", "REFLECT", "symmetric"]:
        r.op("pad", r.floats([3, 2, 4]), [[2, 1], [0, 1], [3, 2]], mode)
        r.op("pad", r.floats([3]), r.array([[1, 2]], "int64"), mode)
    r.op("pad", r.floats([2, 2]), [[1, 0], [2, 1]], constant_values=r.floats([]))
    r.op("pad", r.floats([0, 2]), [[1, 1], [1, 0]], constant_values=7)
    r.op("pad", words(r), [[1, 0], [0, 1]], constant_values="-")
    r.op("pad", r.bools([2]), [[1, 1]])
    r.op("compat.v1.pad", r.ints([2]), [[1, 1]], "CONSTANT", "padded", 5)
    r.refused("pad", r.floats([2]), [1, 1])
    r.refused("pad", r.floats([2]), [[3, 0]], "SYMMETRIC")
    r.refused("pad", r.floats([2]), [[1, 1]], "WRAP")


def reorders(r):
    r.op("reverse", r.floats([2, 3, 4]), [0, -1])
    r.op("reverse", words(r), r.array([1], "int64"))
    r.op("reverse", r.floats([2]), [])
    r.refused("reverse", r.floats([2, 2]), [0, -2])
    r.refused("reverse", r.floats([2]), 0)
    r.op("reverse_sequence", r.floats([3, 4, 2]), r.array([4, 0, 3], "int64"), 1, 0)
    r.op("compat.v1.reverse_sequence", r.floats([3, 2]), [2, 3], seq_dim=0, batch_dim=1)
    r.refused("reverse_sequence", r.floats([2, 3]), [1, 4], 1, 0)
    r.refused("reverse_sequence", r.floats([2, 3]), [1], 1, 0)
    r.op("roll", r.floats([3, 4, 2]), [-7, 1, 2, 1], [0, 1, -2, 2])
    r.op("roll", r.floats([5]), r.array(12, "int64"), 0)
    r.op("roll", r.floats([0, 2]), 1, 0)
    r.refused("roll", r.floats([3]), [1], 0)
    r.refused("roll", r.floats([3]), 1, 1)
    r.op("nn.depth_to_space", r.floats([2, 2, 3, 8]), 2)
    r.op("nn.space_to_depth", r.floats([1, 3, 6, 2]), 3)
    r.refused("nn.depth_to_space", r.floats([1, 1, 1, 6]), 2)
    r.refused("nn.space_to_depth", r.floats([1, 2, 3, 1]), 2)
    r.refused("nn.space_to_depth", r.floats([1, 2, 2, 1]), 1)
    r.op("space_to_batch", r.floats([2, 3, 4, 2]), [2, 3], [[1, 0], [4, 1]])
    r.op("space_to_batch_nd", r.floats([1, 1]), r.array([3], "int64"), [[4, 1]])
    r.op("batch_to_space", r.floats([12, 2, 3, 1]), [2, 3], [[1, 0], [4, 1]])
    r.op("compat.v1.batch_to_space", r.floats([4, 1, 2, 1]), [[0, 0], [1, 0]], 2)
    r.op("compat.v1.space_to_batch", r.floats([1, 2, 3, 1]), [[0, 0], [1, 0]], 2)
    r.refused("space_to_batch", r.floats([1, 3]), [2], [[0, 0]])
    r.refused("batch_to_space", r.floats([3, 1]), [2], [[0, 0]])
    r.refused("batch_to_space", r.floats([2, 1]), [2], [[2, 1]])


def cases(r):
    slices(r)
    joins(r)
    repeats(r)
    pads(r)
    reorders(r)
