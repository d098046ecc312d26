# Creating tensors
# There is no need to type out the elements: describe them instead.
import tensorflow as tf

# One value, repeated.
print(tf.zeros([2, 3]))
print(tf.fill([2, 2], 9))

# Sequences. range stops short of its limit; linspace reaches it.
print(tf.range(0, 10, 3))
print(tf.linspace(0.0, 1.0, 5))

# Random values. With a seed, they are the same at every run.
tf.random.set_seed(1)
print(tf.random.uniform([3]))

# A column times a row makes a whole table. Try other functions in place of sin and cos, and watch the heatmap.
steps = tf.linspace(-6.0, 6.0, 48)
column = tf.reshape(tf.sin(steps), [48, 1])
waves = column * tf.cos(steps)
print("waves has shape", waves.shape)
