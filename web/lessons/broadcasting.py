# Broadcasting
# Two shapes are lined up from the right. Where one has a 1, or no axis at all, its values are repeated to match the other.
import tensorflow as tf

# (3, 1) with (4,) gives (3, 4): every pair meets.
column = tf.constant([[1], [2], [3]])
row = tf.constant([1, 10, 100, 1000])
table = column * row
print(table.numpy())

# broadcast_to shows the repetition, which arithmetic never stores.
stretched = tf.broadcast_to(column, [3, 4])
print(stretched.numpy())

# To centre each row, keep the reduced axis so that the shapes line up.
marks = tf.constant([[1.5, 2.5, 5], [10, 20, 60]])
means = tf.reduce_mean(marks, axis=1, keepdims=True)
centred = marks - means
print(centred.numpy())

# Without keepdims the means are (2,), and 2 does not match 3.
try:
    centred = marks - tf.reduce_mean(marks, axis=1)
except tf.errors.InvalidArgumentError:
    print("(2, 3) and (2,) do not broadcast")
