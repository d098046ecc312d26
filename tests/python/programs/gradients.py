import tensorflow as tf


@tf.custom_gradient
def clipped(x, limit=0.5):
    """Clips the gradient."""
    return tf.identity(x), lambda dy: tf.clip_by_value(dy, -limit, limit)


weight = tf.Variable(2.0)


@tf.custom_gradient
def scaled(x):
    def gradient(dy, variables):
        return dy * 10.0, [dy * 100.0 for _ in variables]

    return x * weight, gradient


@tf.py_function(Tout=tf.float32)
def doubled(x):
    return x * float(x.numpy() > 0) * 2


x = tf.constant(3.0)
with tf.GradientTape(persistent=True) as tape:
    tape.watch(x)
    a, b, c = clipped(x, limit=0.25) * 4, scaled(x), doubled(x)
    with tape.stop_recording():
        unseen = x * x
print(clipped.__name__, clipped.__doc__, tape.gradient(a, x), tape.gradient(c, x), tape.gradient(unseen, x))
print(tape.gradient(b, (x, weight)), tape.gradient(b, {"x": x}), tape.gradient(b, [x]))
print(tape.gradient(unseen, x, unconnected_gradients=tf.UnconnectedGradients.ZERO))
print(
    tf.numpy_function(lambda value: value + 1, [x], tf.float32), tf.py_function(lambda p: (p, p), [x], [tf.float32] * 2)
)

with tf.autodiff.ForwardAccumulator(x, tf.constant(1.0)) as accumulator:
    y = x**3
print(accumulator.jvp(y))

table = tf.Variable([[1.0], [2.0]])
with tf.GradientTape() as tape:
    picked = tf.gather(table, [1])
print(tf.convert_to_tensor(tape.gradient(picked, table)) * 2)

with tf.Graph().as_default():
    p = tf.compat.v1.placeholder(tf.float32, [4], name="p")
    i = tf.compat.v1.placeholder(tf.int32, [], name="i")
    results = [p + 1, 1 - p, p * p, p / 2, p**2, -p, p > 1, p // 2, p % 2, p[1:i], p[i:, None], abs(p)]
    print([result.name for result in results])
    print(tf.compat.v1.Session().run(results[9:11], {p: [1, 2, 3, 4], i: 3}))

with tf.GradientTape() as tape:
    pass
print(tape.gradient(weight, [weight]), type(weight).__name__, type(x))

side = tf.Variable(2.0)
with tf.GradientTape() as once:
    area = side * side
once.gradient(area, side)
try:
    once.gradient(area, side)
except RuntimeError as error:
    print(error)
