import numpy as np
import tensorflow as tf

Dataset = tf.data.Dataset
pairs = Dataset.from_tensor_slices(([1, 2, 3], [4.0, 5.0, 6.0]))
print(pairs, pairs.element_spec, len(pairs), list(pairs.as_numpy_iterator()))
print(next(iter(pairs)), next(iter(Dataset.from_tensor_slices([[1, 2], [3, 4]]))))
records = Dataset.from_tensor_slices({"a": np.arange(4), "b": (["w", "x", "y", "z"], np.ones((4, 2)))})
print(records.batch(3).element_spec, list(records.batch(3).as_numpy_iterator()))
print(list(pairs.map(lambda a, b: [a * 2, {"b": b + 1.0}], num_parallel_calls=tf.data.AUTOTUNE).take(1)))
print(list(pairs.enumerate().map(lambda i, pair: (i, isinstance(pair, tuple))).take(1).as_numpy_iterator()))
print(list(Dataset.zip((Dataset.range(2), pairs)).filter(lambda i, _: i == 1).as_numpy_iterator()))
print(
    Dataset.range(5).reduce(np.int64(0), lambda total, item: total + item),
    Dataset.from_tensors(2.0).get_single_element(),
)
print([list(window.as_numpy_iterator()) for window in Dataset.range(4).window(2)])


def count(stop):
    for i in range(stop):
        yield i, [1.0] * i


signature = (tf.TensorSpec([], tf.int32), tf.TensorSpec([None], tf.float32))
print(list(Dataset.from_generator(count, args=[3], output_signature=signature).padded_batch(3).as_numpy_iterator()))
print(list(Dataset.from_generator(lambda: range(2), tf.int64, output_shapes=())))

iterator = iter(Dataset.range(2))
print(next(iterator), iterator.get_next(), next(iterator, "the end"), isinstance(pairs, Dataset))
for attempt in [iterator.get_next, lambda: len(pairs.repeat()), lambda: pairs[0]]:
    try:
        attempt()
    except Exception as error:
        print(type(error).__name__)

with open("lines.txt", "w") as file:
    file.write("one\ntwo\n")
print(list(tf.data.TextLineDataset("lines.txt").as_numpy_iterator()), tf.io.read_file("lines.txt"))

lines = tf.data.TextLineDataset
print(len(tf.data.Dataset.range(3)), isinstance(tf.data.Dataset.range(3), tf.data.Dataset), lines.__name__[:8])
