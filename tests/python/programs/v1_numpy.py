"""Programs for version 1 get NumPy 1.16's promotion, printing and names, and a graph does not notice NumPy."""

import numpy as np
import tensorflow as tf

single = np.ones(2, np.float32)
print([np.float32(1.5), np.int64(2), np.bool_(True)], repr(np.arange(2000)))
print((single * np.float64(2)).dtype, (np.float32(1) * 2.0).dtype, (np.uint8([1]) + 300).dtype, np.float32(0.1) / 3)
print(np.zeros(1, np.int).dtype, np.float("2"), np.product([2, 3]), np.array([[1], [2, 3]]), np.float32(1e7))

x = tf.placeholder(tf.float32, [2])
y = single * x
print(np.tanh(single).sum() > 1, len(tf.get_default_graph().get_operations()))
with tf.Session() as sess:
    print(sess.run(y, {x: np.arange(2)}))
