"""Records TensorFlow 1.14's answers for tests/version1.test.mjs, which has the same cases under the same names.

Each case builds a graph and gives its fetches. Trainable variables get fixed values, and the fetches are run three
times. Kept are the last run's values, and every variable's name and last value.
"""

import json
import os

import numpy as np
import tensorflow as tf

cells = tf.nn.rnn_cell
LENGTHS = [4, 2]


def wave(*shape, phase=0):
    return np.sin(np.arange(np.prod(shape)) * 1.7 + phase).reshape(shape).astype("float32")


def x(*shape, phase=0):
    return tf.constant(wave(*shape, phase=phase))


def with_gradients(result):
    loss = tf.add_n([tf.reduce_sum(tf.sin(part)) for part in tf.nest.flatten(result)])
    return [result, tf.gradients(loss, tf.trainable_variables())]


def unknown_steps():
    return tf.placeholder_with_default(x(2, 4, 3), [None, None, 3])


def optimizing(optimizer):
    w = tf.get_variable("w", [5])
    optimizer.minimize(tf.reduce_sum(tf.square(w - x(5))))
    return tf.get_collection("train_op")


def normalizing(shape, **options):
    return [
        with_gradients(tf.layers.batch_normalization(x(*shape), momentum=0.8, **options)),
        [tf.group(tf.get_collection("update_ops"))],
    ]


def averaging():
    w = tf.get_variable("w", [3], use_resource=True)
    ema = tf.train.ExponentialMovingAverage(0.9, 5)
    with tf.control_dependencies([tf.assign_add(w, x(3))]):
        return [ema.apply([w, tf.identity(x(2), "t")])]


def losses():
    y, p, hot, w = x(2, 3), x(2, 3, phase=1), tf.one_hot([2, 0], 3), [[2.0], [0.0]]
    reductions = ["none", "weighted_sum", "weighted_mean", "weighted_sum_over_batch_size"]
    return [
        tf.losses.mean_squared_error(y, p, w),
        tf.losses.absolute_difference(y, p),
        tf.losses.huber_loss(y, p, delta=0.5),
        tf.losses.hinge_loss(hot, p),
        tf.losses.log_loss(hot, tf.sigmoid(p)),
        tf.losses.cosine_distance(y, p, 1),
        tf.losses.sigmoid_cross_entropy(hot, p, label_smoothing=0.1),
        tf.losses.softmax_cross_entropy(hot, p, [1.0, 3.0], 0.1),
        tf.losses.sparse_softmax_cross_entropy([[2], [0]], p),
        tf.losses.get_total_loss(),
        [tf.losses.compute_weighted_loss(y, w, reduction=each) for each in reductions],
    ]


def metrics():
    y, p, w = [1, 0, 1, 1, 0], [1, 1, 0, 1, 0], [1.0, 2.0, 3.0, 4.0, 5.0]
    counts = "accuracy precision recall true_positives false_positives true_negatives false_negatives"
    errors = "mean_absolute_error mean_squared_error root_mean_squared_error"
    made = [getattr(tf.metrics, name)(y, p, w) for name in counts.split()]
    made += [getattr(tf.metrics, name)(x(5), x(5, phase=1)) for name in errors.split()]
    made += [tf.metrics.mean(x(5), w), tf.metrics.auc(y, tf.sigmoid(x(5)), w, 6)]
    made += [tf.metrics.auc(y, tf.sigmoid(x(5)), num_thresholds=6, curve="PR")]
    return [update for _, update in made]


def decays():
    step = tf.constant(130, "int64")
    return [
        tf.train.inverse_time_decay(0.1, step, 50, 0.5, True),
        tf.train.natural_exp_decay(0.1, step, 50, 0.5),
        tf.train.polynomial_decay(0.1, step, 50, 0.01, 2.0, True),
        tf.train.cosine_decay(0.1, step, 200, 0.1),
        tf.train.cosine_decay_restarts(0.1, step, 50),
        tf.train.piecewise_constant(step, [100, 130], [1.0, 0.5, 0.1]),
    ]


def bags():
    ids = tf.SparseTensor([[0, 0], [0, 1], [1, 0]], tf.constant([3, 0, 2], "int64"), [2, 2])
    return [
        tf.nn.embedding_lookup_sparse([x(2, 2), x(2, 2, phase=1)], ids, None, combiner="sum"),
        tf.sparse.to_dense(tf.sparse_concat(1, [ids, ids])),
        tf.nn.xw_plus_b(x(2, 3), x(3, 2), x(2)),
    ]


