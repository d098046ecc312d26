"""Pooling and resizing."""

import itertools

INF, NAN = float("inf"), float("nan")


def pooling(r):
    for kind in ["max", "avg"]:
        for padding in ["SAME", "VALID"]:
            r.op(f"nn.{kind}_pool2d", r.floats([2, 5, 7, 4]), 2, 2, padding)
            r.op(f"nn.{kind}_pool2d", r.floats([1, 6, 5, 3]), [3, 2], [1, 3], padding)
            r.op(f"nn.{kind}_pool", r.floats([1, 4, 5, 2], "float64"), [1, 3, 3, 1], 2, padding)
            r.op(f"nn.{kind}_pool1d", r.floats([2, 7, 1]), 3, 2, padding)
        r.op(f"nn.{kind}_pool", r.floats([2, 7, 2]), [2], [1], "SAME")
        r.op(f"nn.{kind}_pool2d", r.floats([1, 3, 4, 2]), 40, 3, "SAME")
        r.op(f"nn.{kind}_pool2d", r.floats([0, 4, 4, 2]), 2, 2, "SAME")
        r.op(f"compat.v1.nn.{kind}_pool", value=r.floats([1, 4, 4, 1]), ksize=2, strides=1, padding="VALID")
        for ksize, strides, padding in [
            (0, 1, "SAME"),
            (2, 0, "SAME"),
            (6, 1, "VALID"),
            ([2, 2, 2], 1, "SAME"),
            ([2, 1, 1, 1], 1, "SAME"),
            (2, 1, "FULL"),
            (2, 1, [[0, 0], [2, 0], [0, 0], [0, 0]]),
        ]:
            r.refused(f"nn.{kind}_pool2d", r.floats([2, 4, 4, 2]), ksize, strides, padding)
        r.refused(f"nn.{kind}_pool2d", r.floats([4, 4, 2]), 2, 2, "SAME")
    r.refused("nn.avg_pool2d", r.ints([1, 4, 4, 2]), 2, 2, "SAME")
    r.op("nn.max_pool2d", r.floats([1, 4, 4, 2]), 3, 2, [[0, 0], [2, 1], [0, 2], [0, 0]])
    r.op("nn.max_pool2d", r.ints([1, 4, 4, 2], "int32", -99, 9), 2, 1, "SAME")
    r.op("nn.max_pool2d", r.ints([1, 4, 4, 2], "uint8", 0, 256), 2, 2, "SAME")
    r.op("nn.max_pool2d", r.ints([1, 5, 5, 4], "int32", 0, 2).astype("float32"), 3, 1, "SAME")
    for values in [[NAN, 1, 2, NAN], [-INF, -INF, INF, INF], [1, NAN, 2, 0]]:
        for size in [2, 3]:
            r.op("nn.max_pool1d", r.array([[[value] for value in values]]), size, 2, "SAME")


def resizing(r):
    for method in ["bilinear", "nearest"]:
        for size in [[7, 2], [1, 1], [4, 5]]:
            r.op("image.resize", r.floats([2, 4, 5, 5]), size, method)
        r.op("image.resize", r.ints([3, 2, 3], "uint8", 0, 256), r.fixed([5, 3]), method)
        r.op("image.resize", r.floats([1, 5, 3, 1]), [9, 9], method, preserve_aspect_ratio=True)
        r.using(tolerance=1e-6).op("image.resize", r.floats([1, 3, 3, 2], "float64"), [2, 5], method)
        for size in [[0, 2], [-1, 2], [2], [2, 2, 2], [2.5, 2]]:
            r.refused("image.resize", r.floats([1, 3, 3, 2]), size, method)
        r.refused("image.resize", r.floats([1, 0, 3, 2]), [2, 2], method)
    r.refused("image.resize", r.floats([3, 3]), [2, 2])
    r.refused("image.resize", r.floats([3, 3, 1]), [2, 2], "sharp")
    for name, size in itertools.product(["resize_bilinear", "resize_nearest_neighbor"], [[9, 3], [1, 14]]):
        for corners, centers in [(False, False), (True, False), (False, True)]:
            r.op(f"compat.v1.image.{name}", r.floats([1, 5, 6, 1]), size, corners, half_pixel_centers=centers)
    r.refused("compat.v1.image.resize_bilinear", r.floats([1, 2, 2, 1]), [3, 3], True, half_pixel_centers=True)
    r.op("compat.v1.image.resize_images", r.floats([3, 4, 2]), [5, 5], 1, True)
    r.using(graph=False).op("compat.v1.image.resize", r.ints([1, 2, 2, 1], "uint8", 0, 256), [2, 2])


def cases(r):
    pooling(r)
    resizing(r)
