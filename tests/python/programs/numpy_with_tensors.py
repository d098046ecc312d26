"""NumPy computes at once inside a trace, is unseen by tapes, and leaves operators to tensors."""

import numpy as np
import tensorflow as tf


@tf.function
def shifted(x):
    offset = np.arange(3, dtype="float32").sum()
    print("traced with", offset)
    return x + offset


x = tf.constant([1.0, 2.0])
print(shifted(x))
with tf.GradientTape() as tape:
    tape.watch(x)
    y = x * np.square(x)
print(tape.gradient(y, x))
print(np.ones(2, "float32") - x, np.float32(2) * x, repr(np.mean(x)), repr(np.array([x, x])))
