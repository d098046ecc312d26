# A classifier
# No straight line parts two spirals, but a network with hidden layers can bend its boundary. Watch it do so as the loss falls.
import math
import time

import tensorflow as tf

tf.random.set_seed(1)
labels = tf.range(200) % 2
radius = tf.linspace(0.1, 0.9, 200)
angle = 8 * radius + math.pi * tf.cast(labels, tf.float32)
points = tf.transpose(radius * tf.stack([tf.sin(angle), tf.cos(angle)]))


def weights(*shape):
    return tf.Variable(tf.random.normal(shape, stddev=shape[0] ** -0.5))


# Try 3 units, or tf.tanh in place of tf.nn.relu.
units = 16
w1, b1 = weights(2, units), weights(units)
w2, b2 = weights(units, units), weights(units)
w3 = weights(units, 2)
variables = [w1, b1, w2, b2, w3]
optimizer = tf.optimizers.Adam(0.01)


def predict(x):
    first = tf.nn.relu(x @ w1 + b1)
    return tf.nn.relu(first @ w2 + b2) @ w3


# tf.function turns the step into a graph once, and then runs that.
@tf.function
def train():
    with tf.GradientTape() as tape:
        losses = tf.nn.sparse_softmax_cross_entropy_with_logits(
            labels, predict(points)
        )
        loss = tf.reduce_mean(losses)
    optimizer.apply(tape.gradient(loss, variables), variables)
    tf.summary.scalar("loss", loss, optimizer.iterations)


# Colour each pixel by its predicted class, and stamp the points on top.
side = 96
axis = tf.linspace(-0.99, 0.99, side)
pixels = tf.stack(tf.meshgrid(axis, axis, indexing="ij"), 2)
spots = tf.cast((points + 1) * side / 2, tf.int32)
colours = tf.constant([[0, 0.3, 0.7], [0.75, 0.3, 0]])


@tf.function
def draw():
    odds = tf.nn.softmax(predict(tf.reshape(pixels, [-1, 2])))
    pale = tf.reshape(odds @ colours * 0.45 + 0.6, [side, side, 3])
    picture = tf.tensor_scatter_nd_update(
        pale, spots, tf.gather(colours, labels)
    )
    tf.summary.image("boundary", picture[None], optimizer.iterations)


for _ in range(80):
    train()
    train()
    draw()
    # Without a pause it would be over before you could see it.
    time.sleep(0.04)

guesses = tf.argmax(predict(points), 1, tf.int32)
right = tf.math.count_nonzero(guesses == labels)
print(f"{right} of 200 points are on the right side")
