"""3-D convolution and pooling, and the forms for any rank."""


def cases(r):
    for padding in ["SAME", "VALID"]:
        for strides in [[1, 1, 1, 1, 1], [1, 2, 1, 3, 1]]:
            r.op("nn.conv3d", r.floats([2, 5, 4, 6, 2]), r.floats([3, 2, 2, 2, 3]), strides, padding)
            r.op("nn.max_pool3d", r.floats([2, 5, 4, 6, 2]), [2, 3, 2], strides, padding)
            r.op("nn.avg_pool3d", r.floats([2, 5, 4, 6, 2]), [3, 2, 2], strides, padding)
    r.op("nn.conv3d_transpose", r.floats([1, 2, 2, 3, 2]), r.floats([3, 2, 2, 3, 2]), [1, 4, 4, 5, 3], 2)
    r.op("nn.conv1d_transpose", r.floats([2, 3, 2]), r.floats([3, 4, 2]), [2, 6, 4], 2)
    r.op("nn.convolution", r.floats([1, 5, 4, 4, 2]), r.floats([2, 2, 2, 2, 1]), dilations=2)
    r.op("compat.v1.nn.convolution", r.floats([1, 5, 2]), r.floats([2, 2, 1]), "SAME", [2])
    r.op("compat.v1.nn.pool", r.floats([1, 5, 2]), [2], "MAX", "SAME", strides=[2])
    r.op("compat.v1.nn.conv3d", r.floats([1, 2, 2, 2, 1]), r.floats([2, 1, 1, 1, 2]), [1] * 5, "SAME")
    r.op("nn.atrous_conv2d", r.floats([1, 5, 5, 2]), r.floats([2, 2, 2, 1]), 2, "SAME")
    r.op("nn.max_pool", r.floats([1, 4, 4, 4, 1]), 2, 2, "VALID", "NDHWC")
    r.op("nn.pool", r.floats([1, 4, 4, 2]), [2, 2], "AVG")
    r.using(tolerance=1e-4).op("nn.lrn", r.floats([1, 2, 2, 6]), 2, alpha=0.1, beta=0.75)
    r.refused("nn.conv3d", r.floats([1, 3, 3, 3, 3]), r.floats([2, 2, 2, 2, 1]), [1] * 5, "VALID")
    r.refused("nn.conv3d", r.floats([1, 3, 3, 3, 1]), r.floats([2, 2, 2, 1, 1]), [2] * 5, "VALID")
