# Gradients
# A gradient says how fast a result changes as an input does. A tape records ops as they run, and then works backwards through them.
import tensorflow as tf

# The line w * x should pass through these points. So far w is wrong.
x = tf.constant([1.0, 2.0, 3.0])
y = tf.constant([2.0, 4.0, 6.0])
w = tf.Variable(0.5, name="w")


def loss_now():
    return tf.reduce_sum(tf.square(w * x - y))


with tf.GradientTape() as tape:
    loss = loss_now()
slope = tape.gradient(loss, w)
print("loss ", loss.numpy())
print("slope", slope.numpy())

# The slope is negative, so a larger w has a smaller loss. Learning is many such small steps against the gradient. Try a rate of 0.1.
rate = 0.025
w.assign_sub(rate * slope)
print("w is now", w.numpy(), "with loss", loss_now().numpy())
