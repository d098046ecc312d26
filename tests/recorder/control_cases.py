"""Records tests/control/answers.json: TensorFlow's answers to the programs of the same names in toolkit.test.mjs."""

import json
import pathlib

import tensorflow as tf

X = tf.constant([[1.0, 2.0], [3.0, 4.0], [5.0, 0.5]])


def plain(value):
    if isinstance(value, (list, tuple)):
        return [plain(item) for item in value]
    array = tf.convert_to_tensor(value).numpy()
    return array.astype(str).tolist() if array.itemsize == 8 and array.dtype.kind in "iu" else array.tolist()


def with_gradients(f):
    with tf.GradientTape() as outer:
        outer.watch(X)
        with tf.GradientTape() as tape:
            tape.watch(X)
            y = f(X)
            loss = tf.reduce_sum(tf.square(y))
        first = tf.convert_to_tensor(tape.gradient(loss, X))
        size = tf.reduce_sum(first * first)
    return [y, first, outer.gradient(size, X)]


def filled(x):
    array = tf.TensorArray(tf.float32, 0, dynamic_size=True, clear_after_read=False).write(0, x[0])
    for i in range(1, 3):
        array = array.write(i, array.read(i - 1) * x[i])
    return array


def unstacked(x):
    return tf.TensorArray(tf.float32, 3, clear_after_read=False).unstack(x)


LOOPS = {
    "map": lambda x: tf.map_fn(lambda row: row * tf.reduce_sum(x), x),
    "mapPairs": lambda x: tf.map_fn(lambda p: p[0] * p[1], (x, x + 1), fn_output_signature=tf.float32),
    "vectorized": lambda x: tf.vectorized_map(lambda row: tf.reduce_sum(row * row), x),
    "scan": lambda x: tf.scan(lambda a, row: a * row, x),
    "scanBack": lambda x: tf.scan(lambda a, row: a * row + 1, x, x[0], reverse=True),
    "foldl": lambda x: tf.foldl(lambda a, row: a * row + 1, x),
    "foldr": lambda x: tf.foldr(lambda a, row: a * row + 1, x, tf.ones([2])),
    "stack": lambda x: filled(x).stack(),
    "gather": lambda x: filled(x).gather([2, 0, 2]),
    "overwrite": lambda x: unstacked(x).write(1, x[0] * x[2]).stack(),
    "scatter": lambda x: tf.TensorArray(tf.float32, 4).scatter([3, 0, 1], x * x).stack(),
    "case": lambda x: tf.case([(x[0, 0] > 5, lambda: x), (x[0, 0] > 0, lambda: x * x)], lambda: -x),
    "switchCase": lambda x: tf.switch_case(tf.constant(7), [lambda: x, lambda: -x, lambda: x * x]),
}


def generated():
    g = tf.random.Generator.from_seed(1234)
    draws = [g.normal([3]), g.uniform([3], 1, 3), g.truncated_normal([3]), g.uniform([4], 0, 9, tf.int32)]
    return [*draws, g.make_seeds(2), g.split(2)[1].normal([2]), g.uniform_full_int([2]), g.state]


def assigned():
    v = tf.Variable(X)
    v[1:, ::-1].assign([[7.0, 8.0], [9.0, 10.0]])
    v[0, 1].assign(-1.0)
    rows = tf.IndexedSlices(tf.constant([[1.0, 2.0], [3.0, 4.0]]), tf.constant([2, 2]))
    return [tf.identity(f(rows)) for f in (v.scatter_add, v.scatter_mul, v.scatter_sub, v.scatter_div, v.scatter_min)]


VALUES = {
    "generator": generated,
    "stateless": lambda: [
        tf.random.stateless_normal([3], [1, 2], 1, 2),
        tf.random.stateless_uniform([3], [1, 2], dtype=tf.float64),
        tf.random.stateless_uniform([5], [3, 4], -5, 5, tf.int64),
        tf.random.stateless_truncated_normal([3], [1, 2]),
        tf.random.stateless_categorical([[0.0, 1.0, 2.0], [1.0, 1.0, 0.0]], 6, [7, 17]),
        tf.random.split([1, 2], 2),
        tf.random.fold_in([1, 2], 3),
    ],
    "assigned": assigned,
    "staples": lambda: [tf.bitcast(X, tf.uint8), tf.unravel_index([2, 5, 7], [3, 3]), tf.unravel_index(5, [2, 3])],
}

d = tf.debugging
FAILURES = {
    "equal": lambda: d.assert_equal([1, 2, 3, 4], [1, 5, 3, 6], message="m"),
    "broadcast": lambda: d.assert_equal([1, 2], 2),
    "less": lambda: d.assert_less(X, X - 1),
    "positive": lambda: d.assert_positive([1, -2], message="m"),
    "nonNegative": lambda: d.assert_non_negative(-X),
    "rank": lambda: d.assert_rank_in(X, [1, 3]),
    "type": lambda: d.assert_type(X, tf.int32),
    "shapes": lambda: d.assert_shapes([(X, ("N", "Q")), (X[0], ("N",))]),
}


def failure(f):
    try:
        f()
    except (tf.errors.OpError, ValueError, TypeError) as error:
        return [type(error).__name__, getattr(error, "message", str(error))]


answers = {
    **{name: plain(with_gradients(f)) for name, f in LOOPS.items()},
    **{name: plain(f()) for name, f in VALUES.items()},
    **{name: failure(f) for name, f in FAILURES.items()},
}
lines = ",\n".join(f"{json.dumps(name)}: {json.dumps(answer)}" for name, answer in answers.items())
(pathlib.Path(__file__).parent.parent / "control/answers.json").write_text(f"{{\n{lines}\n}}\n")
