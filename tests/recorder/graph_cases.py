"""Graphs for the importer's tests. Each function builds one in TensorFlow and gives its outputs.

Placeholders are fed with noise. `x` gives one, and `noise_constant` a weight.
"""

import numpy as np
import tensorflow as tf
from encoding import noise

v1 = tf.compat.v1
raw = tf.raw_ops


def x(shape, dtype="float32"):
    return v1.placeholder(dtype, shape, "x")


def weight(shape, seed=0, low=-1, high=1):
    return tf.constant(np.array(noise(shape, "float32", seed, low, high)))


def version_1(build):
    build.control_flow_v2 = False
    return build


def constants():
    listed = [tf.constant([1, 2, 2, 2], dtype) for dtype in "int8 uint8 int16 uint16 int32 uint32 int64".split()]
    repeated = [v1.constant([1.5, -2], dtype, [2, 3]) for dtype in "float16 bfloat16 float32 float64".split()]
    return (
        listed
        + repeated
        + [
            tf.constant(-(2**63) + 1, "int64"),
            tf.constant(2**64 - 3, "uint64"),
            tf.constant(-7, "int8", [3]),
            tf.constant([True, False, True]),
            tf.constant(['a\n"b"\\', "", "é€"]),
            tf.constant("same", shape=[3]),
            tf.constant([], shape=[0, 3]),
            tf.constant([float("inf"), float("nan"), -0.0]),
            tf.constant(float("-inf")),
            tf.zeros([2, 2]),
        ]
    )


@version_1
def branches_v1():
    a = x([3])
    inner = lambda: tf.cond(a[1] > a[2], lambda: a * 2, lambda: a - 1)
    taken = [tf.cond(test, inner, lambda: tf.constant([7.0, 8, 9])) for test in (a[0] > 9, a[0] < 9)]
    with tf.control_dependencies([tf.Assert(a[0] < 9, [a])]):
        return taken + [tf.identity(a)]


@version_1
def loops_v1():
    a = x([4, 2])

    def outer(i, total):
        inner = lambda j, t: (j + 1, tf.cond(tf.equal(j % 2, 0), lambda: t + a[i], lambda: t * 0.5))
        return i + 1, tf.while_loop(lambda j, t: j < i, inner, [0, total])[1]

    nested = tf.while_loop(lambda i, t: i < 4, outer, [0, tf.zeros([2])])[1]
    after = tf.while_loop(lambda t: tf.reduce_sum(tf.abs(t)) < 50, lambda t: [t * 2], [nested + 1])
    never = tf.while_loop(lambda i, t: i < 0, lambda i, t: (i + 1, t + 1), [0, a])[1]
    skipped = tf.cond(a[0, 0] > 9, lambda: tf.scan(tf.add, a), lambda: a)
    grown = tf.while_loop(
        lambda i, t: i < 3,
        lambda i, t: (i + 1, tf.concat([t, t], 0)),
        [0, a],
        [tf.TensorShape([]), tf.TensorShape([None, 2])],
    )[1]
    fixed = tf.while_loop(lambda i, t: i < 2, lambda i, t: (i + 1, tf.constant(5.0)), [0, 1.0])[1]
    return [nested, *tf.nest.flatten(after), never, skipped, grown, fixed]


def lists():
    a = x([4, 2])
    growing = tf.TensorArray("float32", 0, dynamic_size=True).write(0, a[0]).write(2, a[1])
    scattered = tf.TensorArray("float32", 4, element_shape=[2]).scatter([3, 1, 0, 2], a)
    return [
        tf.scan(lambda state, row: tf.tanh(state + row), a),
        tf.map_fn(tf.reduce_sum, a),
        growing.stack(),
        growing.size(),
        scattered.gather([0, 3]),
        tf.TensorArray("float32", 0, element_shape=[2]).stack(),
    ]


@version_1
def arrays_v1():
    return lists() + [tf.TensorArray("float32", 2, infer_shape=False).write(0, [1.0]).write(1, [2.0, 3]).concat()]


def stacks():
    a = x([2])
    empty = raw.EmptyTensorList(element_shape=-1, max_num_elements=-1, element_dtype="float32")
    pushed = raw.TensorListPushBack(input_handle=raw.TensorListPushBack(input_handle=empty, tensor=a), tensor=-a)
    rest, last = raw.TensorListPopBack(input_handle=pushed, element_shape=-1, element_dtype="float32")
    stack = lambda handle: raw.TensorListStack(input_handle=handle, element_shape=[2], element_dtype="float32")
    return [last, stack(rest), stack(pushed), stack(raw.TensorListResize(input_handle=rest, size=3))]


def functions():
    a = x([2, 3])

    @tf.function
    def halves(t):
        left, right = tf.split(t, 2)
        return tf.math.top_k(left - right, 2).indices, tf.unique(tf.round(t[0])).idx

    @tf.function
    def collatz(n):
        steps = 0
        while n > 1:
            n = n // 2 if n % 2 == 0 else 3 * n + 1
            steps += 1
        return steps

    choice = tf.cond(a[0, 0] > 0, lambda: halves(a)[0], lambda: halves(-a)[0])
    return [*halves(a), collatz(tf.constant(27)), choice]


def variables():
    counter = v1.get_variable("counter", initializer=weight([3, 2]), use_resource=True)
    old = v1.get_variable("old", initializer=weight([2], 1), use_resource=False)

    @tf.function
    def bump(t):
        counter.assign_add(t)
        return counter * 2

    bumped = bump(x([3, 2]))
    with tf.control_dependencies([bumped]):
        return [bumped + old, tf.gather(counter, [2, 0]), v1.is_variable_initialized(counter)]