FORWARD = {
    "basic rnn": lambda: tf.nn.static_rnn(cells.BasicRNNCell(2), tf.unstack(x(3, 2, 3)), dtype="float32"),
    "basic lstm": lambda: tf.nn.dynamic_rnn(cells.BasicLSTMCell(2), x(2, 4, 3), LENGTHS, dtype="float32"),
    "joined state": lambda: tf.nn.dynamic_rnn(
        cells.BasicLSTMCell(2, 0.5, False), x(4, 2, 3), dtype="float32", time_major=True
    ),
    "peepholes": lambda: tf.nn.dynamic_rnn(cells.LSTMCell(3, True, 0.4, num_proj=2), x(2, 4, 3), dtype="float32"),
    "stack in a loop": lambda: tf.nn.dynamic_rnn(
        cells.MultiRNNCell([cells.DropoutWrapper(cells.LSTMCell(2)), cells.GRUCell(2)]),
        unknown_steps(),
        LENGTHS,
        dtype="float32",
    ),
    "both ways": lambda: tf.nn.bidirectional_dynamic_rnn(
        cells.GRUCell(2), cells.BasicRNNCell(2), unknown_steps(), LENGTHS, dtype="float32"
    ),
    "both ways, static": lambda: tf.nn.static_bidirectional_rnn(
        cells.BasicRNNCell(2), cells.BasicRNNCell(1), tf.unstack(x(3, 2, 3)), dtype="float32"
    ),
    "sequence layers": lambda: tf.layers.max_pooling1d(
        tf.layers.conv1d(x(1, 7, 2), 2, 2, dilation_rate=2), 2, 2, "same"
    ),
    "volume layers": lambda: tf.layers.average_pooling3d(tf.layers.conv3d(x(1, 3, 3, 3, 1), 2, 2), 2, 1),
    "transposed": lambda: tf.layers.conv2d_transpose(
        tf.layers.conv2d_transpose(x(1, 2, 1, 2), 3, 3, 2), 1, 2, (1, 2), "same"
    ),
}

CASES = {
    **{name: lambda build=build: with_gradients(build()) for name, build in FORWARD.items()},
    "batch norm": lambda: normalizing([4, 3], training=True),
    "batch norm of images": lambda: normalizing([2, 2, 2, 2], training=tf.placeholder_with_default(True, [])),
    "batch norm at rest": lambda: normalizing(
        [2, 3, 2], axis=1, scale=False, training=tf.placeholder_with_default(False, [])
    ),
    "adagrad": lambda: optimizing(tf.train.AdagradOptimizer(0.1)),
    "adadelta": lambda: optimizing(tf.train.AdadeltaOptimizer(1.0, 0.9, 1e-3)),
    "ftrl": lambda: optimizing(
        tf.train.FtrlOptimizer(0.5, -0.5, 0.2, 0.3, 0.1, l2_shrinkage_regularization_strength=0.1)
    ),
    "proximal descent": lambda: optimizing(tf.train.ProximalGradientDescentOptimizer(0.1, 0.5, 0.2)),
    "proximal adagrad": lambda: optimizing(tf.train.ProximalAdagradOptimizer(0.1, 0.2, 0.5, 0.2)),
    "moving average": averaging,
    "losses": losses,
    "metrics": metrics,
    "decays": decays,
    "bags": bags,
}


def numbers(value):
    return [float("%.6g" % each) for each in np.ravel(value)]


def record(name, build):
    with tf.Graph().as_default(), tf.Session() as sess:
        fetches = tf.nest.flatten(build())
        variables = tf.global_variables() + tf.local_variables()
        sess.run(tf.variables_initializer(variables))
        for i, variable in enumerate(variables):
            if variable in tf.trainable_variables() or variable.name == "w/ExponentialMovingAverage:0":
                variable.load(wave(*variable.shape.as_list(), phase=i + 1) / 2)
        for _ in range(3):
            values = sess.run(fetches)
        return {
            "name": name,
            "values": [numbers(value) for value in values if value is not None],
            "variables": {variable.name: numbers(sess.run(variable)) for variable in variables},
        }


with open(os.path.join(os.path.dirname(__file__), "..", "version1.jsonl"), "w") as file:
    for case in CASES.items():
        file.write(json.dumps(record(*case), separators=(",", ":")) + "\n")
