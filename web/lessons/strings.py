# Strings
# Each element of a string tensor is a whole text of any length, so the length is no part of the shape.
import tensorflow as tf

lines = tf.constant(["tensors hold text", "café au lait", "hi"])
print("shape", lines.shape)

# The elements are bytes, and é takes two of them.
sizes = tf.strings.length(lines)
letters = tf.strings.length(lines, unit="UTF8_CHAR")
print("bytes  ", sizes)
print("letters", letters)

# Splitting gives rows of different lengths: a ragged tensor.
words = tf.strings.split(lines, " ")
print(words.to_list())

# From text to numbers, and back.
prices = tf.strings.to_number(["1.5", "20", "0.25"])
doubled = tf.strings.as_string(prices * 2, precision=2)
labels = tf.strings.join(["$", doubled])
print(labels)