def normalisation():
    image, volume = x([2, 3, 2, 4]), x([2, 2, 3, 2, 4])
    stats = dict(scale=weight([4]), offset=weight([4], 1), mean=weight([4], 2), variance=weight([4], 3, 0.5, 2))
    first = tf.transpose(image, [0, 3, 1, 2])
    outputs = [
        raw.FusedBatchNorm(x=image, **stats, is_training=False)[0],
        *raw.FusedBatchNormV2(x=image, **stats, epsilon=0.01)[:3],
        *raw.FusedBatchNormV3(x=first, **stats, data_format="NCHW", exponential_avg_factor=0.25)[:3],
        raw.FusedBatchNormV3(x=volume, **stats, data_format="NDHWC", is_training=False)[0],
        tf.nn.lrn(image, 1, 2, 0.5, 0.75),
        tf.nn.lrn(image),
    ]
    return outputs


def boxes():
    corners = tf.abs(x([12, 4]))
    scores = tf.round(x([12]) * 3) / 3
    image = x([2, 4, 5, 2])
    crops = [[0.1, 0.2, 0.9, 0.7], [1, 1, 0, 0], [-0.5, 0.3, 1.2, 1.4]]
    given = dict(boxes=corners, scores=scores, max_output_size=10, iou_threshold=0.1)
    return [
        raw.NonMaxSuppression(**given),
        raw.NonMaxSuppressionV2(**given),
        tf.image.non_max_suppression(corners, scores, 3),
        *raw.NonMaxSuppressionV4(**given, score_threshold=0.0, pad_to_max_output_size=True),
        *raw.NonMaxSuppressionV5(**given, score_threshold=0.05, soft_nms_sigma=0.2),
        *raw.NonMaxSuppressionV5(**given, score_threshold=-1.0, soft_nms_sigma=0.0, pad_to_max_output_size=True),
        tf.image.crop_and_resize(image, crops, [1, 0, 1], [3, 4], extrapolation_value=9),
        tf.image.crop_and_resize(tf.cast(image * 9, "int32"), crops, [0, 0, 1], [1, 3], "nearest"),
    ]


def rare_ops():
    a, image = x([2, 3]), x([1, 4, 4, 2])
    levels = tf.constant(np.arange(0, 256, 15), tf.quint8)
    convolution = dict(paddings=[[0, 0], [1, 1], [2, 0], [0, 0]], filter=weight([2, 2, 2, 1]), mode="REFLECT")
    convolution.update(strides=[1, 1, 1, 1], padding="VALID")
    cell = dict(w=weight([6, 12]), wci=weight([3], 1), wcf=weight([3], 2), wco=weight([3], 3), b=weight([12], 4))
    blocks = raw.SpaceToBatch(input=image, paddings=[[1, 1], [0, 2]], block_size=2)
    diagonals = raw.MatrixDiagV2(diagonal=a, k=[0, 1], num_rows=-1, num_cols=-1, padding_value=0.0)
    return [
        raw.LinSpace(start=a[0, 0], stop=3.0, num=5),
        raw.LinSpace(start=1.0, stop=3.0, num=1),
        raw.Diag(diagonal=a),
        raw.DiagPart(input=image[0, :, :, 0]),
        *raw.ListDiff(x=[5, 1, 5, 2, 3], y=[2, 1]),
        raw.BroadcastArgs(s0=tf.shape(a), s1=[4, 1, 1]),
        raw.PreventGradient(input=tf.debugging.check_numerics(tf.guarantee_const(a), "a")),
        raw.FakeQuantWithMinMaxArgs(inputs=a, min=-1.1, max=0.9, num_bits=4),
        raw.FakeQuantWithMinMaxVars(inputs=a, min=0.2, max=1.5, narrow_range=True),
        raw.FakeQuantWithMinMaxVarsPerChannel(inputs=a, min=[-1.0, -2, 0], max=[1.0, -0.5, 3]),
        *[raw.Dequantize(input=levels, min_range=-0.7, max_range=1.3, mode=m) for m in ("MIN_FIRST", "MIN_COMBINED")],
        raw.Reverse(tensor=a, dims=[False, True]),
        raw.InTopK(predictions=a, targets=[0, 2], k=2),
        raw.MaxPoolV2(input=image, ksize=[1, 2, 2, 1], strides=[1, 2, 1, 1], padding="SAME"),
        raw.FusedPadConv2D(input=image, **convolution),
        raw.FusedResizeAndPadConv2D(input=image, size=[5, 6], resize_align_corners=True, **convolution),
        blocks,
        raw.BatchToSpace(input=blocks, crops=[[0, 1], [1, 0]], block_size=2),
        diagonals,
        raw.MatrixDiagPartV2(input=diagonals, k=[-1, 1], padding_value=5.0),
        tf.image.extract_patches(image, [1, 2, 2, 1], [1, 2, 1, 1], [1, 1, 2, 1], "VALID"),
        tf.image.extract_patches(image, [1, 2, 1, 1], [1, 1, 1, 1], [1, 1, 1, 1], "SAME"),
        *raw.LSTMBlockCell(x=a, cs_prev=a * 3, h_prev=-a, **cell, use_peephole=True, cell_clip=1.5),
        raw.Print(input=a, data=[a], first_n=0),
    ]


CASES = [
    constants,
    branches_v1,
    loops_v1,
    lists,
    arrays_v1,
    stacks,
    functions,
    variables,
    normalisation,
    boxes,
    rare_ops,
]
