"""Convolutions: each kernel's shapes, the paddings, groups, other dtypes and the refusals."""

INF = float("inf")


def cases(r):
    summed = r.using(tolerance=1e-4)

    def conv(image, filter, *args, dtype="float32", name="nn.conv2d", **kwargs):
        recorder = summed if dtype == "float32" else r
        recorder.op(name, r.floats(image, dtype), r.floats(filter, dtype), *args, **kwargs)

    explicit = [[0, 0], [3, 0], [1, 2], [0, 0]]
    for padding in ["SAME", "VALID", explicit]:
        conv([2, 7, 6, 3], [3, 2, 3, 5], [2, 1], padding)
        conv([2, 11, 10, 9], [3, 3, 9, 10], 1, padding)
        conv([1, 7, 8, 4], [1, 1, 4, 9], 1, padding)
        conv([1, 7, 8, 2], [2, 3, 2, 3], 1, padding, dilations=[3, 2])
        conv([1, 5, 6, 2], [2, 3, 2, 3], 2, padding, dtype="float64")
        for channels, side, stride, copies in [(8, 3, 1, 1), (3, 5, 2, 1), (3, 2, 1, 2)]:
            filter = [side, side, channels, copies]
            conv([2, 7, 13, channels], filter, [1, stride, stride, 1], padding, name="nn.depthwise_conv2d")
    conv([1, 6, 5, 40], [3, 3, 40, 3], 3, "SAME")
    conv([1, 5, 5, 2], [1, 1, 2, 3], 2, "SAME")
    conv([2, 3, 4, 4, 2], [2, 2, 2, 3], 1, "SAME")
    conv([0, 4, 4, 2], [3, 3, 2, 3], 1, "SAME")
    conv([1, 7, 8, 4], [3, 3, 4, 1], [1, 1, 1, 1], "SAME", dilations=[2, 3], name="nn.depthwise_conv2d")
    conv([1, 4, 4, 2], [2, 2, 2, 2], [1, 1, 1, 1], "SAME", dtype="float64", name="nn.depthwise_conv2d")
    conv([2, 9, 3], [3, 3, 4], 2, "SAME", name="nn.conv1d")
    conv([2, 2, 9, 3], [3, 3, 4], [1], "VALID", dilations=2, name="nn.conv1d")
    conv([2, 9, 3], [2, 3, 4], [1, 2, 1], "VALID", data_format="NWC", name="compat.v1.nn.conv1d")
    conv([1, 4, 4, 2], [2, 2, 2, 3], [1, 2, 2, 1], "SAME", True, "NHWC", name="compat.v1.nn.conv2d")
    for size, stride, padding in [([2, 6, 7, 3], 2, "SAME"), ([2, 7, 10, 3], 2, "VALID"), ([2, 3, 4, 3], 1, "SAME")]:
        conv([2, 3, 4, 5], [3, 3, 3, 5], size, stride, padding, name="nn.conv2d_transpose")
    depthwise, pointwise = r.floats([3, 3, 2, 2]), r.floats([1, 1, 4, 3])
    summed.op("nn.separable_conv2d", r.floats([1, 6, 6, 2]), depthwise, pointwise, [1, 2, 2, 1], "SAME")
    summed.op("compat.v1.nn.separable_conv2d", r.floats([1, 6, 6, 2]), depthwise, pointwise, [1] * 4, "SAME", [2, 2])

    values = summed.using(gradients=False)
    values.op("nn.conv2d", r.floats([1, 5, 5, 6]), r.floats([2, 2, 3, 4]), 1, "SAME")
    values.op("nn.conv2d", r.floats([1, 5, 5, 3]), r.floats([2, 2, 1, 6]), 2, "SAME")
    values.using(graph=False).op("nn.conv2d", r.floats([1, 2, 2, 1]), r.floats([3, 3, 1, 1]), 1, "VALID")
    r.op("nn.conv2d", r.ints([1, 4, 4, 2]), r.ints([2, 2, 2, 3]), 1, "SAME")
    r.op("nn.conv2d", r.floats([1, 4, 4, 2], "float16", 0, 1), r.floats([2, 2, 2, 3], "float16", 0, 1), 1, "SAME")
    values.op("nn.conv2d", r.array([[[[INF], [1], [2]]]]), r.array([[[[1]], [[-1]]]]), 1, "SAME")

    image, filter = r.floats([1, 4, 4, 2]), r.floats([3, 3, 2, 2])
    for strides in [0, -1, [1, 1, 1], [2, 1, 1, 1], [1, 1, 1, 2]]:
        r.refused("nn.conv2d", image, filter, strides, "SAME")
    for padding in ["same", "EXPLICIT", [[1, 1]] * 4, [[0, 0], [-1, 0], [0, 0], [0, 0]], [[1, 1]] * 2]:
        r.refused("nn.conv2d", image, filter, 1, padding)
    for shape in [[3, 3, 3, 2], [3, 3, 2], [6, 6, 2, 2], [0, 3, 2, 2], [3, 3, 0, 2], [1, 1, 1, 3]]:
        r.refused("nn.conv2d", image, r.floats(shape), 1, "VALID")
    r.refused("nn.conv2d", r.floats([4, 4, 2]), filter, 1, "SAME")
    r.refused("nn.conv2d", image, filter, 1, "SAME", dilations=0)
    r.refused("nn.conv2d", image, filter, 1, "SAME", data_format="HWC")
    r.refused("nn.conv2d", image, r.floats([3, 3, 2, 2], "float64"), 1, "SAME")
    r.refused("nn.conv1d", image, filter, 1, "SAME")
    r.refused("nn.conv2d_transpose", image, filter, [1, 9, 9, 2], 2)
    r.refused("nn.conv2d_transpose", image, filter, [2, 8, 8, 2], 2)
    r.refused("nn.depthwise_conv2d", image, filter, [1, 1, 2, 1], "SAME")
    r.refused("nn.depthwise_conv2d", image, r.floats([3, 3, 1, 2]), [1, 1, 1, 1], "SAME")
    r.refused("nn.separable_conv2d", image, depthwise, r.fixed(r.floats([2, 2, 4, 3])), [1, 1, 1, 1], "SAME")
