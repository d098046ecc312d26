# Linear regression
# Training repeats three things: measure the loss, take its gradient, and let an optimizer move the variables against it.
import tensorflow as tf

# Noisy points near the line y = 3x + 2.
tf.random.set_seed(1)
x = tf.random.uniform([200], -1, 1)
noise = tf.random.normal([200], stddev=0.2)
y = 3 * x + 2 + noise

slope = tf.Variable(0.0, name="slope")
offset = tf.Variable(0.0, name="offset")
variables = [slope, offset]

# Try a rate of 0.02 or of 1.1, or add momentum=0.8.
optimizer = tf.optimizers.SGD(0.1)

for step in range(80):
    with tf.GradientTape() as tape:
        guess = slope * x + offset
        loss = tf.reduce_mean(tf.square(guess - y))
    optimizer.apply(tape.gradient(loss, variables), variables)

    # Each name gets a curve.
    tf.summary.scalar("loss", loss, step)
    tf.summary.scalar("slope", slope, step)
    tf.summary.scalar("offset", offset, step)

print(f"y = {slope.numpy():.2f}x + {offset.numpy():.2f}")
