import tensorflow as tf
from keras import Input, Model, ops
from tensorflow.keras import backend
from tensorflow.keras.applications import VGG16
from tensorflow.keras.applications.vgg16 import preprocess_input
from tensorflow.keras.preprocessing.sequence import pad_sequences
from tensorflow.keras.preprocessing.text import Tokenizer
from tensorflow.keras.utils import plot_model

print(callable(VGG16), callable(preprocess_input), callable(plot_model))

for options in ({}, {"num_words": 4, "oov_token": "?"}, {"num_words": 3}, {"char_level": True}):
    words = Tokenizer(**options)
    words.fit_on_texts(["The tide, the TIDE!", "a low tide", ["Low", "sun"]])
    numbers = words.texts_to_sequences(["the high tide", "a sun"])
    print(words.word_index, dict(words.word_counts), numbers, words.sequences_to_texts(numbers))
print(pad_sequences(numbers), words.document_count)

x = tf.constant([[3.0, 1.5, 2.0], [0.0, 5.0, 4.0]])
print(ops.cumsum(x), ops.cumsum(x, axis=0), ops.dot(x, ops.transpose(x)), ops.dot(x, x[0]), ops.outer(x[0], x[1]))
print(ops.sort(x), ops.argsort(x), ops.round(x), ops.size(x), ops.ndim(x), ops.var(x, axis=0), ops.eye(2))
print(ops.divide_no_nan(x, x), *ops.top_k(x, 1))
print(ops.sort(x, None), ops.argsort(x, axis=None), ops.sort([2.0, 1.0]), ops.dot([1.0], [2.0]), ops.eye(2, 3, 1))
rows = Input((3,))
print(Model(rows, ops.cumsum(rows, axis=1))(x))

level = backend.variable([1, 2])
backend.set_value(level, [3, 4])
print(backend.eval(level), backend.constant([1]), backend.int_shape(x), backend.shape(x), backend.flatten(x))
print(backend.concatenate([x, x]), backend.dot(x, backend.transpose(x)), backend.relu(x - 2), backend.greater(x, 2))

embedded = tf.keras.layers.Embedding(4, 2, mask_zero=True)(tf.constant([[3, 0]]))
print(embedded._keras_mask, embedded._keras_mask, hasattr(x, "_keras_mask"))
