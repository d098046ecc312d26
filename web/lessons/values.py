# Values and dtypes
# A tensor is a grid of values that all have one dtype. Its shape says how long each axis is. Click a printed tensor to look inside.
import tensorflow as tf

scalar = tf.constant(7)
vector = tf.constant([0.5, 1.5, 2.5])
matrix = tf.constant([[1, -2, 3], [-4, 5, -6]])
print(scalar)
print(vector)
print("shape", matrix.shape, "dtype", matrix.dtype)

# Not only numbers: truth values and text are tensors too.
positive = matrix > 0
print(positive)
print(tf.constant("hello"))

# 1 becomes int32 and 1.0 float32, unless you ask for something else.
print(tf.constant([1, 2], dtype=tf.float64))

# Dtypes never mix silently. Remove the cast and read the error.
scaled = tf.cast(matrix, tf.float32) * vector
print(scaled)
