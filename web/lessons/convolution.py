# A convolutional network
# A filter slides over the picture, so it finds a stroke wherever that is. Look up strokes to see what each filter found.
import tensorflow as tf
from tensorflow import keras
from tensorflow.keras import layers

keras.utils.set_random_seed(1)

# Each picture has one stroke, at a random place, under noise.
signs = "-|\\/"
slopes = [(0, 1), (1, 0), (1, 1), (1, -1)]


def draw(count):
    centres = tf.random.uniform([count, 2], 2, 10, tf.int32)
    spots = []
    for i, (y, x) in enumerate(centres.numpy().tolist()):
        down, right = slopes[i % 4]
        for t in range(-2, 3):
            spots.append([i, y + t * down, x + t * right, 0])
    noise = tf.random.uniform([count, 12, 12, 1], 0, 0.3)
    ink = tf.ones([len(spots)])
    pictures = tf.tensor_scatter_nd_update(noise, spots, ink)
    return pictures, tf.range(count) % 4


pictures, labels = draw(320)

model = keras.Sequential(
    [
        keras.Input([12, 12, 1]),
        layers.Conv2D(8, 3, activation="relu", name="strokes"),
        layers.MaxPooling2D(2),
        layers.Conv2D(16, 3, activation="relu"),
        layers.GlobalMaxPooling2D(),
        layers.Dense(4, "softmax"),
    ]
)
model.compile(
    optimizer=keras.optimizers.Adam(0.01),
    loss="sparse_categorical_crossentropy",
    metrics=["accuracy"],
)
model.fit(pictures, labels, epochs=12, verbose=0)

unseen, _ = draw(8)
tf.summary.image("new pictures", unseen, step=0, max_outputs=8)
guesses = tf.argmax(model(unseen), 1).numpy()
print(*[signs[guess] for guess in guesses])
