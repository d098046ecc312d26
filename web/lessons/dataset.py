# A dataset
# A dataset gives its elements one at a time. Each method makes a new dataset, and nothing is computed until a loop asks.
import tensorflow as tf

Dataset = tf.data.Dataset
numbers = Dataset.range(10)

# map and filter trace their function once, as tf.function does.
squares = numbers.filter(lambda n: n % 2 == 0).map(lambda n: n * n)
for batch in squares.batch(2):
    print("squares", batch.numpy())

# Slices of several tensors stay together when they are shuffled.
sizes = tf.constant([0.5, 1.5, 2.5, 3.5])
names = tf.constant(["ant", "bee", "cat", "dog"])
pairs = Dataset.from_tensor_slices((sizes, names))
# Try batch before shuffle.
for size, name in pairs.shuffle(4, seed=1).batch(2):
    print(name.numpy(), size.numpy())

# Overlapping windows cut a series into examples.
windows = numbers.window(4, shift=2, drop_remainder=True)
rows = windows.flat_map(lambda part: part.batch(4))
examples = next(iter(rows.batch(4)))
print(examples.numpy())
