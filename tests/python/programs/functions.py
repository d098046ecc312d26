import collections

import numpy as np
import tensorflow as tf


@tf.function
def scale(x, factor=2, *, shift=0.0):
    """Scales."""
    print("tracing", x, factor, shift)
    return {"y": x * factor + shift, "both": (x, [None, factor])}


print(scale.__name__, scale.__doc__)
print(scale(tf.constant(1.0)))
print(scale(x=tf.constant(2.0), factor=2)["y"])
print(scale(tf.constant(2.0), 2.0)["y"])
print(scale(np.float32([1, 2]), shift=1.0)["y"])
print(scale.experimental_get_tracing_count())


@tf.function(input_signature=[tf.TensorSpec([None], tf.float32), tf.TensorSpec([], tf.float32, "by")])
def shifted(x, shift):
    print("tracing", x, shift)
    return x + shift


print(shifted([1, 2], 3), shifted(tf.ones(3), shift=1.0), shifted(np.ones(1), 1.0))
for bad in (tf.ones([2, 2]), tf.constant([1])):
    try:
        shifted(bad, 1.0)
    except TypeError:
        print("TypeError")
print(shifted.get_concrete_function().structured_input_signature)


@tf.function(reduce_retracing=True)
def total(x):
    print("tracing", x.shape)
    return tf.reduce_sum(x)


print([float(total(tf.ones([n, 2]))) for n in (1, 2, 3)])


@tf.function
def power(a, b):
    return a**b


square = power.get_concrete_function(tf.TensorSpec(None, tf.float32), b=2)
print(square)
print(square.function_type, square.structured_outputs)
print(square(tf.constant(3.0)), square(a=tf.constant(4.0), b=2), power(tf.ones(2), 2))
print(power.pretty_printed_concrete_signatures())
try:
    square(tf.constant(3.0), b=3)
except TypeError:
    print("TypeError")


class Count(tf.Module):
    def __init__(self):
        self.count = None

    @tf.function
    def __call__(self, by):
        if self.count is None:
            self.count = tf.Variable(0)
        return self.count.assign_add(by)


first, second = Count(), Count()
print(first(1), first(2), second(5), len(first.variables))

try:
    tf.function(lambda: tf.Variable(1.0) + 1)()
except ValueError:
    print("ValueError")

rows = tf.function(lambda ragged: ragged * 2)
print(rows(tf.ragged.constant([[1], [2, 3]])))

tf.config.run_functions_eagerly(True)
scale(tf.constant(1.0))
tf.config.run_functions_eagerly(False)


class Dense(tf.Module):
    def __init__(self, size, name=None):
        super().__init__(name=name)
        with self.name_scope:
            self.b = tf.Variable(tf.zeros(size), name="b")
        self.calls = tf.Variable(0, trainable=False, name="calls")

    @tf.Module.with_name_scope
    def __call__(self, x):
        if not hasattr(self, "w"):
            self.w = tf.Variable(tf.ones([x.shape[-1], len(self.b.numpy())]), name="w")
        return x @ self.w + self.b


class TwoLayers(tf.Module):
    def __init__(self):
        super().__init__()
        self.layers = []
        with self.name_scope:
            self.layers.append(Dense(3, "hidden"))
        self.heads = {"out": Dense(1)}

    def __call__(self, x):
        return self.heads["out"](self.layers[0](x))


model = TwoLayers()
print(model(tf.ones([1, 2])), model.name, type(model.variables).__name__)
print([each.name for each in model.trainable_variables], len(model.variables))
print([each.name for each in model.submodules], model.submodules[1] is model.layers[0])


@tf.function
def descend(w, optimizer):
    optimizer.apply_gradients([(w * 2, w)])


weight = tf.Variable(1.0)
descend(weight, tf.keras.optimizers.Adam())
for attempt in (lambda: descend(weight, tf.keras.optimizers.Adam()), tf.function(lambda: tf.ones(1).numpy())):
    try:
        attempt()
    except (ValueError, AttributeError) as error:
        print(type(error).__name__)

first_field = tf.function(lambda point: point.x)
for fields in ("x y", "y x"):
    print(first_field(collections.namedtuple("Point", fields)(tf.constant(1), tf.constant(2))))

kind_of = tf.function(lambda items: tf.constant(type(items).__name__))
print(kind_of([tf.constant(1)]), kind_of((tf.constant(1),)))

signature = tf.function(lambda side: side * side).get_concrete_function(tf.constant(1)).function_def.signature
print([(arg.name, arg.type) for arg in [*signature.input_arg, *signature.output_arg]])
tally = tf.Variable(0)
counting = tf.function(lambda: tally.assign_add(1)).get_concrete_function()
print([arg.type for arg in counting.function_def.signature.input_arg])
tf.config.experimental.enable_op_determinism()
