# A Keras classifier
# Layers make their own weights, and fit runs the training loop. Its curves appear as it goes; the graph has a scope for each layer.
import math

import tensorflow as tf
from tensorflow import keras
from tensorflow.keras import layers

keras.utils.set_random_seed(1)

# Three rings. A point's class is the ring that it lies on.
labels = tf.range(600) % 3
radius = tf.cast(labels, tf.float32) + 0.5
angle = tf.random.uniform([600], 0, 2 * math.pi)
rings = radius * tf.stack([tf.cos(angle), tf.sin(angle)])
points = tf.transpose(rings) + tf.random.normal([600, 2], 0, 0.1)

# Try 2 units, or no activation.
model = keras.Sequential(
    [
        keras.Input([2]),
        layers.Dense(24, activation="relu", name="hidden"),
        layers.Dense(3, activation="softmax", name="odds"),
    ]
)
model.compile(
    optimizer=keras.optimizers.Adam(0.02),
    loss="sparse_categorical_crossentropy",
    metrics=["accuracy"],
)

# The last fifth is kept out of training, to test on.
model.fit(points, labels, epochs=20, validation_split=0.2, verbose=0)

# Look up hidden/kernel for a layer's weights, or hidden for its output.
unseen = tf.constant([[0, 0.5], [-1.5, 0], [1.8, 1.8]])
odds = model.predict(unseen, verbose=0)
print("rings", odds.argmax(axis=1))
