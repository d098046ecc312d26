# Merging and splitting
# concat joins tensors along an axis that they have, and stack along a new one. split and unstack undo them.
import tensorflow as tf

a = tf.reshape(tf.range(6), [2, 3])
b = a + 10

tall = tf.concat([a, b], 0)
wide = tf.concat([a, b], 1)
print("tall", tall.shape, "wide", wide.shape)
print(wide.numpy())

# Try axis -1, which pairs each element of a with that of b.
pile = tf.stack([a, b], axis=0)
print("pile", pile.shape)

# split takes a number of equal parts, or sizes. -1 takes the rest.
left, right = tf.split(wide, [1, -1], axis=1)
print("left", left.shape, "right", right.shape)

# unstack gives one tensor for each index, and the axis is gone.
columns = tf.unstack(a, axis=1)
print(*[column.numpy() for column in columns])
