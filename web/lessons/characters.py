# A character model
# An LSTM reads eight characters and guesses the next. Fed its own guesses, it writes. With so little text, it learns it by heart.
import tensorflow as tf
from tensorflow import keras
from tensorflow.keras import layers

keras.utils.set_random_seed(1)

text = "a tensor flows through a graph, and a gradient flows back. "
alphabet = list(dict.fromkeys(text))


def encode(part):
    return [alphabet.index(c) for c in part]


# Try 2: that is too few to tell "graph" from "gradient".
span = 8
ids = encode(text + text)
before = tf.constant([ids[i : i + span] for i in range(len(text))])
after = tf.constant(ids[span : span + len(text)])

model = keras.Sequential(
    [
        keras.Input([span], dtype="int32"),
        layers.Embedding(len(alphabet), 8),
        layers.LSTM(32),
        layers.Dense(len(alphabet), "softmax"),
    ]
)
model.compile(
    optimizer=keras.optimizers.Adam(0.02),
    loss="sparse_categorical_crossentropy",
    metrics=["accuracy"],
)
model.fit(before, after, epochs=60, batch_size=64, verbose=0)

written = text[:span]
while not written.endswith(".") and len(written) < 100:
    latest = tf.constant([encode(written[-span:])])
    written += alphabet[model.predict_on_batch(latest).argmax()]
print(written)
